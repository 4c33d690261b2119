"""The series that a table offers, asked for by code or by label."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence

from statwire.generator.data.changeover import in_one_currency
from statwire.generator.data.table import Table
from statwire.generator.data.units import is_national_currency
from statwire.generator.data.vocabulary import (
    Vocabulary,
    digits_in,
    is_word_and_code,
    looks_like_code,
    totals,
    usual_name,
)
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.panel import Series, SeriesKey
from statwire.generator.model.period import Frequency

# Dimension -> value, both as the file spells them.
Chosen = Mapping[str, str]

_FREQUENCIES = dict(zip("ASQMW", Frequency, strict=True))


class Choices:
    """A table's dimensions and values. Frequency is not among them: the periods show it."""

    def __init__(
        self,
        table: Table,
        origin: str,
        vocabulary: Vocabulary,
        fetched_labels: Mapping[str, Mapping[str, str]],
    ) -> None:
        self.table = table
        self.origin = origin
        self.vocabulary = vocabulary
        self.dimensions = tuple(name for name in table.dimensions if usual_name(name) != "freq")
        self._keys = [(dict(key), key) for key in table.keys]
        self._labels = {
            name: {**fetched_labels.get(name, {}), **table.labels.get(name, {})}
            for name in self.dimensions
        }
        self._spellings: dict[tuple[str, str], dict[str, tuple[str, ...]]] = {}
        self._series: dict[tuple[SeriesKey, Frequency], Series] = {}

    def dimension(self, name: str) -> str | None:
        """The file's own spelling of a dimension."""
        return next((own for own in self.dimensions if usual_name(own) == usual_name(name)), None)

    def values(self, dimension: str, chosen: Chosen | None = None) -> list[str]:
        return list(dict.fromkeys(values[dimension] for values, _ in self._within(chosen or {})))

    def find(self, dimension: str, wanted: Iterable[str], known_as: str = "") -> list[str]:
        """The values that any of these codes or labels stand for, in the order asked."""
        spellings = self._spelled(dimension, known_as or usual_name(dimension))
        found: list[str] = []
        for each in wanted:
            if each in spellings:
                found.append(each)
                continue
            found += [
                value
                for value in sorted(spellings, key=_base_year, reverse=True)
                if any(
                    digits_in(each, spelling) is not None and not is_word_and_code(each, spelling)
                    for spelling in spellings[value]
                )
            ]
        return list(dict.fromkeys(found))

    def totals(self, dimension: str) -> list[str]:
        return self.find(dimension, totals(usual_name(dimension)))

    def code(self, dimension: str, value: str) -> str | None:
        if self._is_code(dimension, value):
            return value
        entry = self.vocabulary.entry(usual_name(dimension), value)
        return entry[0] if entry else None

    def label(self, dimension: str, value: str) -> str | None:
        """Words for a value, the file's own if it has any."""
        if value in self._labels[dimension]:
            return self._labels[dimension][value]
        if not self._is_code(dimension, value):
            return value
        entry = self.vocabulary.entry(usual_name(dimension), value)
        return entry[1] if len(entry) > 1 else None

    def units(self, chosen: Chosen) -> list[tuple[str | None, str | None]]:
        """The code and label of a series' currency and unit, where the table has them."""
        return [
            (self.code(name, chosen[name]), self.label(name, chosen[name]))
            for name in filter(None, map(self.dimension, ("currency", "unit")))
        ]

    def series(self, chosen: Chosen, frequency: Frequency | None) -> Series | None:
        """The series with a value chosen in every dimension, by default at its finest frequency."""
        held = {
            each: key for _, key in self._within(chosen) for each in self.table.frequencies(key)
        }
        frequency = frequency or max(held, key=lambda each: each.per_year, default=None)
        if frequency is None or frequency not in held:
            return None
        place = held[frequency], frequency
        if place not in self._series:
            series = self.table.series(*place)
            is_national = any(is_national_currency(*unit) for unit in self.units(chosen))
            self._series[place] = in_one_currency(series) if is_national else series
        return self._series[place]

    def with_figures(self, chosen: Chosen) -> Iterator[Chosen]:
        """Every series that agrees with the choice and is not empty."""
        for values, key in self._within(chosen):
            if self.table.frequencies(key):
                yield {name: values[name] for name in self.dimensions}

    def resolve(
        self, select: Mapping[str, str], known_as: Mapping[str, str] | None = None
    ) -> tuple[Chosen, Frequency | None]:
        """A user's --select, in the file's own spelling. `known_as` renames its dimensions."""
        known_as = known_as or {}
        chosen: dict[str, str] = {}
        frequency = None
        for name, wanted in select.items():
            if usual_name(name) == "freq":
                frequency = self._frequency(wanted)
                continue
            dimension = known_as.get(usual_name(name)) or self.dimension(name)
            if dimension is None:
                raise StatwireError(
                    f"{self.origin} has no dimension {name!r} to select from. It has: "
                    f"{list_choices(self.dimensions) or 'none'}. "
                    "Places and periods are chosen with --place and --period."
                )
            # A user's own table has no codes to mistake a word for.
            typed = [str(wanted)] + ([] if self.table.from_eurostat else [str(wanted).lower()])
            found = self.find(dimension, typed, usual_name(name))
            if not found:
                raise StatwireError(
                    f"{self.origin} has no {name}={wanted}. It has:\n{self.listing([dimension])}"
                )
            chosen[dimension] = found[0]
        return chosen, frequency

    def listing(self, dimensions: Iterable[str], chosen: Chosen | None = None) -> str:
        """For an error message: each dimension on a line, with its values and their labels."""
        return "\n".join(
            f"  {name}: "
            + list_choices(self._described(name, value) for value in self.values(name, chosen))
            for name in dimensions
        )

    def options(self, chosen: Chosen) -> str:
        """The choice as it is typed into a shell."""
        return " ".join(
            "--select " + shlex.quote(f"{name}={self._shortest(name, value)}")
            for name, value in chosen.items()
        )

    def _within(self, chosen: Chosen) -> Iterator[tuple[Chosen, SeriesKey]]:
        wanted = chosen.items()
        return ((values, key) for values, key in self._keys if wanted <= values.items())

    def _is_code(self, dimension: str, value: str) -> bool:
        return value in self._labels[dimension] or (
            looks_like_code(value)
            and (self.table.from_eurostat or usual_name(dimension) in {"unit", "sex", "s_adj"})
        )

    def _spelled(self, dimension: str, known_as: str) -> Mapping[str, Sequence[str]]:
        if (dimension, known_as) not in self._spellings:
            self._spellings[dimension, known_as] = {
                value: (
                    value,
                    self._labels[dimension].get(value, value),
                    *self.vocabulary.entry(known_as, value),
                )
                for value in self.values(dimension)
            }
        return self._spellings[dimension, known_as]

    def _shortest(self, dimension: str, value: str) -> str:
        code = self.code(dimension, value)
        return code if code and self.find(dimension, [code]) == [value] else value

    def _described(self, dimension: str, value: str) -> str:
        typed, label = self._shortest(dimension, value), self.label(dimension, value)
        if label == typed:
            return f'"{label}"'
        return f"{typed} ({label})" if label else typed

    def _frequency(self, wanted: str) -> Frequency:
        entry = self.vocabulary.entry("freq", wanted)
        if not entry:
            raise StatwireError(f"freq={wanted} is not one of {list_choices(_FREQUENCIES)}.")
        return _FREQUENCIES[entry[0]]


def _base_year(value: str) -> int:
    """Puts I96 before I05 and I25, whether they are codes or labels."""
    digits = re.search(r"(?:19|20)?(\d\d)", value)
    return (int(digits[1]) + 50) % 100 if digits else 0
