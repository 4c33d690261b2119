"""The spreadsheets of Eurostat's Data Browser, in English, German or French.

A sheet starts with the table's name and the dimensions that it holds fixed. The others run across
the rows that follow and down the first columns. A column with no heading holds flags.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from statwire.generator.data.formats.collecting import Collector
from statwire.generator.data.formats.dates import read_date
from statwire.generator.data.formats.grid import Grid, Raw, is_blank, slug, text
from statwire.generator.data.formats.languages import fold
from statwire.generator.data.formats.layout import Layout, table_code
from statwire.generator.data.table import Table
from statwire.generator.data.vocabulary import usual_name
from statwire.generator.model.errors import StatwireError

_AXIS = re.compile(r"TIME(?:_PERIOD)?|[A-Z][A-Z0-9_]* \([A-Z][a-zé]+\)")
_WITH_CODE = re.compile(r"(.*\S) \[([\w$@.-]+)\]", re.S)
_ACRONYM = re.compile(r".*\(([A-Z][A-Z0-9_]+)\)")
_PLACE_OR_TIME = {
    "geo": ("geopolitical entity reporting", "geopolitische meldeeinheit",
            "entite geopolitique declarante"),
    "time": ("time", "zeit", "temps"),
}  # fmt: skip


@dataclass(frozen=True)
class _Sheet:
    grid: Grid
    # Positions in grid.head: the first row of headings, and the row that names the first columns.
    top: int
    stubs: int
    # How many columns hold headings.
    width: int


def read(grids: Iterable[Grid]) -> Table | None:
    collector = None
    for sheet in filter(None, map(_recognise, grids)):
        grid = sheet.grid
        fixed = list(_fixed(sheet))
        across = [text(_first(row)) for _, row in grid.head[sheet.top : sheet.stubs]]
        down = [text(cell) for cell in grid.head[sheet.stubs][1][: sheet.width]]
        axes = _Axes([name for name, _ in fixed] + [*down, *across])
        layout = Layout.of(grid.name, axes.names)
        if collector is None:
            collector = Collector(grid.name, layout.dimensions, "", point_is_specified=False)
            _note_source(collector, sheet)
        elif layout.dimensions != collector.dimensions:
            raise StatwireError(
                f"{grid.name} has other dimensions than the sheets before it. "
                "Keep one table in a workbook."
            )
        collector.start(f"{grid.name}, {grid.counts}")
        columns = _columns(sheet)
        for line, stubs, row in _rows(sheet):
            for at, flags, heads in columns:
                key = axes.codes([*(value for _, value in fixed), *stubs, *heads], collector)
                flag = row[flags] if flags else ""
                collector.add(layout.owner(key), key[layout.time], row[at], flag, line)
    return collector.table() if collector else None


class _Axes:
    """A dimension comes once, or twice if the sheet has both its codes and its labels."""

    def __init__(self, headings: Sequence[str]) -> None:
        positions: dict[str, list[int]] = {}
        for at, heading in enumerate(headings):
            positions.setdefault(_dimension(heading), []).append(at)
        self.names = list(positions)
        self._positions = [(name, found[0], found[-1]) for name, found in positions.items()]
        self._codes: dict[tuple[str, Raw], str] = {}

    def codes(self, cells: Sequence[Raw], collector: Collector) -> list[str]:
        found = []
        for name, first, last in self._positions:
            if (code := self._codes.get((name, cells[first]))) is None:
                code, label = text(cells[first]), text(cells[last])
                if both := _WITH_CODE.fullmatch(code):
                    label, code = both.groups()
                if label != code:
                    collector.labels.setdefault(name, {})[code] = label
                self._codes[name, cells[first]] = code
            found.append(code)
        return found


def _recognise(grid: Grid) -> _Sheet | None:
    starts = [at for at, (_, row) in enumerate(grid.head) if _is_axis(_first(row))]
    for stubs in starts:
        row = grid.head[stubs][1]
        width = next((at for at, cell in enumerate(row) if not _is_axis(cell)), len(row))
        if width and starts[0] < stubs and is_blank(row[width:]):
            headings = grid.head[starts[0] : stubs]
            if all(len(row) > width and _is_axis(_first(row)) for _, row in headings):
                return _Sheet(grid, starts[0], stubs, width)
    return None


def _is_axis(cell: Raw) -> bool:
    return bool(_AXIS.fullmatch(text(cell)))


def _first(row: Sequence[Raw]) -> Raw:
    return next(cell for cell in row if text(cell))


def _preamble(sheet: _Sheet) -> Iterator[list[str]]:
    for _, row in sheet.grid.head[: sheet.top]:
        if len(filled := list(filter(None, map(text, row)))) == 2:
            yield filled


def _fixed(sheet: _Sheet) -> Iterator[tuple[str, str]]:
    return ((name, value) for name, value in _preamble(sheet) if not name.endswith(":"))


def _note_source(collector: Collector, sheet: _Sheet) -> None:
    for name, value in _preamble(sheet):
        if name.endswith(":") and (both := _WITH_CODE.fullmatch(value)):
            collector.title, collector.code = both[1], table_code(both[2])
        elif name.endswith(":"):
            collector.edition = read_date(value) or collector.edition


def _dimension(heading: str) -> str:
    if _is_axis(heading):
        return heading.split()[0].lower().removesuffix("_period")
    if both := _WITH_CODE.fullmatch(heading):
        return both[2].lower().removesuffix("_period")
    for name, labels in _PLACE_OR_TIME.items():
        if fold(heading) in labels:
            return name
    acronym = _ACRONYM.fullmatch(heading)
    return slug(acronym[1] if acronym else usual_name(heading))


def _columns(sheet: _Sheet) -> list[tuple[int, int, list[Raw]]]:
    """Where each column of values is, where its flags are (0 for nowhere), and its headings."""
    rows = [row for _, row in sheet.grid.head[sheet.top : sheet.stubs]]
    columns: list[tuple[int, int, list[Raw]]] = []
    heads: list[Raw] = [""] * len(rows)
    for at, cells in enumerate(zip(*rows, strict=False)):
        if at < sheet.width:
            continue
        if not is_blank(cells):
            heads = _filled(cells, heads)
            columns.append((at, 0, heads))
        elif columns and columns[-1][0] == at - 1:
            columns[-1] = at - 1, at, heads
    return columns


def _rows(sheet: _Sheet) -> Iterator[tuple[int, list[Raw], Sequence[Raw]]]:
    grid = sheet.grid
    needed = len(grid.head[sheet.top][1])
    stubs: list[Raw] = [""] * sheet.width
    for line, row in grid.below(sheet.stubs):
        # The legend starts with the meaning of `:`, or with "Observation flags:".
        if text(row[0]).endswith(":") and is_blank(row[2:]):
            break
        if len(row) < needed and not grid.is_note(row):
            raise grid.cut_short(line, len(row), needed)
        if not is_blank(row[sheet.width :]):
            stubs = _filled(row[: sheet.width], stubs)
            yield line, stubs, row


def _filled(cells: Sequence[Raw], previous: Sequence[Raw]) -> list[Raw]:
    """A merged heading stands in its first cell only. The innermost is never merged."""
    outer = zip(cells[:-1], previous, strict=False)
    return [*(cell if text(cell) else earlier for cell, earlier in outer), cells[-1]]
