"""One place among the others."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnFigure, statement
from statwire.generator.content.rounding import difference, difference_unit
from statwire.generator.content.strength import strength_of_gap
from statwire.generator.model.dataset import Span
from statwire.generator.model.figures import (
    Amount,
    Direction,
    End,
    Field,
    Figure,
    Line,
    Status,
)
from statwire.generator.model.message import Stance, Topic
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.places import bloc_of, neighbours

_FEWEST_TO_RANK = 3
LISTED_AT_EACH_END = 3
# The least change in a gap that is worth telling, as a share of the gap.
_GAP_MOVE = Decimal("0.1")


@statement
class Standing(OnFigure):
    usual_topic = Topic.STANDING
    names_other_places = True


def _beside_benchmark(angle: Angle) -> tuple[Figure, Figure] | None:
    if angle.compared is None or bloc_of(angle.place):
        return None
    for period in dict.fromkeys(
        (angle.period, angle.field.period if angle.field else angle.period)
    ):
        figure = angle.figures.at(angle.compared, angle.place, period)
        other = angle.benchmark(angle.compared, period)
        if figure and other:
            if Status.DIFFERENT_DEFINITION not in figure.statuses ^ other.statuses:
                return figure, other
            angle.suppress(Gap.kind, "the definitions differ")
            return None
    angle.suppress(Gap.kind, f"the data hold no published aggregate for {angle.period}")
    return None


@statement
class Gap(Standing):
    """Against the published aggregate: "A was 1.4 points above the EU rate of 5.9%"."""

    kind = "gap"
    weight = 1.0

    other: Figure
    direction: Direction
    difference: Amount

    @property
    def stance(self) -> Stance:
        return Stance("position", self.direction)

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if pair := _beside_benchmark(angle):
            figure, other = pair
            yield cls(
                figure=figure,
                other=other,
                direction=Direction.of(figure.value - other.value),
                difference=difference(figure, other),
                licences=strength_of_gap(figure, other, angle.field),
                recency=angle.recency(figure.period),
            )


@statement
class Crossing(Standing):
    """It changed sides: "It was the first time since March that A was below the EU rate"."""

    kind = "crossing"
    weight = 0.9
    follows = ("gap",)
    looks_back = True

    other: Figure
    direction: Direction
    # When it was last on this side.
    last: Figure

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        pair = _beside_benchmark(angle)
        if pair is None or pair[0].value == pair[1].value:
            return
        side = Direction.of(pair[0].value - pair[1].value)
        own, others = (angle.figures.history(figure).figures for figure in pair)
        for back, (old, other) in enumerate(zip(own, others, strict=False)):
            if back and Direction.of(old.value - other.value) is side:
                if back >= 3:
                    basis = (*own[:back], *others[: back + 1])
                    yield cls(figure=pair[0], other=pair[1], direction=side, last=old, basis=basis)
                return


@statement
class GapMove(Standing):
    """It stayed on one side: "The gap has narrowed from 1.9 points a year earlier"."""

    kind = "gap_move"
    weight = 0.55
    follows = ("gap",)
    looks_back = True
    takes_sides = False

    other: Figure
    before: Figure
    earlier_gap: Amount
    # Of the gap's size.
    direction: Direction

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        pair = _beside_benchmark(angle)
        if pair is None or any(Crossing.find(angle)):
            return
        before, other_before = (angle.figures.before(figure, Span.YEAR) for figure in pair)
        if before is None or other_before is None:
            return
        now, then = pair[0].value - pair[1].value, before.value - other_before.value
        if now * then > 0 and abs(now - then) >= _GAP_MOVE * max(abs(now), abs(then)):
            yield cls(
                figure=pair[0],
                other=pair[1],
                before=before,
                earlier_gap=difference(before, other_before),
                direction=Direction.of(abs(now) - abs(then)),
                basis=(other_before,),
            )


@statement
class Target(Standing):
    """A bloc against its own goal: "The EU was 17.3 points short of its 42.5% target"."""

    kind = "target"
    weight = 0.8

    line: Line
    deadline: Period
    difference: Amount

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        target = angle.dataset.target
        if target is None or not target.adopted <= angle.period.year <= target.year:
            return
        figure = angle.figures.aggregate(angle.main, target.bloc, angle.period)
        if figure and figure.value < target.value:
            yield cls(
                figure=figure,
                line=Line(target.value, angle.main.unit),
                deadline=Period.of(Frequency.YEAR, target.year),
                difference=Amount(target.value - figure.value, difference_unit(angle.main.unit)),
            )


def _is_safe_to_rank(field: Field, figure: Figure, end: End) -> bool:
    """A rank must not depend on whether the places left out of it are counted."""
    return not field.excluded or (field.furthest_excluded[end] - figure.value) * end.sign < 0


@statement
class Rank(Standing):
    """Counted from the nearer end: "A had the joint fourth-highest rate of 25 reporting"."""

    kind = "rank"
    weight = 1.0
    has_headline = True

    field: Field
    rank: int
    end: End
    tied_with: tuple[str, ...]
    # The place at that end, which decides whether a balance is ranked as a deficit.
    leader: Figure

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        field = None if bloc_of(angle.place) else angle.field
        if field is None or len(field.figures) < _FEWEST_TO_RANK:
            return
        figure = field.by_place.get(angle.place)
        if figure is None:
            angle.suppress(cls.kind, "no comparable figure, or not a member state at the time")
            return
        end = min(End, key=lambda end: field.beyond(figure.value, end))
        if not _is_safe_to_rank(field, figure, end):
            left_out = ", ".join(other.place for other in field.excluded[:5])
            angle.suppress(cls.kind, f"it depends on figures that are not comparable: {left_out}")
            return
        tied = [other.place for other in field.level_with(figure.value)]
        if len(tied) * 2 > len(field.figures):
            angle.suppress(cls.kind, "most places are tied")
            return
        rank = 1 + field.beyond(figure.value, end)
        yield cls(
            figure=figure,
            field=field,
            rank=rank,
            end=end,
            tied_with=tuple(place for place in tied if place != angle.place),
            leader=field.figures[0 if end is End.TOP else -1],
            unusualness=1 / rank,
            recency=angle.recency(field.period),
        )


@statement
class RankChange(Standing):
    """Among the same places: "A year earlier, it had the seventh-highest"."""

    kind = "rank_change"
    weight = 0.55
    follows = ("rank",)
    looks_back = True

    before: Figure
    rank: int
    earlier_rank: int
    end: End
    was_tied: bool
    leader: Figure
    earlier_leader: Figure

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        for now in () if angle.is_region else Rank.find(angle):
            before = angle.figures.before(now.figure, Span.YEAR)
            if before is None:
                return
            field = angle.figures.field(before.indicator, before.period)
            if field.places != now.field.places:
                angle.suppress(cls.kind, f"other countries were compared in {before.period}")
                return
            earlier_rank = 1 + field.beyond(before.value, now.end)
            # "25th-lowest" hides that it was third-highest.
            is_same_half = earlier_rank * 2 <= len(field.figures) + 1
            if (
                is_same_half
                and earlier_rank != now.rank
                and _is_safe_to_rank(field, before, now.end)
            ):
                yield cls(
                    figure=now.figure,
                    before=before,
                    rank=now.rank,
                    earlier_rank=earlier_rank,
                    end=now.end,
                    was_tied=len(field.level_with(before.value)) > 1,
                    leader=now.leader,
                    earlier_leader=field.figures[0 if now.end is End.TOP else -1],
                    basis=(*now.field.figures, *field.figures),
                    unusualness=min(abs(earlier_rank - now.rank) / 8, 1),
                    recency=1 if angle.period.frequency is Frequency.YEAR else 0.9,
                )


@statement
class Peers(Standing):
    """The member states next door: "That was higher than in neighbouring B (5.1%)"."""

    kind = "peers"
    weight = 0.7

    others: tuple[Figure, ...]
    # None when the neighbours are not all on one side.
    direction: Direction | None

    @property
    def stance(self) -> Stance | None:
        return Stance("position", self.direction) if self.direction else None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        field = angle.field
        figure = angle.figures.at(field.indicator, angle.place, field.period) if field else None
        if angle.is_region or field is None or figure is None or not figure.is_comparable:
            return
        # Those at either end are told with the highest and lowest, and a tie with the rank.
        inner = field.figures[LISTED_AT_EACH_END:-LISTED_AT_EACH_END]
        middle = {other.place: other for other in inner if other.value != figure.value}
        others = [middle[place] for place in neighbours(angle.place) if place in middle][:2]
        sides = {Direction.of(figure.value - other.value) for other in others}
        if others:
            strengths = [strength_of_gap(figure, other, field) for other in others]
            yield cls(
                figure=figure,
                others=tuple(others),
                licences=frozenset.intersection(*strengths),
                direction=sides.pop() if len(sides) == 1 else None,
                recency=angle.recency(field.period),
            )
