"""Numbers as people write them. Which mark is the decimal one is decided from the whole file."""

import re
from collections.abc import Iterable
from decimal import Decimal

from statwire.generator.data.formats.limits import MAX_DIGITS

_GAPS = " \u00a0\u202f\u2009'’"
NUMBER = rf"[.,]?[0-9](?:[0-9.,]|[{_GAPS}](?=[0-9]))*(?:[eE][-+]?[0-9]{{1,3}})?"
_THOUSANDS = {".": ",", ",": "."}
_SPELLINGS = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other}{_GAPS}][0-9]{{3}})+)"
        rf"(?:[{mark}]([0-9]*))?([eE].+)?"
    )
    for mark, other in _THOUSANDS.items()
}
_PADDED = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{2}0")
_UNGROUPED = re.compile(r"[0-9]{4,}")


class Percentage(float):
    """A sheet's number that is shown with a per cent sign."""


class UnclearNumberError(ValueError):
    """The file does not show how to read this number."""

    def __init__(self, number: str, cause: str) -> None:
        super().__init__(cause)
        self.number = number


class AmbiguousNumberError(UnclearNumberError):
    """Either mark would fit every number in the file."""


def plain_digits(number: int | float) -> str:
    """A typed number without an exponent. Digits past the 15th are a float's noise."""
    if isinstance(number, int) or number.is_integer():
        return str(int(Decimal(repr(number))))
    return format(Decimal(f"{number:.15g}"), "f")


def read_number(number: str, mark: str) -> str:
    """The same digits with a decimal point, and no grouping or exponent."""
    match = _SPELLINGS[mark].fullmatch(number)
    if not match:
        raise ValueError(number)
    whole, fraction, exponent = match.groups()
    digits = f"{re.sub('[^0-9]', '', whole) or 0}.{fraction or ''}{exponent or ''}"
    written = format(Decimal(digits), "f")
    if len(written) > MAX_DIGITS:
        raise ValueError(number)
    return written


def mark_by_fixed_decimals(series: Iterable[Iterable[str]]) -> str | None:
    """For a program's output: one that writes 14,840 would not write 950 for 950,000."""
    for numbers in map(list, series):
        padded = next((number for number in numbers if _PADDED.fullmatch(number)), None)
        if padded and any(len(number) == 3 and number.isdigit() for number in numbers):
            return _THOUSANDS[padded[-4]]
    return None


def decimal_mark(numbers: Iterable[str], point_is_specified: bool) -> str:
    """The mark that fits every number. 14.847 fits both, but 7,0 beside it settles the matter."""
    only: dict[str, str] = {}
    either: dict[str, str] = {}
    groups_thousands = True
    for number in numbers:
        if "." not in number and "," not in number:
            groups_thousands = groups_thousands and not _UNGROUPED.fullmatch(number)
            continue
        fitting = [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(number)]
        if len(fitting) == 1:
            only.setdefault(fitting[0], number)
        elif fitting:
            either.setdefault("." if "." in number else ",", number)
    if len(only) == 2:
        raise UnclearNumberError(
            only[","],
            f"{only[',']} needs a decimal comma, but {only['.']} in the same file needs a "
            "decimal point. Write all the numbers one way.",
        )
    if only:
        return next(iter(only))
    if not either or (point_is_specified and "," not in either):
        return "."
    mark, number = next(iter(either.items()))
    if len(either) == 1 and not groups_thousands:
        return mark
    raise AmbiguousNumberError(
        number,
        f"{number} is ambiguous: it may be {read_number(number, _THOUSANDS[mark])} or a number "
        "with three decimals, and no other number in the file shows which. Remove the thousands "
        f"separators, or write one number with another decimal ({number}0).",
    )
