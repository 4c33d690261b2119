"""The sheets of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from functools import cache
from typing import Any

from statwire.generator.data.formats import limits
from statwire.generator.data.formats.grid import Grid, Raw, Record
from statwire.generator.model.errors import StatwireError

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
            row = [_raw(cell) for cell in cells]
            while row and row[-1] == "":
                row.pop()
            if row:
                records.append((number, row))
                width = max(width, len(row))
            spanned += len(cells) or 1
            limits.check_cells(name, max(spanned, len(records) * width))
        where = f"{name}, sheet {sheet.title!r}" if len(sheets) > 1 else name
        yield sheet.title, Grid.of(where, _padded(records, width))


def _padded(records: Iterable[tuple[int, list[Raw]]], width: int) -> Iterator[Record]:
    return ((number, row + [""] * (width - len(row))) for number, row in records)


def _raw(cell: Any) -> Raw:
    value = cell.value
    if value is None:
        return ""
    if type(value) is float or type(value) is int:
        return value * 100.0 if _is_percentage(cell.number_format) else value
    if isinstance(value, datetime):
        return value.date()
    return value if isinstance(value, date) else str(value)


@cache
def _is_percentage(number_format: str) -> bool:
    """A cell that shows 5.2% holds 0.052. The figure is the one shown."""
    return "%" in _LITERAL.sub("", number_format)
