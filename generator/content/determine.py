"""From a panel's figures to scored statements about one place and period."""

from statwire.generator.content.angle import Angle
from statwire.generator.content.figures import Figures
from statwire.generator.content.kinds import KINDS
from statwire.generator.content.setting import choose_period, choose_place
from statwire.generator.model.figures import Tie
from statwire.generator.model.message import Content, Message, NewsValue
from statwire.generator.model.places import neighbours


def determine_content(figures: Figures, place: str | None, period: str | None) -> Content:
    chosen = choose_place(figures, place)
    angle = Angle(figures, chosen, choose_period(figures, chosen, period))
    values: dict[Message, NewsValue] = {
        message: NewsValue(
            message.weight, message.unusualness, message.recency, _closeness(message, angle)
        )
        for kind in KINDS
        for message in kind.find(angle)
    }
    return Content(
        dataset=angle.dataset,
        place=angle.place,
        period=angle.period,
        is_overview=angle.is_overview,
        values=values,
        suppressed=tuple(dict.fromkeys(angle.suppressed)),
    )


def _closeness(message: Message, angle: Angle) -> float:
    """Readers care most for their own place, then for its neighbours."""
    if angle.is_overview or message.about.place == angle.geo:
        return 1.0
    named = {
        place
        for _, detail in message.details()
        for item in (detail if isinstance(detail, tuple) else (detail,))
        if isinstance(item, Tie)
        for place in item.places
    }
    if angle.place in named:
        return 1.0
    return 0.9 if named.intersection(neighbours(angle.place)) else 0.8
