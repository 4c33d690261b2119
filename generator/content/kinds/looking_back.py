"""The latest figure beside one of years ago."""

from collections.abc import Collection, Iterator
from typing import Self

from statwire.generator.content.angle import Angle
from statwire.generator.content.kinds.base import OnFigure, statement
from statwire.generator.content.moves import multiple_passed, shows_as_percentage
from statwire.generator.content.rounding import difference, relative_change
from statwire.generator.content.strength import strength_of_start
from statwire.generator.model.dataset import Role, Span
from statwire.generator.model.figures import Amount, Direction, End, Figure
from statwire.generator.model.message import Message, Topic
from statwire.generator.model.period import Frequency


def _looks_back_alone(old: Figure, others: Collection[Message]) -> bool:
    """The names of quarters and half-years are long, so their stories have room for one."""
    has_room = old.period.frequency not in (Frequency.QUARTER, Frequency.HALF)
    return not any(
        old in other.shown or (not has_room and isinstance(other, FromPeak | LongRun))
        for other in others
    )


@statement
class FromPeak(OnFigure):
    """The distance from a turn in recent years: "2.2 points below a peak of 9.5% in 2021"."""

    kind = "from_peak"
    weight = 0.65
    usual_topic = Topic.HISTORY

    end: End
    peak: Figure
    difference: Amount

    def reads_beside(self, others: Collection[Message]) -> bool:
        return _looks_back_alone(self.peak, others) and not any(
            isinstance(other, LongRun) and self.is_outdone_by(other.before) for other in others
        )

    def is_outdone_by(self, old: Figure) -> bool:
        """A "peak" beside an older figure as high reads as a mistake."""
        is_same_series = old.indicator is self.peak.indicator
        return is_same_series and (old.value - self.peak.value) * self.end.sign >= 0

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        frequency = angle.period.frequency
        years = 12 if frequency is Frequency.YEAR else 5
        run = angle.history.figures[: years * frequency.per_year + 1]
        if len(run) < 6 or (angle.by_quantity and run[0].indicator.span is not Span.YEAR):
            return
        turns = []
        for end in End:
            back = max(range(len(run)), key=lambda n: run[n].value * end.sign)
            # At the edge of what is held, the series may not have turned at all.
            turned = any(old.value != run[back].value for old in run[back:])
            # Having just risen, it cannot be said to have fallen from a peak.
            is_leaving = run[back].value != run[0].value and angle.steps[0] * end.sign <= 0
            if 3 <= back < len(run) - 2 and turned and is_leaving:
                turns.append((back, end))
        if turns:
            back, end = min(turns)
            yield cls(
                figure=run[0],
                end=end,
                peak=run[back],
                difference=difference(run[0], run[back]),
                basis=run,
                recency=1 - back / len(run) / 3,
            )


@statement
class LongRun(OnFigure):
    """The same period years ago: "Prices have more than doubled since 2015"."""

    kind = "long_run"
    weight = 0.7
    usual_topic = Topic.HISTORY
    looks_back = True

    before: Figure
    years: int
    direction: Direction
    # For levels that change by a percentage. `multiple` is 2 for "more than doubled".
    percent: Amount | None
    multiple: int | None

    def reads_beside(self, others: Collection[Message]) -> bool:
        return _looks_back_alone(self.before, others) and not any(
            isinstance(other, FromPeak) and other.is_outdone_by(self.before) for other in others
        )

    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        levels = angle.own(Role.LEVEL)
        figure = levels[0] if levels else None if angle.by_quantity else angle.latest
        if figure is None:
            return
        for years in (10, 5, 3, 2):
            start = figure.period.years_earlier(years)
            before = angle.figures.earlier(figure.indicator, figure.place, figure.period, start)
            if before is None or before.value == figure.value:
                continue
            in_percent = shows_as_percentage(figure, before)
            if levels and not in_percent:
                continue
            times = figure.exact / before.exact if in_percent else 1
            yield cls(
                figure=figure,
                before=before,
                years=years,
                direction=Direction.of(figure.value - before.value),
                percent=relative_change(figure, before) if in_percent else None,
                multiple=multiple_passed(times),
                licences=strength_of_start(figure, before),
                unusualness=0.5 if times > 2 else 0,
            )
            return
