"""Reference periods and their arithmetic."""

import re
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Frequency(StrEnum):
    YEAR = "year"
    HALF = "half"
    QUARTER = "quarter"
    MONTH = "month"
    WEEK = "week"

    @property
    def per_year(self) -> int:
        """How many periods a year holds. Some ISO years have a 53rd week as well."""
        return _PER_YEAR[self]


_PER_YEAR = dict(zip(Frequency, (1, 2, 4, 12, 52), strict=True))
_MARKS = {"S": Frequency.HALF, "Q": Frequency.QUARTER, "M": Frequency.MONTH, "W": Frequency.WEEK}
_SPELLING = re.compile(r"(\d{4})(?:(?:[- ]?([SQMW])|-)(\d{1,2}))?", re.IGNORECASE | re.ASCII)
_CANONICAL = dict(zip(Frequency, ("{}", "{}-S{}", "{}-Q{}", "{}-{:02}", "{}-W{:02}"), strict=True))


class Period(NamedTuple):
    """A year, half-year, quarter, month or ISO week. Adjacent periods have adjacent ordinals."""

    frequency: Frequency
    ordinal: int

    @classmethod
    def of(cls, frequency: Frequency, year: int, number: int = 1) -> "Period":
        """The numbered period of a year. Raises ValueError if the year has no such period."""
        if frequency is Frequency.WEEK:
            return cls(frequency, date.fromisocalendar(year, number, 1).toordinal() // 7)
        if not 1 <= number <= frequency.per_year:
            raise ValueError(f"{year} has no {frequency} {number}")
        return cls(frequency, year * frequency.per_year + number - 1)

    @classmethod
    def parse(cls, text: str) -> "Period":
        """Read Eurostat's current or legacy spelling: 2024, 2024-09, 2024M09, 2024-Q3."""
        return _parsed(text)

    @property
    def year(self) -> int:
        if self.frequency is Frequency.WEEK:
            return self.first_day.isocalendar().year
        return self.ordinal // _PER_YEAR[self.frequency]

    @property
    def number(self) -> int:
        """Its place in the year, from 1."""
        if self.frequency is Frequency.WEEK:
            return self.first_day.isocalendar().week
        return self.ordinal % _PER_YEAR[self.frequency] + 1

    @property
    def first_day(self) -> date:
        if self.frequency is Frequency.WEEK:
            return date.fromordinal(self.ordinal * 7 + 1)
        return date(self.year, (self.number - 1) * 12 // self.frequency.per_year + 1, 1)

    @property
    def last_day(self) -> date:
        return self.shifted(1).first_day - timedelta(days=1)

    def shifted(self, periods: int) -> "Period":
        return _period(self.frequency, self.ordinal + periods)

    def years_earlier(self, years: int = 1) -> "Period | None":
        """The same period of an earlier year, which week 53 seldom has."""
        return _years_earlier(self, years)

    def __str__(self) -> str:
        return _spelling(self)


# A story handles the same few hundred periods thousands of times.
_kept = lru_cache(maxsize=8192)
_period = _kept(Period)


@_kept
def _parsed(text: str) -> Period:
    match = _SPELLING.fullmatch(text.strip())
    # The calendar has no days before the first of these years, or after the last.
    if not match or match[1] in ("0000", "9999"):
        raise ValueError(f"{text!r} is not a period")
    year, mark, number = match.groups()
    if number is None:
        return Period.of(Frequency.YEAR, int(year))
    return Period.of(_MARKS[(mark or "M").upper()], int(year), int(number))


@_kept
def _years_earlier(period: Period, years: int) -> Period | None:
    try:
        return Period.of(period.frequency, period.year - years, period.number)
    except ValueError:
        return None


@_kept
def _spelling(period: Period) -> str:
    return _CANONICAL[period.frequency].format(period.year, period.number)
