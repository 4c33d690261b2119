"""Which way a claim lets its words point."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from statwire.generator.model.dataset import Indicator, Measure
from statwire.generator.model.report import Claim
from statwire.generator.publishing.check.arithmetic import DOWN, FLAT, SIGN, UP, direction_of
from statwire.generator.publishing.check.text.slots import LATEST, Due, Slot, Sort

# Senses of words.toml. One that a language adds for itself may state a move or an end.
_ENDS = frozenset({"highest", "lowest"})
_PACES = frozenset({"speed_up", "slow", "widen", "narrow"})
_QUANTITIES = frozenset({"grow", "shrink", "rise_noun", "fall_noun"})
_COMPARISONS = frozenset({"higher", "lower", "above", "below", "up", "down"})
_MOVES = _PACES | _QUANTITIES | _COMPARISONS | {"rise", "fall"}

Details = Mapping[str, Any]


def direction_slots(claim: Claim, indicator: Indicator, sign: int) -> Iterator[Slot]:
    """`sign` is −1 where a balance is told as a deficit."""
    for slot in _OWN_RULES.get(claim.kind, _usual)(claim.details, indicator):
        slot.value = direction_of(SIGN[slot.value] * sign)
        yield slot


def _move(direction: str, due: Due = Due.NO, item: object = None) -> Slot:
    return Slot(Sort.DIRECTION, direction, due=due, item=item, other_senses=_ENDS)


def _end(end: str, due: Due = Due.NO) -> Slot:
    return Slot(Sort.DIRECTION, end, due=due, other_senses=_MOVES)


def _usual(details: Details, indicator: Indicator) -> Iterator[Slot]:
    if details.get("direction"):
        yield _move(details["direction"], Due.FIRST if "last" in details else Due.NO)
    if details.get("end"):
        yield _end(details["end"])


def _furthest(details: Details, indicator: Indicator) -> Iterator[Slot]:
    """A rate's lowest point is also "the largest fall", but its highest never is."""
    yield _end(details["end"], Due.FIRST)
    sign = direction_of(details["figure"]["value"])
    if indicator.measure is Measure.RATE and SIGN[sign] == SIGN[details["end"]]:
        yield Slot(Sort.DIRECTION, sign, senses=_QUANTITIES | {"rise", "fall"})


def _from_peak(details: Details, indicator: Indicator) -> Iterator[Slot]:
    yield Slot(Sort.DIRECTION, details["end"], senses=_ENDS)
    yield _move(direction_of(-SIGN[details["end"]]))


def _pace(details: Details, indicator: Indicator) -> Iterator[Slot]:
    """Only words for pace can say that a fall has deepened: "up" would read as a rise."""
    direction, movement = details["direction"], details["movement"]
    if movement == UP or direction == FLAT:
        yield Slot(Sort.DIRECTION, direction, other_senses=_ENDS | _QUANTITIES)
        yield Slot(Sort.DIRECTION, movement, senses=_QUANTITIES)
    else:
        yield Slot(Sort.DIRECTION, direction, senses=_PACES)
        yield Slot(Sort.DIRECTION, movement, other_senses=_ENDS | _PACES)


def _sign_change(details: Details, indicator: Indicator) -> Iterator[Slot]:
    yield _move(details["earlier_direction"], Due.FIRST)
    nouns = {"rise_noun", "fall_noun"}
    yield Slot(Sort.DIRECTION, details["direction"], (LATEST,), other_senses=_ENDS | nouns)


def _components(details: Details, indicator: Indicator) -> Iterator[Slot]:
    if details["is_highest"]:
        yield _end("top")
    if indicator.measure is Measure.RATE:
        for name in ("figure", "second") if details["second"] else ("figure",):
            yield _move(direction_of(details[name]["value"]), Due.FIRST, item=name)


def _composition(details: Details, indicator: Indicator) -> Iterator[Slot]:
    if details["hedge"] in ("almost", "more_than"):
        yield _move(DOWN if details["hedge"] == "almost" else UP)


def _tallies(details: Details, indicator: Indicator) -> Iterator[Slot]:
    for tally in details["tallies"]:
        yield _move(tally["direction"], Due.FIRST, item=tally["direction"])


def _range(details: Details, indicator: Indicator) -> Iterator[Slot]:
    yield from (_end("top", Due.FIRST), _end("bottom", Due.FIRST))
    if details["ratio"]:
        yield _move(UP)


def _target(details: Details, indicator: Indicator) -> Iterator[Slot]:
    yield _move(DOWN)


_OWN_RULES: dict[str, Callable[[Details, Indicator], Iterator[Slot]]] = {
    "record": _furthest,
    "since": _furthest,
    "from_peak": _from_peak,
    "pace": _pace,
    "sign_change": _sign_change,
    "components": _components,
    "composition": _composition,
    "direction_count": _tallies,
    "range": _range,
    "target": _target,
}
