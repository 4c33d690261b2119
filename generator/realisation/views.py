"""A message's details as a template sees them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any

from statwire.generator.model.dataset import Dataset, Indicator, Measure, Span
from statwire.generator.model.figures import (
    Among,
    Amount,
    Direction,
    End,
    Field,
    Figure,
    Line,
    Tally,
    Tie,
)
from statwire.generator.model.message import About
from statwire.generator.model.panel import Panel
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.plan import Side
from statwire.generator.realisation.language import SETTINGS, Language
from statwire.generator.realisation.numbers import Count, NumberStyle, Quantity
from statwire.generator.realisation.periods import PeriodStyle, Time, Years
from statwire.generator.realisation.places import Place, PlaceList, PlaceStyle
from statwire.generator.realisation.terms import Phrase, Terms
from statwire.generator.realisation.wording import NOTHING, Forms, Wording


class Styles:
    """How one language words one panel's numbers, periods, places and terms."""

    def __init__(self, language: Language, panel: Panel, anonymous: bool) -> None:
        self.language = language
        self.dataset: Dataset = panel.dataset
        self.numbers = NumberStyle(language)
        self.periods = PeriodStyle(language)
        self.places = PlaceStyle(language, panel.place_names, anonymous)
        self.terms = cache(lambda indicator, side: Terms(language, self.dataset, indicator, side))


@dataclass(frozen=True, slots=True)
class Way:
    """A direction or an end. `way("rise", "fall", "hold")` picks the one that holds."""

    up: bool
    down: bool

    @property
    def flat(self) -> bool:
        return not (self.up or self.down)

    def __call__(self, up: Any, down: Any, flat: Any = None) -> Any:
        if self.flat and flat is None:
            raise TypeError("the direction is flat, and the template gives no wording for that")
        return up if self.up else down if self.down else flat


@dataclass(frozen=True, slots=True)
class TieView:
    places: PlaceList
    value: Quantity


@dataclass(frozen=True, slots=True)
class FieldView:
    count: Count
    # Every member state is compared.
    complete: bool
    regions: bool
    # Some places that have a figure, or can have none, are left out.
    restricted: bool


class FigureView(Quantity):
    """A figure that also knows its `place`, `period` and `terms`."""

    def __init__(self, viewer: "Viewer", figure: Figure) -> None:
        styles, indicator = viewer.styles, figure.indicator
        side = viewer.side if indicator.measure is Measure.BALANCE else None
        self.terms: Terms = styles.terms(indicator, side)
        value = -figure.value if side is Side.NEGATIVE else figure.value
        super().__init__(styles.numbers, value, self.terms.unit)
        self._viewer, self._figure = viewer, figure

    @property
    def place(self) -> Place:
        return Place(self._viewer.styles.places, self._figure.place, self._viewer.about.period)

    @property
    def period(self) -> Time:
        return self._viewer.time(self._figure.period)

    @property
    def side(self) -> Terms | None:
        """For a balance, the terms of a deficit or a surplus, whichever this figure is."""
        styles, value = self._viewer.styles, self._figure.value
        if not (styles.dataset.has_sides and value):
            return None
        terms: Terms = styles.terms(
            self._figure.indicator, Side.NEGATIVE if value < 0 else Side.POSITIVE
        )
        return terms


class Viewer:
    """Turns details into wording. Told as a deficit, a balance's signs and directions reverse."""

    def __init__(self, styles: Styles, about: About, side: Side | None, years: Years) -> None:
        self.styles, self.about, self.side, self._years = styles, about, side, years
        self._sign = -1 if side is Side.NEGATIVE else 1

    def time(self, period: Period) -> Time:
        return Time(self.styles.periods, period, self._years)

    def place_list(self, codes: tuple[str, ...]) -> PlaceList:
        style = self.styles.places
        return PlaceList(style, [Place(style, code, self.about.period) for code in codes])

    def view(self, name: str, detail: object) -> object:
        match detail:
            case None | bool():
                return detail
            case Figure():
                return FigureView(self, detail)
            case Direction() | End():
                return Way(up=detail.sign * self._sign > 0, down=detail.sign * self._sign < 0)
            case Amount():
                return self._quantity(detail.value, detail.unit)
            case Line():
                return self._quantity(detail.value * self._sign, detail.unit)
            case Span():
                is_annual = self.about.period.frequency is Frequency.YEAR
                return Span.YEAR.value if is_annual else detail.value
            case Enum():
                return detail.value
            case Period():
                return self.time(detail)
            case int():
                return Count(self.styles.numbers, detail)
            case Tie():
                value = self.view(name, detail.value)
                assert isinstance(value, Quantity)
                return TieView(self.place_list(detail.places), value)
            case Tally():
                return {key: self.view(key, getattr(detail, key)) for key in ("direction", "count")}
            case Field():
                return FieldView(
                    count=Count(self.styles.numbers, len(detail.figures)),
                    complete=detail.complete,
                    regions=detail.among is Among.REGIONS,
                    restricted=detail.restricted,
                )
            case tuple() if all(isinstance(item, str) for item in detail):
                return self.place_list(detail)
            case tuple():
                return [self.view(name, item) for item in detail]
            case Fraction():
                return self._fraction(str(detail))
        raise TypeError(f"no template can be given {name} = {detail!r}")

    def _quantity(self, value: Decimal, unit: str) -> Quantity:
        indicator: Indicator = self.about.indicator
        own_unit = self.styles.terms(indicator, self.side).unit
        return Quantity(self.styles.numbers, value, own_unit if unit == indicator.unit else unit)

    def _fraction(self, fraction: str) -> Wording:
        language = self.styles.language
        entry = language.settings.fractions.get(fraction)
        origin = language.origin(SETTINGS)
        return Phrase(Forms(entry, {}, origin, f"the fraction {fraction}")) if entry else NOTHING
