"""What a sentence's claims let it say, in any language."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from statwire.generator.model.dataset import Indicator, Measure, Unit
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, aggregates_for, bloc_of
from statwire.generator.model.report import Claim
from statwire.generator.publishing.check.arithmetic import changes_by_percent, difference_unit
from statwire.generator.publishing.check.table import FLAGS_OF_STATUS
from statwire.generator.publishing.check.text.pointing import direction_slots
from statwire.generator.publishing.check.text.slots import (
    LATEST,
    LEVEL,
    MEN,
    PARTS,
    REFERENCE,
    SIZE,
    WOMEN,
    Due,
    Slot,
    Sort,
)

# By the name of a claim's field. A figure that is not here, such as `leader`, is never shown.
_FIGURES = {
    "figure": (LATEST, LEVEL),
    "second": (LATEST, LEVEL, REFERENCE),
    "before": (REFERENCE, LEVEL),
    "peak": (REFERENCE, LEVEL),
    "last": (REFERENCE, LEVEL),
    "other": (REFERENCE, LEVEL),
    "overall": (REFERENCE, LEVEL),
    "aggregate": (REFERENCE, LEVEL),
    "women": (WOMEN, LEVEL, LATEST, REFERENCE),
    "men": (MEN, LEVEL, LATEST, REFERENCE),
}
_AMOUNTS = {
    "difference": (SIZE,),
    "percent": (SIZE,),
    "ratio": (SIZE,),
    "earlier_gap": (SIZE, LEVEL, REFERENCE),
    "line": (LEVEL, REFERENCE),
}
_COUNTS = ("count", "rank", "earlier_rank", "years", "multiple")
_PLACE_LISTS = ("places", "tied_with", "leaders")
# These tell a rate as a move, with its size and a word for its sign.
_AS_MOVES = ("growth", "pace", "sign_change", "sign_streak", "components", "record", "since")
# The field that a kind exists to state, where that is not `figure`.
_POINT = {
    "year_change": "before",
    "pace": "before",
    "sign_change": "before",
    "long_run": "before",
    "change_size": "difference",
    "relative_change": "percent",
    "gap_move": "earlier_gap",
    "threshold": "line",
    "count_over_line": "line",
    "from_peak": "peak",
    "gap": None,
    "gender_gap": None,
    "peers": None,
    "target": "difference",
}
_LATER_EU = {"EU27_2020": "EU27"}
_HEADLINE, _LEAD = 0, 1
_SORTS = tuple(Sort)


class Sayable(NamedTuple):
    # By sort, then by value.
    slots: Mapping[Sort, Mapping[Any, list[Slot]]]
    due: list[Slot]
    lists: list[list[Slot]]
    has_items: bool
    is_headline: bool
    licences: frozenset[str]
    # What a note says of its figures: "provisional".
    statuses: list[str]


def sayable(claims: Sequence[Claim], indicators: Mapping[str, Indicator], number: int) -> Sayable:
    """For the sentence with this number, counted from the headline."""
    slots: dict[Sort, dict[Any, list[Slot]]] = {sort: {} for sort in _SORTS}
    lists: dict[object, list[Slot]] = {}
    due, has_items = [], False
    # "Fell to 3.4%" cannot stand for −3.4%, whatever closes the sentence.
    of_levels = any(claim.kind == "change" for claim in claims)
    for claim in claims:
        # A headline need not give the claims that its last one implies.
        is_told = number != _HEADLINE or claim is claims[-1]
        for slot in _Offer(claim, indicators, number, of_levels).slots():
            slots[slot.sort].setdefault(slot.value, []).append(slot)
            has_items |= slot.item is not None
            if slot.due is not Due.NO and is_told:
                due.append(slot)
            if slot.listed_in:
                lists.setdefault(slot.listed_in, []).append(slot)
    is_headline = number == _HEADLINE
    if is_headline and any(map(_is_unreliable, claims)):
        slots[Sort.FIGURE].clear()
    licences = frozenset(each for claim in claims for each in claim.details.get("licences", ()))
    statuses = [claim.details["status"] for claim in claims if claim.kind == "status"]
    return Sayable(slots, due, list(lists.values()), has_items, is_headline, licences, statuses)


def place_key(code: str, period: Period) -> str:
    """Its entry in places.toml. "The EU" and "the euro area" are the blocs as they then were."""
    bloc = bloc_of(code) if code[0] == "E" else None
    return (
        bloc.value if bloc and code in aggregates_for(bloc, period) else _LATER_EU.get(code, code)
    )


def _is_unreliable(claim: Claim) -> bool:
    return any(
        (cell.place, cell.period) == (claim.place, claim.period)
        for cell in claim.evidence
        if not FLAGS_OF_STATUS["unreliable"].isdisjoint(cell.flags)
    )


class _Offer:
    def __init__(
        self, claim: Claim, indicators: Mapping[str, Indicator], number: int, of_levels: bool
    ) -> None:
        self._as_move = claim.kind in _AS_MOVES and not of_levels
        self._claim, self._details, self._indicators = claim, claim.details, indicators
        self._number = number
        self._indicator = indicators[claim.details["indicator"]]
        # Told as a deficit, a balance's signs and directions are turned round.
        self._sign = -1 if claim.details.get("told_as") == "negative" else 1
        self._point = _POINT.get(claim.kind, "figure")
        if claim.kind == "long_run" and claim.details["percent"]:
            self._point = "percent"

    def slots(self) -> Iterator[Slot]:
        yield from self._setting()
        for name, detail in self._details.items():
            if detail is not None:
                yield from self._field(name, detail)
        yield from direction_slots(self._claim, self._indicator, self._sign)

    def _setting(self) -> Iterator[Slot]:
        claim, details = self._claim, self._details
        is_dated_by_past = self._number == _HEADLINE and (details.get("last") or "start" in details)
        opens = self._number <= _LEAD
        yield Slot(Sort.PERIOD, claim.period, (LATEST,), _first(opens and not is_dated_by_past))
        if "figure" in details:
            yield self._place(claim.place, (LATEST,), _first(opens))
        else:
            yield self._place(claim.place)
        if details.get("field", {}).get("among") == "members" or claim.kind == "rank_change":
            yield Slot(Sort.PLACE, Bloc.EU.value)
        if "told_as" in details:
            yield Slot(Sort.SIDE, details["told_as"])
        yield Slot(Sort.SERIES, self._indicator.name, item="figure" if self._is_pair else None)

    @property
    def _is_pair(self) -> bool:
        return bool(self._details.get("second"))

    def _field(self, name: str, detail: Any) -> Iterator[Slot]:
        if name in _FIGURES:
            yield from self._figure(name, detail)
        elif name in _AMOUNTS and (detail["value"] or name == "line"):
            value = detail["value"] * self._sign if name == "line" else detail["value"]
            slot = Slot(Sort.FIGURE, value, _AMOUNTS[name], _first(name == self._point))
            slot.indicator, slot.unit = self._indicator, detail["unit"]
            yield slot
        elif name in _COUNTS:
            yield Slot(Sort.COUNT, detail, due=self._count_due(name, detail))
        elif name in _PLACE_LISTS:
            yield Slot(Sort.COUNT, len(detail), (REFERENCE,), is_cardinal=True)
            for place in detail:
                slot = self._place(place, listed_in=name)
                if name == "leaders":
                    slot.parts, slot.item = (REFERENCE,), name
                yield slot
        elif name in ("ties", "low", "high"):
            for tie in detail if name == "ties" else [detail]:
                yield from self._item(tie["places"], tie["value"])
        elif name == "others":
            yield Slot(Sort.COUNT, len(detail), is_cardinal=True)
            for other in detail:
                yield from self._item([other["place"]], other["value"])
        elif name == "tallies":
            for tally in detail:
                due = Due.ALWAYS if len(detail) > 1 else Due.NO
                yield Slot(Sort.COUNT, tally["count"], due=due, item=tally["direction"])
        elif name == "field":
            yield Slot(Sort.COUNT, detail["count"], is_cardinal=True)
        elif name in ("start", "deadline"):
            yield Slot(Sort.PERIOD, Period.parse(detail), (REFERENCE,), Due.FIRST)
        elif name == "fraction":
            yield Slot(Sort.FRACTION, detail)

    def _count_due(self, name: str, count: int) -> Due:
        if name == ("earlier_rank" if self._claim.kind == "rank_change" else "rank"):
            # Without its ordinal, any rank reads as first.
            return Due.ALWAYS if count > 1 else Due.NO
        return _first(name == "count")

    def _figure(self, name: str, figure: Mapping[str, Any]) -> Iterator[Slot]:
        kind, indicator = self._claim.kind, self._indicators[figure["indicator"]]
        place, period = figure["place"], Period.parse(figure["period"])
        parts: tuple[str, ...] = _FIGURES[name]
        value = self._turned(figure["value"], indicator)
        item = name if self._is_pair else None
        # Alone, the period that the largest move began in would pass for that of the move.
        pair = name if (kind, name) == ("largest_move", "before") else None
        if period != self._claim.period:
            due = _first(name in (self._point, "last"))
            yield Slot(Sort.PERIOD, period, (REFERENCE,), due, listed_in=pair)
        if place != self._claim.place:
            yield self._place(place, (REFERENCE,))
        if indicator is not self._indicator:
            yield Slot(Sort.SERIES, indicator.name, item=item)
        if (
            indicator.measure is Measure.BALANCE
            and figure["value"]
            and "told_as" not in self._details
        ):
            side = "negative" if figure["value"] < 0 else "positive"
            yield Slot(Sort.SIDE, side, due=_first(name == self._point))
        key = place_key(place, self._claim.period)
        for shown in (value, -value) if value < 0 and self._as_move else (value,):
            yield Slot(
                Sort.FIGURE,
                shown,
                (*parts, SIZE) if self._as_move and shown >= 0 else parts,
                _first(name == self._point and shown == value and (value or not self._as_move)),
                item=item,
                listed_in=pair,
                indicator=indicator,
                unit=indicator.unit,
                place=key,
                period=period,
                is_unsigned=shown != value,
            )

    def _item(self, places: Sequence[str], value: Decimal) -> Iterator[Slot]:
        """A value of a list, with the places that have it."""
        indicator, unit = self._indicator, self._indicator.unit
        if self._claim.kind == "movers" and not self._details["of_quantity"]:
            unit = Unit.PERCENT if changes_by_percent(indicator) else difference_unit(indicator)
        slot = Slot(Sort.FIGURE, self._turned(value, indicator), item=places[0], listed_in="values")
        slot.indicator, slot.unit = indicator, unit
        slot.place = places[0] if len(places) == 1 else None
        yield slot
        yield Slot(Sort.COUNT, len(places), is_cardinal=True)
        parts: Collection[str] = (LATEST,) if self._details.get("leaders") else PARTS
        if self._claim.kind == "peers":
            parts = (REFERENCE,)
        for place in places:
            yield Slot(Sort.PLACE, place, parts, item=places[0], listed_in="items")

    def _place(
        self, code: str, parts: Collection[str] = PARTS, due: Due = Due.NO, listed_in: str = ""
    ) -> Slot:
        return Slot(Sort.PLACE, place_key(code, self._claim.period), parts, due, None, listed_in)

    def _turned(self, value: Decimal, indicator: Indicator) -> Decimal:
        return -value if self._sign < 0 and indicator.measure is Measure.BALANCE else value


def _first(is_due: object) -> Due:
    return Due.FIRST if is_due else Due.NO
