"""The sheets of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from statwire.generator.data.formats import limits
from statwire.generator.data.formats.grid import Grid, Raw, Record
from statwire.generator.data.formats.numbers import Percentage
from statwire.generator.model.errors import StatwireError

_LAST_ROW = 1_048_576
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):\1([0-9]{1,7})"')
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


def read_sheets(name: str, content: bytes) -> dict[str, Grid]:
    """Each visible sheet, by its title."""
    try:
        _check_archive(name, content)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that only matter when writing.
            warnings.simplefilter("ignore")
            return dict(_sheets(name, content))
    except StatwireError:
        raise
    # openpyxl has no error type of its own: damage surfaces as whatever it trips over.
    except Exception as error:
        raise StatwireError(
            f"{name} is a truncated or damaged workbook ({str(error)[:80]}). "
            "Download or save it again."
        ) from error


def _check_archive(name: str, content: bytes) -> None:
    # zipfile never unpacks more than the sizes that the archive declares.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_size(name, sum(each.file_size for each in archive.infolist()), "unpacks to")
        if "[Content_Types].xml" not in archive.namelist():
            raise StatwireError(
                f"{name} is a zip archive or an OpenDocument file, not an xlsx workbook. "
                "Unpack it, or save it as xlsx or CSV."
            )


def _sheets(name: str, content: bytes) -> Iterator[tuple[str, Grid]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    spanned = 0
    for sheet in sheets:
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        records: list[tuple[int, list[Raw]]] = []
        width = 1
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            if number > _LAST_ROW:
                raise ValueError(f"a row lies beyond row {_LAST_ROW}")
            row = [_raw(cell) for cell in cells]
            while row and row[-1] == "":
                row.pop()
            if row:
                records.append((number, row))
                width = max(width, len(row))
            spanned += len(cells)
            limits.check_cells(name, max(spanned, len(records) * width))
        _repeat_merged(records, _merged_down(sheet))
        where = f"{name}, sheet {sheet.title!r}" if len(sheets) > 1 else name
        yield sheet.title, Grid.of(where, _padded(records, width))


def _merged_down(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By first row, the column and last row of each cell that is merged with those below it."""
    from openpyxl.utils import column_index_from_string

    found: dict[int, list[tuple[int, int]]] = {}
    # A sheet that is read as a stream does not tell its merged cells.
    with sheet._get_source() as source:
        for column, first, last in _MERGED_DOWN.findall(source.read()):
            at = column_index_from_string(column.decode()) - 1
            found.setdefault(int(first), []).append((at, int(last)))
    return found


def _repeat_merged(
    records: Iterable[tuple[int, list[Raw]]], merged: Mapping[int, Iterable[tuple[int, int]]]
) -> None:
    """A country or a year merged down beside its figures belongs to each of their rows."""
    current: dict[int, tuple[Raw, int]] = {}
    for number, row in records:
        current = {at: cell for at, cell in current.items() if cell[1] >= number}
        current |= {at: (row[at], last) for at, last in merged.get(number, ()) if at < len(row)}
        for at, (value, _) in current.items():
            if at < len(row) - 1 and row[at] == "":
                row[at] = value


def _padded(records: Iterable[tuple[int, list[Raw]]], width: int) -> Iterator[Record]:
    return ((number, row + [""] * (width - len(row))) for number, row in records)


def _raw(cell: Any) -> Raw:
    value = cell.value
    if value is None:
        return ""
    if type(value) is float or type(value) is int:
        return Percentage(value * 100) if _is_percentage(cell.number_format) else value
    if isinstance(value, datetime):
        return value.date()
    return value if isinstance(value, date) else str(value)


@lru_cache
def _is_percentage(number_format: str) -> bool:
    """A cell that shows 5.2% holds 0.052. The figure is the one shown."""
    return "%" in _LITERAL.sub("", number_format)
