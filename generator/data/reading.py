"""Reads any table. Its content decides the format, never its name."""

import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from statwire.generator.data.formats import (
    browser,
    delimited,
    files,
    frames,
    json_stat,
    plain,
    replies,
    sdmx_csv,
    shapes,
    tsv,
    workbook,
)
from statwire.generator.data.formats.grid import Grid
from statwire.generator.data.table import Table, side_by_side
from statwire.generator.model.errors import StatwireError

if TYPE_CHECKING:
    import pandas

_ZIP = b"PK\x03\x04"
_JSON = re.compile(r'\s*(\{|\[\s*[\[{\]"0-9])')


def read_table(data: "str | os.PathLike[str] | pandas.DataFrame") -> Table:
    """The table in a file or a DataFrame. A series' cells are parsed when it is asked for."""
    if not isinstance(data, str | os.PathLike):
        return _read_grids(frames.NAME, {"": frames.read_grid(data)})
    name = os.fspath(data)
    packed = files.load(Path(name))
    if packed.startswith(_ZIP):
        return _read_grids(name, workbook.read_sheets(name, packed))
    content = files.decode(name, packed)
    del packed
    replies.refuse_markup(name, content)
    if _JSON.match(content):
        return json_stat.read(name, content)
    return tsv.read_untouched(name, content) or _read_grids(
        name, {"": delimited.read_grid(name, content)}
    )


def _read_grids(name: str, grids: Mapping[str, Grid]) -> Table:
    grids = {title: grid for title, grid in grids.items() if grid.head}
    if not grids:
        raise StatwireError(f"{name} is empty. Download or save it again.")
    if table := browser.read(grids.values()):
        return table
    tables = {title: table for title, grid in grids.items() if (table := _read_grid(grid))}
    if not tables:
        raise shapes.no_table(max(grids.values(), key=lambda grid: len(grid.head)))
    for title, grid in grids.items():
        if title not in tables:
            logging.getLogger("statwire").warning("%s holds no table, and was left out.", grid.name)
    return side_by_side(tables) if len(tables) > 1 else tables.popitem()[1]


def _read_grid(grid: Grid) -> Table | None:
    for readers in ((tsv.read, sdmx_csv.read), (plain.read,)):
        for index in grid.possible_headers():
            for read in readers:
                if table := read(grid, index):
                    return table
    return None
