"""The member states, or regions, side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from statwire.generator.model.dataset import Comparison, Unit
from statwire.generator.model.places import Bloc, bloc_of
from statwire.generator.publishing.check.arithmetic import (
    FLAT,
    SIGN,
    changes_by_percent,
    direction_of,
    percent_change,
    rounded,
)
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import require
from statwire.generator.publishing.check.fields import Ladder, Step
from statwire.generator.publishing.check.rules.change import expect_rate
from statwire.generator.publishing.check.rules.standing import is_bloc_of_the_time
from statwire.generator.publishing.check.table import Reading, period_before


def value_range(case: Case) -> None:
    field = case.levels(Comparison.RANKS, Comparison.SIZES)
    low, high = field.ladder.steps["bottom"][0], field.ladder.steps["top"][0]
    _expect_ties(case, [case["low"], case["high"]], [low, high])
    require(low != high, "every place has the same figure")
    if case["ratio"]:
        require(low.value > 0, "a ratio needs two positive values")
        case.same("the ratio's unit", case["ratio"]["unit"], Unit.NUMBER)
        case.expect_rounded("ratio", high.value / low.value)


def extremes(case: Case) -> None:
    steps = case.levels(Comparison.RANKS).ladder.steps[case["end"]]
    skipped = int(bool(case["leaders"]))
    if skipped:
        case.expect_places("leaders", steps[0].places)
    _expect_ties(case, case["ties"], steps[skipped : skipped + len(case["ties"])])


def count_over_line(case: Case) -> None:
    field = case.levels(Comparison.RANKS)
    if case["line"]:
        line = case.line(each.value for each in case.dataset.thresholds)
    else:
        aggregate = case.beside(case["aggregate"], case.indicator)
        is_eu = bloc_of(aggregate.place) is Bloc.EU
        require(is_eu and is_bloc_of_the_time(aggregate.place, case.period), "it is not the EU's")
        line = aggregate.value
    sides = Counter(direction_of(value - line) for value in field.ladder.values.values())
    case.expect("count", sides[case["direction"]])


def direction_count(case: Case) -> None:
    true = Counter(map(direction_of, _moves(case).values()))
    claimed = [(tally["direction"], tally["count"]) for tally in case["tallies"]]
    case.same("the tallies", sorted(claimed), sorted(true.items()))


def only(case: Case) -> None:
    moves = _moves(case)
    case.expect_places("places", (p for p in moves if direction_of(moves[p]) == case["direction"]))


def movers(case: Case) -> None:
    sign = SIGN[case["direction"]]
    require(case["direction"] != FLAT, "it gives no direction")
    sizes = {place: move * sign for place, move in _moves(case).items() if move * sign > 0}
    if changes_by_percent(case.indicator):
        sizes = {place: rounded(size, -1) for place, size in sizes.items()}
    _expect_ties(case, case["ties"], Ladder(sizes).steps["top"][: len(case["ties"])])
    start = None if case["of_quantity"] else period_before(case.period, case["span"])
    for place in (place for tie in case["ties"] for place in tie["places"]):
        before = start and case.table.reading(case.indicator, place, start)
        require(
            not before or before.compares, f"the figure for {place} in {start} cannot be ranked"
        )


def _expect_ties(case: Case, ties: Sequence[Mapping[str, Any]], steps: Sequence[Step]) -> None:
    require(ties and len(ties) == len(steps), "it lists more values than there are")
    for tie, step in zip(ties, steps, strict=True):
        case.same(f"the places at {step.value:f}", sorted(tie["places"]), sorted(step.places))
        case.same(f"the value for {tie['places'][0]}", tie["value"], step.value)


def _moves(case: Case) -> dict[str, Decimal]:
    """Each place's move, with its sign: in percent for levels, else in the figure's own unit."""
    field = case.field_in(case.period)
    if case["of_quantity"]:
        expect_rate(case)
        moves = dict(field.ladder.values)
    else:
        start, left_out = period_before(case.period, case["span"]), case["field"]["excluded"]
        key = start, *left_out
        if key not in field.moves:
            field.moves[key] = {
                place: _move(now, before)
                for place, now in field.compared.items()
                if (before := case.table.earlier(now, start))
                and (not changes_by_percent(now.indicator) or _has_percentage(now, before))
                and not (place in left_out and _may_be_left_out(case, now, before))
            }
        moves = field.moves[key]
    case.expect_field(field, moves)
    return moves


def _move(now: Reading, before: Reading) -> Decimal:
    if now.published == before.published or not changes_by_percent(now.indicator):
        return now.value - before.value
    require(now.value != before.value, f"{now.place} neither held nor visibly moved")
    return percent_change(now.exact, before.exact)


def _may_be_left_out(case: Case, now: Reading, before: Reading) -> bool:
    """A flag on any figure along the way will do, since a definition may change and change back."""
    steps = range(now.period.ordinal - before.period.ordinal)
    way = (case.table.reading(now.indicator, now.place, before.period.shifted(n)) for n in steps)
    return _is_within_rounding(now, before) or not all(each and each.compares for each in way)


def _has_percentage(now: Reading, before: Reading) -> bool:
    return before.value > 0 and now.exact >= 0


def _is_within_rounding(now: Reading, before: Reading) -> bool:
    """A story may leave out a move that rounding hides, or would show as another percentage."""
    if not changes_by_percent(now.indicator):
        return now.value == before.value
    shown = rounded(percent_change(now.value, before.value), -1)
    return not shown or not rounded(percent_change(now.exact, before.exact), -1)
