"""When a move or a gap may be called small or large, and a figure "only" that."""

from collections.abc import Sequence
from decimal import Decimal
from statistics import median

from statwire.generator.model.dataset import Measure, Unit
from statwire.generator.model.figures import Direction, Field, Figure, Tally
from statwire.generator.model.spans import Relation

_FEWEST_MOVES = 8
MOST_MOVES = 120
_FEWEST_PLACES = 8
SMALL = frozenset({Relation.SMALL})
LARGE = frozenset({Relation.LARGE})
FEW = frozenset({Relation.FEW})
NEITHER: frozenset[Relation] = frozenset()


def rarity(move: Decimal, others: Sequence[Decimal]) -> float:
    """The share of the series' other moves that were smaller."""
    recent = others[:MOST_MOVES]
    if len(recent) < _FEWEST_MOVES:
        return 0.0
    size = abs(move)
    return sum(abs(other) < size for other in recent) / len(recent)


def strength_of_move(
    figure: Figure, before: Figure, others: Sequence[Decimal]
) -> frozenset[Relation]:
    """Small or large both for this series and to a reader who does not know it."""
    move = figure.value - before.value
    if not move:
        return NEITHER
    # With too short a past, only the least move that the figures can show is known to be small.
    is_known = len(others) >= _FEWEST_MOVES
    usual = median(abs(other) for other in others[:MOST_MOVES]) if is_known else 0
    if _is_slight(figure, before) and abs(move) <= max(usual, _last_digit(figure)):
        return SMALL
    is_rare = rarity(move, others) >= 0.9 and abs(move) >= 3 * usual
    return LARGE if is_rare and _is_marked(figure, before) else NEITHER


def strength_of_gap(figure: Figure, other: Figure, field: Field | None) -> frozenset[Relation]:
    """Against the spread of the middle half of the places."""
    if field is None or len(field.figures) < _FEWEST_PLACES or figure.value == other.value:
        return NEITHER
    quarter = len(field.figures) // 4
    spread = field.figures[quarter].value - field.figures[-1 - quarter].value
    gap = abs(figure.value - other.value)
    if _is_slight(figure, other) and gap * 4 <= spread:
        return SMALL
    # Where the places lie far apart, a gap of a quarter is still wide to any reader.
    is_wide = gap >= spread or (gap * 2 >= spread and gap * 4 >= abs(other.value))
    # Where they lie close together, one point can be wide for them and still not to a reader.
    is_plain = gap >= 20 * _last_digit(figure) and _is_marked(figure, other)
    return LARGE if is_wide and is_plain else NEITHER


def strength_of_minority(tallies: Sequence[Tally]) -> frozenset[Relation]:
    """The places that moved against the most are few if they are fewest, and one to four."""
    most, least = tallies[0], tallies[-1]
    are_moves = Direction.FLAT not in (most.direction, least.direction)
    is_fewest = all(least.count < tally.count for tally in tallies[:-1])
    return FEW if are_moves and is_fewest and least.count * 4 <= most.count else NEITHER


def strength_of_start(figure: Figure, before: Figure) -> frozenset[Relation]:
    """An earlier figure was "just" that if it has doubled since."""
    return FEW if 0 < before.value * 2 <= figure.value else NEITHER


def _is_slight(figure: Figure, other: Figure) -> bool:
    gap = abs(figure.value - other.value)
    if figure.indicator.unit is Unit.PERCENT and gap <= 2 * _last_digit(figure):
        return gap * 4 <= abs(other.value)
    # 1% of a life expectancy is most of a year, which is no small change.
    parts = 300 if figure.indicator.measure is Measure.DURATION else 100
    return gap * parts <= abs(other.value)


def _is_marked(figure: Figure, other: Figure) -> bool:
    gap = abs(figure.value - other.value)
    return gap >= 8 * _last_digit(figure) and gap * 10 >= abs(other.value)


def _last_digit(figure: Figure) -> Decimal:
    return Decimal(figure.indicator.multiplier).scaleb(-figure.indicator.decimals)
