"""The places that can be set side by side, sorted once for each series and period."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from statwire.generator.model.dataset import Indicator
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, PlaceKind, kind_of, members, nuts_level
from statwire.generator.publishing.check.table import Reading, Table


class Step(NamedTuple):
    """The places that share one value."""

    value: Decimal
    places: frozenset[str]


class Ladder:
    """Places by value, so that a rank is a look-up."""

    def __init__(self, values: Mapping[str, Decimal]) -> None:
        self.values = values
        sharing: dict[Decimal, set[str]] = {}
        for place, value in values.items():
            sharing.setdefault(value, set()).add(place)
        rising = [Step(value, frozenset(sharing[value])) for value in sorted(sharing)]
        self.steps = {"bottom": rising, "top": rising[::-1]}
        self._ranks = {end: dict(_ranked(steps)) for end, steps in self.steps.items()}
        self._sharing = dict(rising)

    def rank(self, place: str, end: str) -> int:
        """One more than the number strictly beyond it."""
        return self._ranks[end][self.values[place]]

    def level_with(self, place: str) -> frozenset[str]:
        return self._sharing[self.values[place]] - {place}


def _ranked(steps: Iterable[Step]) -> Iterable[tuple[Decimal, int]]:
    beyond = 0
    for value, places in steps:
        yield value, beyond + 1
        beyond += len(places)


class Field(NamedTuple):
    # Every member state of the time, or every region of one level in the table.
    places: frozenset[str]
    compared: Mapping[str, Reading]
    # They have a figure that must not be compared.
    excluded: Mapping[str, Reading]
    ladder: Ladder
    # The moves that rules have worked out, by the earlier period and the places left out.
    moves: dict[tuple[object, ...], dict[str, Decimal]]


class Fields:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.of = cache(self._field)

    def _field(self, indicator: Indicator, period: Period, level: int | None) -> Field:
        """The member states, or with a NUTS level, the regions."""
        places = members(Bloc.EU, period) if level is None else self._regions(indicator, level)
        readings = (self._table.reading(indicator, place, period) for place in places)
        compared: dict[str, Reading] = {}
        excluded: dict[str, Reading] = {}
        for reading in filter(None, readings):
            (compared if reading.compares else excluded)[reading.place] = reading
        ladder = Ladder({place: reading.value for place, reading in compared.items()})
        return Field(places, compared, excluded, ladder, {})

    def _regions(self, indicator: Indicator, level: int) -> frozenset[str]:
        return frozenset(
            place
            for place in self._table.panel.series[indicator.name].rows
            if kind_of(place) is PlaceKind.REGION and nuts_level(place) == level
        )
