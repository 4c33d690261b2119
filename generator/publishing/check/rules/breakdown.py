"""What lies behind the main figure: its parts, and whom it concerns."""

from fractions import Fraction

from statwire.generator.model.dataset import Role
from statwire.generator.publishing.check.arithmetic import DOWN, FLAT, UP, direction_of
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import require
from statwire.generator.publishing.check.rules.history import expect_multiple
from statwire.generator.publishing.check.table import Reading

_HEDGES = {DOWN: "almost", FLAT: "exactly", UP: "more_than"}
# Percentage points. Further off, "almost a fifth" misleads.
_NEAR = 3


def components(case: Case) -> None:
    first = _pair(case, Role.COMPONENT)
    if case["is_highest"]:
        declared = case.dataset.with_role(Role.COMPONENT)
        require(len(declared) >= case.dataset.declared_components, "a component is missing")
        for indicator in set(declared) - {first.indicator}:
            other = case.table.reading(indicator, case.place, case.period)
            require(other and other.value < first.value, f"{indicator.name} is not lower")


def composition(case: Case) -> None:
    first = _pair(case, Role.PART)
    if case["fraction"]:
        distance = Fraction(first.value) - 100 * Fraction(case["fraction"])
        require(abs(distance) <= _NEAR, f"the figure is not near {case['fraction']}")
        case.expect("hedge", _HEDGES[direction_of(distance.numerator)])


def core(case: Case) -> None:
    _subset(case, Role.CORE)


def group(case: Case) -> None:
    own, overall = _subset(case, Role.GROUP)
    if case["multiple"]:
        expect_multiple(case, own.value, overall.value)


def gender_gap(case: Case) -> None:
    case.figure()
    women, men = _in_role(case, "women", Role.WOMEN), _in_role(case, "men", Role.MEN)
    case.expect_direction(women, men)
    case.expect_difference("difference", women, men)


def two_measures(case: Case) -> None:
    women, men = (
        case.field_in(case.period, case.dataset.with_role(role)[0])
        for role in (Role.WOMEN, Role.MEN)
    )
    sides = {
        place: direction_of(reading.value - men.compared[place].value)
        for place, reading in women.compared.items()
        if place in men.compared
    }
    case.expect_field(women, sides)
    case.expect("count", list(sides.values()).count(case["direction"]))


def _in_role(case: Case, name: str, role: Role) -> Reading:
    reading = case.beside(case[name], place=case.place)
    case.same(f"the role of {name}", reading.indicator.role, role)
    return reading


def _pair(case: Case, role: Role) -> Reading:
    first = case.figure()
    case.same("the series' role", first.indicator.role, role)
    if case["second"]:
        require(_in_role(case, "second", role) != first, "it gives one figure twice")
    return first


def _subset(case: Case, role: Role) -> tuple[Reading, Reading]:
    own, overall = case.figure(), _in_role(case, "overall", Role.MAIN)
    case.same("the series' role", own.indicator.role, role)
    case.expect_direction(own, overall)
    return own, overall
