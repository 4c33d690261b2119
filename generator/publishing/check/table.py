"""A panel's cells as the figures that a story may show, each worked out once."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from statwire.generator.model.dataset import Derivation, Indicator, Span
from statwire.generator.model.panel import Cell, Panel, Series
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members
from statwire.generator.publishing.check.arithmetic import (
    as_shown,
    at_full_precision,
    percent_change,
)
from statwire.generator.publishing.check.fault import CheckError

FLAGS_OF_STATUS = {
    "provisional": frozenset("p"),
    "estimated": frozenset("eis"),
    "unreliable": frozenset("un"),
    "different_definition": frozenset("d"),
}
_BREAK, _REVISED = "b", "r"
# Forecasts, confidential values and flags that we do not know are never told.
_TELLABLE = frozenset({_BREAK, _REVISED}).union(*FLAGS_OF_STATUS.values())
_CANNOT_EXIST = frozenset("mz")
_MOVING_AGGREGATES = {bloc.value: bloc for bloc in Bloc}


class Reading(NamedTuple):
    indicator: Indicator
    place: str
    period: Period
    # As shown, and before any rounding.
    value: Decimal
    exact: Decimal
    flags: frozenset[str]
    cells: tuple[Cell, ...]

    @property
    def published(self) -> Decimal:
        """With the digits that a large number is shown without."""
        return at_full_precision(self.exact, self.indicator)

    def has(self, status: str) -> bool:
        return not self.flags.isdisjoint(FLAGS_OF_STATUS[status])

    @property
    def compares(self) -> bool:
        """Whether it may be set beside other places' figures."""
        return not (self.has("unreliable") or self.has("different_definition"))


def period_before(period: Period, span: str | None) -> Period | None:
    return period.years_earlier() if span == Span.YEAR else period.shifted(-1)


def _sources(panel: Panel, indicator: Indicator) -> list[Series]:
    whole = [panel.wholes[indicator.name]] if indicator.derivation is Derivation.SHARE else []
    return [panel.series[indicator.name], *whole]


class Table:
    def __init__(self, panel: Panel) -> None:
        self.panel, self.dataset = panel, panel.dataset
        self.indicators = {indicator.name: indicator for indicator in panel.dataset.indicators}
        self.reading = cache(self._reading)
        self.obstacle = cache(self._obstacle)
        self._series = {each.key: each for each in (*panel.series.values(), *panel.wholes.values())}
        self._sources = {each: _sources(panel, each) for each in panel.dataset.indicators}
        self._confirmed: set[Cell] = set()

    def confirm(self, cells: frozenset[Cell]) -> None:
        new = cells - self._confirmed
        for cell in new:
            series = self._series.get(cell.series)
            if series is None or series.cell(cell.place, cell.period) != cell:
                raise CheckError(
                    f"its evidence for {cell.place} in {cell.period} is not the table's"
                )
        self._confirmed |= new

    def source_cell(self, indicator: Indicator, place: str, period: Period) -> Cell | None:
        return self.panel.series[indicator.name].cell(place, period)

    def cannot_exist(self, indicator: Indicator, place: str, period: Period) -> bool:
        cell = self.source_cell(indicator, place, period)
        return bool(cell and cell.value is None and _CANNOT_EXIST.intersection(cell.flags))

    def earlier(self, now: Reading, period: Period | None) -> Reading | None:
        """The same series in an earlier period, if the two can be compared."""
        if period is None or self.obstacle(now.indicator, now.place, period, now.period):
            return None
        return self.reading(now.indicator, now.place, period)

    def past(self, now: Reading) -> Iterator[Reading]:
        """The figures before this one, newest first, back to a break or a gap."""
        latest = now
        while before := self.earlier(latest, latest.period.shifted(-1)):
            yield before
            latest = before

    def _obstacle(self, indicator: Indicator, place: str, start: Period, end: Period) -> str | None:
        if start.frequency is not end.frequency or start >= end:
            return f"{start} does not come before {end}"
        if indicator.seasonal and start.number != end.number:
            return f"{start} and {end} are different seasons of an unadjusted series"
        return self._interruption(indicator, place, start, end)

    def _interruption(
        self, indicator: Indicator, place: str, start: Period, end: Period
    ) -> str | None:
        bloc = _MOVING_AGGREGATES.get(place)
        if bloc and members(bloc, start) != members(bloc, end):
            return f"{place} had other members in {start}"
        for series in self._sources[indicator]:
            row = series.rows.get(place, {})
            for steps in range(1, end.ordinal - start.ordinal + 1):
                period = start.shifted(steps)
                value, flags = row.get(period, ("", ""))
                if not value or _BREAK in flags:
                    return f"the series for {place} has a {'break' if value else 'gap'} in {period}"
        return None

    def _reading(self, indicator: Indicator, place: str, period: Period) -> Reading | None:
        found = [series.cell(place, period) for series in self._sources[indicator]]
        if indicator.derivation is Derivation.GROWTH:
            start = period_before(period, indicator.span)
            if start is None or self._interruption(indicator, place, start, period):
                return None
            found.append(self.source_cell(indicator, place, start))
        cells = tuple(cell for cell in found if cell)
        values = [cell.value for cell in cells if cell.value is not None]
        flags = frozenset("".join(cell.flags for cell in cells))
        if len(values) < len(found) or not flags <= _TELLABLE:
            return None
        if indicator.derivation is None:
            exact = values[0] * indicator.multiplier
        elif values[1] <= 0:
            return None
        elif indicator.derivation is Derivation.GROWTH:
            exact = percent_change(*values)
        else:
            exact = values[0] * 100 / values[1]
        return Reading(indicator, place, period, as_shown(exact, indicator), exact, flags, cells)
