"""What lies behind the main figure: its size, its parts, and whom it concerns."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnField, OnFigure, statement
from statwire.generator.content.kinds.change import crosses_zero
from statwire.generator.content.moves import multiple_passed
from statwire.generator.content.rounding import (
    difference,
    displayed_change,
    published_decimals,
    rounded,
)
from statwire.generator.content.strength import strength_of_gap
from statwire.generator.model.dataset import Measure, Role, Span
from statwire.generator.model.figures import Amount, Direction, Field, Figure
from statwire.generator.model.message import Stance, Topic

FRACTIONS = ("1/10", "1/5", "1/4", "1/3", "1/2", "2/3", "3/4", "4/5", "9/10")
_FRACTIONS = tuple(map(Fraction, FRACTIONS))


@statement
class Count(OnFigure):
    """The people or money behind a share: "412,000 were out of work, 9,000 fewer than in April"."""

    kind = "count"
    weight = 0.8
    usual_topic = Topic.SIZE

    span: Span
    before: Figure | None = None
    direction: Direction | None = None
    difference: Amount | None = None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        for figure in angle.own(Role.AMOUNT):
            indicator = figure.indicator
            span = angle.usual_span(indicator)
            before = angle.figures.before(figure, span)
            if before is None or crosses_zero(figure, before):
                yield cls(figure=figure, span=span)
                continue
            # Only one of the two levels is shown, so the change comes from the published ones.
            decimals = published_decimals(indicator)
            change = displayed_change(
                rounded(figure.exact, decimals) - rounded(before.exact, decimals), decimals
            )
            yield cls(
                figure=figure,
                span=span,
                before=before,
                direction=Direction.of(change),
                difference=Amount(abs(change), indicator.unit),
            )


@statement
class Breakdown(OnFigure):
    usual_topic = Topic.BREAKDOWN


def _countries(angle: Angle) -> Field:
    """The main figures, whose spread shows whether a gap between two groups is wide."""
    return angle.figures.field(angle.main, angle.period)


def _in_pairs(figures: list[Figure]) -> Iterator[tuple[Figure, Figure | None]]:
    """Highest first, two to a sentence."""
    ranked: list[Figure] = sorted(figures, key=lambda figure: -figure.value)
    for start in range(0, len(ranked), 2):
        yield ranked[start], next(iter(ranked[start + 1 : start + 2]), None)


@statement
class Components(Breakdown):
    """Sectors of one level: "Food prices rose fastest, by 4.6%, while energy prices fell 1.8%"."""

    kind = "components"
    weight = 0.85

    second: Figure | None
    # It is the sole highest, and no declared component is missing.
    is_highest: bool

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        figures = angle.own(Role.COMPONENT)
        complete = len(figures) == angle.dataset.declared_components > 2
        for number, (first, second) in enumerate(_in_pairs(figures)):
            leads = not number and complete and second is not None and first.value > second.value
            yield cls(
                figure=first,
                second=second,
                is_highest=leads,
                basis=tuple(figures) if leads else (),
                unusualness=0 if number else 0.2,
            )


@statement
class Subset(Breakdown):
    """The main measure, narrowed."""

    overall: Figure
    # Against the overall figure.
    direction: Direction


@statement
class Core(Subset):
    """With named exclusions: "Without energy and food, the rate was 3.3%"."""

    kind = "core"
    weight = 0.85

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if overall := angle.latest:
            for figure in angle.own(Role.CORE):
                direction = Direction.of(figure.value - overall.value)
                yield cls(figure=figure, overall=overall, direction=direction)


@statement
class Group(Subset):
    """For some of the people: "Among under-25s the rate was 17.4%, over twice the overall rate"."""

    kind = "group"
    weight = 0.85

    # 2 for "more than twice".
    multiple: int | None

    @property
    def stance(self) -> Stance:
        return Stance("subset", self.direction)

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if overall := angle.latest:
            for figure in angle.own(Role.GROUP):
                times = figure.value / overall.value if overall.value > 0 else 0
                yield cls(
                    figure=figure,
                    overall=overall,
                    direction=Direction.of(figure.value - overall.value),
                    multiple=multiple_passed(times),
                    licences=strength_of_gap(figure, overall, _countries(angle)),
                    unusualness=0.3 if times > 2 else 0,
                )


class Hedge(StrEnum):
    ALMOST = "almost"
    EXACTLY = "exactly"
    MORE_THAN = "more_than"


@statement
class Composition(Breakdown):
    """Parts of a whole: "Loans made up almost a fifth (19.2%) of the debt"."""

    kind = "composition"
    weight = 0.8

    second: Figure | None
    # A simple fraction near the first figure, and which side of it that is on.
    fraction: Fraction | None
    hedge: Hedge | None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        figures = [figure for figure in angle.own(Role.PART) if 0 < figure.value <= 100]
        for number, (first, second) in enumerate(_in_pairs(figures)):
            share = Fraction(first.value) / 100
            nearest = min(_FRACTIONS, key=lambda fraction: abs(fraction - share))
            is_near = not number and abs(nearest - share) <= min(nearest / 12, Fraction(3, 100))
            hedge = list(Hedge)[1 + (share > nearest) - (share < nearest)]
            yield cls(
                figure=first,
                second=second,
                fraction=nearest if is_near else None,
                hedge=hedge if is_near else None,
                recency=0.8 if number else 1,
            )


@statement
class GenderGap(Breakdown):
    """In the measure's own unit: "It was 8.1% for women and 9.3% for men"."""

    kind = "gender_gap"
    weight = 0.85

    women: Figure
    men: Figure
    # Of women against men.
    direction: Direction
    difference: Amount

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        for women, men in zip(angle.own(Role.WOMEN), angle.own(Role.MEN), strict=False):
            if angle.latest:
                yield cls(
                    figure=angle.latest,
                    women=women,
                    men=men,
                    direction=Direction.of(women.value - men.value),
                    difference=difference(women, men),
                    licences=strength_of_gap(women, men, _countries(angle)),
                    unusualness=0.4 if angle.main.measure is Measure.DURATION else 0,
                )


@statement
class TwoMeasures(OnField):
    """Two series across the member states: "It was higher for women than men in 14 of them"."""

    kind = "two_measures"
    weight = 0.5
    usual_topic = Topic.BREAKDOWN
    follows = ("gender_gap",)
    takes_sides = False

    # Of women against men, whichever is the commoner.
    direction: Direction
    count: int

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        sexes = (*angle.dataset.with_role(Role.WOMEN), *angle.dataset.with_role(Role.MEN))
        if len(sexes) != 2 or angle.is_region:
            return
        women, men = (angle.figures.field(sex, angle.period).by_place for sex in sexes)
        overall = angle.figures.field(angle.main, angle.period)
        both = [f for f in overall.figures if f.place in women and f.place in men]
        # The places are counted by their overall figures, so each pair needs one.
        if len(both) < len(women.keys() & men.keys()):
            return
        left_out = (*overall.excluded, *(f for f in overall.figures if f not in both))
        sides = [Direction.of(women[f.place].value - men[f.place].value) for f in both]
        direction = max((Direction.UP, Direction.DOWN), key=sides.count)
        if len(both) >= 10 and sides.count(direction) > 1:
            yield cls(
                field=replace(overall, figures=tuple(both), excluded=left_out),
                direction=direction,
                count=sides.count(direction),
                basis=tuple(sex[f.place] for f in both for sex in (women, men)),
            )
