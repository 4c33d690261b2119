"""Series in national currency that switch to the euro part-way, often with no flag to say so."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from statwire.generator.model.panel import Series
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.places import Bloc, members

# The Irish pound, the currency nearest to the euro in value, was worth 1.27 of it.
_SMALLEST_JUMP = 1.25


def in_one_currency(series: Series) -> Series:
    """Without a country's figures from before a jump that came as it took the euro."""
    return replace(
        series, rows={place: _since_jump(place, row) for place, row in series.rows.items()}
    )


def _since_jump(
    place: str, row: Mapping[Period, tuple[str, str]]
) -> Mapping[Period, tuple[str, str]]:
    sizes = sorted((period, abs(float(value))) for period, (value, _) in row.items() if value)
    jumps = [
        later
        for (earlier, before), (later, after) in pairwise(sizes)
        if max(before, after) > _SMALLEST_JUMP * min(before, after)
        # The first members got notes and coins three years late, and tables lag or lead by one.
        and _has_euro(place, later.year + 1)
        and not _has_euro(place, earlier.year - 4)
    ]
    return {period: cell for period, cell in row.items() if period >= jumps[-1]} if jumps else row


def _has_euro(place: str, year: int) -> bool:
    return place[:2] in members(Bloc.EURO_AREA, Period.of(Frequency.YEAR, year))
