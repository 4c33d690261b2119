"""Which stories lead a page."""

from collections import Counter
from collections.abc import Iterable

from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, bloc_of, members
from statwire.generator.publishing.site.cards import Card

# What a story keeps of its worth for each one above it on the same topic, or the same place.
_SAME_TOPIC, _SAME_PLACE = 0.4, 0.6
# The site's readers live in the member states, and each region is home to few of them.
_OVERVIEW, _OUTSIDE, _REGION = 1.15, 0.6, 0.5
# Annual figures are this old when they come out.
_YEARS_FRESH = 1.5


def worth(cards: Iterable[Card]) -> dict[str, float]:
    """News value by story id, less for figures older than their topic's and the site's newest."""
    days = {card: Period.parse(card.period).last_day for card in cards}
    newest = {card.dataset: day for card, day in sorted(days.items(), key=lambda pair: pair[1])}
    today = max(newest.values(), default=None)
    worths = {}
    for card, day in days.items():
        assert today
        period = Period.parse(card.period)
        periods_behind = (newest[card.dataset] - day).days / 365 * period.frequency.per_year
        years_stale = max((today - day).days / 365 - _YEARS_FRESH, 0)
        is_inside = bloc_of(card.place) or card.country in members(Bloc.EU, period)
        reach = _OVERVIEW if card.place == Bloc.EU else _REGION if card.is_region else 1
        worths[card.id] = (
            card.news_value
            * reach
            * (1 if is_inside else _OUTSIDE)
            / (1 + periods_behind / 2)
            / (1 + years_stale / 2)
        )
    return worths


def latest(cards: Iterable[Card]) -> list[Card]:
    """Each topic's newest story on each place. An older one has been overtaken."""
    oldest_first = sorted(cards, key=lambda card: Period.parse(card.period).last_day)
    return list({(card.dataset, card.place): card for card in oldest_first}.values())


def mixed(cards: Iterable[Card], worths: dict[str, float], count: int) -> list[Card]:
    """The best, where a topic or a place counts for less each time that it comes up."""
    left = sorted(cards, key=lambda card: card.id)
    topics: Counter[str] = Counter()
    countries: Counter[str] = Counter()
    chosen: list[Card] = []
    while left and len(chosen) < count:
        best = max(
            left,
            key=lambda card: (
                worths[card.id]
                * _SAME_TOPIC ** topics[card.dataset]
                * _SAME_PLACE ** countries[card.country]
            ),
        )
        left.remove(best)
        chosen.append(best)
        topics[best.dataset] += 1
        countries[best.country] += 1
    return chosen
