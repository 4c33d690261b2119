"""Dates that stand for periods, such as 2024-04-01 for a month or a quarter."""

import logging
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta

from statwire.generator.data.formats.languages import month_number
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.period import Frequency, Period

_CLOCK = r"(?:[t ,]+[0-9]{1,2}:[0-9:.]+ ?(?:[ap]m|z|[-+][0-9:]+)?)?"
_YEAR = "(?P<year>[0-9]{4}|[0-9]{2})"
MONTH_NAME = r"(?P<name>[^\W\d_]{3,12})\.?"
_DAY = "(?P<day>[0-9]{1,2})"
_MONTH = "(?P<month>[0-9]{1,2})"
_SPELLINGS = [
    re.compile(spelling + _CLOCK)
    for spelling in (
        f"(?P<year>[0-9]{{4}})[-/.m]{_MONTH}[-/.d]{_DAY}",
        "(?P<year>(?:19|20)[0-9]{2})(?P<month>[0-9]{2})(?P<day>[0-9]{2})",
        rf"{_DAY}\. ?{_MONTH}\. ?{_YEAR}",
        f"{_DAY}(?P<either>[-/]){_MONTH}[-/]{_YEAR}",
        rf"{_DAY}\.?[- ]{MONTH_NAME}[- ]{_YEAR}",
        f"{MONTH_NAME} {_DAY},? {_YEAR}",
    )
]
_DAILY = frozenset(("d", "b", "daily", "täglich", "quotidien", "journalier"))
_DECLARED = {
    word: frequency
    for frequency, words in (
        (Frequency.YEAR, "a annual jährlich annuel"),
        (Frequency.HALF, "s"),
        (Frequency.QUARTER, "q quarterly vierteljährlich trimestriel"),
        (Frequency.MONTH, "m monthly monatlich mensuel"),
        (Frequency.WEEK, "w weekly wöchentlich hebdomadaire"),
    )
    for word in words.split()
}


def full_year(digits: str) -> int:
    year = int(digits)
    return year if year >= 100 else year + (2000 if year < 69 else 1900)


def is_date(spelling: str) -> bool:
    return bool(read_date(spelling) or read_date(spelling, month_first=True))


def read_date(spelling: str, month_first: bool = False) -> date | None:
    """The day, without any time. `month_first` applies only to 01/02/2024 and 01-02-2024."""
    for pattern in _SPELLINGS:
        if match := pattern.fullmatch(spelling.lower()):
            parts = match.groupdict()
            year, day = full_year(parts["year"]), int(parts["day"])
            month = (month_number(parts["name"]) or 0) if "name" in parts else int(parts["month"])
            if month_first and "either" in parts:
                day, month = month, day
            with suppress(ValueError):
                return date(year, month, day) if 1600 <= year < 2200 else None
    return None


def periods_of_dates(
    name: str, spellings: Sequence[str], declared: Collection[str]
) -> Mapping[str, Period]:
    """The period of each date, judged by how they are spaced. Nothing, if they are days."""
    words = {word.lower() for word in declared}
    if words & _DAILY:
        return {}
    stated = _DECLARED.get(words.pop()) if len(words) == 1 else None
    orders = {
        tuple(day for spelling in spellings if (day := read_date(spelling, month_first)))
        for month_first in (False, True)
    }
    possible = [days for days in orders if len(days) == len(spellings)]
    if not possible:
        raise StatwireError(
            f"{name} has some dates with the day first and some with the month first. "
            "Write them all like 2024-09-01."
        )
    readings = {
        tuple(_containing(day, frequency) for day in days)
        for days in possible
        if (frequency := _frequency(name, set(days), stated))
    }
    if len(readings) > 1:
        raise StatwireError(
            f"{name} has ambiguous dates such as {spellings[-1]}: either the day or the month "
            "may come first. Write them like 2024-09-01."
        )
    if not readings:
        return {}
    periods = dict(zip(spellings, readings.pop(), strict=True))
    if len(possible) > 1:
        logging.getLogger("statwire").warning(
            "%s: read the date %s as %s.", name, spellings[-1], periods[spellings[-1]]
        )
    return periods


def _frequency(name: str, days: set[date], stated: Frequency | None) -> Frequency | None:
    if stated:
        return stated if len({_containing(day, stated) for day in days}) == len(days) else None
    if len(days) == 1:
        raise StatwireError(
            f"{name} has the one date {min(days)}, which does not show whether it stands for a "
            "year, a quarter or a month. Write the period like 2024, 2024-Q3 or 2024-09."
        )
    for frequency in (Frequency.YEAR, Frequency.HALF, Frequency.QUARTER):
        periods = {day: _containing(day, frequency) for day in days}
        if all(day == period.first_day for day, period in periods.items()) or all(
            day == period.last_day for day, period in periods.items()
        ):
            return frequency
    if len({day.day for day in days}) == 1 or all((day + timedelta(1)).day == 1 for day in days):
        return Frequency.MONTH
    return Frequency.WEEK if len({day.weekday() for day in days}) == 1 else None


def _containing(day: date, frequency: Frequency) -> Period:
    if frequency is Frequency.WEEK:
        return Period.of(frequency, *day.isocalendar()[:2])
    return Period.of(frequency, day.year, (day.month - 1) * frequency.per_year // 12 + 1)
