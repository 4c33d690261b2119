"""Finds the header of a plain table, and which way its places and periods run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from statwire.generator.data.formats.cells import is_figure
from statwire.generator.data.formats.geo import is_place
from statwire.generator.data.formats.grid import Grid, Raw, slug, text
from statwire.generator.data.formats.periods import is_period
from statwire.generator.data.formats.roles import TIME_ROLES, Column, Role, columns_of, role_of
from statwire.generator.model.errors import StatwireError, list_choices

# How many columns with no telling caption are searched for places and periods.
_SEARCHED = 20


@dataclass(frozen=True)
class Shape:
    # Empty if the places head the columns. Of several, the rows decide which is the place.
    places: Sequence[int]
    # Empty if the periods head the columns. A year comes first if it needs the next to finish it.
    time: Sequence[Column]
    # The columns that periods or places head. Empty in a long table.
    across: Sequence[int] = ()


def shape_at(grid: Grid, index: int) -> Shape | None:
    """None if this row is not the header: a title above it, say, or a row of data."""
    header, sample = grid.head[index][1], grid.sample(index)
    if not sample or _is_title(header, sample[0]) or _is_data(header):
        return None
    columns = columns_of(header, sample)
    unknown = [column for column in columns if column.role is None]
    periods = [column.at for column in unknown if is_period(column.caption)]
    unknown = [column for column in unknown if not is_period(column.caption)][:_SEARCHED]
    headed = [column.at for column in unknown if is_place(column.caption)]
    unknown = [column for column in unknown if column.at not in headed]
    places = [column.at for column in columns if column.role is Role.PLACE]
    if places or len(headed) < 2:
        # Beside a named column of places, another is its code or name. Any other may be a partner.
        places += [
            column.at
            for column in unknown
            if (not places or slug(column.caption) in ("code", "name")) and column.holds_places()
        ]
    if periods and not places:
        # The corner of a wide table may name what runs across it.
        places = [each.at for each in columns[:1] if each.role is Role.TIME and each.holds_places()]
    if places and periods:
        return Shape(places, (), _headings(columns[periods[0] : periods[-1] + 1], places))
    time = _time_columns(columns, [column for column in unknown if column.at not in places])
    if places and time:
        return Shape(places, time)
    if time and headed and not periods:
        figures = [each for each in columns if each.at in headed or each.holds_figures()]
        return Shape((), time, _headings(figures, [column.at for column in time]))
    return None


def no_table(grid: Grid) -> StatwireError:
    """Says what the likeliest header lacks."""
    index = max(range(len(grid.head)), key=lambda at: len(_filled(grid.head[at][1])))
    columns = columns_of(grid.head[index][1], grid.sample(index))[:_SEARCHED]
    has_places = any(
        each.role is Role.PLACE or is_place(each.caption) or each.holds_places() for each in columns
    )
    has_periods = any(each.role in TIME_ROLES or is_period(each.caption) for each in columns)
    found = list_choices((repr(each.caption[:30]) for each in columns if each.caption), 8)
    if has_places and has_periods:
        cause = "has no header above its figures" if grid.sample(index) else "has no figures"
    elif has_places or has_periods:
        cause = f"has no column of {'periods' if has_places else 'places'}"
    else:
        cause = "is not a table of places, periods and values"
    return StatwireError(
        f"{grid.name} {cause} (found: {found}). Give a Eurostat download, or a table with columns "
        "such as country, year, value, or with a column for each period."
    )


def _filled(row: Sequence[Raw]) -> list[str]:
    return list(filter(None, map(text, row)))


def _is_title(row: Sequence[Raw], below: Sequence[Raw]) -> bool:
    """A lone cell may head a column only if the corner to its left is empty."""
    if len(_filled(row)) == 1 and text(row[0]):
        return True
    return any(role_of(cell) in (Role.PLACE, *TIME_ROLES) for cell in _filled(below)[:1])


def _is_data(row: Sequence[Raw]) -> bool:
    return any(is_figure(cell) and not is_period(cell) for cell in row)


def _headings(columns: Sequence[Column], taken: Collection[int]) -> list[int]:
    return [each.at for each in columns if each.caption and not each.role and each.at not in taken]


def _time_columns(columns: Sequence[Column], unknown: Sequence[Column]) -> list[Column]:
    """The finest first, unless that is a mere month or quarter, which then follows its year."""
    named = [each for role in TIME_ROLES for each in columns if each.role is role and each.cells]
    if len(named) > 1 and named[-1].role is Role.YEAR and not named[0].holds_periods():
        return [named[-1], *named[:-1]]
    # Unnamed columns come last, since row numbers can look like years.
    found = sorted(filter(Column.holds_periods, unknown), key=lambda column: not column.caption)
    return named or found[:1]
