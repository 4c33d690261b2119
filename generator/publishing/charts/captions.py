"""A chart's title, notes and alt text in one language."""

from collections.abc import Iterator, Sequence
from functools import partial

from statwire.generator.model.figures import STATUS_OF_FLAG, Among, Figure
from statwire.generator.model.period import Period
from statwire.generator.model.places import bloc_of
from statwire.generator.publishing.charts.choosing import Ranking, Trend
from statwire.generator.publishing.display import Chart, ChartKind, Point
from statwire.generator.publishing.labels import Labels

_SMALLEST_POWER, _LARGEST_POWER = 6, 12


def trend_chart(trend: Trend, labels: Labels, period: Period) -> Chart:
    first, last = trend.own[0], trend.own[-1]
    indicator, ends = last.indicator, (labels.period(first.period), labels.period(last.period))
    lines = [line for line in (trend.own, trend.benchmark) if line]
    largest = max(abs(point.value) for point in trend.points).adjusted() // 3 * 3
    power = min(largest, _LARGEST_POWER) if largest >= _SMALLEST_POWER else 0

    def dated(figure: Figure) -> str:
        return f"{labels.amount(figure.value, indicator)} ({labels.period(figure.period)})"

    described = (
        labels.say(
            "alt_line",
            place=labels.place(line[0].place, period),
            first=dated(line[0]),
            last=dated(line[-1]),
        )
        for line in lines
    )
    is_broken = not all(point.is_joined for point in trend.points)
    return Chart(
        kind=ChartKind.TREND,
        title=labels.title(indicator),
        subtitle=_subtitle(labels.unit(indicator, power), " – ".join(ends)),
        unit=labels.unit(indicator),
        alt=" ".join((labels.say("alt_trend", title=labels.title(indicator)), *described)),
        notes=[
            *([labels.say("note_gaps")] if is_broken else []),
            *_marks(trend.points, labels, "○"),
            *labels.source(),
            *([labels.say("note_calculated")] if indicator.derivation else []),
        ],
        home=last.place,
        benchmark=trend.benchmark[0].place if trend.benchmark else None,
        points=trend.points,
        values={
            end.place: labels.amount(end.value, indicator) if end.period == period else dated(end)
            for end in (line[-1] for line in lines)
        },
        ends=ends,
        power=power,
    )


def ranking_chart(ranking: Ranking, labels: Labels, home: str, period: Period) -> Chart:
    field, indicator = ranking.field, ranking.field.indicator
    name, when = partial(labels.place, period=period), labels.period(field.period)
    ranked = [point for point in ranking.points if point.rank]
    amount = partial(labels.amount, indicator=indicator)
    alt = [
        labels.say(
            "alt_ranking",
            title=labels.title(indicator),
            period=when,
            count=len(field.figures),
            highest=amount(ranked[0].value),
            lowest=amount(ranked[-1].value),
        ),
        *(
            labels.say("alt_bar", place=name(point.place), value=amount(point.value))
            for point in ranking.points
            if point.place == home or not point.rank
        ),
    ]
    notes = list(_marks(ranking.points, labels, "*"))
    left_out = [
        *field.missing,
        *field.unusable,
        *(each.place for each in field.absent),
        *(each.place for each in field.excluded),
    ]
    if field.among is Among.REGIONS:
        notes.append(labels.say("note_regions", shown=len(ranked), count=len(field.figures)))
    elif left_out:
        notes.append(labels.say("note_left_out", places=", ".join(sorted(map(name, left_out)))))
    notes += labels.source()
    if indicator.derivation:
        notes.append(labels.say("note_calculated"))
    return Chart(
        kind=ChartKind.RANKING,
        title=labels.say(f"by_{field.among}", title=labels.title(indicator)),
        subtitle=_subtitle(labels.unit(indicator), when),
        unit=labels.unit(indicator),
        alt=" ".join(alt),
        notes=notes,
        home=ranking.benchmark.place if ranking.benchmark and bloc_of(home) else home,
        benchmark=ranking.benchmark.place if ranking.benchmark else None,
        points=ranking.points,
        values={point.place: labels.number(point.value) for point in ranking.points},
        ends=(when, when),
    )


def _subtitle(unit: str, when: str) -> str:
    return f"{when}, {unit}" if unit else when


def _marks(points: Sequence[Point], labels: Labels, sign: str) -> Iterator[str]:
    flags = {flag for point in points for flag in point.flags}
    if meanings := [labels.say(f"flag_{flag}") for flag in STATUS_OF_FLAG if flag in flags]:
        yield f"{sign} {' / '.join(meanings)}."
