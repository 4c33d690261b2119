"""The latest figure, and how it moved."""

from collections.abc import Iterator
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnFigure, statement
from statwire.generator.content.moves import shows_as_percentage
from statwire.generator.content.rounding import difference, relative_change
from statwire.generator.content.strength import MOST_MOVES, rarity, strength_of_move
from statwire.generator.model.dataset import Measure, Role, Span
from statwire.generator.model.figures import Amount, Direction, Figure
from statwire.generator.model.message import Stance, Topic
from statwire.generator.model.places import Bloc, bloc_of
from statwire.generator.model.spans import Relation


@statement
class Level(OnFigure):
    """A figure as it stands: "The jobless rate was 7.3% in May"."""

    kind = "level"
    weight = 0.6
    usual_topic = Topic.LEAD
    has_headline = True

    # The euro area's figure in a country's story is background, not news.
    is_background: bool = False

    @property
    def topic(self) -> Topic:
        role = self.figure.indicator.role
        if role is Role.COMPARABLE or self.is_background:
            return Topic.STANDING
        return Topic.LEAD if role is Role.MAIN else Topic.SIZE

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if angle.latest:
            yield cls(figure=angle.latest)


@statement
class OtherLevel(Level):
    """A second measure of the same thing: "Mean income was €25,900"."""

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        for figure in (*angle.own(Role.COMPARABLE), *angle.own(Role.COMPANION)):
            if figure.indicator.measure is not Measure.RATE:
                yield cls(figure=figure, unusualness=0.5)


@statement
class Comparison(OnFigure):
    """A figure beside an earlier one."""

    usual_topic = Topic.LEAD

    before: Figure
    span: Span
    direction: Direction

    @property
    def stance(self) -> Stance | None:
        return Stance("move", self.direction)


def _comparisons(angle: Angle, kind: str) -> Iterator[tuple[Figure, Figure, Span]]:
    if angle.latest and not angle.by_quantity:
        for span in angle.spans():
            if before := angle.before(angle.latest, span, kind):
                yield angle.latest, before, span


def crosses_zero(figure: Figure, before: Figure) -> bool:
    return Direction.of(figure.value) is not Direction.of(before.value)


def _strength(angle: Angle, figure: Figure, before: Figure, span: Span) -> frozenset[Relation]:
    if span is Span.PREVIOUS:
        return strength_of_move(figure, before, angle.steps[1:])
    lag = figure.period.frequency.per_year
    run = angle.history.figures[: MOST_MOVES + lag + 1]
    yearly = [a.value - b.value for a, b in zip(run[1:], run[1 + lag :], strict=False)]
    return strength_of_move(figure, before, yearly)


@statement
class Change(Comparison):
    """A figure moved between two periods: "Unemployment rose to 7.3% from 7.1% in April"."""

    kind = "change"
    weight = 1.0
    has_headline = True

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        span = angle.usual_span(angle.main)
        euro_area = angle.euro_area(angle.main, angle.period) if angle.is_overview else None
        for figure in filter(None, () if angle.by_quantity else (angle.latest, euro_area)):
            before = angle.before(figure, span, cls.kind)
            if before is None or before.value == figure.value:
                continue
            if angle.dataset.has_sides and crosses_zero(figure, before):
                continue
            direction = Direction.of(figure.value - before.value)
            if figure is not angle.latest or span is Span.YEAR:
                least = strength_of_move(figure, before, ())
                yield cls(
                    figure=figure, before=before, span=span, direction=direction, licences=least
                )
                continue
            continues = len(angle.steps) > 1 and Direction.of(angle.steps[1]) is direction
            again = {Relation.CONTINUATION, Relation.REPETITION} if continues else set()
            yield cls(
                figure=figure,
                before=before,
                span=span,
                direction=direction,
                basis=angle.history.figures[2:3] if continues else (),
                licences=_strength(angle, figure, before, span) | again,
                unusualness=rarity(figure.value - before.value, angle.steps[1:]),
            )


@statement
class Unchanged(Comparison):
    """The displayed value is the same: "The rate held at 7.3% for a third month"."""

    kind = "unchanged"
    weight = 1.0
    has_headline = True

    # Periods at this value, the latest included; None if the data do not show where that began.
    count: int | None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        for figure, before, span in _comparisons(angle, Change.kind):
            if span is angle.usual_span(angle.main) and figure.value == before.value:
                count = next((n for n, step in enumerate(angle.steps, 1) if step), None)
                yield cls(
                    figure=figure,
                    before=before,
                    span=span,
                    direction=Direction.FLAT,
                    count=count,
                    basis=angle.history.figures[: count + 1] if count else (),
                )


@statement
class EuroAreaLevel(Level):
    """The other aggregate, where no change is told for it: "In the euro area it was 6.2%"."""

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if angle.is_overview:
            figure = None if angle.by_quantity else angle.euro_area(angle.main, angle.period)
            if figure and not any(c.figure is figure for c in Change.find(angle)):
                yield cls(figure=figure, unusualness=1.0)
        elif angle.compared is angle.main and angle.latest:
            benchmark = angle.benchmark(angle.main, angle.period)
            figure = angle.euro_area(angle.main, angle.period)
            if figure and benchmark and bloc_of(benchmark.place) is Bloc.EU:
                yield cls(figure=figure, is_background=True)


@statement
class ChangeSize(Comparison):
    """A move in points or in the figure's own unit: "That was 0.2 points more than in April"."""

    kind = "change_size"
    keeps_subject = True
    weight = 0.9

    difference: Amount

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        for figure, before, span in _comparisons(angle, cls.kind):
            if figure.value == before.value or shows_as_percentage(figure, before):
                continue
            if angle.dataset.has_sides and crosses_zero(figure, before):
                continue
            yield cls(
                figure=figure,
                before=before,
                span=span,
                direction=Direction.of(figure.value - before.value),
                difference=difference(figure, before),
                licences=_strength(angle, figure, before, span),
            )


@statement
class RelativeChange(Comparison):
    """A level's move as a percentage of itself: "That was a rise of 4.2% on the year"."""

    kind = "relative_change"
    weight = 0.9

    percent: Amount

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        for figure, before, span in _comparisons(angle, cls.kind):
            if shows_as_percentage(figure, before):
                yield cls(
                    figure=figure,
                    before=before,
                    span=span,
                    direction=Direction.of(figure.value - before.value),
                    percent=relative_change(figure, before),
                )


@statement
class YearChange(Comparison):
    """The same period a year before: "A year earlier, it was 7.9%"."""

    kind = "year_change"
    weight = 0.9
    looks_back = True

    @property
    def stance(self) -> None:
        return None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if angle.latest is None or angle.main.seasonal or Span.YEAR not in angle.spans():
            return
        if angle.main.span is Span.PREVIOUS:  # one quarter's growth a year ago is no yardstick
            return
        if before := angle.before(angle.latest, Span.YEAR, cls.kind):
            direction = Direction.of(angle.latest.value - before.value)
            yield cls(figure=angle.latest, before=before, span=Span.YEAR, direction=direction)
