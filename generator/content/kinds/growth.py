"""Rates of change told through what changed, and figures that changed sign."""

from collections.abc import Iterator
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnFigure, statement
from statwire.generator.content.kinds.change import Comparison, crosses_zero
from statwire.generator.model.dataset import Measure, Role, Span
from statwire.generator.model.figures import Direction, Figure
from statwire.generator.model.message import Stance, Topic


@statement
class Growth(OnFigure):
    """What a rate says of its quantity: "House prices rose 3.7% over the year"."""

    kind = "growth"
    weight = 1.0
    usual_topic = Topic.LEAD
    has_headline = True

    # Of the quantity, so the rate's sign.
    direction: Direction
    span: Span

    @property
    def stance(self) -> Stance | None:
        return Stance("quantity", self.direction)

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        found: list[Figure | None] = []
        if angle.by_quantity:
            found.append(angle.latest)
            if angle.is_overview:
                found.append(angle.euro_area(angle.main, angle.period))
        elif angle.knows_quantity and not any(SignChange.find(angle)):
            # Readers need telling that negative inflation means lower prices.
            found.append(angle.latest if angle.latest and angle.latest.value < 0 else None)
        for figure in filter(None, (*found, *angle.own(Role.COMPANION))):
            span = figure.indicator.span
            if figure.indicator.measure is not Measure.RATE or span is None:
                continue
            if figure.indicator.seasonal and span is Span.PREVIOUS:
                angle.suppress(cls.kind, f"{figure.indicator.name} is not seasonally adjusted")
                continue
            yield cls(figure=figure, direction=Direction.of(figure.value), span=span)


@statement
class Pace(Comparison):
    """Both rates have one sign: "Growth slowed from 0.9% in the second quarter"."""

    kind = "pace"
    looks_back = True
    weight = 1.0

    # `direction` is that of the rate's size: a fall that deepens is "up".
    movement: Direction

    @property
    def stance(self) -> None:
        return None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        figure = angle.latest
        if figure is None or not angle.by_quantity:
            return
        before = angle.before(figure, Span.PREVIOUS, cls.kind)
        if before and figure.value and not crosses_zero(figure, before):
            yield cls(
                figure=figure,
                before=before,
                span=Span.PREVIOUS,
                direction=Direction.of(abs(figure.value) - abs(before.value)),
                movement=Direction.of(figure.value),
            )


@statement
class SignChange(OnFigure):
    """A rate or a balance crossed, reached or left zero: "That followed a fall of 0.2%"."""

    kind = "sign_change"
    weight = 1.3
    usual_topic = Topic.LEAD
    looks_back = True
    takes_sides = False

    before: Figure
    # The signs of the two figures.
    direction: Direction
    earlier_direction: Direction

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        figure = angle.latest
        is_rate = angle.main.measure is Measure.RATE and angle.main.span is not None
        if figure is None or not ((is_rate and angle.knows_quantity) or angle.dataset.has_sides):
            return
        before = angle.figures.before(figure, Span.PREVIOUS)
        if before is None or not crosses_zero(figure, before):
            return
        # After "inflation rose to 0.2% from 0.0%", saying so again would add nothing.
        if angle.by_quantity or angle.dataset.has_sides or figure.value * before.value < 0:
            yield cls(
                figure=figure,
                before=before,
                direction=Direction.of(figure.value),
                earlier_direction=Direction.of(before.value),
            )


@statement
class SignStreak(OnFigure):
    """A run on one side of zero: "GDP has grown for five quarters in a row"."""

    kind = "sign_streak"
    weight = 0.9
    usual_topic = Topic.HISTORY
    takes_sides = False

    direction: Direction
    count: int
    # The run reaches the oldest figure held, so it may be longer.
    at_least: bool

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        run = angle.history.figures
        if not run or not run[0].value or not (angle.by_quantity or angle.dataset.has_sides):
            return
        count = next((n for n, old in enumerate(run) if crosses_zero(run[0], old)), len(run))
        if count >= 2 + (count == len(run)):
            yield cls(
                figure=run[0],
                direction=Direction.of(run[0].value),
                count=count,
                at_least=count == len(run),
                basis=run[: count + 1],
                unusualness=min(count / 20, 0.5),
            )
