"""What a definition leaves unsaid about an indicator, filled in from its figures."""

from decimal import Decimal
from statistics import median

from statwire.generator.data.choices import Choices, Chosen
from statwire.generator.data.definition_format import IndicatorEntry
from statwire.generator.model.dataset import Comparison, Derivation, Indicator, Measure, Role, Span
from statwire.generator.model.panel import Series
from statwire.generator.model.period import Frequency

_COMPARISONS = {
    Measure.SHARE: Comparison.RANKS,
    Measure.RATE: Comparison.RANKS,
    Measure.DURATION: Comparison.RANKS,
    Measure.COUNT: Comparison.SIZES,
}
_MOST_DECIMALS = 10


def indicator_for(
    name: str,
    entry: IndicatorEntry,
    series: Series,
    adjusted: bool,
    derivation: Derivation | None = None,
) -> Indicator:
    annual = series.frequency is Frequency.YEAR
    decimals, seasonal = entry.decimals, entry.seasonal
    if decimals is None:
        decimals = 1 if derivation else decimals_for(series)
    if seasonal is None:
        seasonal = not adjusted and entry.span is not Span.YEAR
    return Indicator(
        name=name,
        role=entry.role or Role.MAIN,
        measure=entry.measure,
        unit=entry.unit,
        decimals=decimals,
        multiplier=entry.multiplier,
        span=Span.PREVIOUS if annual and entry.span else entry.span,
        derivation=derivation,
        comparison=entry.comparison or _COMPARISONS.get(entry.measure, Comparison.NONE),
        seasonal=seasonal and not annual,
        title=entry.title or "",
    )


def is_adjusted(choices: Choices, chosen: Chosen) -> bool:
    """Whether the file says that the series is seasonally adjusted."""
    dimension = choices.dimension("s_adj")
    return dimension is not None and chosen[dimension] in choices.find(dimension, ("SA", "SCA"))


def figures(series: Series) -> set[str]:
    return {value for row in series.rows.values() for value, _ in row.values() if value}


def decimals_for(series: Series) -> int:
    """The published precision, cut where it is more than a reader can use.

    No figure is rounded to zero, however small.
    """
    values = figures(series)
    sizes = [size for value in values if (size := abs(Decimal(value)))]
    if not sizes:
        return 0
    published = max(len(value.partition(".")[2]) for value in values)
    typical = median(sizes).adjusted()
    enough = 0 if typical >= 3 else max(1, 2 - typical)
    if published <= 2 and typical < 3:
        enough = published
    # Half of the last place shown is the least that rounds away from zero.
    needed = -(min(sizes) * 2).adjusted()
    return min(published, max(enough, needed), _MOST_DECIMALS)
