"""Codes and their labels, so that either finds a series in a file that holds the other."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from statwire.generator.model.toml_files import read_toml

# Dimension -> code -> its labels, English first.
Labels = Mapping[str, Mapping[str, Sequence[str]]]

_SHARED = read_toml(Path(__file__).with_name("labels.toml"))
_PUNCTUATION = str.maketrans("‐‑‒–—−’", "------'")
_CODE = re.compile(r"[A-Z0-9#][A-Z0-9#_.-]*")


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """Without what drifts between editions of a label: case, spacing and the kind of dash."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_PUNCTUATION).split())


def looks_like_code(value: str) -> bool:
    return _CODE.fullmatch(value) is not None


def is_word_and_code(one: str, other: str) -> bool:
    """Such a pair differs, whatever its letters: the label "Food" is not the code FOOD."""
    return any(
        looks_like_code(code) and word not in (word.upper(), word.lower())
        for code, word in ((one, other), (other, one))
    )


def digits_in(pattern: str, text: str) -> tuple[str, ...] | None:
    """What each # of the pattern stands for in the text, or None if the two differ."""
    pattern, text = plain(pattern), plain(text)
    if pattern == text:
        return ()
    if "#" not in pattern or not text.startswith(pattern.partition("#")[0]):
        return None
    match = re.fullmatch(r"(\d\d?)".join(map(re.escape, pattern.split("#"))), text)
    return match.groups() if match else None


def usual_name(dimension: str) -> str:
    """The code of a dimension that many tables share: a spreadsheet calls `age` "Age class"."""
    for code, labels in _SHARED["dimensions"].items():
        if plain(dimension.replace("_", " ")) in map(plain, labels):
            return str(code)
    return dimension.strip().lower()


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The shared labels, after those that a definition adds."""

    own: Labels = field(default_factory=dict)

    @classmethod
    def joined(cls, several: Iterable[Labels]) -> "Vocabulary":
        own: dict[str, dict[str, Sequence[str]]] = {}
        for labels in several:
            for dimension, codes in labels.items():
                own.setdefault(dimension, {}).update(codes)
        return cls(own)

    def entry(self, dimension: str, value: str) -> tuple[str, ...]:
        """The code and then the labels of a value, given any one of them. Empty if unknown."""
        for spellings in self._entries(dimension):
            for position, spelling in enumerate(spellings):
                digits = digits_in(spelling, value)
                if digits is not None and (position or not is_word_and_code(spelling, value)):
                    return tuple(_filled(each, digits) for each in spellings)
        return ()

    def _entries(self, dimension: str) -> Iterator[tuple[str, ...]]:
        shared = _SHARED["labels"]
        for codes in (self.own.get(dimension, {}), shared.get(dimension, {}), shared["any"]):
            for code, labels in codes.items():
                yield code, *labels


def totals(dimension: str) -> list[str]:
    return [*_SHARED["totals"].get(dimension, ()), *_SHARED["totals"]["any"]]


def _filled(pattern: str, digits: Sequence[str]) -> str:
    for each in digits:
        pattern = pattern.replace("#", each, 1)
    return pattern
