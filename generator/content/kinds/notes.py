"""What a reader must know about the figures themselves."""

from collections.abc import Collection, Iterator
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnField, Statement, statement
from statwire.generator.model.figures import Among, Figure, Status
from statwire.generator.model.message import About, Message, Topic
from statwire.generator.model.panel import Cell
from statwire.generator.model.places import Bloc, bloc_of
from statwire.generator.model.spans import Relation


@statement
class Note(Statement):
    usual_topic = Topic.NOTES
    takes_sides = False

    # Not details: notes have no figure of their own to take these from.
    subject: About
    # Those that say no value can exist.
    cells: tuple[Cell, ...] = ()

    @property
    def about(self) -> About:
        return self.subject

    def details(self) -> Iterator[tuple[str, object]]:
        return (detail for detail in super().details() if detail[0] not in ("subject", "cells"))

    @property
    def evidence(self) -> tuple[Cell, ...]:
        return self.cells or super().evidence


@statement
class Absence(Note):
    """No value can exist: "Finland had no national minimum wage"."""

    kind = "absence"
    weight = 1.0
    has_headline = True
    names_other_places = True

    @property
    def topic(self) -> Topic:
        return Topic.COUNTRIES if bloc_of(self.subject.place) else Topic.LEAD

    def details(self) -> Iterator[tuple[str, object]]:
        yield "places", tuple(cell.place for cell in self.cells)

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if own := angle.figures.absence(angle.main, angle.place, angle.period):
            yield cls(subject=About(angle.main, angle.place, angle.period), cells=(own,))
        absent = () if angle.is_region else angle.figures.field(angle.main, angle.period).absent
        if others := tuple(cell for cell in absent if cell.place != angle.place):
            licences = frozenset({Relation.ADDITION} if own else ())
            about = About(angle.main, Bloc.EU.value, angle.period)
            yield cls(subject=about, cells=others, licences=licences)


@statement
class Coverage(OnField):
    """Members without a figure: "The data include no figure for B"."""

    kind = "coverage"
    weight = 0.5
    usual_topic = Topic.NOTES
    takes_sides = False
    is_caveat = True

    places: tuple[str, ...]

    def reads_beside(self, others: Collection[Message]) -> bool:
        return any(value is self.field for other in others for _, value in other.details())

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        field = angle.field
        # Most tables have dropped the UK from past years too; "27 countries with data" says enough.
        if field and field.among is Among.MEMBERS and field.missing not in ((), ("UK",)):
            yield cls(field=field, places=field.missing)


@statement
class Exclusion(OnField):
    """Members left out of comparisons: "B (10.8%) is not ranked: its definition differs"."""

    kind = "exclusion"
    weight = 1.0
    usual_topic = Topic.COUNTRIES
    follows = ("extremes", "range", "exclusion")
    is_caveat = True
    takes_sides = False

    others: tuple[Figure, ...]
    reason: Status

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        field = angle.field
        if field is None or field.among is not Among.MEMBERS:
            return
        unreliable = tuple(f for f in field.excluded if Status.UNRELIABLE in f.statuses)
        different = tuple(f for f in field.excluded if f not in unreliable)
        if different:
            yield cls(field=field, others=different, reason=Status.DIFFERENT_DEFINITION)
        if unreliable:
            yield cls(field=field, others=unreliable, reason=Status.UNRELIABLE)


@statement
class Definition(Note):
    """The dataset's own account of what is measured."""

    kind = "definition"
    weight = 0.9

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        subject = About(angle.main, angle.geo, angle.period)
        if angle.latest:
            yield cls(subject=subject, basis=(angle.latest,))
        elif absent := angle.figures.absence(*subject):
            yield cls(subject=subject, cells=(absent,))
        elif angle.field:
            yield cls(subject=subject, basis=angle.field.figures[:1])


@statement
class Caveat(Definition):
    """What even the shortest story must say: "Incomes refer to the year before the survey"."""

    kind = "caveat"
    is_caveat = True


@statement
class Adjustment(Definition):
    """How the figures were treated: "The figures are seasonally adjusted"."""

    kind = "adjustment"

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if angle.dataset.seasonally_adjusted:
            yield from super().find(angle)


@statement
class Flagged(Note):
    """The marks on the figures that a story uses: "The figures for B are provisional".

    Only the planner knows which those are, so it makes these.
    """

    kind = "status"
    weight = 1.0

    status: Status
    places: tuple[str, ...]
    # Every figure used for these places has the mark, not just some.
    all_of_them: bool

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        return iter(())
