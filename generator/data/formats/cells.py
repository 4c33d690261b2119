"""One cell's value and flags."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date

from statwire.generator.data.formats.flags import read_flags
from statwire.generator.data.formats.grid import Raw
from statwire.generator.data.formats.numbers import NUMBER, Percentage, plain_digits, read_number

Parsed = tuple[str, str]

_MISSING = frozenset(
    ("", ":", ".", "..", "...", "…", "-", "--", "–", "—", "na", "n/a", "n.a.", "#n/a", "nan")
) | {"null", "none", "<na>", "#nv", "\\n"}
_UNITS = {"%": "%", "€": "EUR", "£": "GBP", "$": "$"}
_AS_EUROSTAT_WRITES = re.compile(r"(-?(?:0|[1-9][0-9]{0,20})(?:\.[0-9]{1,20})?) ?")
_CELL = re.compile(
    rf"(?::|(?P<sign>[-−–+]?)(?:[€$£]\s?)?(?P<inner>-?)(?P<number>{NUMBER})(?:\s?[%€$£])?"
    rf"|\((?P<negative>{NUMBER})\))"
    r"(?P<flags>\s*\(?[A-Za-z]{0,12}(?: ?[@|][A-Za-z]{0,3})?\)?)"
)
# After a user's own number, `m` and `bn` are more likely millions and billions than flags.
_OWN_FLAGS = re.compile(r"|\s+(?!bn)[bdefprsu]+|\s*\([a-z]+\)")


class CellReader(dict[Raw, Parsed | None]):
    """Maps a cell to its value and flags, or to None if it has neither.

    Tables repeat their cells, so each spelling is parsed once. Raises ValueError for a cell
    that is no figure.
    """

    def __init__(self, mark: str, from_eurostat: bool) -> None:
        self.mark = mark
        self.from_eurostat = from_eurostat

    def __missing__(self, cell: Raw) -> Parsed | None:
        parsed = self._parse(cell)
        self[cell] = found = parsed if parsed != ("", "") else None
        return found

    def _parse(self, cell: Raw) -> Parsed:
        if isinstance(cell, date) or (isinstance(cell, float) and not math.isfinite(cell)):
            raise ValueError(cell)
        if not isinstance(cell, str):
            return plain_digits(cell), ""
        if self.mark == "." and (usual := _AS_EUROSTAT_WRITES.fullmatch(cell)):
            return usual[1], ""
        if is_missing(cell):
            return "", ""
        match = _CELL.fullmatch(cell.strip())
        if not match:
            raise ValueError(cell)
        number = match["number"] or match["negative"]
        if not number:
            return "", read_flags(match["flags"])
        if not self.from_eurostat and not _OWN_FLAGS.fullmatch(match["flags"]):
            raise ValueError(cell)
        is_negative = match["negative"] or match["inner"] or match["sign"] not in ("", "+")
        return "-" * bool(is_negative) + read_number(number, self.mark), read_flags(match["flags"])


def is_missing(cell: Raw) -> bool:
    return isinstance(cell, str) and cell.strip().lower() in _MISSING


def is_figure(cell: Raw) -> bool:
    if isinstance(cell, str):
        return bool(_CELL.fullmatch(cell.strip()))
    return not isinstance(cell, date)


def unit_of(cell: Raw) -> str:
    """The unit that a figure carries, if any. `$` may be any of many currencies."""
    if isinstance(cell, str):
        return next((unit for sign, unit in _UNITS.items() if sign in cell), "")
    return "%" if isinstance(cell, Percentage) else ""


def written_numbers(cells: Iterable[Raw]) -> Iterator[str]:
    """The numbers that are written as text, without their signs and flags."""
    for cell in cells:
        match = _CELL.fullmatch(cell.strip()) if isinstance(cell, str) else None
        if match and (number := match["number"] or match["negative"]):
            yield number
