"""What a page needs beside a story's text. The archive keeps it, so no panel is needed later."""

from decimal import Decimal
from enum import StrEnum

import msgspec

from statwire.generator.model.dataset import Derivation, Span
from statwire.generator.realisation.settings import Numbers
from statwire.generator.realisation.wording import filled


class ChartKind(StrEnum):
    TREND = "trend"
    RANKING = "ranking"


class Point(msgspec.Struct, frozen=True, array_like=True):
    place: str
    period: str
    value: Decimal
    flags: str
    # It follows on from the point before: no gap or break in a line, no place skipped in a ranking.
    is_joined: bool
    # 0 in a trend, and for an aggregate among the bars.
    rank: int = 0


class Chart(msgspec.Struct, frozen=True):
    kind: ChartKind
    title: str
    subtitle: str
    # Of the points' values.
    unit: str
    alt: str
    notes: list[str]
    home: str
    benchmark: str | None
    points: tuple[Point, ...]
    # In words, by place: a bar's value, or a line's last one.
    values: dict[str, str]
    # In words: the first and the last period.
    ends: tuple[str, str]
    # The axis counts in this power of ten.
    power: int = 0


class Measured(msgspec.Struct, frozen=True):
    """An indicator."""

    title: str
    series: dict[str, str]
    multiplier: int
    decimals: int
    derivation: Derivation | None
    # What a derived one is set against: an earlier period, or another series.
    span: Span | None
    whole: dict[str, str] | None


class Display(msgspec.Struct, frozen=True):
    language: str
    topic: str
    period: str
    # By geo code. Of a table with many regions, only those that the page shows.
    places: dict[str, str]
    indicators: dict[str, Measured]
    charts: list[Chart]
    numbers: Numbers
    words: dict[str, str]

    def say(self, key: str, /, **values: object) -> str:
        return say(self.words, key, **values)

    def name(self, place: str) -> str:
        return self.places.get(place, place)

    def digits(self, value: Decimal | int) -> str:
        return self.numbers.digits(Decimal(value))


def say(words: dict[str, str], key: str, /, **values: object) -> str:
    return filled(words[key], {name: str(value) for name, value in values.items()})
