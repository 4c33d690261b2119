r"""Eurostat's wide layout, whose header starts like `freq,unit,geo\TIME_PERIOD`.

That is the API's TSV and the old bulk TSV, either of them saved again as CSV or xlsx, and the
frames of `eurostat.get_data_df`, which give each dimension a column.
"""

import re
from collections.abc import Sequence

from statwire.generator.data.formats.collecting import Collector
from statwire.generator.data.formats.grid import Grid, Raw, captions, slug, text
from statwire.generator.data.formats.layout import TIME, Layout
from statwire.generator.data.formats.periods import is_period
from statwire.generator.data.formats.roles import Role, columns_of, role_of
from statwire.generator.data.table import Table
from statwire.generator.model.errors import StatwireError

_CORNER = re.compile(r"[\w, ]+\\[\w ]+")
_UNTOUCHED_HEADER = re.compile(r"((?:\w+,)*)geo\\(?:TIME_PERIOD|time)((?:\t[-\w]+ ?)+)\r?\n")
_PAIRED = re.compile(r"(.+)_(value|flag)", re.I)


def read_untouched(name: str, content: str) -> Table | None:
    """A TSV just as Eurostat wrote it, without splitting any line into cells.

    Anything irregular gives None, and is left to `read`, which also words the errors.
    """
    header = _UNTOUCHED_HEADER.match(content)
    if not header or not content.endswith("\n") or '"' in content:
        return None
    dimensions = header[1].lower().split(",")[:-1]
    periods: list[Raw] = list(header[2].split("\t")[1:])
    if not all(map(is_period, periods)):
        return None
    collector = Collector(name, dimensions, f"{name}, line")
    for number, line in enumerate(content.split("\n")[1:-1], start=2):
        key, _, cells = line.removesuffix("\r").partition("\t")
        owner = tuple(key.split(","))
        is_regular = len(owner) == len(dimensions) + 1 and cells.count("\t") == len(periods) - 1
        if not is_regular or not cells or "," in cells or "\\" in key or not owner[-1]:
            return None
        collector.add_row(owner, periods, cells, None, number)
    return collector.table()


def read(grid: Grid, index: int) -> Table | None:
    header = grid.head[index][1]
    names = captions(header)
    corner = next((at for at, name in enumerate(names) if _CORNER.fullmatch(name)), None)
    if corner is None:
        return None
    names[corner], across = names[corner].rsplit("\\", 1)
    headed = _headed(grid, index, corner, slug(across) in TIME)
    stubs = [at for at, name in enumerate(names) if name and at not in headed]
    stubs = [at for at in stubs if at <= corner or role_of(names[at]) is not Role.ASIDE]
    down = ",".join(names[at] if at == corner else slug(names[at]) for at in stubs)
    layout = Layout.of(grid.name, [slug(name) for name in (*down.split(","), across)])
    heads, value_columns, flag_columns = _columns(header, headed)
    collector = Collector(grid.name, layout.dimensions, f"{grid.name}, {grid.counts}")
    # Eurostat fills every cell, so a short row in its own layout has lost something.
    is_packed = "," in names[corner] or len(stubs) == 1
    needed = 1 + max([*stubs, *value_columns] if is_packed else stubs)
    has_flags = any(at is not None for at in flag_columns)
    last: tuple[int, Raw] = (0, "")
    for line, row in grid.body(index, needed):
        key = [row[at] for at in stubs]
        if is_packed:
            at = stubs.index(corner)
            key[at : at + 1] = text(row[corner]).split(",")
        if len(key) != down.count(",") + 1:
            raise StatwireError(
                f"{grid.at(line)} starts with {text(row[corner])[:60]!r}, but the header asks for "
                f"{down}. The file is damaged; download it again."
            )
        values = [row[at] for at in value_columns]
        flags = ["" if at is None else row[at] for at in flag_columns] if has_flags else None
        if layout.time == len(key):
            collector.add_row(layout.owner(key), heads, values, flags, line)
        else:
            for at, head in enumerate(heads):
                cell = [*key, head]
                flag = flags[at] if flags else ""
                collector.add(layout.owner(cell), cell[layout.time], values[at], flag, line)
        last = line, row[-1]
    # Where cells end in a space or a flag, bare digits at the very end are part of a number.
    if last[0] and not grid.is_closed and str(header[-1]).endswith(" ") and " " not in str(last[1]):
        raise StatwireError(
            f"{grid.at(last[0])} is cut short in its last cell. "
            "The file is truncated; download it again."
        )
    return collector.table()


def _headed(grid: Grid, index: int, corner: int, by_time: bool) -> set[int]:
    """The columns of figures and flags. They follow the corner, unless someone has moved them."""
    found = set()
    for column in columns_of(grid.head[index][1], grid.sample(index)):
        if column.at == corner or not column.caption or column.role is Role.ASIDE:
            continue
        is_dated = by_time and (is_period(column.caption) or _PAIRED.fullmatch(column.caption))
        # What cannot be a dimension is taken for a period, and refused by name.
        if is_dated or (
            column.at > corner and (not by_time or column.holds_figures() or not column.cells)
        ):
            found.add(column.at)
    return found


def _columns(
    header: Sequence[Raw], headed: set[int]
) -> tuple[list[Raw], list[int], list[int | None]]:
    """Each column's period, where its value is, and where its flags are."""
    heads: list[Raw] = []
    values, flags = [], {}
    for at in sorted(headed):
        paired = _PAIRED.fullmatch(text(header[at]))
        if paired and paired[2].lower() == "flag":
            flags[paired[1]] = at
        else:
            heads.append(paired[1] if paired else text(header[at]))
            values.append(at)
    return heads, values, [flags.get(text(head)) for head in heads]
