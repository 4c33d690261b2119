"""What a claim lets its wording imply: "again", "further", and a balance as a deficit."""

from statwire.generator.model.dataset import Measure
from statwire.generator.model.spans import Relation
from statwire.generator.publishing.check.arithmetic import direction_of
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import require
from statwire.generator.publishing.check.table import Reading, period_before

_LOOKING_BACK = {Relation.CONTINUATION, Relation.REPETITION}
_STRENGTHS = {Relation.SMALL, Relation.LARGE}


def check_licences(case: Case) -> None:
    licences = set(case.claim.details.get("licences", ()))
    if case.claim.kind == "absence" and Relation.ADDITION in licences:
        is_absent = case.table.cannot_exist(case.indicator, case.story_place, case.period)
        require(is_absent, f"{case.story_place} has a figure, so the others are no addition")
        licences.remove(Relation.ADDITION)
    require(licences <= _LOOKING_BACK | _STRENGTHS, "it has a licence that no figure can give")
    require(not licences >= _STRENGTHS, "it is both small and large")
    if licences & _LOOKING_BACK:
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
