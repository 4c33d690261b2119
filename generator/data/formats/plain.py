"""Plain tables: long, with periods across, or with places across.

Users' own files and frames have these shapes, and so has Eurostat's old `_1_Data.csv`.
"""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from statwire.generator.data.formats.cells import unit_of
from statwire.generator.data.formats.collecting import Collector
from statwire.generator.data.formats.flags import read_flag_cell
from statwire.generator.data.formats.grid import Grid, Raw, is_blank, slug, text, words
from statwire.generator.data.formats.languages import fold
from statwire.generator.data.formats.limits import MAX_DIMENSIONS, check_dimensions
from statwire.generator.data.formats.roles import (
    Column,
    Role,
    columns_of,
    is_legacy_download,
    is_tidy,
)
from statwire.generator.data.formats.shapes import Shape, shape_at
from statwire.generator.data.table import Table
from statwire.generator.model.errors import StatwireError, list_choices

Row = Sequence[Raw]
_MARKS = {Role.HALF: "S", Role.QUARTER: "Q", Role.MONTH: "M", Role.WEEK: "W"}
_TOTAL = re.compile("(grand )?totals?|sum|summe|gesamt|insgesamt|yhteensa|average|mean")
_notice = logging.getLogger("statwire").warning


@dataclass(frozen=True)
class _Parts:
    """What every column turned out to be."""

    # None if the places head the columns of values.
    place: Column | None
    dimensions: Sequence[Column]
    values: Sequence[Column]
    # By the column of values.
    flags: Mapping[Column, Column]
    # The column that names each code, by the column of codes.
    labels: Mapping[Column, Column]
    left_out: Sequence[Column]
    # The columns of values in which every figure carries a sign such as % or €, with its unit.
    units: Mapping[Column, str]


def read(grid: Grid, index: int) -> Table | None:
    shape = shape_at(grid, index)
    if shape is None:
        return None
    shared: dict[Raw, Raw] = {}
    lines, rows = [], []
    for line, row in grid.body(index, 1 + max([*shape.places, *(c.at for c in shape.time), 1])):
        lines.append(line)
        rows.append(tuple([shared.setdefault(c, c) if type(c) is str else c for c in row]))
    if rows and _is_total(rows[-1], shape):
        _notice("%s: left out the total.", grid.at(lines.pop()))
        rows.pop()
    columns = columns_of(grid.head[index][1], rows)
    parts = _parts(grid.name, columns, shape)
    if not parts.values:
        raise StatwireError(f"{grid.name} has places and periods, but no column of figures.")
    if parts.left_out:
        names = (each.caption or f"number {each.at + 1}" for each in parts.left_out)
        _notice("%s: left out these columns: %s.", grid.name, list_choices(names, 5))
    collector = _collector(grid, [column.caption for column in columns], shape, parts)
    for line, row in zip(lines, rows, strict=True):
        _add(collector, shape, parts, row, line)
    return collector.table()


def _collector(grid: Grid, header: Sequence[str], shape: Shape, parts: _Parts) -> Collector:
    names = {column: slug(column.caption) or "series" for column in parts.dimensions}
    collector = Collector(
        grid.name,
        [
            *names.values(),
            *["indicator"] * _is_by_heading(shape, parts),
            *["unit"] * bool(parts.units),
        ],
        f"{grid.name}, {grid.counts}",
        from_eurostat=is_legacy_download(header),
        point_is_specified=is_tidy(header),
    )
    if len(parts.values) == 1 and not shape.across and parts.values[0].role is not Role.VALUE:
        collector.title = parts.values[0].caption.replace("_", " ")
    for code, label in parts.labels.items():
        pairs = {(row[code.at], row[label.at]) for row in code.rows if row[label.at] != ""}
        collector.labels[names.get(code, "geo")] = {
            words(a): words(b) for a, b in sorted(pairs, key=str)
        }
    return collector


def _add(collector: Collector, shape: Shape, parts: _Parts, row: Row, line: int) -> None:
    if is_blank([row[column.at] for column in (*parts.values, *parts.flags.values())]):
        return
    key = [row[column.at] for column in parts.dimensions]
    period = _period(row, shape.time) if shape.time else None
    place = None
    if parts.place:
        # Aggregates often have a name and no code.
        place = row[parts.place.at] or row[parts.labels.get(parts.place, parts.place).at]
    for column in parts.values:
        indicator = [column.caption] if _is_by_heading(shape, parts) else []
        usual = parts.units.get(column, "")
        unit = [usual and (unit_of(row[column.at]) or usual)] if parts.units else []
        owner = (*key, *indicator, *unit, column.caption if place is None else place)
        when = column.caption if period is None else period
        flags = row[parts.flags[column].at] if column in parts.flags else ""
        collector.add(owner, when, row[column.at], flags, line)


def _is_by_heading(shape: Shape, parts: _Parts) -> bool:
    return len(parts.values) > 1 and not shape.across


def _period(row: Row, time: Sequence[Column]) -> Raw:
    if len(time) == 1 or time[0].role is not Role.YEAR or time[1].role is Role.YEAR:
        return row[time[0].at]
    part = text(row[time[1].at]).removesuffix(".0")
    # A bare number under a heading such as "period" could count months or quarters.
    mark = _MARKS.get(time[1].role or Role.TIME, "period ") if part.isdigit() else ""
    return f"{text(row[time[0].at]).removesuffix('.0')} {mark}{part}".strip()


def _is_total(row: Row, shape: Shape) -> bool:
    """A last row that sums the others, and so lacks a place or a period of its own."""
    first = next(filter(None, map(text, row)))
    identity = [text(row[at]) for at in (*shape.places, *(each.at for each in shape.time[:1]))]
    is_own = shape.places and shape.time and all(identity)
    return (
        bool(_TOTAL.fullmatch(fold(first))) and not is_own and (first in identity or "" in identity)
    )


def _parts(name: str, columns: Sequence[Column], shape: Shape) -> _Parts:
    place, place_names, placing = _place_columns([columns[at] for at in shape.places])
    identifying = [*placing, *(columns[each.at] for each in shape.time)]
    flags = next((column for column in columns if column.role is Role.FLAGS), None)
    by_name = {slug(column.caption): column for column in columns}
    labels = {
        column: by_name[f"{caption}_label"]
        for caption, column in by_name.items()
        if f"{caption}_label" in by_name and column not in identifying
    }
    values = [columns[at] for at in shape.across]
    beside = {left: right for left, right in pairwise(columns) if _holds_flags(left, right, shape)}
    taken = {*identifying, *values, *labels.values(), *beside.values(), flags}
    free = [each for each in columns if each not in taken and _is_used(each)]
    dimensions = [column for column in free if _is_dimension(column, shape)]
    check_dimensions(name, len(dimensions))
    doubtful = [column for column in free if column not in dimensions]
    if not shape.across:
        named = [column for column in doubtful if column.role is Role.VALUE]
        figures = {*named, *(e for e in doubtful if e.role is not Role.ASIDE and e.holds_figures())}
        values = [each for each in doubtful if each.caption and each in figures]
        doubtful = [each for each in doubtful if each not in (named or values[-1:])]
    for column in doubtful[:MAX_DIMENSIONS]:
        if column.caption and _tells_apart(column, [*identifying, *dimensions]):
            dimensions.append(column)
    dimensions.sort(key=lambda column: column.at)
    values = [column for column in values if column not in dimensions]
    used = {*dimensions, *values}
    # Row numbers go unmentioned.
    left_out = [
        each for each in free if each not in used and each.at and each.caption != "TIME_LABEL"
    ]
    labels = {code: label for code, label in labels.items() if code in dimensions}
    if place and place_names:
        labels[place] = place_names
    flagged = dict.fromkeys(values, flags) if flags else beside
    units = {} if "unit" in by_name else _units(values, shape)
    return _Parts(place, dimensions, values, flagged, labels, left_out, units)


def _units(values: Sequence[Column], shape: Shape) -> dict[Column, str]:
    filled = [column for column in values if column.cells]
    units = {each: unit_of(each.cells[0]) for each in filled if all(map(unit_of, each.cells))}
    return {} if shape.across and len(units) < len(filled) else units


def _holds_flags(left: Column, right: Column, shape: Shape) -> bool:
    """As in a Data Browser sheet whose heading someone has trimmed."""
    if right.caption or left.at not in shape.across:
        return False
    return all(read_flag_cell(text(cell), False) is not None for cell in right.cells)


def _is_used(column: Column) -> bool:
    return bool(column.cells) or column.role in (Role.VALUE, Role.DIMENSION)


def _is_dimension(column: Column, shape: Shape) -> bool:
    if column.role is Role.DIMENSION:
        return True
    if column.role in (Role.ASIDE, Role.VALUE) or column.holds_figures():
        return False
    # Text in only a few rows is a remark on them, whatever its heading.
    if 2 * len(column.cells) < len(column.rows):
        return False
    # Unnamed text in front of the places is a heading. Further on, it is a remark.
    return bool(column.caption) or column.at < min(shape.across or shape.places)


def _tells_apart(column: Column, others: Iterable[Column]) -> bool:
    """Whether rows need this column to differ, as with numbered age groups or energy sources."""
    positions = [other.at for other in others]
    keys = {(tuple(row[at] for at in positions), row[column.at]) for row in column.rows}
    repeats = len(set(column.cells)) < len(column.cells) or not column.holds_figures()
    return repeats and len(keys) >= 1.5 * len(dict(keys))


def _place_columns(
    candidates: Sequence[Column],
) -> tuple[Column | None, Column | None, list[Column]]:
    """The finest column of places, the one with their names, and all that say no more than it."""
    if len(candidates) < 2:
        return next(iter(candidates), None), None, list(candidates)
    candidates = candidates[:MAX_DIMENSIONS]
    count = {column: len(set(column.cells)) for column in candidates}
    coded = [each for each in candidates if all(text(cell).isupper() for cell in set(each.cells))]
    # A partner that varies more than the reporter is still not the place.
    first = next((each for each in candidates if each.role is Role.PLACE), candidates[0])
    finest = max((each for each in candidates if _determines(each, first)), key=count.__getitem__)
    same = [column for column in candidates if _determines(finest, column)]
    twins = [column for column in same if _determines(column, finest)]
    place = max(twins, key=lambda column: (column.holds_places(), column in coded))
    # Regions may share a name, but a column of far fewer names is a grouping.
    names = [each for each in same if each not in coded and 2 * count[each] > count[place]]
    name = max(names, key=count.__getitem__, default=None) if place in coded else None
    return place, name, same


def _determines(one: Column, other: Column) -> bool:
    pairs = {(row[one.at], row[other.at]) for row in one.rows if row[one.at] and row[other.at]}
    return len(pairs) == len(dict(pairs))
