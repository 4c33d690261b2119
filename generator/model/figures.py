"""Figures as a story shows them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from statwire.generator.model.dataset import Indicator, Unit
from statwire.generator.model.panel import Cell
from statwire.generator.model.period import Period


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

    @property
    def opposite(self) -> "End":
        return End.BOTTOM if self is End.TOP else End.TOP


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


@dataclass(frozen=True, slots=True)
class Figure:
    indicator: Indicator
    place: str
    period: Period
    # As displayed. Directions, ties, gaps and records are all decided on this.
    value: Decimal
    # Before rounding, for percentages calculated from it.
    exact: Decimal
    statuses: frozenset[Status]
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Amount:
    """A size that we worked out, such as a difference. Never negative."""

    value: Decimal
    unit: Unit


@dataclass(frozen=True, slots=True)
class Line:
    """A threshold or a target, on the scale of the figures."""

    value: Decimal
    unit: Unit


@dataclass(frozen=True, slots=True)
class Tie:
    """One or more places that share a figure, or a change of one size."""

    places: tuple[str, ...]
    value: Figure | Amount


@dataclass(frozen=True, slots=True)
class Tally:
    """How many places moved one way."""

    direction: Direction
    count: int


class Among(StrEnum):
    MEMBERS = "members"
    REGIONS = "regions"


@dataclass(frozen=True, slots=True, eq=False)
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
