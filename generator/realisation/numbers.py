"""Figures with their units, and counts."""

from decimal import Decimal
from functools import cache, lru_cache

from statwire.generator.model.dataset import Unit
from statwire.generator.model.spans import Fact, FactRole
from statwire.generator.realisation.language import SETTINGS, Language
from statwire.generator.realisation.wording import (
    NAME,
    PLURAL,
    Features,
    Forms,
    Printed,
    Wording,
)

_DEFAULT = "default"
_SCALED = "scaled"
_STAND_IN = Decimal("2.5")
_COUNT_STAND_IN = 5
_FIGURES_KEPT = 8192


class NumberStyle:
    """One language's way with numbers."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._settings = language.settings
        self._origin = language.origin(SETTINGS)
        self._digits = self._settings.numbers.digits
        powers = (int(power) for power in self._settings.scales if power.isdecimal())
        self._powers = sorted(powers, reverse=True)
        self._numerals = Forms(self._settings.numerals, {}, self._origin, "[numerals]")
        self._unit = cache(self._unit_forms)
        self._stand_in = cache(lambda unit, form: self.amount(_STAND_IN, unit, form))
        self.count = cache(self._count)
        self._figure = lru_cache(_FIGURES_KEPT)(self._new_figure)

    def category(self, value: Decimal) -> str:
        return self._language.locale.plural_form(value)

    def amount(self, value: Decimal, unit: str, form: str) -> str:
        power = next((power for power in self._powers if value.adjusted() >= power), 0)
        shown = value.scaleb(-power)
        number, categories = self._digits(shown), [self.category(shown)]
        if power:
            scale = self._settings.scales[str(power)]
            number = _variant(scale.get(form, scale[NAME]), categories).replace("{n}", number)
            categories = [_SCALED]
        forms = self._unit(unit)
        text = _variant(forms.entry(form), categories)
        return text.replace("{name}", _variant(forms.entry(NAME), categories)).replace(
            "{n}", number
        )

    def figure(self, value: Decimal, unit: str, form: str) -> Fact:
        return self._figure(value, str(value), unit, form)

    def _new_figure(self, value: Decimal, digits: str, unit: str, form: str) -> Fact:
        """`digits` keeps 7 and 7.0 apart, which are equal as keys."""
        text = self.amount(value, unit, form)
        return Fact(text, FactRole.FIGURE, self._stand_in(unit, form), f"{value:f}")

    def _unit_forms(self, unit: str) -> Forms:
        units = self._settings.units
        return Forms(units.get(unit, {}), units.get(_DEFAULT, {}), self._origin, f"[units.{unit}]")

    def _count(self, count: int, form: str, features: Features) -> Fact:
        stand_in = self._numeral(1 if count == 1 else _COUNT_STAND_IN, form, features)
        return Fact(self._numeral(count, form, features), FactRole.COUNT, stand_in, str(count))

    def _numeral(self, count: int, form: str, features: Features) -> str:
        table = self._numerals.entry(form, features)
        locale = self._language.locale
        rule = locale.ordinal_form if form.startswith("ordinal") else locale.plural_form
        text = _variant(table, [str(count), rule(count)])
        return text.replace("{n}", self._digits(Decimal(count)))


def _variant(entry: str | dict[str, str], categories: list[str]) -> str:
    if isinstance(entry, str):
        return entry
    return entry[next((category for category in categories if category in entry), "other")]


class Quantity(Wording):
    """A figure, a difference or a threshold: "7.3%", "0.2 percentage points"."""

    def __init__(self, style: NumberStyle, value: Decimal, unit: str) -> None:
        self._style, self._value, self.unit = style, value, unit
        self.positive, self.negative, self.zero = value > 0, value < 0, not value

    def _print(self, form: str, features: Features) -> Printed:
        return self._style.figure(self._value, self.unit, form)

    @property
    def features(self) -> Features:  # type: ignore[override]
        return () if self._style.category(self._value) == "one" else (PLURAL,)

    @property
    def size(self) -> "Quantity":
        """Without its sign, for "fell by 0.4%"."""
        return Quantity(self._style, abs(self._value), self.unit)

    @property
    def number(self) -> "Quantity":
        """Without its unit."""
        return Quantity(self._style, self._value, Unit.NUMBER)


class Count(Wording):
    """A number of places or periods, or a rank: "five", "12th". `.n` is for conditions."""

    def __init__(self, style: NumberStyle, count: int) -> None:
        self._style, self.n = style, count

    def _print(self, form: str, features: Features) -> Printed:
        return self._style.count(self.n, form, features)

    @property
    def features(self) -> Features:  # type: ignore[override]
        return () if self._style.category(Decimal(self.n)) == "one" else (PLURAL,)

    def __bool__(self) -> bool:
        return bool(self.n)

    def __eq__(self, other: object) -> bool:
        return self.n == (other.n if isinstance(other, Count) else other)

    def __hash__(self) -> int:
        return hash(self.n)
