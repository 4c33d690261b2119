"""The things that a sentence can state, and the places in its text where it does."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any

from statwire.generator.model.dataset import Indicator
from statwire.generator.model.period import Period


class Sort(StrEnum):
    FIGURE = "figure"
    COUNT = "count"
    PLACE = "place"
    PERIOD = "period"
    DIRECTION = "direction word"
    FRACTION = "fraction"
    SIDE = "side of the balance"
    SERIES = "name of a series"


class Due(Enum):
    NO = auto()
    # It must be among whatever the sentence states of its sort.
    FIRST = auto()
    ALWAYS = auto()


# What a figure, place or period does in its sentence. A language's cues ask for these by name.
LATEST, REFERENCE, LEVEL, SIZE, WOMEN, MEN = PARTS = (
    "latest",
    "reference",
    "level",
    "size",
    "women",
    "men",
)


@dataclass(slots=True, eq=False)
class Slot:
    """One thing that a claim lets its sentence state."""

    sort: Sort
    value: Any
    parts: Collection[str] = PARTS
    due: Due = Due.NO
    # Slots of one item stand together in the text: a value and its places.
    item: object = None
    # Of the slots of one list, a sentence states all or none.
    listed_in: object = None
    # Figures only. A difference has no place or period of its own.
    indicator: Indicator | None = None
    unit: str = ""
    place: str | None = None
    period: Period | None = None
    # A negative figure without its sign, which a word must then give: "fell by 0.4%".
    is_unsigned: bool = False
    # A number of places, which no ordinal can state.
    is_cardinal: bool = False
    # Direction words only: the senses that may state it, or else those that may not.
    senses: Collection[str] = ()
    other_senses: Collection[str] = ()


@dataclass(slots=True, eq=False)
class Mention:
    """Words of the text, and each slot that they could be stating."""

    sort: Sort
    wording: str
    index: int  # of its span
    slots: list[Slot] = field(default_factory=list)
    # The forms in language.toml that a figure's wording has: "illative".
    forms: Collection[str] = ()
