"""The shape of a language's TOML files. templates/en explains each key."""

from decimal import Decimal
from typing import Annotated, Any

import msgspec

from statwire.generator.model.dataset import Measure, Unit
from statwire.generator.model.errors import list_choices
from statwire.generator.model.period import Frequency
from statwire.generator.model.spans import Position, Relation

# A form's wording, or its wordings by plural category ("one", "other") and for "scaled" numbers.
Patterns = dict[str, str | dict[str, str]]
Entry = str | dict[str, str] | None


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Entries(_Table, frozen=True):
    """One indicator's terms. docs/datasets.md explains each."""

    subject: Entry = None
    full: Entry = None
    short: Entry = None
    title: Entry = None
    topic: Entry = None
    noun: Entry = None
    quantity: Entry = None
    full_quantity: Entry = None
    basis: Entry = None
    label: Entry = None
    whole: Entry = None
    definition: Entry = None
    caveat: Entry = None
    absent: Entry = None
    unit: Unit | None = None
    up: str | None = None
    down: str | None = None
    quantity_up: str | None = None
    quantity_down: str | None = None
    negative: "Entries | None" = None
    positive: "Entries | None" = None


def check_terms(table: object, what: str) -> None:
    try:
        msgspec.convert(table, Entries)
    except msgspec.ValidationError as error:
        keys = list_choices(Entries.__struct_fields__)
        raise ValueError(f"{what}: {error}. The keys are: {keys}") from error


class Numbers(_Table, frozen=True):
    decimal: Annotated[str, msgspec.Meta(min_length=1)]
    group: str
    minus: Annotated[str, msgspec.Meta(min_length=1)] = "−"
    # Numbers with fewer digits are not grouped: 5 leaves 2345 whole.
    group_from: int = 4

    def digits(self, value: Decimal) -> str:
        grouping = "," if value.adjusted() + 1 >= self.group_from else ""
        marks = str.maketrans({",": self.group, ".": self.decimal, "-": self.minus})
        return format(value, f"{grouping}f").translate(marks)


class Rule(_Table, frozen=True):
    find: str
    replace: str


class TitleRule(_Table, frozen=True):
    find: str
    measures: list[Measure]
    terms: Patterns
    # For the yearly change that is calculated from the series.
    growth: Patterns = {}


class Calendar(_Table, frozen=True):
    # Each form with its year, then without.
    forms: dict[str, tuple[str, str]] = {}
    # Lists with a word for each period of the year, which the forms refer to.
    words: dict[str, list[str]] = {}
    unit: dict[str, str] = {}


class Settings(_Table, frozen=True):
    name: str
    locale: str
    numbers: Numbers
    quotes: tuple[str, str]
    # Between the items of a list, then before the last.
    separators: tuple[str, str]
    date: str
    units: dict[str, Patterns]
    scales: dict[str, Patterns]
    numerals: dict[str, dict[str, str]]
    fractions: dict[str, str | dict[str, str]]
    periods: dict[Frequency, Calendar]
    terms: dict[str, dict[str, Any]]
    extends: str | None = None
    draft: bool = False
    # After a {% free %} constituent that comes before the rest of its group.
    fronting: str = ""
    pronoun: dict[str, str] = {}
    connectives: dict[Position, dict[Relation, str]] = {}
    orthography: dict[str, Rule] = {}
    titles: dict[str, TitleRule] = {}

    def __post_init__(self) -> None:
        for name, table in self.terms.items():
            if name != "forms":
                check_terms(table, f"[terms.{name}]")
            elif not all(isinstance(form, str) for form in table.values()):
                raise ValueError("Each of [terms.forms] must be a string")
        for name, rule in self.titles.items():
            for table in (rule.terms, rule.growth):
                check_terms(table, f"[titles.{name}]")


class Places(_Table, frozen=True):
    places: dict[str, str | dict[str, str]]
    region: dict[str, str]
    default: dict[str, str] = {}
