"""Words as a field of a CSV file."""

import re

_FORMULA = re.compile(r"[-=+@\t\r]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def csv_field(words: str) -> str:
    """Text that a spreadsheet will not run as a formula, whichever separator it splits on."""
    if _FORMULA.match(words) and not _NUMBER.fullmatch(words):
        words = f"'{words}"
    return '"' + words.replace('"', '""') + '"' if _NEEDS_QUOTES.search(words) else words
