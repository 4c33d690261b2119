"""Milestones: where the latest figure or move stands out from the series' own past."""

from collections.abc import Iterator
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnFigure, statement
from statwire.generator.content.moves import PROPORTIONAL
from statwire.generator.model.dataset import Measure
from statwire.generator.model.figures import Direction, End, Figure, Line
from statwire.generator.model.message import Topic
from statwire.generator.model.period import Frequency, Period

# "The highest since" is news only if that was at least this many periods ago.
_NOT_RECENT = {
    Frequency.YEAR: 3,
    Frequency.HALF: 4,
    Frequency.QUARTER: 4,
    Frequency.MONTH: 6,
    Frequency.WEEK: 13,
}


def _long_ago(angle: Angle, periods: int, times: int = 1) -> bool:
    return periods >= times * _NOT_RECENT[angle.period.frequency]


def _rarity(angle: Angle, periods: int) -> float:
    """Grows with the stretch of time that a figure stands out from."""
    return periods / (periods + 4 * _NOT_RECENT[angle.period.frequency])


@statement
class Milestone(OnFigure):
    """A fact that can close the lead and make the headline."""

    usual_topic = Topic.HISTORY
    has_tail = True
    has_headline = True


def _end_approached(angle: Angle) -> End | None:
    if not angle.steps or not angle.steps[0]:
        return None
    end = End.TOP if angle.steps[0] > 0 else End.BOTTOM
    # "The highest growth since 2019" must not be said of a fall.
    return None if angle.by_quantity and end is End.TOP and not _grew(angle) else end


def _grew(angle: Angle) -> bool:
    return angle.history.figures[0].value > 0


def _last_as_far(run: tuple[Figure, ...], end: End) -> int | None:
    latest = run[0].value
    return next(
        (n for n, old in enumerate(run) if n and (old.value - latest) * end.sign >= 0), None
    )


@statement
class Record(Milestone):
    """Nothing held goes as far: "the highest since at least January 2000".

    A file may be an excerpt, so the first period held is named, and "ever" is never said.
    """

    kind = "record"
    keeps_subject = True
    weight = 1.5

    end: End
    start: Period

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        run, end = angle.history.figures, _end_approached(angle)
        if end is None or _last_as_far(run, end) is not None:
            if end is None and len(run) == 1 and angle.history.cut_by:
                angle.suppress(cls.kind, angle.history.cut_by)
            return
        if not _long_ago(angle, len(run) - 1, times=2):
            angle.suppress(cls.kind, angle.history.cut_by or f"only {len(run)} periods are held")
            return
        # A wage or an index that always climbs sets a record every time.
        routine = angle.main.measure in (Measure.MONEY, Measure.INDEX) and end is End.TOP
        # Over a short file it is worth no more than any "highest since".
        freshness = 1 if _long_ago(angle, len(run) - 1, times=4) else Since.weight / cls.weight
        yield cls(
            figure=run[0],
            end=end,
            start=run[-1].period,
            basis=run,
            unusualness=0 if routine else _rarity(angle, len(run)),
            recency=0.4 if routine else freshness,
        )


@statement
class Since(Milestone):
    """The last figure as far out was long ago: "the lowest since June 2019"."""

    kind = "since"
    keeps_subject = True
    weight = 1.1

    end: End
    last: Figure

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        run, end = angle.history.figures, _end_approached(angle)
        back = end and _last_as_far(run, end)
        if end and back and _long_ago(angle, back):
            yield cls(
                figure=run[0],
                end=end,
                last=run[back],
                basis=run[:back],
                unusualness=_rarity(angle, back),
            )


@statement
class Threshold(Milestone):
    """A declared line was crossed: "Debt passed 60% for the first time since 2016"."""

    kind = "threshold"
    keeps_subject = True
    weight = 1.9

    before: Figure
    line: Line
    direction: Direction
    # The last figure on this side of the line, if one is held and it is not recent.
    last: Figure | None

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        run = angle.history.figures
        for threshold in angle.dataset.thresholds if len(run) > 1 else ():
            sides = (Direction.of(figure.value - threshold.value) for figure in run)
            side = next(sides)
            back = next((n for n, earlier in enumerate(sides, 1) if earlier is side), None)
            if side is Direction.FLAT or back == 1:
                continue
            is_old = back is not None and _long_ago(angle, back)
            yield cls(
                figure=run[0],
                before=run[1],
                line=Line(threshold.value, angle.main.unit),
                direction=side,
                last=run[back] if back and is_old else None,
                basis=run[:back] if is_old else (),
                unusualness=_rarity(angle, back or len(run)),
                recency=1 if is_old or back is None else 0.5,
            )
            return


@statement
class Movement(Milestone):
    """A fact about the latest change. For growth rates, a change of a change is no news."""

    direction: Direction

    @property
    def signed(self) -> tuple[Figure, ...]:
        return self.figures

    @staticmethod
    def directions(angle: Angle) -> list[Direction]:
        if angle.by_quantity or not angle.steps or not angle.steps[0]:
            return []
        return angle.directions


@statement
class TurningPoint(Movement):
    """The first move one way after a run the other: "the first rise since September"."""

    kind = "turning_point"
    weight = 1.15

    # When it last moved this way.
    last: Figure

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        moves, run = cls.directions(angle), angle.history.figures
        back = next((n for n, move in enumerate(moves) if n and move is moves[0]), None)
        if back and back > 3 and moves[:back].count(moves[0].opposite) >= 2:
            yield cls(
                figure=run[0],
                direction=moves[0],
                last=run[back],
                basis=run[: back + 2],
                unusualness=_rarity(angle, 2 * back),
            )


@statement
class LargestMove(Movement):
    """No change one way was as large for long: "the sharpest fall since 2012"."""

    kind = "largest_move"
    weight = 1.0

    before: Figure
    # When it last moved as far, or with `at_least`, the oldest change held.
    last: Figure
    at_least: bool

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        moves, run, steps = cls.directions(angle), angle.history.figures, angle.steps
        # For a level told in percent, "largest" could be read either way.
        if not moves or run[0].indicator.measure in PROPORTIONAL:
            return
        sign = moves[0].sign
        back = next(
            (n for n, step in enumerate(steps) if n and (step - steps[0]) * sign >= 0), None
        )
        reach = back or len(steps) - 1
        if _long_ago(angle, reach, times=2 if back else 4) and moves[1:reach].count(moves[0]) >= 2:
            yield cls(
                figure=run[0],
                before=run[1],
                direction=moves[0],
                last=run[reach],
                at_least=back is None,
                basis=run[: reach + 2],
                unusualness=_rarity(angle, reach),
            )


@statement
class Streak(Movement):
    """Changes one way in a row: "the fifth monthly fall in a row"."""

    kind = "streak"
    keeps_subject = True
    weight = 0.9

    count: int
    # The run reaches the oldest figure held, so it may be longer.
    at_least: bool

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        moves, run = cls.directions(angle), angle.history.figures
        count = next((n for n, move in enumerate(moves) if move is not moves[0]), len(moves))
        if count >= 3:
            yield cls(
                figure=run[0],
                direction=moves[0],
                count=count,
                at_least=count == len(moves),
                basis=run[: count + 2],
                unusualness=min(count / 12, 1),
            )
