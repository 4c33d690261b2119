"""One claim beside the table: what the rules for its kind are written in."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from statwire.generator.model.dataset import Comparison, Indicator, Unit
from statwire.generator.model.period import Period
from statwire.generator.model.places import PlaceKind, kind_of, nuts_level
from statwire.generator.model.report import Claim
from statwire.generator.publishing.check.arithmetic import (
    difference_unit,
    direction_of,
    exponent_of,
    percent_change,
    rounded,
)
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.publishing.check.fields import Field, Fields
from statwire.generator.publishing.check.table import Reading, Table, period_before

_LEFT_OUT = ("missing", "absent", "excluded", "unusable")


class Case:
    def __init__(self, claim: Claim, table: Table, fields: Fields, story_place: str) -> None:
        self.claim, self.table, self.dataset = claim, table, table.dataset
        self.place, self.period, self.story_place = claim.place, claim.period, story_place
        self.indicator = self._indicator(claim.details["indicator"])
        self.evidence = frozenset(claim.evidence)
        # Every figure that a rule has asked for.
        self.readings: list[Reading] = []
        self._fields = fields
        is_region = kind_of(story_place) is PlaceKind.REGION
        self._level = nuts_level(story_place) if is_region else None

    def __getitem__(self, name: str) -> Any:
        return self.claim.details[name]

    def expect(self, name: str, true: object) -> None:
        self.same(name, self[name], true)

    def same(self, what: str, claimed: object, true: object) -> None:
        if claimed != true:
            raise CheckError(f"it gives {what} as {_told(claimed)}, and the table {_told(true)}")

    def expect_places(self, name: str, true: Iterable[str]) -> None:
        self.same(name, sorted(self[name]), sorted(true))

    def read(self, figure: Mapping[str, Any]) -> Reading:
        """The table's own figure for one that is claimed, which must be the same."""
        place, period = figure["place"], Period.parse(figure["period"])
        reading = self.table.reading(self._indicator(figure["indicator"]), place, period)
        if reading is None:
            raise CheckError(f"the table has no figure to tell for {place} in {period}")
        if figure["value"] != reading.value or not self.evidence.issuperset(reading.cells):
            self.same(f"the figure for {place} in {period}", figure["value"], reading.value)
            raise CheckError(f"its evidence lacks the figure for {place} in {period}")
        self.readings.append(reading)
        return reading

    def figure(self) -> Reading:
        """The figure that the claim is about."""
        return self.beside(self["figure"], indicator=self.indicator, place=self.place)

    def beside(
        self,
        figure: Mapping[str, Any],
        indicator: Indicator | None = None,
        place: str | None = None,
    ) -> Reading:
        """A figure of the claim's period, and of this series or place if one is given."""
        reading = self.read(figure)
        self.same("a figure's period", reading.period, self.period)
        self.same("a figure's place", reading.place, place or reading.place)
        self.same(
            "a figure's series", reading.indicator.name, (indicator or reading.indicator).name
        )
        return reading

    def earlier(self, name: str, now: Reading, span: str | None = None) -> Reading:
        """An earlier figure of the same series that can be compared with `now`."""
        before = self.read(self[name])
        require(before[:2] == now[:2], f"{name} is of another series or place")
        if span:
            self.same(f"the period of {name}", before.period, period_before(now.period, span))
        if obstacle := self.table.obstacle(now.indicator, now.place, before.period, now.period):
            raise CheckError(obstacle)
        return before

    def expect_direction(self, one: Reading, other: Reading) -> None:
        self.expect("direction", direction_of(one.value - other.value))

    def expect_difference(self, name: str, one: Reading, other: Reading) -> None:
        self.same(f"the unit of {name}", self[name]["unit"], difference_unit(one.indicator))
        self.same(name, self[name]["value"], abs(one.value - other.value))

    def expect_percent(self, name: str, now: Reading, before: Reading) -> None:
        require(before.exact > 0 and now.exact >= 0, "a percentage change needs positive levels")
        require(now.indicator.unit is not Unit.PERCENT, "a percentage changes by points")
        self.same(f"the unit of {name}", self[name]["unit"], Unit.PERCENT)
        self.expect_rounded(name, abs(percent_change(now.exact, before.exact)))

    def expect_rounded(self, name: str, exact: Decimal) -> None:
        claimed = self[name]["value"]
        self.same(name, claimed, rounded(exact, min(0, exponent_of(claimed))))

    def line(self, declared: Iterable[Decimal]) -> Decimal:
        value: Decimal = self["line"]["value"]
        require(self.indicator is self.dataset.main, "only the main series has lines")
        require(value in declared, f"the dataset declares no line at {value}")
        self.same("the line's unit", self["line"]["unit"], self.indicator.unit)
        return value

    def field_in(self, period: Period, indicator: Indicator | None = None) -> Field:
        of_regions = self.claim.details.get("field", {}).get("among") != "members"
        level = self._level if of_regions else None
        return self._fields.of(indicator or self.indicator, period, level)

    def levels(self, *allowed: Comparison) -> Field:
        """The claim's field, where it sets places' levels side by side."""
        require(self.indicator.comparison in allowed, "this series' levels do not compare")
        field = self.field_in(self.period)
        self.expect_field(field, field.compared)
        return field

    def expect_field(self, field: Field, compared: Mapping[str, object]) -> None:
        claimed = self["field"]
        self.same("the number of places compared", claimed["count"], len(compared))
        if claimed["among"] != "members":
            require(self._level, "only a region's story compares regions")
            return
        left_out = [place for reason in _LEFT_OUT for place in claimed[reason]]
        self.same("the places left out", sorted(left_out), sorted(field.places - compared.keys()))
        for place in claimed["absent"]:
            is_absent = self.table.cannot_exist(self.indicator, place, self.period)
            require(is_absent, f"the table does not say that {place} can have no figure")

    def _indicator(self, name: str) -> Indicator:
        require(name in self.table.indicators, f"the dataset has no series {name}")
        return self.table.indicators[name]


def _told(value: object) -> str:
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, list | set | frozenset):
        return ", ".join(sorted(map(str, value))) or "none"
    return str(value)
