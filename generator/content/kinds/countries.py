"""The member states side by side."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnField, statement
from statwire.generator.content.kinds.standing import LISTED_AT_EACH_END, Rank
from statwire.generator.content.moves import Move
from statwire.generator.content.rounding import rounded
from statwire.generator.content.setting import is_well_covered
from statwire.generator.content.strength import strength_of_minority
from statwire.generator.model.dataset import Comparison, Measure, Span, Unit
from statwire.generator.model.figures import (
    Among,
    Amount,
    Direction,
    End,
    Field,
    Figure,
    Line,
    Tally,
    Tie,
)
from statwire.generator.model.message import ENDS, Message, Stance, Topic
from statwire.generator.model.places import Bloc, bloc_of, members

_LONGEST_LIST = 6


def _by_size(moves: list[Move]) -> list[Tie]:
    """The largest first."""
    ordered = sorted(moves, key=lambda move: -move.size.value)
    return [
        Tie(tuple(move.figures[0].place for move in group), size)
        for size, group in groupby(ordered, key=lambda move: move.size)
    ]


def _leading(ties: list[Tie], wanted: int) -> tuple[Tie, ...]:
    """About `wanted` places. A tie is listed whole or not at all."""
    kept: list[Tie] = []
    for tie in ties:
        listed = sum(len(other.places) for other in kept)
        if listed >= wanted or listed + len(tie.places) > _LONGEST_LIST:
            break
        kept.append(tie)
    return tuple(kept)


def _can_name(angle: Angle, field: Field, ties: Iterable[Tie]) -> bool:
    names = angle.figures.panel.place_names
    return field.among is Among.MEMBERS or all(p in names for tie in ties for p in tie.places)


@statement
class Range(OnField):
    """Both ends at once: "Rates ran from 2.9% in A to 11.6% in B"."""

    kind = "range"
    weight = 0.9
    usual_topic = Topic.COUNTRIES
    has_headline = True

    low: Tie
    high: Tie
    # How many times the lowest the highest is, for sums of money.
    ratio: Amount | None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        field = angle.field
        is_money = field is not None and field.indicator.measure is Measure.MONEY
        if field and (is_money or not angle.latest) and not any(_first(angle)):
            yield from cls.of(field, angle, with_ratio=is_money)

    @classmethod
    def of(cls, field: Field, angle: Angle, *, with_ratio: bool) -> Iterator[Self]:
        ties = field.ties[End.TOP]
        if len(ties) < 2 or not _can_name(angle, field, (ties[0], ties[-1])):
            return
        high, low = ties[0], ties[-1]
        if max(len(high.places), len(low.places)) > _LONGEST_LIST:
            return
        times = high.value.value / low.value.value if with_ratio and low.value.value > 0 else None
        ratio = Amount(rounded(times, 1), Unit.NUMBER) if times and 2 <= times < 20 else None
        yield cls(field=field, low=low, high=high, ratio=ratio, recency=angle.recency(field.period))


@statement
class SizeRange(Range):
    """Figures in one unit that make no fair ranking, such as head counts, still have a range."""

    usual_topic = Topic.SIZE

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        has_no_ranking = angle.is_overview or angle.compared is None
        if angle.main.comparison is Comparison.SIZES and has_no_ranking:
            field = angle.figures.field(angle.main, angle.period, angle.nuts_level)
            if is_well_covered(angle.figures, field):
                yield from cls.of(field, angle, with_ratio=False)


def _first(angle: Angle) -> Iterator[End]:
    """The end at which the story's own place stands first."""
    return (rank.end for rank in Rank.find(angle) if rank.rank == 1)


@statement
class Extremes(OnField):
    """One end in full: "The highest rates were in A (9.4%), B and C (both 8.8%)"."""

    kind = "extremes"
    weight = 0.85
    usual_topic = Topic.COUNTRIES

    end: End
    ties: tuple[Tie, ...]
    # The places at the very end, if they have been told already and these are the next.
    leaders: tuple[str, ...]

    @property
    def stance(self) -> Stance:
        return Stance(ENDS, Direction.UP if self.end is End.TOP else Direction.DOWN)

    def reads_beside(self, others: Collection[Message]) -> bool:
        return not self.leaders or any(
            (isinstance(other, Range) and other.field is self.field)
            or (isinstance(other, Rank) and other.rank == 1)
            for other in others
        )

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        field = angle.field
        if field is None:
            return
        told = set(End) if any(Range.find(angle)) else set(_first(angle))
        for end in End:
            ties = field.ties[end]
            # The two lists must not meet in the middle.
            near_half = ties[: min(len(ties) // 2, _LONGEST_LIST)]
            if angle.dataset.has_sides:
                sign = Direction.of(ties[0].value.value)
                near_half = [tie for tie in near_half if Direction.of(tie.value.value) is sign]
            skipped = int(end in told)
            listed = _leading(near_half[skipped:], LISTED_AT_EACH_END - skipped)
            if listed and _can_name(angle, field, (ties[0], *listed)):
                yield cls(
                    field=field,
                    end=end,
                    ties=listed,
                    leaders=ties[0].places if skipped else (),
                    recency=angle.recency(field.period),
                )


@statement
class CountOverLine(OnField):
    """Strictly beyond a threshold or the aggregate: "Nine member states were above 5%"."""

    kind = "count_over_line"
    weight = 0.55
    usual_topic = Topic.COUNTRIES

    count: int
    direction: Direction
    # One of these two.
    line: Line | None = None
    aggregate: Figure | None = None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if angle.is_region or angle.field is None or angle.compared is not angle.main:
            return
        field = angle.field
        for threshold in angle.dataset.thresholds:
            direction = Direction.DOWN if threshold.value < 0 else Direction.UP
            over = [
                f for f in field.figures if Direction.of(f.value - threshold.value) is direction
            ]
            if len(over) > LISTED_AT_EACH_END:
                line = Line(threshold.value, angle.main.unit)
                yield cls(field=field, count=len(over), direction=direction, line=line)
                return
        aggregate = angle.benchmark(angle.main, field.period)
        if aggregate and bloc_of(aggregate.place) is Bloc.EU and not angle.dataset.has_sides:
            count = sum(figure.value > aggregate.value for figure in field.figures)
            if count > 1:
                yield cls(field=field, count=count, direction=Direction.UP, aggregate=aggregate)


@statement
class OnMoves(OnField):
    usual_topic = Topic.MOVES
    takes_sides = False

    span: Span
    # What moved is a rate's quantity, not the figure: "GDP grew in 20 member states".
    of_quantity: bool

    @property
    def signed(self) -> tuple[Figure, ...]:
        return self.basis

    @staticmethod
    def span_of(angle: Angle) -> Span:
        return (angle.by_quantity and angle.main.span) or angle.usual_span(angle.main)


def _figures(moves: list[Move]) -> tuple[Figure, ...]:
    return tuple(figure for move in moves for figure in move.figures)


def _may_be_exchange_rate(angle: Angle, kind: str, field: Field, places: Iterable[str]) -> bool:
    """A country named for a fall in euros would be thought to have cut the sum itself."""
    has_own_currency = not members(Bloc.EURO_AREA, field.period).issuperset(places)
    if is_converted := field.indicator.unit is Unit.EURO and has_own_currency:
        angle.suppress(kind, "outside the euro area, the move may be the exchange rate's")
    return is_converted


def _is_exception(few: list[Move], moves: list[Move]) -> bool:
    return 1 <= len(few) <= 2 and len(moves) >= 10


@statement
class DirectionCount(OnMoves):
    """Every place counted once: "It fell in 11 member states, held in four and rose in 12"."""

    kind = "direction_count"
    weight = 0.8

    # The largest first, and none that is empty.
    tallies: tuple[Tally, ...]

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        if angle.moves:
            field, moves = angle.moves
            counts = Counter(move.direction for move in moves)
            tallies = tuple(Tally(*tally) for tally in counts.most_common())
            yield cls(
                field=field,
                span=cls.span_of(angle),
                of_quantity=angle.by_quantity,
                tallies=tallies,
                licences=strength_of_minority(tallies),
                basis=_figures(moves),
                unusualness=abs(counts[Direction.UP] - counts[Direction.DOWN]) / len(moves) / 2,
                recency=angle.recency(field.period),
            )


@statement
class Outliers(OnMoves):
    """The one or two that went one way: "The only fall was in A"."""

    kind = "only"
    weight = 0.65
    follows = ("direction_count",)

    direction: Direction
    places: tuple[str, ...]

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        # A balance's "only fall" would be read as a deficit's.
        if angle.moves is None or angle.dataset.has_sides:
            return
        field, moves = angle.moves
        if field.excluded or field.unusable:
            angle.suppress(cls.kind, "a place that is left out may have moved the same way")
            return
        for direction in (Direction.DOWN, Direction.UP):
            few = [move for move in moves if move.direction is direction]
            if _is_exception(few, moves):
                places = tuple(move.figures[0].place for move in few)
                if _may_be_exchange_rate(angle, cls.kind, field, places):
                    continue
                yield cls(
                    field=field,
                    span=cls.span_of(angle),
                    of_quantity=angle.by_quantity,
                    direction=direction,
                    places=places,
                    basis=_figures(moves),
                    unusualness=float(angle.place in places),
                )


@statement
class Movers(OnMoves):
    """The largest changes one way: "The steepest rise was in A (1.1 points)"."""

    kind = "movers"
    weight = 0.6
    follows = ("direction_count", "only", "movers")

    direction: Direction
    ties: tuple[Tie, ...]

    @property
    def stance(self) -> Stance:
        return Stance(ENDS, self.direction)

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        # The largest growth rates are the highest ones, which are told as such.
        told_as_levels = (
            angle.compared and angle.compared.derivation and angle.compared is not angle.main
        )
        if angle.moves is None or angle.by_quantity or told_as_levels:
            return
        if angle.dataset.has_sides:  # a balance's "largest rise" would be read as a deficit's
            return
        field, moves = angle.moves
        for direction in (Direction.UP, Direction.DOWN):
            those = [move for move in moves if move.direction is direction]
            listed = _leading(_by_size(those)[:-1], 2)
            if listed and not _is_exception(those, moves):
                named = [place for tie in listed for place in tie.places]
                if _may_be_exchange_rate(angle, cls.kind, field, named):
                    continue
                yield cls(
                    field=field,
                    span=cls.span_of(angle),
                    of_quantity=False,
                    direction=direction,
                    ties=listed,
                    basis=_figures(moves),
                    unusualness=len(those) / len(moves) / 4,
                    recency=angle.recency(field.period),
                )
