"""A pandas DataFrame as a grid."""

from datetime import date, datetime
from decimal import Decimal
from itertools import compress, count
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from statwire.generator.data.formats import limits
from statwire.generator.data.formats.grid import Grid, Raw, captions
from statwire.generator.model.errors import StatwireError

if TYPE_CHECKING:
    import pandas

NAME = "The DataFrame"
_PLAIN = frozenset({str, int, float, date})


def read_grid(frame: object) -> Grid:
    import pandas

    if isinstance(frame, pandas.Series):
        frame = frame.to_frame(frame.name or "value")
    if not isinstance(frame, pandas.DataFrame):
        raise StatwireError(
            f"The data must be a file's path or a pandas DataFrame, not {type(frame).__name__}."
        )
    limits.check_cells(NAME, frame.size)
    index = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    if frame.index.names == [None] and frame.index.equals(pandas.RangeIndex(len(frame))):
        index = []
    header = [*(_raw(level.name or "") for level in index), *_headings(frame.columns)]
    header = [
        cell if caption else "" for cell, caption in zip(header, captions(header), strict=True)
    ]
    columns = [*index, *(column for _, column in frame.items())]
    rows = zip(*map(_cells, columns), strict=True)
    # Rows are numbered as by iloc.
    return Grid.of(NAME, enumerate([tuple(header), *rows], start=-1))


def _headings(columns: "pandas.Index[Any]") -> list[Raw]:
    levels = [columns.get_level_values(level) for level in range(columns.nlevels)]
    varying = [level for level in levels if level.nunique() > 1] or levels[-1:]
    if len(varying) > 1:
        raise StatwireError(
            f"{NAME} has several levels of column headings. Move all but one to the rows with "
            "DataFrame.stack()."
        )
    return _cells(varying[0])


def _cells(column: Any) -> list[Raw]:
    missing = column.isna().tolist()
    if str(column.dtype).lower() == "float32":
        # Widening 0.1 directly would give 0.10000000149.
        column = column.to_numpy("float32", na_value=0).astype(str).astype(float)
    cells: list[Raw] = column.tolist()
    for row in compress(count(), missing):
        cells[row] = ""
    return cells if _PLAIN.issuperset(map(type, cells)) else list(map(_raw, cells))


def _raw(cell: Any) -> Raw:
    if type(cell) in _PLAIN:
        return cell  # type: ignore[no-any-return]
    if isinstance(cell, datetime):
        return cell.date()
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool):
        return int(cell) if isinstance(cell, Integral) else float(str(cell))
    # A weekly pandas.Period prints as its first and last day.
    if getattr(cell, "freqstr", "").startswith("W"):
        return str(cell.start_time.strftime("%G-W%V"))
    return str(cell)
