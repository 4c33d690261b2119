"""One place among the others."""

from statwire.generator.model.dataset import Comparison, Span
from statwire.generator.model.period import Period
from statwire.generator.model.places import (
    Bloc,
    PlaceKind,
    aggregates_for,
    bloc_of,
    kind_of,
    neighbours,
)
from statwire.generator.publishing.check.arithmetic import FLAT, difference_unit, direction_of
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.publishing.check.fields import Field
from statwire.generator.publishing.check.table import Reading

_LATER_EU = "EU27_2020"


def gap(case: Case) -> None:
    own, other = _benchmarked(case)
    case.expect_direction(own, other)
    case.expect_difference("difference", own, other)


def crossing(case: Case) -> None:
    own, other = _benchmarked(case)
    case.expect_direction(own, other)
    # It does not name the balance, so "above" would be read of the deficit just told.
    is_clear = not case.dataset.has_sides or "told_as" in case.claim.details
    require(is_clear, "it sets a deficit beside a surplus")
    last = case.earlier("last", own)
    require(last.period < own.period.shifted(-1), "it did not change sides")
    for mine, theirs in zip(case.table.past(own), case.table.past(other), strict=False):
        if direction_of(mine.value - theirs.value) == case["direction"]:
            case.same("the last such period", last.period, mine.period)
            return
    raise CheckError("the table shows no earlier period on that side")


def gap_move(case: Case) -> None:
    own, other = _benchmarked(case)
    before = case.earlier("before", own, Span.YEAR)
    theirs = case.table.earlier(other, before.period)
    if theirs is None:
        raise CheckError(f"{other.place} has no comparable figure for {before.period}")
    now, then = own.value - other.value, before.value - theirs.value
    require(now * then > 0, "it did not stay on one side")
    case.expect_difference("earlier_gap", before, theirs)
    case.expect("direction", direction_of(abs(now) - abs(then)))
    require(case["direction"] != FLAT, "the gap did not move")


def target(case: Case) -> None:
    own, goal = case.figure(), case.dataset.target
    if goal is None or bloc_of(own.place) is not goal.bloc:
        raise CheckError(f"no target applies to {own.place}")
    require(goal.adopted <= own.period.year, "the target had not been adopted")
    line = case.line([goal.value])
    case.expect("deadline", str(goal.year))
    case.same("the distance", case["difference"]["value"], line - own.value)
    case.same("its unit", case["difference"]["unit"], difference_unit(own.indicator))


def rank(case: Case) -> None:
    own, field = case.figure(), case.levels(Comparison.RANKS)
    case.expect("rank", _rank(case, own, field, "leader"))
    case.expect("from", case["end"])
    case.expect("of", len(field.compared))
    case.expect_places("tied_with", field.ladder.level_with(own.place))


def rank_change(case: Case) -> None:
    own = case.figure()
    before = case.earlier("before", own, Span.YEAR)
    now, then = case.field_in(own.period), case.field_in(before.period)
    require(now.compared.keys() == then.compared.keys(), "other places were compared then")
    case.expect("rank", _rank(case, own, now, "leader"))
    case.expect("earlier_rank", _rank(case, before, then, "earlier_leader"))
    case.expect("was_tied", bool(then.ladder.level_with(own.place)))


def peers(case: Case) -> None:
    own = case.figure()
    others = [case.beside(other, case.indicator) for other in case["others"]]
    _require_levels_compare(case)
    for each in (own, *others):
        require(each.compares, f"the figure for {each.place} must not be compared")
    for other in others:
        require(other.place in neighbours(own.place), f"{other.place} is not next door")
    sides = {direction_of(own.value - other.value) for other in others}
    case.expect("direction", sides.pop() if len(sides) == 1 else None)


def is_bloc_of_the_time(place: str, period: Period) -> bool:
    """Or today's EU, which every language has a name of its own for."""
    return place == _LATER_EU or any(place in aggregates_for(bloc, period) for bloc in Bloc)


def _benchmarked(case: Case) -> tuple[Reading, Reading]:
    own, other = case.figure(), case.beside(case["other"], case.indicator)
    is_own_country = kind_of(own.place) is PlaceKind.REGION and other.place == own.place[:2]
    is_benchmark = is_own_country or is_bloc_of_the_time(other.place, other.period)
    require(is_benchmark, f"{other.place} is no benchmark for {own.place} in {own.period}")
    _require_levels_compare(case)
    return own, other


def _require_levels_compare(case: Case) -> None:
    require(case.indicator.comparison is Comparison.RANKS, "this series' levels do not compare")


def _rank(case: Case, own: Reading, field: Field, leader: str) -> int:
    require(own.place in field.compared, f"{own.place} is not among the places compared")
    first = case.read(case[leader])
    is_first = field.compared.get(first.place) == first
    require(is_first and field.ladder.rank(first.place, case["end"]) == 1, "another place leads")
    return field.ladder.rank(own.place, case["end"])
