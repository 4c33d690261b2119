"""Figures as a story shows them."""

from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from itertools import groupby, islice

from msgspec import Struct

from statwire.generator.model.dataset import Indicator, Unit
from statwire.generator.model.panel import Cell
from statwire.generator.model.period import Period

# More than there are member states, so only a field of regions is ever cited in part.
_MOST_CITED = 40
_CITED_OF_A_SORT = 8


class Direction(StrEnum):
    """Of a change, or of one figure against another."""

    UP = "up"
    DOWN = "down"
    FLAT = "flat"

    @classmethod
    def of(cls, difference: Decimal) -> "Direction":
        return cls.UP if difference > 0 else cls.DOWN if difference < 0 else cls.FLAT

    @property
    def sign(self) -> int:
        return 1 if self is Direction.UP else -1 if self is Direction.DOWN else 0

    @property
    def opposite(self) -> "Direction":
        return Direction.of(Decimal(-self.sign))


class End(StrEnum):
    """Of a ranking, or of a series' own range."""

    TOP = "top"
    BOTTOM = "bottom"

    @property
    def sign(self) -> int:
        return 1 if self is End.TOP else -1


class Status(StrEnum):
    """What a flag obliges a story to say about a figure."""

    PROVISIONAL = "provisional"
    ESTIMATED = "estimated"
    UNRELIABLE = "unreliable"
    DIFFERENT_DEFINITION = "different_definition"


STATUS_OF_FLAG = {
    "p": Status.PROVISIONAL,
    "e": Status.ESTIMATED,
    "i": Status.ESTIMATED,
    "s": Status.ESTIMATED,
    "u": Status.UNRELIABLE,
    "n": Status.UNRELIABLE,
    "d": Status.DIFFERENT_DEFINITION,
}
_INCOMPARABLE = frozenset({Status.UNRELIABLE, Status.DIFFERENT_DEFINITION})


class Figure(Struct, frozen=True, gc=False):
    indicator: Indicator
    place: str
    period: Period
    # As displayed. Directions, ties, gaps and records are all decided on this.
    value: Decimal
    # Before rounding, for percentages calculated from it.
    exact: Decimal
    statuses: frozenset[Status]
    cells: tuple[Cell, ...]

    @property
    def is_comparable(self) -> bool:
        """Whether it may be set beside other countries' figures."""
        return self.statuses.isdisjoint(_INCOMPARABLE)


class Amount(Struct, frozen=True, gc=False):
    """A size that we worked out, such as a difference. Never negative."""

    value: Decimal
    unit: Unit


class Line(Struct, frozen=True, gc=False):
    """A threshold or a target, on the scale of the figures."""

    value: Decimal
    unit: Unit


class Tie(Struct, frozen=True, gc=False):
    """One or more places that share a figure, or a change of one size."""

    places: tuple[str, ...]
    value: Figure | Amount


class Tally(Struct, frozen=True, gc=False):
    """How many places moved one way."""

    direction: Direction
    count: int


class Among(StrEnum):
    MEMBERS = "members"
    REGIONS = "regions"


@dataclass(frozen=True, eq=False)
class Field:
    """The places that can be compared in one period, and those that cannot."""

    among: Among
    indicator: Indicator
    period: Period
    # Highest first.
    figures: tuple[Figure, ...]
    # No figure in the table.
    missing: tuple[str, ...] = ()
    # No figure can exist.
    absent: tuple[Cell, ...] = ()
    # A figure that must not be compared.
    excluded: tuple[Figure, ...] = ()
    # The table has a value, but it is a forecast, or nothing can be calculated from it.
    unusable: tuple[str, ...] = ()

    @property
    def restricted(self) -> bool:
        """Whether some places are left out although they have reported."""
        return bool(self.absent or self.excluded or self.unusable)

    @property
    def complete(self) -> bool:
        return self.among is Among.MEMBERS and not (self.missing or self.restricted)

    @cached_property
    def by_place(self) -> dict[str, Figure]:
        return {figure.place: figure for figure in self.figures}

    @cached_property
    def places(self) -> frozenset[str]:
        return frozenset(self.by_place)

    @cached_property
    def ties(self) -> dict[End, list[Tie]]:
        """The places that share each value, from either end."""
        groups = (list(group) for _, group in groupby(self.figures, lambda figure: figure.value))
        falling = [Tie(tuple(figure.place for figure in group), group[0]) for group in groups]
        return {End.TOP: falling, End.BOTTOM: falling[::-1]}

    def beyond(self, value: Decimal, end: End) -> int:
        """How many figures lie strictly beyond a value."""
        return bisect_left(self._rising[end], -value * end.sign)

    def level_with(self, value: Decimal) -> tuple[Figure, ...]:
        below = self.beyond(value, End.BOTTOM)
        return self.figures[self.beyond(value, End.TOP) : len(self.figures) - below]

    @cached_property
    def _rising(self) -> dict[End, list[Decimal]]:
        values = [figure.value for figure in self.figures]
        return {End.TOP: [-value for value in values], End.BOTTOM: values[::-1]}

    @cached_property
    def cited(self) -> tuple[Figure, ...]:
        """Its evidence. Were every region's story to cite every region, output would be quadratic.

        So a large field gives both ends, and enough of each flag for the story to mark it.
        """
        if len(self.figures) <= _MOST_CITED:
            return self.figures
        marked = [[f for f in self.figures if status in f.statuses] for status in Status]
        sorts = (self.figures, reversed(self.figures), *marked)
        return tuple(dict.fromkeys(f for sort in sorts for f in islice(sort, _CITED_OF_A_SORT)))

    @cached_property
    def furthest_excluded(self) -> dict[End, Decimal]:
        values = [figure.value for figure in self.excluded]
        return {End.TOP: max(values), End.BOTTOM: min(values)} if values else {}
