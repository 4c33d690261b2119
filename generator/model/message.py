"""Meaning without words."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cache, cached_property
from itertools import chain
from operator import attrgetter
from typing import ClassVar, NamedTuple

from statwire.generator.model.dataset import Dataset, Indicator
from statwire.generator.model.figures import Direction, Field, Figure, Tie
from statwire.generator.model.panel import Cell
from statwire.generator.model.period import Period
from statwire.generator.model.spans import Relation


class Topic(StrEnum):
    """One paragraph each."""

    LEAD = "lead"
    HISTORY = "history"
    SIZE = "size"
    STANDING = "standing"
    COUNTRIES = "countries"
    MOVES = "moves"
    BREAKDOWN = "breakdown"
    NOTES = "notes"


class About(NamedTuple):
    indicator: Indicator
    place: str
    period: Period

    @classmethod
    def of(cls, figure: Figure) -> "About":
        return cls(figure.indicator, figure.place, figure.period)


class Stance(NamedTuple):
    """Two sentences on one axis either agree ("also") or contrast ("however")."""

    axis: str
    direction: Direction


# The axis of the highest and the lowest. That these differ is no surprise, so never "however".
ENDS = "ends"


@dataclass(frozen=True, kw_only=True, eq=False)
class Message:
    """One statement. A subclass's own fields reach both its template and its claim."""

    kind: ClassVar[str]
    # What the statement is worth as news before anything is known of the figures.
    weight: ClassVar[float]
    usual_topic: ClassVar[Topic]
    # It reads only right after one of these kinds.
    follows: ClassVar[tuple[str, ...]] = ()
    # Its template has a `tail` block, which joins it to the lead, or a `headline` block.
    has_tail: ClassVar[bool] = False
    has_headline: ClassVar[bool] = False
    # It leaves the reader at another place or time, so the next sentence must name its own.
    names_other_places: ClassVar[bool] = False
    looks_back: ClassVar[bool] = False
    # Its wordings bring in no other noun, such as "the rise", that "it" could then mean.
    keeps_subject: ClassVar[bool] = False
    # For a balance: it can be told of "the deficit" when all its figures are negative.
    takes_sides: ClassVar[bool] = True
    # A caveat: told whatever its score, wherever it can be.
    is_caveat: ClassVar[bool] = False

    # Figures that it rests on but does not show.
    basis: tuple[Figure, ...] = ()
    licences: frozenset[Relation] = frozenset()
    # From 0 to 1: how rare in its own history or across countries, and how fresh.
    unusualness: float = 0.0
    recency: float = 1.0

    @property
    def about(self) -> About:
        raise NotImplementedError

    @property
    def topic(self) -> Topic:
        return self.usual_topic

    @property
    def stance(self) -> Stance | None:
        return None

    def reads_beside(self, others: Collection["Message"]) -> bool:
        """Whether it makes sense, and says something new, in a story with these."""
        return True

    @property
    def signed(self) -> tuple[Figure, ...]:
        """The figures that must share a sign for words such as "deficit" and "slowed" to hold."""
        return self.shown

    def details(self) -> Iterator[tuple[str, object]]:
        return iter(self._details)

    @cached_property
    def _details(self) -> list[tuple[str, object]]:
        return [(name, getattr(self, name)) for name in _own_fields(type(self))]  # type: ignore[arg-type]

    @cached_property
    def shown(self) -> tuple[Figure, ...]:
        return tuple(figure for _, detail in self.details() for figure in _figures_in(detail))

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        """Everything that it rests on."""
        compared = (f for _, d in self.details() if isinstance(d, Field) for f in d.cited)
        return (*self.shown, *compared, *self.basis)

    @property
    def evidence(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(chain.from_iterable(map(attrgetter("cells"), self.figures))))


@cache
def _own_fields(kind: type[Message]) -> tuple[str, ...]:
    common = {field.name for field in fields(Message)}
    return tuple(field.name for field in fields(kind) if field.name not in common)


def _figures_in(detail: object) -> Iterator[Figure]:
    if isinstance(detail, Figure):
        yield detail
    elif isinstance(detail, Tie):
        yield from _figures_in(detail.value)
    elif isinstance(detail, tuple):
        for item in detail:
            yield from _figures_in(item)


@dataclass(frozen=True, slots=True)
class NewsValue:
    weight: float
    unusualness: float
    recency: float
    closeness: float

    @property
    def score(self) -> float:
        return self.weight * (1 + self.unusualness) * self.recency * self.closeness


@dataclass(frozen=True, slots=True)
class Suppression:
    kind: str
    reason: str


@dataclass(frozen=True, slots=True)
class Content:
    """All that may be said of one place and period, in the order it would be told."""

    dataset: Dataset
    place: str  # a geo code, or EU for the overview
    period: Period
    is_overview: bool
    values: dict[Message, NewsValue]
    suppressed: tuple[Suppression, ...]
