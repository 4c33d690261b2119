"""Periods as files spell them."""

import logging
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from statwire.generator.data.formats.dates import MONTH_NAME, full_year, is_date, periods_of_dates
from statwire.generator.data.formats.grid import Raw, text
from statwire.generator.data.formats.languages import month_number
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.period import Frequency, Period

_YEAR = "(?P<year>(?:1[6-9]|2[01])[0-9]{2})"
_MARKS = {
    **dict.fromkeys(("s", "h"), Frequency.HALF),
    **dict.fromkeys(("q", "t", "quarter", "quartal"), Frequency.QUARTER),
    **dict.fromkeys(("m", ""), Frequency.MONTH),
    **dict.fromkeys(("w", "kw", "week"), Frequency.WEEK),
}
_MARK = f"(?P<mark>{'|'.join(filter(None, _MARKS))})"
_NUMBER = "(?P<number>[0-9]{1,2})"
_GAP = "[-–_/., ]{0,3}"
_SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        rf"[xy]?{_YEAR}(?:\.0|-a1?)?",
        f"x?{_YEAR}{_GAP}{_MARK}[- ]?{_NUMBER}",
        f"{_YEAR}[-–_/ ]{_NUMBER}",
        rf"{_YEAR}\.?(?P<number>[0-9]{{2}})",
        f"{_MARK} ?{_NUMBER}{_GAP}{_YEAR}",
        rf"{_NUMBER}\.? ?{_MARK}{_GAP}{_YEAR}",
        f"{_NUMBER}[-/.]{_YEAR}",
        f"{MONTH_NAME}(?: de)?{_GAP}{_YEAR}",
        f"{_YEAR}{_GAP}{MONTH_NAME}",
        f"{MONTH_NAME}[- ]'?(?P<year>[0-9]{{2}})",
    )
]
_UNKNOWN_WEEK = re.compile(r"[0-9]{4}-?W99", re.I)
_SPLIT_YEAR = re.compile(r"[0-9]{2}([0-9]{2})[-/]([0-9]{2})")


class UnknownPeriodError(ValueError):
    def __init__(self, cell: Raw) -> None:
        spelling = text(cell)
        is_serial = re.fullmatch("[345][0-9]{4}", spelling)
        super().__init__(
            f"{spelling[:40]!r} is not a period. "
            + ("If it is a spreadsheet's date, format the column as dates. " if is_serial else "")
            + "Write periods like 2024, 2024-S1, 2024-Q3, 2024-09 or 2024-W05."
        )
        self.cell = cell


def is_period(cell: Raw) -> bool:
    spelling = text(cell)
    return bool(_named_period(spelling) or _UNKNOWN_WEEK.fullmatch(spelling)) or is_date(spelling)


def read_periods(
    name: str, cells: Iterable[Raw], declared: Collection[str]
) -> Mapping[Raw, Period | None]:
    """Each cell's period, or None for one that is left out. `declared` are the `freq` values."""
    spellings = {cell: text(cell) for cell in cells}
    _refuse_split_years(name, set(spellings.values()))
    found: dict[str, Period | None] = {}
    dates, unknown_weeks = [], []
    for cell, spelling in spellings.items():
        if period := _named_period(spelling):
            found[spelling] = period
        elif _UNKNOWN_WEEK.fullmatch(spelling):
            unknown_weeks.append(spelling)
        elif is_date(spelling):
            dates.append(spelling)
        else:
            raise UnknownPeriodError(cell)
    notice = logging.getLogger("statwire").warning
    if unknown_weeks:
        notice("%s: left out %s: W99 is no calendar week.", name, list_choices(unknown_weeks, 3))
    if dates:
        found |= periods_of_dates(name, dates, declared)
        if not found:
            raise StatwireError(
                f"{name} holds daily data ({list_choices(dates, 3)}). Statwire tells weeks, "
                "months, quarters, half-years and years: use a table of one of those."
            )
        if dates[0] not in found:
            notice("%s: left out the daily figures, which Statwire does not tell.", name)
    return {cell: found.get(spelling) for cell, spelling in spellings.items()}


def _refuse_split_years(name: str, spellings: Collection[str]) -> None:
    """2010/11 and 2011/12 are school or financial years, not November and December."""
    pairs = [_SPLIT_YEAR.fullmatch(spelling) for spelling in spellings]
    if len(pairs) > 1 and all(pair and int(pair[2]) == int(pair[1]) + 1 for pair in pairs):
        raise StatwireError(
            f"{name} has periods such as {min(spellings)} that span two years. "
            "Name each by one calendar year."
        )


@lru_cache(maxsize=8192)
def _named_period(spelling: str) -> Period | None:
    for pattern in _SPELLINGS:
        if match := pattern.fullmatch(spelling.lower()):
            with suppress(ValueError):
                return _period_of(match.groupdict())
    return None


def _period_of(parts: Mapping[str, str]) -> Period:
    year = full_year(parts["year"])
    if "name" in parts:
        return Period.of(Frequency.MONTH, year, month_number(parts["name"]) or 0)
    if "number" in parts:
        return Period.of(_MARKS[parts.get("mark", "")], year, int(parts["number"]))
    return Period.of(Frequency.YEAR, year)
