"""The shape of dataset.toml. docs/datasets.md describes it for users."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, field

from statwire.generator.model.dataset import MAIN, Comparison, Derivation, Measure, Role, Span, Unit
from statwire.generator.model.period import Frequency
from statwire.generator.model.places import Bloc

NAME_PATTERN = r"^\w[\w.-]{0,79}$"

# Dimension -> the codes or labels that will do, in order of preference.
Selection = Mapping[str, tuple[str, ...]]
_Values = str | Annotated[list[str], Meta(min_length=1)]


class _Strict(msgspec.Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    pass


class IndicatorEntry(_Strict, frozen=True, kw_only=True):
    measure: Measure
    unit: Unit
    role: Role | None = None
    # Stands in for the dataset's title when --select makes this indicator the subject.
    title: str | None = None
    decimals: Annotated[int, Meta(ge=0, le=10)] | None = None
    multiplier: Annotated[int, Meta(ge=1)] = 1
    span: Span | None = None
    comparison: Comparison | None = None
    seasonal: bool | None = None


class Recipe(NamedTuple):
    """One way to get an indicator from a table."""

    selection: Selection
    derivation: Derivation | None = None
    whole: Selection | None = None


class TableEntry(_Strict, frozen=True, kw_only=True):
    code: Annotated[str, Meta(pattern=r"^[a-z0-9_$-]+$")] | None = None
    frequency: Frequency | None = None
    select: dict[str, _Values] = field(default_factory=dict)
    # Dimensions of `select` that some editions of the table lack.
    optional: list[str] = field(default_factory=list)
    # The table that took over from this one, or "" if it was retired without one.
    successor: str | None = None
    series: dict[str, dict[str, Any] | list[dict[str, Any]]] = field(default_factory=dict)

    def recipes(self, indicator: str) -> list[Recipe]:
        """In order of preference. Raises msgspec.ValidationError."""
        entries = self.series.get(indicator, {} if indicator == MAIN else [])
        return [
            self._recipe(each) for each in (entries if isinstance(entries, list) else [entries])
        ]

    def _recipe(self, entry: Mapping[str, Any]) -> Recipe:
        changes = dict(entry)
        derive = msgspec.convert(changes.pop("derive", None), Literal["growth"] | None)
        whole = changes.pop("share_of", None)
        selection = {**_selection(self.select), **_selection(changes)}
        if whole is None:
            return Recipe(selection, Derivation.GROWTH if derive else None)
        if derive:
            raise msgspec.ValidationError("A series takes `derive` or `share_of`, not both")
        return Recipe(selection, Derivation.SHARE, {**selection, **_selection(whole)})


class TargetEntry(_Strict, frozen=True, kw_only=True):
    value: Decimal
    year: int
    adopted: int
    bloc: Bloc = Bloc.EU


class SampleEntry(_Strict, frozen=True, kw_only=True):
    file: str
    code: str | None = None
    edition: datetime.date | None = None


class DatasetFile(_Strict, frozen=True, kw_only=True):
    title: str
    indicators: dict[str, IndicatorEntry]
    tables: Annotated[list[TableEntry], Meta(min_length=1)]
    name: Annotated[str, Meta(pattern=NAME_PATTERN)] | None = None
    data: str | None = None
    sample: SampleEntry | None = None
    thresholds: list[Decimal] = field(default_factory=list)
    target: TargetEntry | None = None
    leads_with_quantity: bool = False
    has_sides: bool = False
    unit_label: str | None = None
    labels: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    terms: dict[str, dict[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if MAIN not in self.indicators:
            raise ValueError("It needs [indicators.main], the story's subject")
        for name, indicator in self.indicators.items():
            _check_indicator(name, indicator)
        for table in self.tables:
            for name in table.series:
                self._check_series(table, name)

    def _check_series(self, table: TableEntry, name: str) -> None:
        if name not in self.indicators:
            raise ValueError(
                f"The series {name!r} has no [indicators.{name}]; "
                f"the indicators are: {', '.join(self.indicators)}"
            )
        try:
            derivations = {recipe.derivation for recipe in table.recipes(name)}
        except msgspec.ValidationError as error:
            raise ValueError(f"In the series {name!r}: {error}") from error
        indicator = self.indicators[name]
        for derivation, measure in _DERIVED_MEASURES.items():
            told_as = indicator.measure, indicator.unit, indicator.multiplier
            if derivation in derivations and told_as != (measure, Unit.PERCENT, 1):
                raise ValueError(
                    f"The series {name!r} is a calculated {derivation}, so its indicator needs "
                    f'measure = "{measure}", unit = "percent" and no multiplier'
                )


_DERIVED_MEASURES = {Derivation.GROWTH: Measure.RATE, Derivation.SHARE: Measure.SHARE}


def _check_indicator(name: str, indicator: IndicatorEntry) -> None:
    if name == MAIN and indicator.role not in (None, Role.MAIN):
        raise ValueError("[indicators.main] takes no role")
    if name != MAIN and indicator.role in (None, Role.MAIN):
        roles = ", ".join(role for role in Role if role is not Role.MAIN)
        raise ValueError(f"[indicators.{name}] needs a role, one of: {roles}")
    if (indicator.measure is Measure.RATE) != (indicator.span is not None):
        raise ValueError(
            f'[indicators.{name}]: a rate of change needs span = "year" or "previous", '
            "and no other measure takes one"
        )


def _selection(entry: object) -> Selection:
    return {
        dimension.lower(): (values,) if isinstance(values, str) else tuple(values)
        for dimension, values in msgspec.convert(entry, dict[str, _Values]).items()
    }
