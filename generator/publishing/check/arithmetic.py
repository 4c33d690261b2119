"""Rounding, directions and units, as the editorial rules lay them down."""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache

from statwire.generator.model.dataset import Indicator, Measure, Unit

UP, DOWN, FLAT = "up", "down", "flat"
SIGN = {UP: 1, DOWN: -1, FLAT: 0, "top": 1, "bottom": -1}
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)
_MILLION = 6


def rounded(value: Decimal, exponent: int) -> Decimal:
    """Half away from zero."""
    return _WIDE.quantize(value, _power_of_ten(exponent))


@cache
def _power_of_ten(exponent: int) -> Decimal:
    return Decimal(1).scaleb(exponent)


def exponent_of(value: Decimal) -> int:
    return int(value.as_tuple().exponent)


def at_full_precision(exact: Decimal, indicator: Indicator) -> Decimal:
    return rounded(exact, _last_digit(indicator))


def as_shown(exact: Decimal, indicator: Indicator) -> Decimal:
    """From a million on, four digits and no more than two decimals: 1.32 million, 226.1 billion."""
    exponent, magnitude = _last_digit(indicator), exact.adjusted()
    if magnitude >= _MILLION:
        exponent = max(exponent, magnitude - 3, magnitude - magnitude % 3 - 2)
    return rounded(exact, exponent)


def as_change(exact: Decimal, indicator: Indicator) -> Decimal:
    """From a million on, three digits."""
    exponent, magnitude = _last_digit(indicator), exact.adjusted()
    return rounded(exact, max(exponent, magnitude - 2) if magnitude >= _MILLION else exponent)


def _last_digit(indicator: Indicator) -> int:
    return len(str(indicator.multiplier)) - 1 - indicator.decimals


def direction_of(difference: Decimal | int) -> str:
    return UP if difference > 0 else DOWN if difference < 0 else FLAT


def percent_change(now: Decimal, before: Decimal) -> Decimal:
    return (now - before) * 100 / before


def difference_unit(indicator: Indicator) -> Unit:
    return Unit.PERCENTAGE_POINT if indicator.unit is Unit.PERCENT else indicator.unit


def changes_by_percent(indicator: Indicator) -> bool:
    return indicator.measure in (Measure.INDEX, Measure.MONEY, Measure.COUNT)
