"""Gathers the cells that a format finds, and settles what only the whole file can show."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from operator import itemgetter

from statwire.generator.data.formats.cells import CellReader, Parsed, is_missing, written_numbers
from statwire.generator.data.formats.flags import read_flag_cell
from statwire.generator.data.formats.geo import geo_codes
from statwire.generator.data.formats.grid import Raw, text, words
from statwire.generator.data.formats.limits import check_dimensions
from statwire.generator.data.formats.numbers import (
    AmbiguousNumberError,
    UnclearNumberError,
    decimal_mark,
    mark_by_fixed_decimals,
)
from statwire.generator.data.formats.periods import UnknownPeriodError, read_periods
from statwire.generator.data.table import TIDY_COLUMNS, Rows, Table, describe, finest_first
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import SeriesKey
from statwire.generator.model.period import Period


@dataclass(slots=True)
class Run:
    """Cells of one series and place. The lists run in step."""

    periods: list[Raw]
    # A TSV line stays in one piece, tabs and all, until its series is wanted.
    values: list[Raw] | str
    flags: list[Raw] | None
    # One number if the cells share a line.
    lines: list[int] | int
    # The start of an error message, such as "prices.csv, line".
    origin: str

    def at(self, index: int) -> str:
        return f"{self.origin} {self.lines if isinstance(self.lines, int) else self.lines[index]}"


@dataclass
class Collector:
    name: str
    dimensions: Sequence[str]
    # Where the next cells come from, as in Run.
    origin: str
    from_eurostat: bool = True
    # The format prescribes a decimal point, so 14.847 is not ambiguous.
    point_is_specified: bool = True
    code: str | None = None
    title: str | None = None
    edition: date | None = None
    # By dimension, geo included.
    labels: dict[str, dict[str, str]] = field(default_factory=dict)
    # Each under its dimension values, followed by its place.
    _runs: list[tuple[tuple[Raw, ...], Run]] = field(default_factory=list)
    _open: dict[tuple[Raw, ...], tuple[list[Raw], list[Raw], list[Raw], list[int]]] = field(
        default_factory=dict
    )
    _shared: dict[Raw, Raw] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_dimensions(self.name, len(self.dimensions))

    def start(self, origin: str) -> None:
        """Go on to another sheet."""
        self.origin = origin
        self._open = {}

    def add_row(
        self,
        owner: tuple[Raw, ...],
        periods: list[Raw],
        values: list[Raw] | str,
        flags: list[Raw] | None,
        line: int,
    ) -> None:
        """Add a wide row. `owner` is its dimension values, followed by its place."""
        self._runs.append((owner, Run(periods, values, flags, line, self.origin)))

    def add(self, owner: tuple[Raw, ...], period: Raw, value: Raw, flags: Raw, line: int) -> None:
        lists = self._open.get(owner)
        if lists is None:
            lists = self._open[owner] = ([], [], [], [])
            self._runs.append((owner, Run(*lists, self.origin)))
        shared = self._shared.setdefault
        lists[0].append(shared(period, period))
        lists[1].append(shared(value, value))
        lists[2].append(flags)
        lists[3].append(line)

    def table(self) -> Table:
        dimensions = self._distinct_dimensions()
        by_key: dict[SeriesKey, list[tuple[str, Run]]] = {}
        keys: dict[tuple[Raw, ...], SeriesKey] = {}
        spellings: list[dict[str, str]] = [{} for _ in dimensions]
        for owner, run in self._runs:
            values, place = owner[:-1], words(owner[-1])
            if not place:
                raise StatwireError(
                    f"{run.at(0)} has no place. Fill it in or remove the row. If it was NA "
                    "(Namibia), read the file into pandas with keep_default_na=False."
                )
            if values not in keys:
                keys[values] = tuple(
                    zip(dimensions, map(_one_case, spellings, values), strict=True)
                )
            by_key.setdefault(keys[values], []).append((place, run))
        periods = self._periods({dict(key)["freq"] for key in by_key if "freq" in dimensions})
        known = set(filter(None, periods.values()))
        if not known:
            raise StatwireError(f"{self.name} has a header but no figures.")
        places = dict.fromkeys(place for runs in by_key.values() for place, _ in runs)
        codes = geo_codes(self.name, places, self.from_eurostat, max(at.year for at in known))
        parser = _Parser(by_key, codes, periods, CellReader(self._mark(by_key), self.from_eurostat))
        return Table(
            dimensions=dimensions,
            keys=tuple(by_key),
            all_frequencies=finest_first(period.frequency for period in known),
            parse=parser.parse,
            code=self.code,
            title=self.title,
            edition=self.edition,
            from_eurostat=self.from_eurostat,
            labels={name: found for name, found in self.labels.items() if found and name != "geo"},
            place_names=self._place_names(codes),
        )

    def _distinct_dimensions(self) -> tuple[str, ...]:
        """A dimension may not share its name with another, or with a column of the tidy CSV."""
        names: list[str] = []
        for name in self.dimensions:
            while name in names or name in TIDY_COLUMNS:
                name += "_"
            names.append(name)
        return tuple(names)

    def _place_names(self, codes: Mapping[str, str]) -> dict[str, str]:
        labels = self.labels.get("geo", {})
        return {
            code: labels.get(place, place)
            for place, code in codes.items()
            if place in labels or (len(place) > 3 and not place.isupper())
        }

    def _periods(self, declared: set[str]) -> Mapping[Raw, Period | None]:
        lists = {id(run.periods): run.periods for _, run in self._runs}
        try:
            return read_periods(self.name, dict.fromkeys(chain(*lists.values())), declared)
        except UnknownPeriodError as error:
            run = next(run for _, run in self._runs if error.cell in run.periods)
            where = (
                self.name if isinstance(run.lines, int) else run.at(run.periods.index(error.cell))
            )
            raise StatwireError(f"{where}: {error}") from error

    def _mark(self, by_key: Mapping[SeriesKey, Sequence[tuple[str, Run]]]) -> str:
        runs = [(run, run.values) for _, run in self._runs if not isinstance(run.values, str)]
        cells = dict.fromkeys(chain.from_iterable(values for _, values in runs))
        if self.point_is_specified and not any("," in cell for cell in cells if type(cell) is str):
            return "."
        try:
            return decimal_mark(written_numbers(cells), self.point_is_specified)
        except UnclearNumberError as error:
            if self.from_eurostat and isinstance(error, AmbiguousNumberError):
                series = (chain(*(run.values for _, run in each)) for each in by_key.values())
                if mark := mark_by_fixed_decimals(map(written_numbers, series)):
                    return mark
            where = next(
                run.at(index)
                for run, values in runs
                for index, cell in enumerate(values)
                if error.number in written_numbers([cell])
            )
            raise StatwireError(f"{where}: {error}") from error


@dataclass(frozen=True)
class _Parser:
    runs: Mapping[SeriesKey, Sequence[tuple[str, Run]]]
    codes: Mapping[str, str]
    periods: Mapping[Raw, Period | None]
    cells: CellReader

    def parse(self, key: SeriesKey) -> Rows:
        by_code: dict[str, list[Run]] = {}
        for place, run in self.runs[key]:
            by_code.setdefault(self.codes[place], []).append(run)
        rows = {}
        for code, runs in by_code.items():
            found = [
                (period, cell)
                for run in runs
                for period, cell in self._read(run)
                if cell and period
            ]
            found.sort(key=itemgetter(0))
            row = dict(found)
            if len(row) < len(found):
                row = self._reconcile(f"{code} {describe(key)}".strip(), runs, row)
            if row:
                rows[code] = row
        return rows

    def _read(self, run: Run) -> Iterator[tuple[Period | None, Parsed | None]]:
        values: Sequence[Raw] = (
            run.values.split("\t") if isinstance(run.values, str) else run.values
        )
        cells: list[Parsed | None] = []
        try:
            cells.extend(map(self.cells.__getitem__, values))
        except ValueError as error:
            index = len(cells)
            raise StatwireError(
                f"{run.at(index)}: {text(values[index])[:40]!r} for {text(run.periods[index])} is "
                "not a number. Correct it, or leave the cell empty if the figure is missing."
            ) from error
        for index, written in enumerate(run.flags or ()):
            if not written or is_missing(written):
                continue
            flags = read_flag_cell(text(written), self.cells.from_eurostat)
            if flags is None:
                raise StatwireError(
                    f"{run.at(index)}: {text(written).rstrip('@')[:40]!r} is not a flag. Use "
                    "Eurostat's letters, such as p for provisional, or head the column Notes."
                )
            if flags:
                value, inline = cells[index] or ("", "")
                cells[index] = value, flags if inline in flags else inline + flags
        return zip(map(self.periods.__getitem__, run.periods), cells, strict=True)

    def _reconcile(
        self, owner: str, runs: Iterable[Run], row: dict[Period, Parsed]
    ) -> dict[Period, Parsed]:
        """Repeated cells are harmless if they say the same."""
        first: dict[Period, tuple[Parsed, str]] = {}
        for run in runs:
            for index, (period, cell) in enumerate(self._read(run)):
                if not (period and cell):
                    continue
                earlier, where = first.setdefault(period, (cell, run.at(index)))
                if _significant(earlier) != _significant(cell):
                    raise StatwireError(
                        f"Two cells disagree about {owner} in {period}: {_shown(earlier)} "
                        f"({where}) and {_shown(cell)} ({run.at(index)}). Remove one, or add a "
                        "column that tells them apart. If two regions share a name, use codes."
                    )
        return {period: first[period][0] for period in row}


def _one_case(spellings: dict[str, str], cell: Raw) -> str:
    """`Food` and `FOOD` are one series. Short labels may be symbols, as mW and MW are."""
    label = words(cell)
    return spellings.setdefault(label.casefold(), label) if len(label) > 3 else label


def _significant(cell: Parsed) -> Parsed:
    value, flags = cell
    return value.rstrip("0").rstrip(".") if "." in value else value, flags


def _shown(cell: Parsed) -> str:
    return f"{cell[0] or ':'} {cell[1]}".strip()
