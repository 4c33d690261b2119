"""A panel for a table that has no definition. Where the table does not say, the story says less."""

import re
from dataclasses import replace

from statwire.generator.data.choices import Choices, Chosen
from statwire.generator.data.definition_format import IndicatorEntry
from statwire.generator.data.indicators import figures, indicator_for, is_adjusted
from statwire.generator.data.units import Kind, kind_of_unit
from statwire.generator.data.vocabulary import plain, usual_name
from statwire.generator.model.dataset import (
    MAIN,
    Comparison,
    Dataset,
    Derivation,
    Measure,
    Role,
    Span,
    Unit,
)
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import Panel, Series, Source
from statwire.generator.model.period import Frequency

GROWTH = "growth"
_GROWTH = IndicatorEntry(
    role=Role.COMPARABLE, measure=Measure.RATE, unit=Unit.PERCENT, span=Span.YEAR
)
_SEXES = {Role.WOMEN: "F", Role.MEN: "M"}
# These say whom or how a table measures, never what.
_QUALIFIERS = {"unit", "currency", "s_adj", "sex", "age", "statinfo"}
_BREAKDOWN = r"(sex|(broad )?age( groups?| class)?|week|NUTS ?[123] regions?)"
# What a title says of the table's layout, and not of any one series in it.
_BREAKDOWNS = re.compile(rf" by {_BREAKDOWN}((, | and ){_BREAKDOWN})*(?= - | \(|$)", re.I)
_LAYOUT = re.compile(
    r" - ((annual|bi-annual|quarterly|monthly|weekly) data|\w+liche Daten|données \w+elles)"
    r"( \([^()]*(index|indice|rate of change|Veränderungsrate|taux de variation)[^()]*\))?"
    r"| \((19|20)\d\d-(19|20)\d\d\)$",
    re.I,
)


def infer_panel(
    choices: Choices,
    selected: Chosen,
    frequency: Frequency | None,
    name: str,
    table_title: str | None,
) -> Panel:
    chosen = with_defaults(choices, selected)
    series = choices.series(chosen, frequency)
    if series is None:
        by = f" by {frequency}" if frequency else ""
        raise StatwireError(f"{choices.origin} has no figures{by} for {choices.options(chosen)}.")
    kind, unit_label = _kind(choices, chosen, series)
    adjusted = is_adjusted(choices, chosen)
    entry = IndicatorEntry(
        measure=kind.measure,
        unit=kind.unit,
        multiplier=kind.multiplier,
        span=kind.span,
        comparison=kind.comparison,
    )
    main = indicator_for(MAIN, entry, series, adjusted)
    told = [(main, series)]
    if kind.grows and _has_yearly_growth(series):
        told.append((indicator_for(GROWTH, _GROWTH, series, adjusted, Derivation.GROWTH), series))
    sex = choices.dimension("sex")
    if sex and chosen[sex] in choices.totals(sex) and kind.comparison is Comparison.RANKS:
        told += [
            (replace(main, name=role.value, role=role), part)
            for role, code in _SEXES.items()
            for value in choices.find(sex, [code])
            if (part := choices.series({**chosen, sex: value}, series.frequency))
        ]
    return Panel(
        dataset=Dataset(
            name=name,
            title=title_for(choices, chosen, table_title, kind.is_plain),
            indicators=tuple(indicator for indicator, _ in told),
            seasonally_adjusted=adjusted,
            unit_label=unit_label,
        ),
        series={indicator.name: each for indicator, each in told},
        source=Source(
            selection=tuple(
                (dimension, choices.label(dimension, value) or value)
                for dimension, value in chosen.items()
                if (dimension in selected or len(choices.values(dimension)) > 1)
                and not _is_bare_total(choices, dimension, value)
            )
        ),
    )


def title_for(
    choices: Choices, chosen: Chosen, table_title: str | None, plain_unit: bool = False
) -> str:
    """The table's title with what narrows it down, or "" if we lack words for any of that."""
    table_title = table_title and _LAYOUT.sub("", table_title)
    subjects: list[str] = []
    qualifiers: list[str] = []
    for dimension, value in chosen.items():
        usual = usual_name(dimension)
        is_unit = usual in ("unit", "currency")
        if usual == "s_adj" or (is_unit and plain_unit):
            continue
        label = choices.label(dimension, value)
        if _is_bare_total(choices, dimension, value) or (
            table_title and value in choices.totals(dimension)
        ):
            continue
        if label is None:
            return ""
        if plain(label) not in plain(table_title or ""):
            (qualifiers if usual in _QUALIFIERS else subjects).append(label.strip())
    if not table_title and not subjects:
        return ""
    ages = choices.dimension("age")
    # "Life expectancy: 40 years" would mislead without its "by age".
    if table_title and (ages is None or chosen[ages] in choices.totals(ages)):
        table_title = _BREAKDOWNS.sub("", table_title)
    head, *details = filter(None, [table_title, *subjects, *qualifiers])
    return f"{head}: {'; '.join(details)}" if details else head


def _has_yearly_growth(series: Series) -> bool:
    """The newest weeks of a weekly count are still incomplete, so their growth is no news."""
    periods = {at for row in series.rows.values() for at, (value, _) in row.items() if value}
    return series.frequency is not Frequency.WEEK and max(periods).years_earlier() in periods


def _is_bare_total(choices: Choices, dimension: str, value: str) -> bool:
    """A plain "Total" says nothing, while "All-items HICP" can stand in for a missing title."""
    words = (choices.label(dimension, value) or value).split()
    return len(words) == 1 and value in choices.totals(dimension)


def with_defaults(choices: Choices, selected: Chosen) -> Chosen:
    """The choice, with a total or the only value in each other dimension."""
    if not any(True for _ in choices.with_figures(selected)):
        if not selected:
            raise StatwireError(f"{choices.origin} holds no figures.")
        *others, last = selected
        around = {dimension: selected[dimension] for dimension in others}
        held = choices.listing([last], around) if choices.values(last, around) else ""
        raise StatwireError(
            f"{choices.origin} has no figures for {choices.options(selected)}. "
            f"Choose again from:\n{held or choices.listing(selected)}"
        )
    chosen = dict(selected)
    while step := _next_default(choices, chosen):
        chosen |= step
    if undecided := [name for name in choices.dimensions if name not in chosen]:
        example = next(choices.with_figures(chosen))
        raise StatwireError(
            f"{choices.origin} holds several series and no total of them. Choose from:\n"
            f"{choices.listing(undecided, chosen)}\n"
            f"For example, add {choices.options({name: example[name] for name in undecided})}"
        )
    return {name: chosen[name] for name in choices.dimensions}


def _next_default(choices: Choices, chosen: Chosen) -> Chosen | None:
    for dimension in choices.dimensions:
        if dimension in chosen:
            continue
        held = choices.values(dimension, chosen)
        if len(held) == 1:
            return {dimension: held[0]}
        defaults = choices.totals(dimension)
        if usual_name(dimension) == "s_adj":
            defaults = choices.find(dimension, ("SCA", "SA"))
        for value in defaults:
            if any(True for _ in choices.with_figures({**chosen, dimension: value})):
                return {dimension: value}
    return None


def _kind(choices: Choices, chosen: Chosen, series: Series) -> tuple[Kind, str | None]:
    """What the figures are, and the label to quote if we have no word for their unit."""
    units = choices.units(chosen)
    if len(units) == 1:
        kind = kind_of_unit(*units[0], series.frequency)
    elif units:
        # A currency beside a unit is a price, such as euro per kilowatt-hour.
        kind = Kind()
    else:
        kind = _kind_without_unit(choices, chosen, series.frequency)
    values = figures(series)
    if any(value.startswith("-") and float(value) for value in values):
        is_signed = kind.measure not in (Measure.SHARE, Measure.COUNT)
        kind = replace(kind, grows=False, measure=kind.measure if is_signed else Measure.OTHER)
    is_bare_count = (kind.measure, kind.unit, kind.multiplier) == (Measure.COUNT, Unit.NUMBER, 1)
    if is_bare_count and not all(float(value).is_integer() for value in values):
        # Eurostat's "Number" is also the unit of children per woman and rooms per person.
        kind = Kind(is_plain=True)
    labels = [label for _, label in units if label]
    quoted = kind.unit is Unit.NUMBER and not kind.is_plain and len(labels) == len(units)
    return kind, "; ".join(labels) or None if quoted else None


def _kind_without_unit(choices: Choices, chosen: Chosen, frequency: Frequency) -> Kind:
    # People put the unit in a column's heading: "Cyclists (%)".
    heading = None if choices.table.from_eurostat else chosen.get("indicator", choices.table.title)
    brackets = re.search(r"[(\[](?:in )?([^(\[]+)[)\]]$", heading or "")
    if brackets and (entry := choices.vocabulary.entry("unit", brackets[1])):
        return kind_of_unit(entry[0], brackets[1], frequency)
    # Business surveys end their indicators' codes in -BAL or -I.
    dimension = choices.dimension("indic")
    code = choices.code(dimension, chosen[dimension]) if dimension else None
    return kind_of_unit(code, None, frequency) if code and code.endswith(("-BAL", "-I")) else Kind()
