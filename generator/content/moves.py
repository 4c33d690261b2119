"""How figures moved, and when a move can be told."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from statwire.generator.content.figures import Figures
from statwire.generator.content.rounding import difference, growth, relative_change, rounded
from statwire.generator.model.dataset import Measure, Span
from statwire.generator.model.figures import Amount, Direction, Field, Figure

# Levels of these are told as changing by a percentage, if they are positive.
PROPORTIONAL = (Measure.INDEX, Measure.MONEY, Measure.COUNT)


class Move(NamedTuple):
    """What one member state's figure did."""

    figures: tuple[Figure, ...]
    direction: Direction
    size: Amount


class Moves(NamedTuple):
    # Those whose move cannot be told are among its excluded.
    field: Field
    moves: list[Move]


def moves_in(figures: Figures, field: Field, span: Span | None) -> Moves:
    """With no span, the figures are rates of change, and so moves themselves."""
    moves = [move for figure in field.figures if (move := _move(figures, figure, span))]
    moved = {move.figures[0].place for move in moves}
    narrowed = replace(
        field,
        figures=tuple(figure for figure in field.figures if figure.place in moved),
        excluded=(*field.excluded, *(f for f in field.figures if f.place not in moved)),
    )
    return Moves(narrowed, moves)


def _move(figures: Figures, figure: Figure, span: Span | None) -> Move | None:
    if span is None:
        size = Amount(abs(figure.value), figure.indicator.unit)
        return Move((figure,), Direction.of(figure.value), size)
    before = figures.before(figure, span)
    if before is None or not before.is_comparable:
        return None
    if before.value == figure.value and differ_when_unscaled(figure, before):
        return None
    direction = Direction.of(figure.value - before.value)
    if figure.indicator.measure not in PROPORTIONAL:
        return Move((figure, before), direction, difference(figure, before))
    # A fall to zero is one of 100%, but no percentage starts from zero or passes through it.
    if before.value <= 0 or figure.exact < 0:
        return None
    return Move((figure, before), direction, relative_change(figure, before))


def is_proportional(figure: Figure, before: Figure) -> bool:
    return figure.indicator.measure in PROPORTIONAL and figure.value > 0 and before.value > 0


def shows_as_percentage(figure: Figure, before: Figure) -> bool:
    """Whether a change can be given in percent without contradicting the figures shown."""
    if not is_proportional(figure, before) or figure.value == before.value:
        return False
    return bool(rounded(growth(figure.exact, before.exact), 1))


def multiple_passed(times: Decimal | int) -> int | None:
    """2 for "more than twice", and 3 for "more than three times"."""
    return int(times) if 2 < times < 4 and times != 3 else None


def differ_when_unscaled(figure: Figure, before: Figure) -> bool:
    """Two counts that both show as 83.25 million have not "held"."""
    return abs(figure.value) >= 10**6 and figure.exact != before.exact
