"""Plain tables: long, with periods across, or with places across.

Users' own files and frames have these shapes, and so has Eurostat's old `_1_Data.csv`.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from statwire.generator.data.formats.cells import is_figure
from statwire.generator.data.formats.collecting import Collector
from statwire.generator.data.formats.geo import is_place
from statwire.generator.data.formats.grid import Grid, Raw, is_blank, slug, text
from statwire.generator.data.formats.periods import is_period
from statwire.generator.data.formats.roles import TIME_ROLES, Column, Role, columns_of, role_of
from statwire.generator.data.table import TIDY_COLUMNS, Table
from statwire.generator.model.errors import StatwireError, list_choices

Row = Sequence[Raw]
_MARKS = {Role.HALF: "S", Role.QUARTER: "Q", Role.MONTH: "M", Role.WEEK: "W"}


@dataclass(frozen=True)
class _Shape:
    # Empty if the places head the columns. Of several, the rows decide which is the place.
    places: Sequence[int]
    # Empty if the periods head the columns. Two for a year and the part of it.
    time: Sequence[Column]
    # The columns that periods or places head. Empty in a long table.
    across: Sequence[int] = ()


def read(grid: Grid, index: int) -> Table | None:
    header = grid.head[index][1]
    shape = _shape(header, [row for _, row in grid.head[index + 1 :]])
    if shape is None:
        return None
    shared: dict[Raw, Raw] = {}
    lines, rows = [], []
    needed = 1 + max([*shape.places, *(column.at for column in shape.time), 1])
    for line, row in grid.body(index, needed):
        lines.append(line)
        rows.append(tuple(map(shared.setdefault, row, row)))
    columns = columns_of(header, rows)
    place, name, others = _place_columns([columns[at] for at in shape.places], rows)
    taken = {*shape.across, *others, *(column.at for column in shape.time)}
    free = [column for column in columns if column.at not in taken and column.role != Role.ASIDE]
    flags = next((column for column in free if column.role is Role.FLAGS), None)
    free = [column for column in free if column is not flags and (column.caption or column.cells)]
    labelled = _label_columns(free)
    free = [column for column in free if column.at not in {each.at for each in labelled.values()}]
    if shape.across:
        dimensions, values = _beside(grid, free, shape), [columns[at] for at in shape.across]
    else:
        dimensions, values = _split(free, [*others, *(each.at for each in shape.time)], rows)
    if not values:
        raise StatwireError(f"{grid.name} has places and periods, but no column of figures.")

    by_caption = len(values) > 1 and not shape.across
    names = [slug(column.caption) or "series" for column in dimensions] + ["indicator"] * by_caption
    collector = Collector(
        grid.name,
        names,
        f"{grid.name}, {grid.counts}",
        from_eurostat=_is_legacy_download(columns),
        point_is_specified=[text(cell) for cell in header[-4:]] == list(TIDY_COLUMNS),
    )
    if len(values) == 1 and not shape.across and values[0].role is not Role.VALUE:
        collector.title = values[0].caption.replace("_", " ")
    named = [(slug(each.caption), each, labelled.get(each.at)) for each in dimensions]
    for dimension, code, label in (*named, ("geo", place, name)):
        if code and label:
            pairs = ((text(row[code.at]), text(row[label.at])) for row in rows)
            collector.labels[dimension] = {code: label for code, label in pairs if label}

    for line, row in zip(lines, rows, strict=True):
        if is_blank([row[column.at] for column in (*values, *filter(None, [flags]))]):
            continue
        key = [row[column.at] for column in dimensions]
        period = _period(row, shape.time) if shape.time else None
        # Aggregates often have a name and no code.
        where = (row[place.at] or (row[name.at] if name else "")) if place else None
        for column in values:
            owner = (
                *key,
                *[column.caption] * by_caption,
                column.caption if where is None else where,
            )
            at = column.caption if period is None else period
            collector.add(owner, at, row[column.at], row[flags.at] if flags else "", line)
    return collector.table()


def no_table(grid: Grid) -> StatwireError:
    """Says what the likeliest header lacks."""
    index = max(range(len(grid.head)), key=lambda at: sum(map(bool, map(text, grid.head[at][1]))))
    header = grid.head[index][1]
    columns = columns_of(header, [row for _, row in grid.head[index + 1 :]])
    has_places = any(each.role is Role.PLACE or each.holds_places() for each in columns)
    has_periods = any(each.role in TIME_ROLES or is_period(each.caption) for each in columns)
    found = list_choices((repr(each.caption[:30]) for each in columns if each.caption), 8)
    if has_places and has_periods:
        cause = "has no header row above its figures, or no figures under it"
    elif has_places or has_periods:
        cause = f"has no column of {'periods' if has_places else 'places'}"
    else:
        cause = "is not a table of places, periods and values"
    return StatwireError(
        f"{grid.name} {cause} (found: {found}). Give a Eurostat download, or a table with columns "
        "such as country, year, value, or with a column for each period."
    )


def _shape(header: Row, sample: Sequence[Row]) -> _Shape | None:
    """None if this row is not the header: a title above it, say, or a row of data."""
    if not sample or sum(not is_blank([cell]) for cell in header) < 1 + (text(header[0]) != ""):
        return None
    if any(is_figure(cell) and not is_period(cell) for cell in header):
        return None
    if any(role_of(text(cell)) in (Role.PLACE, *TIME_ROLES) for cell in sample[0][:2]):
        return None
    columns = columns_of(header, sample)
    periods = [column.at for column in columns if is_period(column.caption)]
    headed = [each.at for each in columns if each.role is None and is_place(each.caption)]
    rest = [column for column in columns if column.at not in (*periods, *headed)]
    places = [column.at for column in rest if column.role is Role.PLACE]
    if places or len(headed) < 2:
        # Beside a named column of places, another is its code. Any other may be a partner.
        places += [
            column.at
            for column in rest
            if column.role is not Role.PLACE
            and (not places or slug(column.caption) in ("code", "name"))
            and column.holds_places()
        ]
    if places and periods:
        span = range(periods[0], periods[-1] + 1)
        return _Shape(places, (), [at for at in span if _heads_figures(columns[at], places)])
    time = _time_columns([column for column in rest if column.at not in places])
    if places and time:
        return _Shape(places, time)
    if time and headed and not periods:
        figures = [each for each in columns if each.holds_figures() or each.at in headed]
        taken = [column.at for column in time]
        return _Shape((), time, [e.at for e in figures if _heads_figures(e, taken)])
    return None


def _heads_figures(column: Column, taken: Sequence[int]) -> bool:
    return bool(column.caption) and column.at not in taken and column.role is not Role.ASIDE


def _time_columns(columns: Sequence[Column]) -> list[Column]:
    named = [column for role in TIME_ROLES for column in columns if column.role is role]
    if named and named[-1].role is Role.YEAR:
        finer = [column for column in named[:-1] if column.cells]
        if finer and not finer[0].holds_periods():
            return [named[-1], finer[0], *finer[1:]]
        return [*finer, named[-1]] if finer else named[-1:]
    if named:
        return named
    # Unnamed columns come last, since row numbers can look like years.
    found = [each for each in columns if each.role is None and each.holds_periods()]
    return sorted(found, key=lambda column: not column.caption)[:1]


def _period(row: Row, time: Sequence[Column]) -> Raw:
    first = row[time[0].at]
    if len(time) == 1 or time[0].role is not Role.YEAR:
        return first
    part = text(row[time[1].at])
    mark = _MARKS.get(time[1].role or Role.TIME, "?") if part.isdigit() else ""
    return f"{text(first)} {mark}{part}".strip()


def _place_columns(
    candidates: Sequence[Column], rows: Sequence[Row]
) -> tuple[Column | None, Column | None, list[int]]:
    """The finest column of places, the one with their names, and all that say no more than it."""
    if not candidates:
        return None, None, []

    def is_coded(column: Column) -> bool:
        return column.holds_places() and all(text(cell).isupper() for cell in set(column.cells))

    def determines(one: Column, other: Column) -> bool:
        pairs = {(row[one.at], row[other.at]) for row in rows if row[one.at] and row[other.at]}
        return len(pairs) == len(dict(pairs))

    finest = max(candidates, key=lambda column: len(set(column.cells)))
    same = [each for each in candidates if determines(finest, each)]
    twins = [each for each in same if determines(each, finest)]
    # Regions may share a name, so codes are the place even where they outnumber the names.
    place = max(twins, key=lambda column: (is_coded(column), column.holds_places()))
    names = [each for each in same if each is not place and not is_coded(each)]
    name = max(names, key=lambda column: len(set(column.cells)), default=None)
    if name and 2 * len(set(name.cells)) <= len(set(place.cells)):
        name = None
    return place, name if is_coded(place) else None, [column.at for column in same]


def _label_columns(columns: Sequence[Column]) -> dict[int, Column]:
    """UNIT_LABEL, by the position of UNIT."""
    by_name = {slug(column.caption): column for column in columns}
    return {
        column.at: by_name[f"{name}_label"]
        for name, column in by_name.items()
        if f"{name}_label" in by_name
    }


def _beside(grid: Grid, free: Sequence[Column], shape: _Shape) -> list[Column]:
    """A wide table's dimensions. Totals and changes to the right of its figures are left out."""
    first = min(shape.across)
    before = [
        each for each in free if each.at < first and (each.caption or not each.holds_figures())
    ]
    after = [column for column in free if column.at > first and column.cells]
    if left_out := [each for each in after if each.holds_figures() or not each.caption]:
        logging.getLogger("statwire").warning(
            "%s: left out columns that no %s heads: %s.",
            grid.name,
            "place" if shape.time else "period",
            list_choices((each.caption or f"column {each.at + 1}" for each in left_out), 5),
        )
    return [each for each in (*before, *after) if each.cells and each not in left_out]


def _split(
    free: Sequence[Column], identifying: Sequence[int], rows: Sequence[Row]
) -> tuple[list[Column], list[Column]]:
    """A long table's dimensions and its columns of values."""
    values = [each for each in free if each.role is Role.VALUE or each.holds_figures()]
    dimensions = [each for each in free if each not in values and each.cells]
    values = [column for column in values if column.caption]
    # Numbers, such as ages, are a dimension if the rows cannot be told apart without them.
    for column in [each for each in values[:-1] if each.role is not Role.VALUE]:
        positions = [*identifying, *(each.at for each in dimensions)]
        keys = {(tuple(row[at] for at in positions), row[column.at]) for row in rows}
        if len(keys) >= 1.5 * len(dict(keys)):
            dimensions.append(column)
            values.remove(column)
    return sorted(dimensions, key=lambda column: column.at), values


def _is_legacy_download(columns: Sequence[Column]) -> bool:
    names = [column.caption for column in columns if column.caption]
    return "Value" in names and {"TIME", "GEO"} < set(names[: names.index("Value")])
