"""Periods and dates in words."""

from datetime import date
from functools import cache

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.spans import Fact, FactRole
from statwire.generator.realisation.language import SETTINGS, Language
from statwire.generator.realisation.settings import Calendar
from statwire.generator.realisation.wording import Features, Forms, Printed, Wording, filled

_STAND_IN_YEAR = 2019


class PeriodStyle:
    def __init__(self, language: Language) -> None:
        self._settings = language.settings
        self._origin = language.origin(SETTINGS)
        self.fact = cache(self._fact)
        self.unit = cache(self._unit)

    def date(self, day: date) -> Fact:
        month = Period.of(Frequency.MONTH, day.year, day.month)
        text = filled(self._settings.date, {**self._words(month), "day": str(day.day)})
        return Fact(text, FactRole.PERIOD, text, day.isoformat())

    def text(self, period: Period, form: str, with_year: bool) -> str:
        calendar = self._calendar(period.frequency)
        forms = Forms(calendar.forms, {}, self._origin, f"[periods.{period.frequency}.forms]")
        return filled(forms.entry(form)[not with_year], self._words(period))

    def _fact(self, period: Period, form: str, with_year: bool) -> Fact:
        stand_in = self.text(Period.of(period.frequency, _STAND_IN_YEAR), form, with_year=True)
        return Fact(self.text(period, form, with_year), FactRole.PERIOD, stand_in, str(period))

    def _unit(self, frequency: Frequency) -> Forms:
        return Forms(
            self._calendar(frequency).unit, {}, self._origin, f"[periods.{frequency}.unit]"
        )

    def _calendar(self, frequency: Frequency) -> Calendar:
        return self._settings.periods.get(frequency, Calendar())

    def _words(self, period: Period) -> dict[str, str]:
        words = {"year": str(period.year), "number": str(period.number)}
        for name, listed in self._calendar(period.frequency).words.items():
            if len(listed) < period.number:
                raise StatwireError(
                    f"{self._origin}: periods.{period.frequency}.words.{name} needs "
                    f"{period.frequency.per_year} words."
                )
            words[name] = listed[period.number - 1]
        return words


class Years:
    """Leaves out the story's own year once it is named, until another could be mistaken for it."""

    def __init__(self, own: int) -> None:
        self._own = own
        self._is_named = self._is_in_doubt = False

    def new_paragraph(self, forget: bool = False) -> None:
        self._is_named &= not (forget or self._is_in_doubt)
        self._is_in_doubt = False

    def look_back(self, year: int) -> None:
        """ "A year earlier" leaves the reader in another year without naming it."""
        self._is_in_doubt |= year != self._own

    def must_name(self, year: int) -> bool:
        needed = year != self._own or self._is_in_doubt or not self._is_named
        self._is_named |= year == self._own
        self._is_in_doubt |= year != self._own
        return needed


class Time(Wording):
    """A period: "May 2025", `.in` "in May 2025". `.short` drops the year, for headlines."""

    def __init__(self, style: PeriodStyle, period: Period, years: Years | None) -> None:
        self._style, self._period, self._years = style, period, years

    def _print(self, form: str, features: Features) -> Printed:
        with_year = self._years is not None and self._years.must_name(self._period.year)
        return self._style.fact(self._period, form, with_year)

    @property
    def short(self) -> "Time":
        return Time(self._style, self._period, None)

    @property
    def year(self) -> "Time":
        return Time(self._style, Period.of(Frequency.YEAR, self._period.year), self._years)
