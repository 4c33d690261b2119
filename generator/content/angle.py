"""One place and period, with the comparisons that several kinds of statement draw on."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from statwire.generator.content.figures import Figures, History, period_before
from statwire.generator.content.moves import Moves, differ_when_unscaled, moves_in
from statwire.generator.content.setting import is_well_covered
from statwire.generator.model.dataset import Comparison, Indicator, Measure, Role, Span
from statwire.generator.model.figures import Direction, Field, Figure, Status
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

# How far back a country that reports early is compared with the others.
_EARLY_BY = 2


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
        if before and before.value == figure.value and differ_when_unscaled(figure, before):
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

    @cached_property
    def directions(self) -> list[Direction]:
        return list(map(Direction.of, self.steps))

    @cached_property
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
    def moves(self) -> Moves | None:
        """How the main figure moved in each member state where that can be said."""
        if self.is_region:
            return None
        period = self.field.period if self.field else self.period
        field = self.figures.field(self.main, period)
        if not is_well_covered(self.figures, field):
            return None
        if period.frequency is Frequency.WEEK and any(
            Status.PROVISIONAL in figure.statuses for figure in field.figures
        ):
            self.suppress("direction_count", "provisional weekly counts are often incomplete")
            return None
        span = None if self.by_quantity else self.usual_span(self.main)
        found = self.figures.shared(moves_in, field, span)
        if len(found.moves) < max(len(found.field.excluded), 2):
            self.suppress("direction_count", "too few places have a comparable earlier figure")
            return None
        return found
