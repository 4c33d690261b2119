"""Places, periods and a dataset's terms read back from their wording."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from statwire.generator.model.dataset import Dataset
from statwire.generator.model.period import Frequency, Period
from statwire.generator.realisation.language import Language, merged
from statwire.generator.realisation.settings import Settings
from statwire.generator.realisation.titles import terms_from_title

_NOT_FORMS = ("gender", "number")
_NOT_PHRASES = ("unit", "up", "down", "quantity_up", "quantity_down")
_SIDES = ("negative", "positive")
# The terms that tell one series from another.
_NAMING = ("subject", "full", "label", "quantity", "full_quantity")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def wordings(entry: str | Mapping[str, str], defaults: Mapping[str, str]) -> set[str]:
    """Every form of a place or a phrase."""
    forms = {**defaults, **({"name": entry} if isinstance(entry, str) else entry)}
    names = [text for form, text in forms.items() if form.split(".")[0] == "name"] or [""]
    return {
        text.replace("{name}", name)
        for form, text in forms.items()
        if form not in _NOT_FORMS
        for name in names
    }


def place_wordings(language: Language) -> dict[str, set[str]]:
    """The keys of places.toml that each wording can stand for."""
    keys: dict[str, set[str]] = {}
    for key, entry in language.places.places.items():
        for wording in wordings(entry, language.places.default):
            keys.setdefault(wording, set()).add(key)
    return keys


class PlaceReader:
    def __init__(
        self, language: Language, keys: Mapping[str, set[str]], labels: Mapping[str, str]
    ) -> None:
        places, self._keys = language.places, keys
        self._around_label = [
            wording.partition("{label}")[::2] for wording in wordings(places.region, places.default)
        ]
        self._labelled: dict[str, set[str]] = {}
        for code, label in labels.items():
            if code not in places.places and label != code:
                self._labelled.setdefault(" ".join(label.split()), set()).add(code)
        self.read = cache(self._read)

    def _read(self, wording: str) -> frozenset[str]:
        found = set(self._keys.get(wording, ()))
        for before, after in self._around_label:
            if wording.startswith(before) and wording.endswith(after):
                found |= self._labelled.get(wording.removeprefix(before).removesuffix(after), set())
        return frozenset(found)


class PeriodReader:
    def __init__(self, settings: Settings) -> None:
        self._calendars = settings.periods
        self._wordings = cache(self._forms)

    def names(self, wording: str, period: Period, story: Period) -> bool:
        """A period goes without its year only within the year up to the story's own."""
        if wording in self._wordings(period, 0):
            return True
        is_recent = period.frequency is story.frequency and (
            0 <= story.ordinal - period.ordinal < story.frequency.per_year
            or period.year == story.year
        )
        if is_recent and wording in self._wordings(period, 1):
            return True
        return wording in self._wordings(Period.of(Frequency.YEAR, period.year), 0)

    def _forms(self, period: Period, variant: int) -> frozenset[str]:
        calendar = self._calendars.get(period.frequency)
        if calendar is None:
            return frozenset()
        words = {name: listed[period.number - 1] for name, listed in calendar.words.items()}
        words = {"year": str(period.year), "number": str(period.number)} | words
        return frozenset(
            _PLACEHOLDER.sub(lambda match: words.get(match[1], match[0]), form[variant])
            for form in calendar.forms.values()
        )


class Term(NamedTuple):
    # Empty where the wording serves any series, or either side of a balance.
    series: frozenset[str]
    sides: frozenset[str]
    fractions: frozenset[str]


class TermReader:
    def __init__(self, language: Language, dataset: Dataset) -> None:
        settings = language.settings
        own = merged(
            [
                *(dataset.terms[code] for code in language.lineage if code in dataset.terms),
                language.terms.get(dataset.name, {}) if dataset.origin else {},
            ]
        )
        # What a dataset words otherwise than its definition: people as a bare number.
        self.units = {name: table["unit"] for name, table in own.items() if "unit" in table}
        # A series with no terms in this language is named by quoting its title.
        titles = Counter(each.title for each in dataset.indicators)
        self.titled = {
            each.title: each.name
            for each in dataset.indicators
            if each.title and titles[each.title] == 1 and each.title != dataset.title
        }
        self._defaults = settings.terms.get("forms", {})
        uses: dict[str, list[tuple[str | None, str | None, str | None]]] = {}
        from_title = ((i.name, terms_from_title(settings, dataset, i)) for i in dataset.indicators)
        for name, table in (*own.items(), *from_title):
            for wording, key, side in self._phrases(table, None):
                uses.setdefault(wording, []).append((name if key in _NAMING else None, side, None))
        for name, table in settings.terms.items():
            general_side = next((side for side in _SIDES if name.endswith(side)), None)
            for wording, _, side in self._phrases(table, general_side):
                uses.setdefault(wording, []).append((None, side, None))
        for fraction, entry in settings.fractions.items():
            for wording in wordings(entry, {}):
                uses.setdefault(wording, []).append((None, None, fraction))
        for forms in (settings.pronoun, *(each.unit for each in settings.periods.values())):
            for wording in wordings(forms, {}):
                uses.setdefault(wording, []).append((None, None, None))
        self.terms = {
            wording: Term(*map(_only, zip(*found, strict=True))) for wording, found in uses.items()
        }

    def _phrases(
        self, table: Mapping[str, Any], side: str | None
    ) -> Iterator[tuple[str, str, str | None]]:
        for key, entry in table.items():
            if key in _SIDES:
                yield from self._phrases(entry, key)
            elif entry and key not in _NOT_PHRASES:
                for wording in wordings(entry, self._defaults):
                    yield from ((part, key, side) for part in wording.split("{quoted}"))


def _only(uses: tuple[str | None, ...]) -> frozenset[str]:
    return frozenset() if None in uses else frozenset(filter(None, uses))
