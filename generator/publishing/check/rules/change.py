"""The latest figure and how it moved, and rates told through what changed."""

from itertools import takewhile

from statwire.generator.model.dataset import Measure, Span
from statwire.generator.model.period import Frequency
from statwire.generator.publishing.check.arithmetic import (
    FLAT,
    as_change,
    difference_unit,
    direction_of,
)
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import require
from statwire.generator.publishing.check.table import Reading


def level(case: Case) -> None:
    case.figure()


def compared(case: Case) -> tuple[Reading, Reading]:
    now = case.figure()
    before = case.earlier("before", now, case["span"])
    case.expect_direction(now, before)
    return now, before


def change(case: Case) -> None:
    compared(case)
    require(case["direction"] != FLAT, "the figures shown are equal")


def unchanged(case: Case) -> None:
    now, _ = compared(case)
    case.expect("direction", FLAT)
    if case["count"] is not None:
        equal = takewhile(lambda each: each.value == now.value, case.table.past(now))
        case.expect("count", 1 + len(list(equal)))


def change_size(case: Case) -> None:
    case.expect_difference("difference", *compared(case))


def relative_change(case: Case) -> None:
    case.expect_percent("percent", *compared(case))


def year_change(case: Case) -> None:
    case.expect("span", Span.YEAR)
    compared(case)


def count(case: Case) -> None:
    now = case.figure()
    if case["before"] is None:
        require(not (case["direction"] or case["difference"]), "it has nothing to compare with")
        return
    # The earlier figure is not shown, so the change keeps the digits that large numbers lose.
    move = now.published - case.earlier("before", now, case["span"]).published
    case.expect("direction", direction_of(move))
    if move or case["difference"]:
        case.same(
            "the difference", case["difference"]["value"], as_change(abs(move), now.indicator)
        )
        case.same("its unit", case["difference"]["unit"], difference_unit(now.indicator))


def growth(case: Case) -> None:
    case.expect("direction", direction_of(case.figure().value))
    expect_rate(case)


def expect_rate(case: Case) -> None:
    require(case.indicator.measure is Measure.RATE, "the series is not a rate of change")
    if case.period.frequency is not Frequency.YEAR:
        case.expect("span", case.indicator.span)


def pace(case: Case) -> None:
    now = case.figure()
    before = case.earlier("before", now, case["span"])
    require(now.value * before.value > 0, "the two rates do not have one sign")
    case.expect("movement", direction_of(now.value))
    case.expect("direction", direction_of(abs(now.value) - abs(before.value)))


def sign_change(case: Case) -> None:
    now = case.figure()
    before = case.earlier("before", now, Span.PREVIOUS)
    case.expect("direction", direction_of(now.value))
    case.expect("earlier_direction", direction_of(before.value))
    require(case["direction"] != case["earlier_direction"], "the sign did not change")
