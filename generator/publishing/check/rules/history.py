"""The latest figure against the series' own past, back to the first break or gap."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import chain, pairwise

from statwire.generator.model.dataset import Span
from statwire.generator.model.period import Period
from statwire.generator.publishing.check.arithmetic import (
    FLAT,
    SIGN,
    changes_by_percent,
    direction_of,
    percent_change,
)
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.publishing.check.table import Reading


def record(case: Case) -> None:
    now, start = _reliable(case), Period.parse(case["start"])
    as_far = _as_far_as(now, case["end"])
    for earlier in case.table.past(now):
        if as_far(earlier):
            raise CheckError(f"the figure for {earlier.period} goes as far")
        if earlier.period == start:
            return
    raise CheckError(f"the figures do not run unbroken from {start}")


def since(case: Case) -> None:
    now = _reliable(case)
    _expect_last(case, now, filter(_as_far_as(now, case["end"]), case.table.past(now)))


def threshold(case: Case) -> None:
    now = case.figure()
    line, sign = case.line(each.value for each in case.dataset.thresholds), SIGN[case["direction"]]

    def is_beyond(reading: Reading) -> bool:
        return (reading.value - line) * sign > 0

    require(is_beyond(now), "the figure is not on that side of the line")
    before = case.earlier("before", now, Span.YEAR if now.indicator.seasonal else Span.PREVIOUS)
    require(not is_beyond(before), "it was on that side already")
    if case["last"]:
        _expect_last(case, now, filter(is_beyond, case.table.past(now)))


def turning_point(case: Case) -> None:
    now, steps = _latest_move(case)
    alike = (later for later, before in steps if _way(later, before) == case["direction"])
    _expect_last(case, now, alike)
    require(Period.parse(case["last"]["period"]) < now.period.shifted(-1), "nothing turned")


def largest_move(case: Case) -> None:
    now, steps = _latest_move(case)
    sign = SIGN[case["direction"]]
    sizes = _sizes(now, case.earlier("before", now, Span.PREVIOUS), sign)
    last = case.earlier("last", now)
    for later, before in steps:
        # A reader may take "largest" in the figure's own unit or in percent.
        as_large = [
            size >= own for size, own in zip(_sizes(later, before, sign), sizes, strict=True)
        ]
        if later == last:
            require(case["at_least"] != any(as_large), f"the move in {last.period} is misjudged")
            return
        require(not any(as_large), f"it moved as far in {later.period}")
    raise CheckError(f"the table holds no change for {last.period}")


def streak(case: Case) -> None:
    _, steps = _latest_move(case)
    _expect_run(case, (_way(later, before) for later, before in steps))


def sign_streak(case: Case) -> None:
    now = case.figure()
    case.expect("direction", direction_of(now.value))
    _expect_run(case, (direction_of(each.value) for each in case.table.past(now)))


def from_peak(case: Case) -> None:
    now, sign = case.figure(), SIGN[case["end"]]
    peak = case.earlier("peak", now)
    case.expect_difference("difference", now, peak)
    require((peak.value - now.value) * sign > 0, "the figure is not short of that turn")
    for earlier in case.table.past(now):
        require((peak.value - earlier.value) * sign >= 0, f"{earlier.period} went further")
        if earlier.period < peak.period:
            return
    raise CheckError("no figure before the turn shows that it was one")


def long_run(case: Case) -> None:
    now = case.figure()
    before = case.earlier("before", now)
    case.same("the earlier period", before.period, now.period.years_earlier(case["years"]))
    case.expect_direction(now, before)
    if case["percent"]:
        case.expect_percent("percent", now, before)
    if case["multiple"]:
        expect_multiple(case, now.exact, before.exact)


def expect_multiple(case: Case, value: Decimal, base: Decimal) -> None:
    """ "More than twice" must be true, and "more than three times" must not be."""
    times = case["multiple"]
    is_true = base > 0 and times * base < value <= (times + 1) * base
    require(is_true, f"the figure is not somewhat more than {times} times the other")


def _reliable(case: Case) -> Reading:
    now = case.figure()
    require(not now.has("unreliable"), "the figure has low reliability")
    return now


def _as_far_as(now: Reading, end: str) -> Callable[[Reading], bool]:
    sign = SIGN[end]
    return lambda other: (other.value - now.value) * sign >= 0


def _expect_last(case: Case, now: Reading, found: Iterator[Reading]) -> None:
    last = next(found, None)
    case.same("the last such period", case.earlier("last", now).period, last and last.period)


def _way(later: Reading, before: Reading) -> str:
    return direction_of(later.value - before.value)


def _latest_move(case: Case) -> tuple[Reading, Iterator[tuple[Reading, Reading]]]:
    """The figure, once its move is confirmed, and the steps before that move."""
    now = case.figure()
    steps = pairwise(chain([now], case.table.past(now)))
    latest = next(steps, None)
    case.expect("direction", latest and _way(*latest))
    require(case["direction"] != FLAT, "the figure did not move")
    return now, steps


def _sizes(later: Reading, before: Reading, sign: int) -> list[Decimal]:
    sizes = [(later.value - before.value) * sign]
    if changes_by_percent(later.indicator):
        relative = percent_change(later.exact, before.exact) if before.exact > 0 else Decimal(0)
        sizes.append(relative * sign)
    return sizes


def _expect_run(case: Case, earlier: Iterator[str]) -> None:
    length, has_start = 1, False
    for direction in earlier:
        if has_start := direction != case["direction"]:
            break
        length += 1
    if case["at_least"]:
        require(case["count"] <= length, f"the run is {length} long")
    else:
        case.expect("count", length)
        require(has_start, "the table does not show where the run began")
