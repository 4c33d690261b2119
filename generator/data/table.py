"""A table of figures by series, place and period, whatever file it came from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.panel import Series, SeriesKey
from statwire.generator.model.period import Frequency, Period

if TYPE_CHECKING:
    import pandas

# Geo code -> period -> (value, flags). A cell with neither is left out.
Rows = dict[str, dict[Period, tuple[str, str]]]
TIDY_COLUMNS = ("geo", "period", "value", "flags")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Table:
    # In lower case and file order, without geo and time.
    dimensions: tuple[str, ...]
    # Values are codes if the file has them, else labels.
    keys: tuple[SeriesKey, ...]
    # Those of the file's periods, finest first.
    all_frequencies: tuple[Frequency, ...]
    # Parses one series' cells, at every frequency.
    parse: Callable[[SeriesKey], Rows]
    code: str | None = None
    title: str | None = None
    edition: date | None = None
    # False for a user's own figures.
    from_eurostat: bool = True
    # Dimension -> value as it stands in keys -> label, where a file has both.
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    place_names: Mapping[str, str] = field(default_factory=dict)
    _parsed: dict[SeriesKey, Rows] = field(default_factory=dict, init=False)

    def frequencies(self, key: SeriesKey) -> tuple[Frequency, ...]:
        """Those at which the series has a value, finest first."""
        rows = self._rows(key).values()
        return tuple(
            frequency
            for frequency in self.all_frequencies
            if any(
                value and period.frequency is frequency
                for row in rows
                for period, (value, _) in row.items()
            )
        )

    def series(self, key: SeriesKey, frequency: Frequency | None = None) -> Series:
        """One series for every place, by default at its finest frequency."""
        frequency = frequency or (self.frequencies(key) or self.all_frequencies)[0]
        rows = self._rows(key)
        if self.all_frequencies != (frequency,):
            rows = {
                place: kept
                for place, row in rows.items()
                if (kept := {at: cell for at, cell in row.items() if at.frequency is frequency})
            }
        return Series(key, frequency, rows)

    def tidy(self) -> "pandas.DataFrame":
        """A row of strings for each cell: the dimensions, then geo, period, value and flags."""
        import pandas

        records = [
            (*values, place, str(period), *cell)
            for key in self.keys
            for values in [[value for _, value in key]]
            for place, row in self.parse(key).items()
            for period, cell in row.items()
        ]
        return pandas.DataFrame(records, columns=[*self.dimensions, *TIDY_COLUMNS], dtype=str)

    @cached_property
    def _known(self) -> frozenset[SeriesKey]:
        return frozenset(self.keys)

    def _rows(self, key: SeriesKey) -> Rows:
        if key not in self._parsed:
            if key not in self._known:
                known = list_choices(map(describe, self.keys), limit=10)
                raise StatwireError(f"The table has no series {describe(key)}. It has: {known}.")
            self._parsed[key] = self.parse(key)
        return self._parsed[key]


def describe(key: SeriesKey) -> str:
    return " ".join(f"{dimension}={value}" for dimension, value in key)


def side_by_side(sheets: Mapping[str, Table]) -> Table:
    """A workbook's tables as one, told apart by the dimension `sheet`."""
    tables = sheets.values()
    own = tuple(dict.fromkeys(name for table in tables for name in table.dimensions))
    dimensions = ("sheet_" if "sheet" in own else "sheet", *own)
    sources = {
        tuple(zip(dimensions, (title, *(dict(key).get(name, "") for name in own)), strict=True)): (
            partial(table.parse, key)
        )
        for title, table in sheets.items()
        for key in table.keys
    }
    frequencies = {frequency for table in tables for frequency in table.all_frequencies}
    return Table(
        dimensions=dimensions,
        keys=tuple(sources),
        all_frequencies=finest_first(frequencies),
        parse=lambda key: sources[key](),
        from_eurostat=all(table.from_eurostat for table in tables),
        place_names={code: name for table in tables for code, name in table.place_names.items()},
    )


def finest_first(frequencies: Iterable[Frequency]) -> tuple[Frequency, ...]:
    return tuple(sorted(set(frequencies), key=lambda frequency: -frequency.per_year))
