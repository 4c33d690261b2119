"""Which figures a story's charts may show. The rules are those that its sentences obey."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from statwire.generator.content.angle import Angle
from statwire.generator.content.figures import Figures
from statwire.generator.content.kinds.standing import Rank
from statwire.generator.model.dataset import Comparison
from statwire.generator.model.figures import End, Field, Figure, Status
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.places import Bloc, bloc_of
from statwire.generator.publishing.display import Point

_YEARS_SHOWN = {
    Frequency.YEAR: 15,
    Frequency.HALF: 10,
    Frequency.QUARTER: 8,
    Frequency.MONTH: 5,
    Frequency.WEEK: 2,
}
_FEWEST_POINTS = 3
_MOST_BARS = 32
# A longer ranking shows this many at each end, and the home place's neighbours in it.
_AT_EACH_END, _AROUND_HOME = 5, 3


@dataclass(frozen=True, slots=True)
class Trend:
    # Oldest first. The second is empty where levels do not compare.
    own: tuple[Figure, ...]
    benchmark: tuple[Figure, ...]
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Ranking:
    field: Field
    benchmark: Figure | None
    points: tuple[Point, ...]


def choose_charts(
    figures: Figures, place: str, period: Period
) -> tuple[Trend | None, Ranking | None]:
    angle = Angle(figures, place, period)
    return _trend(angle), _ranking(angle)


def _trend(angle: Angle) -> Trend | None:
    back = _YEARS_SHOWN[angle.period.frequency] * angle.period.frequency.per_year
    own = _line(angle, angle.geo, angle.period.shifted(-back)) if angle.latest else ()
    if len(own) < _FEWEST_POINTS:
        return None
    other = _benchmark(angle, own)
    benchmark = _line(angle, other, own[0].period) if other else ()
    return Trend(own, benchmark, (*_joined(angle, own), *_joined(angle, benchmark)))


def _line(angle: Angle, place: str, start: Period) -> tuple[Figure, ...]:
    periods = map(start.shifted, range(angle.period.ordinal - start.ordinal + 1))
    return tuple(filter(None, (angle.figures.at(angle.main, place, each) for each in periods)))


def _benchmark(angle: Angle, own: tuple[Figure, ...]) -> str | None:
    """A country may report a little before the aggregate does."""
    if angle.main.comparison is not Comparison.RANKS:
        return None
    find = angle.euro_area if angle.is_overview else angle.benchmark
    for figure in reversed(own[-_FEWEST_POINTS:]):
        if (other := find(angle.main, figure.period)) and other.place != angle.geo:
            differs = Status.DIFFERENT_DEFINITION in figure.statuses ^ other.statuses
            return None if differs else other.place
    return None


def _joined(angle: Angle, line: tuple[Figure, ...]) -> Iterator[Point]:
    for before, figure in pairwise((None, *line)):
        assert figure
        comparable = angle.figures.earlier(
            angle.main, figure.place, figure.period, figure.period.shifted(-1)
        )
        yield _point(figure, is_joined=before is None or comparable is not None)


def _ranking(angle: Angle) -> Ranking | None:
    field = angle.field
    is_ranked = angle.is_overview if bloc_of(angle.place) else any(Rank.find(angle))
    if field is None or not is_ranked or len(field.figures) < _FEWEST_POINTS:
        return None
    points = [
        _point(
            field.figures[at],
            is_joined=at - before == 1,
            rank=1 + field.beyond(field.figures[at].value, End.TOP),
        )
        for before, at in pairwise((-1, *_shown(field, angle.place)))
    ]
    benchmark = (
        angle.figures.aggregate(field.indicator, Bloc.EU, field.period)
        if angle.is_overview
        else angle.benchmark(field.indicator, field.period)
    )
    if benchmark and Status.DIFFERENT_DEFINITION in benchmark.statuses:
        benchmark = None
    if benchmark:
        above = sum(point.value >= benchmark.value for point in points)
        points.insert(above, _point(benchmark, is_joined=True))
    return Ranking(field, benchmark, tuple(points))


def _shown(field: Field, home: str) -> list[int]:
    every = range(len(field.figures))
    if len(every) <= _MOST_BARS:
        return list(every)
    at = field.figures.index(own := field.by_place[home], field.beyond(own.value, End.TOP))
    near = every[max(at - _AROUND_HOME, 0) : at + _AROUND_HOME + 1]
    return sorted({*every[:_AT_EACH_END], *near, *every[-_AT_EACH_END:]})


def _point(figure: Figure, *, is_joined: bool, rank: int = 0) -> Point:
    flags = "".join(dict.fromkeys(flag for cell in figure.cells for flag in cell.flags))
    return Point(figure.place, str(figure.period), figure.value, flags, is_joined, rank)
