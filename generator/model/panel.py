"""The source figures that a dataset's stories draw on, exactly as the file has them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from zlib import crc32

from msgspec import Struct

from statwire.generator.model.dataset import MAIN, Dataset
from statwire.generator.model.period import Frequency, Period

# Each dimension but geo and time, with the code or label that the file uses.
SeriesKey = tuple[tuple[str, str], ...]


class Cell(Struct, frozen=True, gc=False, cache_hash=True):
    """One source cell. A missing value is kept only when it has a flag."""

    series: SeriesKey
    place: str
    period: Period
    value: Decimal | None
    # Status letters in lower case, then any confidentiality letter in upper case: "bp", "C".
    flags: str


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    """One combination of a table's dimensions, at one frequency, for every place."""

    key: SeriesKey
    frequency: Frequency
    # Geo code -> period -> (value with a decimal point, or "" if missing; flags).
    # Strings, because a story reads few of them.
    rows: Mapping[str, Mapping[Period, tuple[str, str]]]

    def cell(self, place: str, period: Period) -> Cell | None:
        row = self.rows.get(place)
        found = row.get(period) if row else None
        if found is None:
            return None
        value, flags = found
        return Cell(self.key, place, period, Decimal(value) if value else None, flags)


@dataclass(frozen=True, slots=True)
class Source:
    """Where the figures came from, for the source line."""

    code: str | None = None
    edition: date | None = None
    # False for a user's own figures, which must not be credited to Eurostat.
    from_eurostat: bool = True
    # The bundled excerpt, which is never a series' whole history.
    is_sample: bool = False
    # Eurostat no longer updates the table, and this one took over ("" if none is known).
    retired_for: str | None = None
    # What was chosen from a table that has no definition, in the table's own words.
    selection: SeriesKey = ()


@dataclass(frozen=True, slots=True, eq=False)
class Panel:
    dataset: Dataset
    # By indicator name. For a derived indicator, the series that it is calculated from.
    series: Mapping[str, Series]
    source: Source
    # The denominators of derived shares, by indicator name.
    wholes: Mapping[str, Series] = field(default_factory=dict)
    # For regions and other places that no language names, from labels or a codelist.
    place_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def main(self) -> Series:
        return self.series[self.dataset.main.name]

    @property
    def name(self) -> str:
        """What its stories go by. Another series of one table must not pass for a new version."""
        dataset = self.dataset
        if dataset.origin:
            return dataset.name + ("" if dataset.main.name == MAIN else f"-{dataset.main.name}")
        series = (self.main.key, self.source.code or dataset.title)
        return f"{dataset.name}-{crc32(repr(series).encode()):08x}"
