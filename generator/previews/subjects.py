"""The datasets that previews are told about."""

from collections.abc import Iterator
from dataclasses import replace

from statwire.generator.data.binding import declared_dataset
from statwire.generator.data.definitions import Definition
from statwire.generator.data.indicators import indicator_for
from statwire.generator.model.dataset import (
    Comparison,
    Dataset,
    Derivation,
    Indicator,
    Measure,
    Role,
    Span,
    Unit,
)
from statwire.generator.model.panel import Series
from statwire.generator.model.period import Frequency

Subject = tuple[Dataset, Frequency]


def declared(definition: Definition) -> Subject:
    """With every indicator, whatever a given file holds."""
    frequency = definition.declared.tables[0].frequency or Frequency.YEAR
    unread = Series((), frequency, {})
    indicators = tuple(
        indicator_for(name, entry, unread, adjusted=True)
        for name, entry in definition.declared.indicators.items()
    )
    dataset = replace(
        declared_dataset(definition),
        indicators=indicators,
        seasonally_adjusted=frequency is not Frequency.YEAR,
        terms=definition.terms,
        origin=str(definition.path),
    )
    return dataset, frequency


def promoted(subject: Subject) -> Iterator[Subject]:
    """--select can make any indicator the subject, and its terms then need a subject's forms."""
    dataset, frequency = subject
    for indicator in dataset.indicators:
        if indicator.role is not Role.MAIN:
            yield (
                replace(
                    dataset,
                    title=indicator.title,
                    indicators=(replace(indicator, role=Role.MAIN),),
                    thresholds=(),
                    target=None,
                    leads_with_quantity=False,
                    has_sides=dataset.has_sides and indicator.measure is Measure.BALANCE,
                ),
                frequency,
            )


def undefined() -> Iterator[Subject]:
    """Tables that have no definition, in every unit and frequency."""
    growth = Indicator(
        "growth", Role.COMPARABLE, Measure.RATE, Unit.PERCENT, 1, 1, Span.YEAR, Derivation.GROWTH
    )
    for measure, unit, multiplier, frequency, title in (
        (Measure.COUNT, Unit.PERSON, 1, Frequency.WEEK, "Example title"),
        (Measure.COUNT, Unit.TONNE, 10**6, Frequency.YEAR, ""),
        (Measure.MONEY, Unit.EURO, 10**9, Frequency.QUARTER, "Example title"),
        (Measure.INDEX, Unit.POINT, 1, Frequency.MONTH, "Example title"),
        (Measure.RATE, Unit.PERCENT, 1, Frequency.HALF, "Example title"),
        (Measure.SHARE, Unit.PERCENT, 1, Frequency.MONTH, ""),
        (Measure.OTHER, Unit.NUMBER, 1, Frequency.YEAR, "Example title"),
    ):
        compares = unit is Unit.PERCENT
        main = Indicator(
            "main",
            Role.MAIN,
            measure,
            unit,
            decimals=int(measure not in (Measure.COUNT, Measure.MONEY)),
            multiplier=multiplier,
            span=Span.YEAR if measure is Measure.RATE else None,
            comparison=Comparison.RANKS if compares else Comparison.NONE,
            seasonal=frequency is Frequency.WEEK,
        )
        indicators = (main,) if compares or measure is Measure.OTHER else (main, growth)
        label = "Example unit" if unit is Unit.NUMBER else None
        yield Dataset("table", title, indicators, unit_label=label), frequency


def untranslated(subject: Subject) -> Subject:
    """As a language sees a dataset that has terms only in others."""
    dataset, frequency = subject
    return replace(dataset, name="table", terms={"": {}}), frequency
