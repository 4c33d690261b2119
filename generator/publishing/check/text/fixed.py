"""Wording that should state no data: a template's own words, and what orthography changed."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from statwire.generator.model.period import Frequency
from statwire.generator.publishing.check.text.words import WordReader
from statwire.generator.realisation.settings import Settings

_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"−?\d+")
_LEFTOVER = re.compile(r"[{}]|\w+_\w+|\b(?:None|NaN|Undefined)\b|<\w+")
# The words for other senses often point nowhere: "über", "up to", "a maior queda".
_VERBS = frozenset({"rise", "fall", "grow", "shrink", "speed_up", "slow"})
_PLAIN_SENSES = _VERBS | {"rise_noun", "fall_noun", "higher", "lower", "highest", "lowest"}
_WORDINGS_KEPT = 4096

Phrase = tuple[str, ...]


class Stray(NamedTuple):
    """What fixed wording states although it should not."""

    numbers: tuple[str, ...]
    # Each with what it could mean: places.toml's keys, or a direction.
    places: Mapping[str, frozenset[str]]
    directions: Mapping[str, str]
    months: frozenset[str]
    leftover: str | None


class FixedReader:
    def __init__(
        self, settings: Settings, places: Mapping[str, set[str]], words: WordReader
    ) -> None:
        self._places: dict[Phrase, set[str]] = {}
        for wording, keys in places.items():
            self._places.setdefault(_proper_name(wording), set()).update(keys)
        self._directions: dict[Phrase, str] = {}
        for wording, senses in words.senses.items():
            ways = {words.directions[sense] for sense in senses}
            if senses <= _PLAIN_SENSES and len(ways) == 1 and (way := ways.pop()):
                self._directions[tuple(_WORD.findall(wording.lower()))] = way
        months = settings.periods.get(Frequency.MONTH)
        self._months = (
            {name for names in months.words.values() for name in names} if months else set()
        )
        self._longest = max(map(len, (*self._places, *self._directions)), default=1)
        self.strays = lru_cache(_WORDINGS_KEPT)(self._strays)

    def _strays(self, wording: str) -> Stray | None:
        words = tuple(_WORD.findall(wording))
        places, directions = {}, {}
        for start in range(len(words)):
            for end in range(start + 1, min(start + self._longest, len(words)) + 1):
                phrase = words[start:end]
                if keys := self._places.get(phrase):
                    places[" ".join(phrase)] = frozenset(keys)
                if way := self._directions.get(tuple(map(str.lower, phrase))):
                    directions[" ".join(phrase)] = way
        leftover = _LEFTOVER.search(wording)
        stray = Stray(
            tuple(_NUMBER.findall(wording)),
            places,
            directions,
            frozenset(self._months.intersection(words)),
            leftover and leftover[0],
        )
        return stray if any(stray) else None

    def keeps_meaning(self, draft: str, finished: str) -> bool:
        """Whether a spelling rule left the numbers alone, and brought in no other fact."""
        before, after = (self.strays(each) or _NONE for each in (draft, finished))
        return (
            before.numbers == after.numbers
            and set().union(*after.places.values()) <= set().union(*before.places.values())
            and set(after.directions.values()) <= set(before.directions.values())
            and after.months <= before.months
            and after.leftover in (None, before.leftover)
        )


_NONE = Stray((), {}, {}, frozenset(), None)


def has_placeholder(wording: str) -> bool:
    return "{" in wording or "}" in wording


def _proper_name(wording: str) -> Phrase:
    """Without the article or preposition, which is the part before the first capital."""
    words = _WORD.findall(wording)
    return tuple(words[next((at for at, word in enumerate(words) if word[0].isupper()), 0) :])
