"""A table written as CSV, one cell to a row."""

from functools import cache
from typing import IO

from statwire.generator.data.formats.csv_fields import csv_field
from statwire.generator.data.table import TIDY_COLUMNS, Table


def write_tidy(table: Table, output: IO[str]) -> None:
    field = cache(csv_field)
    output.write(",".join(map(field, (*table.dimensions, *TIDY_COLUMNS))) + "\n")
    for key in table.keys:
        start = "".join(f"{field(value)}," for _, value in key)
        for place, row in table.parse(key).items():
            stub = start + field(place)
            lines = [
                f"{stub},{period},{value},{field(flags)}\n"
                for period, (value, flags) in row.items()
            ]
            output.write("".join(lines))
