"""Figures and counts read back from their wording."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from statwire.generator.realisation.settings import Patterns, Settings

_NUMBER, _NAME = "{n}", "{name}"
_WORDINGS_KEPT = 8192


class Quantity(NamedTuple):
    value: Decimal
    # Several where the wording serves several: "0.9 points".
    units: frozenset[str]
    forms: frozenset[str]
    # The digits after the decimal sign, or None for a scaled number.
    decimals: int | None


class NumberReader:
    def __init__(self, settings: Settings) -> None:
        marks = self._marks = settings.numbers
        minus, group, decimal = map(re.escape, (marks.minus, marks.group, marks.decimal))
        self._number = re.compile(rf"({minus})?(\d+(?:{group}\d{{3}})*)(?:{decimal}(\d+))?")
        # Pattern -> power of ten -> (unit, form).
        self._patterns: dict[str, dict[int, set[tuple[str, str]]]] = {}
        for unit, own in settings.units.items():
            forms = {**settings.units.get("default", {}), **own}
            for form, pattern, power in _unit_patterns(forms, settings.scales):
                self._patterns.setdefault(pattern, {}).setdefault(power, set()).add((unit, form))
        self._numerals: dict[str, set[str]] = {}
        self._cardinals: set[str] = set()
        for form, table in settings.numerals.items():
            for key, wording in table.items():
                self._numerals.setdefault(wording, set()).add(key)
            if not form.startswith("ordinal"):
                self._cardinals.update(table.values())
        self.quantity = lru_cache(_WORDINGS_KEPT)(self._quantity)
        self.counts = lru_cache(_WORDINGS_KEPT)(self._counts)

    def _quantity(self, wording: str) -> Quantity | None:
        match = self._number.search(wording)
        found = match and self._patterns.get(_pattern_of(match))
        if not match or not found or len(found) > 1:
            return None
        ((power, uses),) = found.items()
        minus, whole, decimals = match.groups("")
        value = Decimal(f"{'-' if minus else ''}{self._ungrouped(whole)}.{decimals}E{power}")
        if minus and not value:
            return None
        units, forms = zip(*uses, strict=True)
        return Quantity(value, frozenset(units), frozenset(forms), None if power else len(decimals))

    def _counts(self, wording: str) -> tuple[frozenset[int], bool]:
        """The numbers that it can stand for, and whether it can be a cardinal."""
        counts = {int(key) for key in self._numerals.get(wording, ()) if key.isdecimal()}
        match = self._number.search(wording)
        if match and not (match[1] or match[3]) and _pattern_of(match) in self._numerals:
            counts.add(int(self._ungrouped(match[2])))
        return frozenset(counts), (_pattern_of(match) if match else wording) in self._cardinals

    def _ungrouped(self, digits: str) -> str:
        return digits.replace(self._marks.group, "")


def _pattern_of(match: re.Match[str]) -> str:
    return match.string[: match.start()] + _NUMBER + match.string[match.end() :]


def _unit_patterns(
    forms: Patterns, scales: Mapping[str, Patterns]
) -> Iterator[tuple[str, str, int]]:
    names = list(_variants(forms.get("name", {})))
    for form, entry in forms.items():
        for pattern in {each.replace(_NAME, name) for each in _variants(entry) for name in names}:
            yield form, pattern, 0
            for power, scale in scales.items():
                for scaled in _variants(scale.get(form, scale.get("name", {}))):
                    if power.isdecimal():
                        yield form, pattern.replace(_NUMBER, scaled), int(power)


def _variants(entry: str | Mapping[str, str]) -> Iterable[str]:
    return [entry] if isinstance(entry, str) else entry.values()
