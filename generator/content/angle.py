"""One place and period, with the comparisons that several kinds of statement draw on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from statwire.generator.content.figures import Figures, History, period_before
from statwire.generator.content.rounding import difference, growth, relative_change, rounded
from statwire.generator.content.setting import is_well_covered
from statwire.generator.model.dataset import Comparison, Indicator, Measure, Role, Span
from statwire.generator.model.figures import Amount, Direction, Field, Figure, Status
from statwire.generator.model.message import Suppression
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.places import (
    Bloc,
    PlaceKind,
    bloc_of,
    kind_of,
    members,
    nuts_level,
)

# Levels of these are told as changing by a percentage, if they are positive.
_PROPORTIONAL = (Measure.INDEX, Measure.MONEY, Measure.COUNT)
# How far back a country that reports early is compared with the others.
_EARLY_BY = 2


@dataclass(frozen=True, slots=True)
class Move:
    """What one member state's figure did."""

    figures: tuple[Figure, ...]
    direction: Direction
    size: Amount


class Angle:
    def __init__(self, figures: Figures, place: str, period: Period) -> None:
        self.figures = figures
        self.dataset = figures.panel.dataset
        self.main = self.dataset.main
        self.place = place
        self.period = period
        self.is_overview = place == Bloc.EU
        self.is_region = kind_of(place) is PlaceKind.REGION
        self.nuts_level = nuts_level(place) if self.is_region else 0
        self.suppressed: list[Suppression] = []
        bloc = bloc_of(place)
        self.latest = (
            figures.aggregate(self.main, bloc, period)
            if bloc
            else figures.at(self.main, place, period)
        )
        # Every series of a bloc's story is read under the same code, so compositions never mix.
        self.geo = self.latest.place if self.latest else place

    def suppress(self, kind: str, reason: str) -> None:
        self.suppressed.append(Suppression(kind, reason))

    def own(self, role: Role) -> list[Figure]:
        """This place's figures for the series of one role."""
        found = (self.figures.at(i, self.geo, self.period) for i in self.dataset.with_role(role))
        return [figure for figure in found if figure]

    def usual_span(self, indicator: Indicator) -> Span:
        return Span.YEAR if indicator.seasonal else Span.PREVIOUS

    def spans(self) -> Iterator[Span]:
        if not self.main.seasonal:
            yield Span.PREVIOUS
        if self.main.seasonal or self.period.frequency is not Frequency.YEAR:
            yield Span.YEAR

    def before(self, figure: Figure, span: Span, kind: str) -> Figure | None:
        """The earlier figure; if it must not be used, the statement is recorded as suppressed."""
        before = self.figures.before(figure, span)
        if before and before.value == figure.value and _differ_when_unscaled(figure, before):
            self.suppress(kind, "the change is too small to show at the scale displayed")
            return None
        start = period_before(figure.period, span)
        if before is None and start:
            reason = self.figures.obstacle(figure.indicator, figure.place, start, figure.period)
            self.suppress(kind, reason or f"no usable figure for {start}")
        return before

    @cached_property
    def history(self) -> History:
        return self.figures.history(self.latest) if self.latest else History(())

    @cached_property
    def steps(self) -> list[Decimal]:
        """The changes from one period to the next, newest first."""
        run = self.history.figures
        return [after.value - before.value for after, before in pairwise(run)]

    @property
    def by_quantity(self) -> bool:
        return self.dataset.leads_with_quantity and self.main.measure is Measure.RATE

    @property
    def knows_quantity(self) -> bool:
        """Whether we know what a rate is the change of. A bare title does not tell."""
        return self.by_quantity or bool(self.dataset.terms)

    @cached_property
    def compared(self) -> Indicator | None:
        """The series whose levels can be ranked."""
        if self.main.comparison is Comparison.RANKS:
            return self.main
        return next(iter(self.dataset.with_role(Role.COMPARABLE)), None)

    @cached_property
    def field(self) -> Field | None:
        """The places to compare with, in the latest period that most of them have reported."""
        if self.compared is None:
            self.suppress("rank", "levels of this series do not compare across places")
            return None
        for lag in range(1 if self.is_overview else _EARLY_BY + 1):
            field = self.figures.field(self.compared, self.period.shifted(-lag), self.nuts_level)
            # An overview without an aggregate has nothing else to tell; it names its coverage.
            is_all_there_is = self.is_overview and not self.latest and len(field.figures) > 1
            if is_all_there_is or is_well_covered(self.figures, field):
                return field
        self.suppress("rank", f"too few places have a comparable figure for {self.period}")
        return None

    def recency(self, period: Period) -> float:
        return 1 / (1 + (self.period.ordinal - period.ordinal) / 4)

    def benchmark(self, indicator: Indicator, period: Period) -> Figure | None:
        """What this place is set against: a region's country, else the EU, else the euro area."""
        if self.is_region:
            return self.figures.at(indicator, self.place[:2], period)
        return self.figures.aggregate(indicator, Bloc.EU, period) or self.euro_area(
            indicator, period
        )

    def euro_area(self, indicator: Indicator, period: Period) -> Figure | None:
        if self.is_overview or self.place in members(Bloc.EURO_AREA, period):
            return self.figures.aggregate(indicator, Bloc.EURO_AREA, period)
        return None

    @cached_property
    def moves(self) -> tuple[Field, list[Move]] | None:
        """How the main figure moved in each member state where that can be said."""
        if self.is_region:
            return None
        field = self.figures.field(self.main, self.field.period if self.field else self.period)
        if not is_well_covered(self.figures, field):
            return None
        is_provisional = any(Status.PROVISIONAL in figure.statuses for figure in field.figures)
        if is_provisional and self.period.frequency is Frequency.WEEK:
            self.suppress("direction_count", "provisional weekly counts are often incomplete")
            return None
        moves = [move for figure in field.figures if (move := self._move(figure))]
        moved = {move.figures[0].place for move in moves}
        field = replace(
            field,
            figures=tuple(figure for figure in field.figures if figure.place in moved),
            excluded=(*field.excluded, *(f for f in field.figures if f.place not in moved)),
        )
        if len(moves) < max(len(field.excluded), 2):
            self.suppress("direction_count", "too few places have a comparable earlier figure")
            return None
        return field, moves

    def _move(self, figure: Figure) -> Move | None:
        if self.by_quantity:
            size = Amount(abs(figure.value), figure.indicator.unit)
            return Move((figure,), Direction.of(figure.value), size)
        before = self.figures.before(figure, self.usual_span(self.main))
        if before is None or (
            before.value == figure.value and _differ_when_unscaled(figure, before)
        ):
            return None
        direction = Direction.of(figure.value - before.value)
        if self.main.measure not in _PROPORTIONAL:
            return Move((figure, before), direction, difference(figure, before))
        if not is_proportional(figure, before):
            return None
        return Move((figure, before), direction, relative_change(figure, before))


def is_proportional(figure: Figure, before: Figure) -> bool:
    return figure.indicator.measure in _PROPORTIONAL and figure.value > 0 and before.value > 0


def shows_as_percentage(figure: Figure, before: Figure) -> bool:
    """Whether a change can be given in percent without contradicting the figures shown."""
    if not is_proportional(figure, before) or figure.value == before.value:
        return False
    return bool(rounded(growth(figure.exact, before.exact), 1))


def _differ_when_unscaled(figure: Figure, before: Figure) -> bool:
    """Two counts that both show as 83.25 million have not "held"."""
    return abs(figure.value) >= 10**6 and figure.exact != before.exact
