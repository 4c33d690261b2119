"""What a claim lets its wording imply: "again", "further", "only", and a balance as a deficit."""

from statwire.generator.model.dataset import Measure
from statwire.generator.model.spans import RECURRENCES, STRENGTHS, Relation
from statwire.generator.publishing.check.arithmetic import direction_of
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import require
from statwire.generator.publishing.check.table import Reading, period_before


def check_licences(case: Case) -> None:
    licences = set(case.claim.details.get("licences", ()))
    if case.claim.kind == "absence" and Relation.ADDITION in licences:
        is_absent = case.table.cannot_exist(case.indicator, case.story_place, case.period)
        require(is_absent, f"{case.story_place} has a figure, so the others are no addition")
        licences.remove(Relation.ADDITION)
    if Relation.FEW in licences:
        require(_is_dwarfed(case), "nothing in it is small enough to be called so")
        licences.remove(Relation.FEW)
    require(licences <= RECURRENCES | STRENGTHS, "it has a licence that no figure can give")
    require(not licences >= STRENGTHS, "it is both small and large")
    if licences & RECURRENCES:
        require(_held_last_time(case), "the same did not hold the time before")


def check_side(case: Case) -> None:
    """Told as a deficit, every figure of the claim must be one."""
    if side := case.claim.details.get("told_as"):
        is_balance = case.dataset.has_sides and case.indicator.measure is Measure.BALANCE
        require(is_balance, "the series has no deficit or surplus")
        details = case.claim.details
        ties = [*details.get("ties", ()), *filter(None, map(details.get, ("low", "high", "line")))]
        values = [each.value for each in case.readings if each.indicator.measure is Measure.BALANCE]
        sign = {"negative": -1, "positive": 1}[side]
        values += [tie["value"] for tie in ties]
        require(values and all(value * sign > 0 for value in values), f"not all of it is {side}")


def _is_dwarfed(case: Case) -> bool:
    if case.claim.kind == "direction_count":
        first, *others = case["tallies"]
        against = [tally["count"] for tally in others if tally["direction"] != "flat"]
        return first["direction"] != "flat" and 0 < 4 * sum(against) <= first["count"]
    is_long_run = case.claim.kind == "long_run"
    return is_long_run and 0 < 2 * case.read(case["before"]).value <= case.figure().value


def _held_last_time(case: Case) -> bool:
    if case.claim.kind == "absence":
        before = case.period.shifted(-1)
        return all(case.table.cannot_exist(case.indicator, p, before) for p in case["places"])
    now = case.figure()
    if case.claim.kind == "growth":
        last = _before(case, now, None)
        return last is not None and direction_of(last.value) == case["direction"]
    if "before" in case.claim.details:
        last = _before(case, now, case["span"])
        rival = last and _before(case, last, case["span"])
    else:
        last = _before(case, now, None)
        rival = _before(case, case.read(case["other"]), None)
    return bool(last and rival and direction_of(last.value - rival.value) == case["direction"])


def _before(case: Case, reading: Reading, span: str | None) -> Reading | None:
    return case.table.earlier(reading, period_before(reading.period, span))
