"""What a dataset measures, once its definition has been matched to a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Any

from statwire.generator.model.places import Bloc

# The name of a dataset's usual subject.
MAIN = "main"


class Measure(StrEnum):
    SHARE = "share"
    RATE = "rate"  # of change
    INDEX = "index"
    MONEY = "money"
    COUNT = "count"
    BALANCE = "balance"
    DURATION = "duration"
    OTHER = "other"  # a number whose nature we do not know


class Unit(StrEnum):
    PERCENT = "percent"
    PERCENTAGE_POINT = "percentage_point"
    POINT = "point"  # of an index, or of a survey balance
    EURO = "euro"
    PPS = "pps"
    PERSON = "person"
    YEAR = "year"
    TONNE = "tonne"
    NUMBER = "number"  # told bare


class Role(StrEnum):
    """What a series does in the story. The examples come from the built-in datasets."""

    MAIN = "main"  # the story's subject; exactly one
    COMPARABLE = "comparable"  # stands in for it across countries: the wage in PPS
    AMOUNT = "amount"  # the head count or sum behind a share: people out of work
    LEVEL = "level"  # the index or volume behind a rate, for the long run: house prices
    COMPANION = "companion"  # a second measure: mean income, GDP on a year earlier
    CORE = "core"  # the main measure with something left out
    COMPONENT = "component"  # the main measure for one of several sectors: food prices
    PART = "part"  # a percentage of a whole: loans in the debt
    GROUP = "group"  # the main measure for some of the people: the young
    WOMEN = "women"
    MEN = "men"


class Span(StrEnum):
    """What a change is measured against. In annual data it is always PREVIOUS."""

    PREVIOUS = "previous"
    YEAR = "year"


class Derivation(StrEnum):
    """A percentage that is our calculation, not Eurostat's."""

    GROWTH = "growth"  # of the series, over the indicator's span
    SHARE = "share"  # of the series in its whole


class Comparison(StrEnum):
    """How far one place's level can be set beside another's."""

    RANKS = "ranks"
    SIZES = "sizes"  # the same unit, but large countries have more: a range, never a ranking
    NONE = "none"  # an index, national currencies, or unknown


@dataclass(frozen=True, slots=True, eq=False)
class Indicator:
    """One series as the story tells it."""

    name: str
    role: Role
    measure: Measure
    unit: Unit
    # Places shown, counted before the multiplier: 0 for 287 thousand persons.
    decimals: int
    multiplier: int = 1
    span: Span | None = None  # rates only
    derivation: Derivation | None = None
    comparison: Comparison = Comparison.RANKS
    # True unless it is known to be free of seasons; then only the same period of other years
    # can be compared with it.
    seasonal: bool = False
    # Quoted by a language that has no terms for it. The main series goes by its dataset's title.
    title: str = ""


@dataclass(frozen=True, slots=True)
class Threshold:
    """A line that readers know: debt at 60% of GDP."""

    value: Decimal


@dataclass(frozen=True, slots=True)
class Target:
    """A level that a bloc as a whole has bound itself to reach by some year."""

    value: Decimal
    year: int
    bloc: Bloc
    adopted: int  # no story about an earlier year mentions it


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    # Quoted in a neutral frame by any language that has no terms for this dataset.
    title: str
    # Only those that the table holds.
    indicators: tuple[Indicator, ...]
    # How many components the definition declares: "fastest" needs them all.
    declared_components: int = 0
    thresholds: tuple[Threshold, ...] = ()
    target: Target | None = None
    # A rate's lead says "GDP grew by 0.3%" and not "growth was 0.3%".
    leads_with_quantity: bool = False
    # A balance is told as a deficit or a surplus.
    has_sides: bool = False
    seasonally_adjusted: bool = False
    # The table's own name for a unit that we have no word for, to be quoted.
    unit_label: str | None = None
    # By language, as written in TOML; realisation reads them.
    terms: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The definition's path, for error messages.
    origin: str = ""

    @cached_property
    def main(self) -> Indicator:
        return self.with_role(Role.MAIN)[0]

    def with_role(self, role: Role) -> tuple[Indicator, ...]:
        return tuple(indicator for indicator in self.indicators if indicator.role is role)
