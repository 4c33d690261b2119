"""A panel's cells as figures, with the stretches of time over which they can be compared."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from statwire.generator.content.rounding import displayed, growth
from statwire.generator.model.dataset import Derivation, Indicator, Span
from statwire.generator.model.figures import STATUS_OF_FLAG, Among, Field, Figure, Status
from statwire.generator.model.panel import Cell, Panel, Series
from statwire.generator.model.period import Period
from statwire.generator.model.places import (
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
_INCOMPARABLE = frozenset({Status.UNRELIABLE, Status.DIFFERENT_DEFINITION})
_MOVING_AGGREGATES = {bloc.value: bloc for bloc in Bloc}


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
        # The longest history walked for each series and place; the others are its tails.
        self._histories: dict[tuple[Indicator, str], History] = {}

    def series(self, indicator: Indicator) -> Series:
        return self.panel.series[indicator.name]

    def _at(self, indicator: Indicator, place: str, period: Period) -> Figure | None:
        cells = self._sources(indicator, place, period)
        values = [cell.value for cell in cells if cell and cell.value is not None]
        known = tuple(cell for cell in cells if cell and _TELLABLE_FLAGS.issuperset(cell.flags))
        if not len(cells) == len(values) == len(known):
            return None
        if indicator.derivation is None:
            exact = values[0] * indicator.multiplier
        elif values[1] <= 0:
            return None
        elif indicator.derivation is Derivation.GROWTH:
            exact = growth(values[0], values[1])
        else:
            exact = values[0] * 100 / values[1]
        decimals = indicator.decimals - Decimal(indicator.multiplier).adjusted()
        statuses = _statuses("".join(cell.flags for cell in known))
        return Figure(indicator, place, period, displayed(exact, decimals), exact, statuses, known)

    def _sources(self, indicator: Indicator, place: str, period: Period) -> list[Cell | None]:
        series = self.series(indicator)
        cells = [series.cell(place, period)]
        if indicator.derivation is Derivation.SHARE:
            cells.append(self.panel.wholes[indicator.name].cell(place, period))
        elif indicator.derivation is Derivation.GROWTH:
            base = period_before(period, indicator.span or Span.PREVIOUS)
            usable = base and not self.obstacle(indicator, place, base, period)
            cells.append(series.cell(place, base) if base and usable else None)
        return cells

    def obstacle(self, indicator: Indicator, place: str, start: Period, end: Period) -> str | None:
        """Why the two periods cannot be compared, if they cannot."""
        row = self.series(indicator).rows.get(place, {})
        bloc = _MOVING_AGGREGATES.get(place)
        later = end
        while later > start:
            earlier = later.shifted(-1)
            _, later_flags = row.get(later, ("", ""))
            value, flags = row.get(earlier, ("", ""))
            if "b" in later_flags:
                return f"break in series in {later}"
            if not value:
                return f"no figure for {earlier}"
            if ("d" in flags) != ("d" in later_flags):
                return f"the definition changed in {later}"
            if bloc and members(bloc, earlier) != members(bloc, later):
                return f"the members changed in {later}"
            later = earlier
        return None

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
        self._histories[key] = history = self._walk_back(latest, known)
        return history

    def _walk_back(self, latest: Figure, known: History | None) -> History:
        indicator, place = latest.indicator, latest.place
        if indicator.seasonal:
            return History((latest,), "the series is not known to be seasonally adjusted")
        if Status.UNRELIABLE in latest.statuses:
            return History((latest,), f"low reliability in {latest.period}")
        run = [latest]
        while before := self.before(run[-1], Span.PREVIOUS):
            if Status.UNRELIABLE in before.statuses:
                return History(tuple(run), f"low reliability in {before.period}")
            if known and before is known.figures[0]:
                return History((*run, *known.figures), known.cut_by)
            run.append(before)
        oldest = run[-1].period
        starts_here = oldest <= min(self.series(indicator).rows[place])
        cut_by = (
            None if starts_here else self.obstacle(indicator, place, oldest.shifted(-1), oldest)
        )
        return History(tuple(run), cut_by)

    def aggregate(self, indicator: Indicator, bloc: Bloc, period: Period) -> Figure | None:
        """The published figure for the bloc as it then was. It is never computed."""
        # Eurostat carries today's EU back in time; it is then told under a name of its own.
        codes = (*aggregates_for(bloc, period), *(["EU27_2020"] if bloc is Bloc.EU else []))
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
        unusable = tuple(p for p, cell in others.items() if cell and cell.value is not None)
        comparable = (figure for figure in found if not figure.statuses & _INCOMPARABLE)
        return Field(
            among=Among.REGIONS if level else Among.MEMBERS,
            indicator=indicator,
            period=period,
            figures=tuple(sorted(comparable, key=lambda figure: -figure.value)),
            missing=tuple(place for place in others if place not in unusable),
            unusable=unusable,
            absent=tuple(absent),
            excluded=tuple(figure for figure in found if figure.statuses & _INCOMPARABLE),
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
def _statuses(flags: str) -> frozenset[Status]:
    return frozenset(STATUS_OF_FLAG[flag] for flag in flags if flag in STATUS_OF_FLAG)
