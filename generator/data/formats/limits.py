"""How much a file may hold. docs/files.md states the same figures."""

from statwire.generator.model.errors import StatwireError

MEGABYTE = 1024 * 1024
# Of a file, and of what a gzip file or a workbook unpacks to.
MAX_BYTES = 512 * MEGABYTE
# Of a sheet's rectangle or a JSON-stat table. Eurostat's API sends at most 5 million.
MAX_CELLS = 20_000_000
MAX_COLUMNS = 20_000
MAX_DIMENSIONS = 50
# Titles and notes above the header.
MAX_ROWS_ABOVE_HEADER = 100
# Of a number written out in full.
MAX_DIGITS = 60


def check_size(name: str, size: int, verb: str) -> None:
    if size > MAX_BYTES:
        raise StatwireError(
            f"{name} {verb} more than {MAX_BYTES // MEGABYTE} MB, which is the limit. "
            "Download only the series that you need."
        )


def check_dimensions(name: str, count: int) -> None:
    if count > MAX_DIMENSIONS:
        raise StatwireError(
            f"{name} has {count:,} dimensions, and the limit is {MAX_DIMENSIONS}. "
            "Remove the columns that do not identify a series."
        )


def check_cells(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise StatwireError(
            f"{name} spans {cells:,} cells, and the limit is {MAX_CELLS:,}. "
            "Keep only the series that you need."
        )
