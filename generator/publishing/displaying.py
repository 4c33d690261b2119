"""From a panel to each story's `Display`."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import islice

from statwire.generator.content.figures import Figures
from statwire.generator.model.report import Report
from statwire.generator.publishing.charts.captions import ranking_chart, trend_chart
from statwire.generator.publishing.charts.choosing import choose_charts
from statwire.generator.publishing.display import Display, Measured
from statwire.generator.publishing.labels import Labels
from statwire.generator.realisation.realiser import Realiser

# More places than there are countries. A page must not list 1,500 regions.
_MOST_CITED = 80
_CHARTS_KEPT = 8


class Displays:
    def __init__(self, figures: Figures, realiser: Callable[[str], Realiser]) -> None:
        self._panel, self._realiser = figures.panel, realiser
        self._labels = cache(lambda lang: Labels(realiser(lang)))
        # A place's languages are written one after another, and share their figures.
        self._chosen = lru_cache(_CHARTS_KEPT)(partial(choose_charts, figures))
        self._indicators = cache(self._measured)

    def __call__(self, report: Report) -> Display:
        labels, period = self._labels(report.lang), report.period
        settings = self._realiser(report.lang).language.settings
        trend, ranking = self._chosen(report.place, period)
        charts = [
            *([trend_chart(trend, labels, period)] if trend else []),
            *([ranking_chart(ranking, labels, report.place, period)] if ranking else []),
        ]
        cited = (claim.evidence for sentence in report.sentences for claim in sentence.claims)
        told = dict.fromkeys(cell.place for cells in sorted(cited, key=len) for cell in cells)
        drawn = (place for chart in charts for place in chart.values)
        places = dict.fromkeys((report.place, report.place[:2], *drawn, *islice(told, _MOST_CITED)))
        return Display(
            language=settings.name,
            topic=labels.topic(),
            period=labels.period(period),
            places={place: labels.place(place, period) for place in places},
            indicators=self._indicators(report.lang),
            charts=charts,
            numbers=settings.numbers,
            words=labels.words,
        )

    def _measured(self, lang: str) -> dict[str, Measured]:
        series, wholes = self._panel.series, self._panel.wholes
        return {
            each.name: Measured(
                title=self._labels(lang).title(each),
                series=dict(series[each.name].key),
                multiplier=each.multiplier,
                decimals=each.decimals,
                derivation=each.derivation,
                span=each.span,
                whole=dict(wholes[each.name].key) if each.name in wholes else None,
            )
            for each in self._panel.dataset.indicators
        }
