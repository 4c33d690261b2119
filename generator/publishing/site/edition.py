"""One language's stories, sorted into listings."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from math import ceil
from typing import NamedTuple
from unicodedata import combining, normalize

import msgspec

from statwire.generator.model.period import Period
from statwire.generator.model.places import bloc_of
from statwire.generator.publishing.document import file_name
from statwire.generator.publishing.site.cards import Card
from statwire.generator.publishing.site.front import latest, worth

# A leading story, then full rows of two, three or four.
_PER_PAGE = 61


class Wording(msgspec.Struct, frozen=True):
    """A language of the site."""

    name: str
    words: dict[str, str]


class Listing(NamedTuple):
    """A topic, a country or the corrections."""

    title: str
    # Within its language's folder, without the suffix.
    path: str
    cards: list[Card]

    def pages(self, lang: str) -> list[str]:
        # A dot is never part of a name, so no topic can be taken for another's second page.
        later = range(2, ceil(len(self.cards) / _PER_PAGE) + 1)
        return [f"{lang}/{self.path}.html", *(f"{lang}/{self.path}.{n}.html" for n in later)]

    def on_page(self, number: int) -> list[Card]:
        return self.cards[number * _PER_PAGE : (number + 1) * _PER_PAGE]


class Edition:
    def __init__(self, lang: str, wording: Wording, cards: list[Card]) -> None:
        self.lang, self.name, self.words = lang, wording.name, wording.words
        self.from_eurostat = any(card.from_eurostat for card in cards)
        self.has_samples = any(card.is_sample for card in cards)
        self.worths = worth(cards)
        current = {card.id for card in latest(cards)}
        self.cards = sorted(
            cards,
            key=lambda card: (
                card.id not in current,
                card.is_region,
                0 if card.id in current else -Period.parse(card.period).last_day.toordinal(),
                -self.worths[card.id],
                card.id,
            ),
        )
        self.topics = self._listed("topics", lambda card: card.dataset, lambda card: card.topic)
        countries = self._listed("places", lambda card: card.country, lambda c: c.country_name)
        self.countries = dict(sorted(countries.items(), key=lambda pair: not bloc_of(pair[0])))
        corrected = [card for card in self.cards if card.corrections]
        corrected.sort(key=lambda card: card.updated, reverse=True)
        self.corrected = Listing(self.words["corrections"], "corrections", corrected)
        every = (*self.topics.values(), *self.countries.values(), self.corrected)
        self.listings = {listing.path: listing for listing in every if listing.cards}

    def _listed(
        self, folder: str, key: Callable[[Card], str], title: Callable[[Card], str]
    ) -> dict[str, Listing]:
        listings = {
            name: Listing(title(cards[0]), f"{folder}/{file_name(name)}", cards)
            for name, cards in grouped(self.cards, key).items()
        }
        return dict(sorted(listings.items(), key=lambda pair: _unaccented(pair[1].title)))


def _unaccented(title: str) -> str:
    return "".join(sign for sign in normalize("NFD", title.lower()) if not combining(sign))


def grouped(cards: Iterable[Card], key: Callable[[Card], str]) -> dict[str, list[Card]]:
    groups = defaultdict(list)
    for card in cards:
        groups[key(card)].append(card)
    return groups
