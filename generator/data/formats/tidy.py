"""A table written as CSV, one cell to a row."""

import re
from functools import cache
from typing import IO

from statwire.generator.data.table import TIDY_COLUMNS, Table

_FORMULA = re.compile(r"[-=+@\t\r]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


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


def csv_field(words: str) -> str:
    """Text that a spreadsheet will not run as a formula, whichever separator it splits on."""
    if _FORMULA.match(words) and not _NUMBER.fullmatch(words):
        words = f"'{words}"
    return '"' + words.replace('"', '""') + '"' if _NEEDS_QUOTES.search(words) else words
