"""Invented tables with what real ones seldom have at once: ties, negatives, gaps and flags."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from random import Random

from statwire.generator.model.dataset import Dataset, Derivation, Indicator, Measure, Role
from statwire.generator.model.panel import Panel, Series, Source
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.places import Bloc, members

LAST_YEAR = 2024
REGIONS = {f"FI{letter}{n}": f"R{letter}{n}" for letter in "12" for n in range(1, 6)}
_PERIODS = {Frequency.YEAR: 24, Frequency.HALF: 30, Frequency.QUARTER: 48}
_MOST_PERIODS = 66
# A typical value and step, in units of the last decimal shown.
_SCALES = {Measure.RATE: (4, 4), Measure.BALANCE: (-8, 9), Measure.OTHER: (20, 9)}
_LEVEL_SCALE = (1200, 40)
_SHARE_SCALE = (250, 6)

Row = dict[Period, tuple[str, str]]


def invented_panel(dataset: Dataset, frequency: Frequency, seed: int) -> Panel:
    """Every third seed gives a complete table; the others have gaps, flags or no aggregates."""
    random = Random(seed)
    last = Period.of(frequency, LAST_YEAR, frequency.per_year)
    periods = [last.shifted(-back) for back in range(_PERIODS.get(frequency, _MOST_PERIODS))][::-1]
    countries = sorted(members(Bloc.EU, last))
    places = [*countries, *REGIONS, *([] if seed % 3 == 2 else ["EU27_2020", "EA20"])]
    troubles = ["", "p", "p", "e", "u", "d", "b", ":", ":", ": m", ": m"] if seed % 3 else []
    flags = dict(zip(random.sample(countries, len(troubles)), troubles, strict=True))
    indicators = tuple(
        replace(each, derivation=None) if each.derivation is Derivation.SHARE else each
        for each in dataset.indicators
    )
    series = {
        each.name: {
            place: _row(_walk(each, dataset, random), periods, flags.get(place, ""))
            for place in places
        }
        for each in indicators
    }
    if not troubles:
        _end_with_rises(series[dataset.main.name], random.sample(countries, random.randint(1, 2)))
    return Panel(
        dataset=replace(dataset, indicators=indicators),
        series={
            name: Series((("series", name),), frequency, rows) for name, rows in series.items()
        },
        source=Source(
            code="example" if seed % 2 else None,
            edition=date(LAST_YEAR + 1, 3, 1) if seed % 2 else None,
            from_eurostat=seed % 4 != 2,
            is_sample=seed % 3 == 1,
            retired_for=("example_2", None, "")[seed % 3],
            selection=(("sex", "Total"),) if seed % 3 == 1 else (),
        ),
        place_names=REGIONS,
    )


def _walk(indicator: Indicator, dataset: Dataset, random: Random) -> Iterator[Decimal]:
    is_level = indicator.derivation or indicator.measure is not Measure.SHARE
    typical, step = _LEVEL_SCALE if is_level else _SHARE_SCALE
    if not indicator.derivation:
        typical, step = _SCALES.get(indicator.measure, (typical, step))
    if indicator.role is Role.MAIN and dataset.thresholds:
        typical = int(dataset.thresholds[0].value.scaleb(indicator.decimals))
    if indicator.role is Role.MAIN and dataset.target:
        typical = int(dataset.target.value.scaleb(indicator.decimals))
    is_signed = not indicator.derivation and indicator.measure in _SCALES
    spread = 3 if indicator.role is Role.MAIN else 12
    value, drift = typical + step * random.randint(-spread, spread), 0
    growth = random.choice((1, 1, 1, 1.09)) if indicator.measure is Measure.MONEY else 1
    while True:
        if random.random() < 0.3:
            drift = random.randint(-1, 1)
        value = round(value * growth) + step * drift * random.choice((1, 1, 1, 2)) // 2
        value = value if is_signed else max(value, step)
        yield Decimal(value).scaleb(-indicator.decimals)


def _row(values: Iterator[Decimal], periods: list[Period], trouble: str) -> Row:
    row = {period: (f"{value:f}", "") for period, value in zip(periods, values, strict=False)}
    for period in periods[-3:]:
        if trouble == ":":
            del row[period]
        else:
            row[period] = ("", "m") if trouble == ": m" else (row[period][0], trouble)
    return row


def _end_with_rises(rows: dict[str, Row], exceptions: list[str]) -> None:
    """Random walks hardly ever move all but one the same way."""
    for place, row in rows.items():
        *_, before, last = row
        value = Decimal(row[before][0])
        step = max(abs(value) / 50, Decimal(1).scaleb(int(value.as_tuple().exponent)))
        row[last] = (
            f"{(value - step if place in exceptions else value + step).quantize(value):f}",
            "",
        )
