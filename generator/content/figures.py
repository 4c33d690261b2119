"""A panel's cells as figures, with the stretches of time over which they can be compared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar, TypeVarTuple, cast

from statwire.generator.content.rounding import displayed, growth, published_decimals
from statwire.generator.model.dataset import Derivation, Indicator, Span
from statwire.generator.model.figures import STATUS_OF_FLAG, Among, Field, Figure, Status
from statwire.generator.model.panel import Cell, Panel, Series
from statwire.generator.model.period import Period
from statwire.generator.model.places import (
    TODAYS_EU,
    Bloc,
    PlaceKind,
    aggregates_for,
    kind_of,
    members,
    nuts_level,
)

# A value under any other flag is a forecast, confidential or not understood, and is never told.
_TELLABLE_FLAGS = frozenset(STATUS_OF_FLAG) | {"b", "r"}
_CANNOT_EXIST = frozenset("mz")
_MOVING_AGGREGATES = {bloc.value: bloc for bloc in Bloc}

_T = TypeVar("_T")
_Key = TypeVarTuple("_Key")


@dataclass(frozen=True, slots=True)
class History:
    """An unbroken run of one place's figures, newest first."""

    figures: tuple[Figure, ...]
    # Why it goes back no further, unless the table simply starts there.
    cut_by: str | None = None


class Figures:
    """Whatever is worked out here is kept, so a panel's later stories cost little."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.at = cache(self._at)
        self.earlier = cache(self._earlier)
        self.field = cache(self._field)
        self._decimals = {each: published_decimals(each) for each in panel.dataset.indicators}
        self._shared: dict[object, object] = {}
        # The longest history walked for each series and place; the others are its tails.
        self._histories: dict[tuple[Indicator, str], History] = {}

    def shared(self, work: Callable[["Figures", *_Key], _T], *key: *_Key) -> _T:
        """Work out once what every story of the panel would."""
        if (work, key) not in self._shared:
            self._shared[work, key] = work(self, *key)
        return cast(_T, self._shared[work, key])

    def series(self, indicator: Indicator) -> Series:
        return self.panel.series[indicator.name]

    def _at(self, indicator: Indicator, place: str, period: Period) -> Figure | None:
        cell = self.panel.series[indicator.name].cell(place, period)
        if cell is None or cell.value is None:
            return None
        cells: tuple[Cell, ...]
        if indicator.derivation is None:
            exact, cells, flags = cell.value * indicator.multiplier, (cell,), cell.flags
        else:
            base = self._base(indicator, place, period)
            if base is None or base.value is None or base.value <= 0:
                return None
            cells, flags = (cell, base), cell.flags + base.flags
            is_growth = indicator.derivation is Derivation.GROWTH
            exact = growth(cell.value, base.value) if is_growth else cell.value * 100 / base.value
        if (statuses := _statuses(flags)) is None:
            return None
        value = displayed(exact, self._decimals[indicator])
        return Figure(indicator, place, period, value, exact, statuses, cells)

    def _base(self, indicator: Indicator, place: str, period: Period) -> Cell | None:
        """What a derived figure is a percentage of."""
        if indicator.derivation is Derivation.SHARE:
            return self.panel.wholes[indicator.name].cell(place, period)
        start = period_before(period, indicator.span or Span.PREVIOUS)
        if start is None or self.obstacle(indicator, place, start, period):
            return None
        return self.series(indicator).cell(place, start)

    def obstacle(self, indicator: Indicator, place: str, start: Period, end: Period) -> str | None:
        """Why the two periods cannot be compared, if they cannot."""
        return self._stretch(indicator, place, end, start)[1]

    def _stretch(
        self, indicator: Indicator, place: str, end: Period, start: Period | None = None
    ) -> tuple[list[Period], str | None]:
        """The periods that can be compared with `end`, newest first, and what cuts them short."""
        row = self.series(indicator).rows.get(place, {})
        bloc = _MOVING_AGGREGATES.get(place)
        periods, later = [end], end
        _, later_flags = row.get(later, ("", ""))
        while start is None or later > start:
            earlier = later.shifted(-1)
            value, flags = row.get(earlier, ("", ""))
            if "b" in later_flags:
                return periods, f"break in series in {later}"
            if not value:
                return periods, f"no figure for {earlier}"
            if ("d" in flags) != ("d" in later_flags):
                return periods, f"the definition changed in {later}"
            if bloc and members(bloc, earlier) != members(bloc, later):
                return periods, f"the members changed in {later}"
            periods.append(earlier)
            later, later_flags = earlier, flags
        return periods, None

    def _earlier(
        self, indicator: Indicator, place: str, period: Period, start: Period | None
    ) -> Figure | None:
        """The figure for `start`, if that of `period` can be compared with it."""
        if start is None or self.obstacle(indicator, place, start, period):
            return None
        return self.at(indicator, place, start)

    def before(self, figure: Figure, span: Span) -> Figure | None:
        if figure.indicator.seasonal and span is Span.PREVIOUS:
            return None
        start = period_before(figure.period, span)
        return self.earlier(figure.indicator, figure.place, figure.period, start)

    def history(self, latest: Figure) -> History:
        key = latest.indicator, latest.place
        known = self._histories.get(key)
        back = known.figures[0].period.ordinal - latest.period.ordinal if known else -1
        if known and 0 <= back < len(known.figures):
            return History(known.figures[back:], known.cut_by)
        self._histories[key] = history = self._walk_back(latest)
        return history

    def _walk_back(self, latest: Figure) -> History:
        indicator, place = latest.indicator, latest.place
        if indicator.seasonal:
            return History((latest,), "the series is not known to be seasonally adjusted")
        if Status.UNRELIABLE in latest.statuses:
            return History((latest,), f"low reliability in {latest.period}")
        run = [latest]
        periods, cut_by = self._stretch(indicator, place, latest.period)
        for period in periods[1:]:
            before = self.at(indicator, place, period)
            if before is None:
                return History(tuple(run))
            if before.statuses and Status.UNRELIABLE in before.statuses:
                return History(tuple(run), f"low reliability in {period}")
            run.append(before)
        starts_here = periods[-1] <= min(self.series(indicator).rows[place])
        return History(tuple(run), None if starts_here else cut_by)

    def aggregate(self, indicator: Indicator, bloc: Bloc, period: Period) -> Figure | None:
        """The published figure for the bloc as it then was. It is never computed."""
        # Before its time, today's EU is told under a name of its own.
        codes = (*aggregates_for(bloc, period), *([TODAYS_EU] if bloc is Bloc.EU else []))
        return next(filter(None, (self.at(indicator, code, period) for code in codes)), None)

    def absence(self, indicator: Indicator, place: str, period: Period) -> Cell | None:
        """The cell that says no value can exist, if there is one."""
        cell = self.series(indicator).cell(place, period)
        return cell if cell and cell.value is None and _CANNOT_EXIST & set(cell.flags) else None

    def _field(self, indicator: Indicator, period: Period, level: int = 0) -> Field:
        """The member states, or with a NUTS level, the table's regions of that level."""
        places = sorted(self.regions(indicator, level) if level else members(Bloc.EU, period))
        found = [figure for place in places if (figure := self.at(indicator, place, period))]
        absent = [cell for place in places if (cell := self.absence(indicator, place, period))]
        accounted = {figure.place for figure in found} | {cell.place for cell in absent}
        others = {p: self.series(indicator).cell(p, period) for p in places if p not in accounted}
        unusable = {p: cell for p, cell in others.items() if cell and cell.value is not None}
        comparable = (figure for figure in found if figure.is_comparable)
        return Field(
            among=Among.REGIONS if level else Among.MEMBERS,
            indicator=indicator,
            period=period,
            figures=tuple(sorted(comparable, key=lambda figure: -figure.value)),
            missing=tuple(place for place in others if place not in unusable),
            unusable=tuple(unusable),
            absent=tuple(absent),
            excluded=tuple(figure for figure in found if not figure.is_comparable),
        )

    def regions(self, indicator: Indicator, level: int) -> list[str]:
        return [
            place
            for place in self.series(indicator).rows
            if kind_of(place) is PlaceKind.REGION and nuts_level(place) == level
        ]


def period_before(period: Period, span: Span) -> Period | None:
    return period.shifted(-1) if span is Span.PREVIOUS else period.years_earlier()


@cache
def _statuses(flags: str) -> frozenset[Status] | None:
    if not _TELLABLE_FLAGS.issuperset(flags):
        return None
    return frozenset(STATUS_OF_FLAG[flag] for flag in flags if flag in STATUS_OF_FLAG)
