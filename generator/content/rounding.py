"""The one rounding that a figure goes through."""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache

from statwire.generator.model.dataset import Indicator, Unit
from statwire.generator.model.figures import Amount, Figure

_MILLION = 6
# Wide enough that no value a file may hold makes `quantize` fail.
_HALF_AWAY_FROM_ZERO = Context(prec=400, rounding=ROUND_HALF_UP)


def rounded(value: Decimal, decimals: int) -> Decimal:
    result = _HALF_AWAY_FROM_ZERO.quantize(value, _last_place(decimals))
    return result if result else abs(result)


@cache
def _last_place(decimals: int) -> Decimal:
    return Decimal(1).scaleb(-decimals)


def published_decimals(indicator: Indicator) -> int:
    """Counted after the multiplier: −3 for 287 thousand persons."""
    return indicator.decimals - Decimal(indicator.multiplier).adjusted()


def displayed(value: Decimal, decimals: int) -> Decimal:
    """Large numbers keep what a reader takes in: 13.05 million, 226.1 billion."""
    if value.adjusted() < _MILLION:
        return rounded(value, decimals)
    scale, digits = divmod(value.adjusted(), 3)
    return rounded(value, min(decimals, (1 if digits == 2 else 2) - 3 * scale))


def displayed_change(value: Decimal, decimals: int) -> Decimal:
    """A digit fewer than a large level: 178.0 billion, up 22.2 billion."""
    is_large = value.adjusted() >= _MILLION
    return rounded(value, min(decimals, 2 - value.adjusted()) if is_large else decimals)


def difference(figure: Figure, other: Figure) -> Amount:
    # Subtract the rounded figures, so that a reader who checks the sum gets our answer.
    return Amount(abs(figure.value - other.value), difference_unit(figure.indicator.unit))


def difference_unit(unit: Unit) -> Unit:
    return Unit.PERCENTAGE_POINT if unit is Unit.PERCENT else unit


def growth(after: Decimal, before: Decimal) -> Decimal:
    return (after - before) * 100 / before


def relative_change(figure: Figure, before: Figure) -> Amount:
    return Amount(abs(rounded(growth(figure.exact, before.exact), 1)), Unit.PERCENT)
