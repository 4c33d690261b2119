"""A sentence before its last step: pieces that remember what they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum


class Relation(StrEnum):
    """What the data allow a word to imply."""

    CONTRAST = "contrast"  # against the sentence before: "however"
    ADDITION = "addition"  # the same holds as in the sentence before: "also"
    COUNTERPART = "counterpart"  # the other end of the same comparison: "conversely"
    ELABORATION = "elaboration"  # detail of the sentence before
    TRANSITION = "transition"  # another place or measure in the same period: "meanwhile"
    CONTINUATION = "continuation"  # it moved the same way last time: "further"
    REPETITION = "repetition"  # the same was so last time: "again"
    SMALL = "small"  # a small move or gap for this series: "slightly", "edged"
    LARGE = "large"  # a large one: "sharply", "well above"
    FEW = "few"  # a count or figure that is dwarfed by the one it is set against: "only"


# These relate a sentence to the one before it. The plan gives them, and a claim all the others.
CONNECTIVES = frozenset(
    {
        Relation.CONTRAST,
        Relation.ADDITION,
        Relation.COUNTERPART,
        Relation.ELABORATION,
        Relation.TRANSITION,
    }
)
STRENGTHS = frozenset({Relation.SMALL, Relation.LARGE})
RECURRENCES = frozenset({Relation.CONTINUATION, Relation.REPETITION})


class Position(StrEnum):
    """Where a gap stands, which decides the class of word that fits."""

    OPENING = "opening"  # before the sentence; the word brings its own comma
    MEDIAL = "medial"  # where a sentence adverb goes, beside the finite verb
    MANNER = "manner"  # qualifies a verb of change: "rose _ to"
    DEGREE = "degree"  # qualifies a comparison: "_ above", "_ lower"
    AMOUNT = "amount"  # qualifies a figure or a count: "a gap of _ 0.1 points", "in _ two"


class FactRole(StrEnum):
    FIGURE = "figure"  # a value or a difference, with its unit
    COUNT = "count"  # a number of places or periods, or an ordinal
    PLACE = "place"
    PERIOD = "period"
    TERM = "term"  # a dataset's phrase
    QUOTATION = "quotation"  # a user's own words, which nothing may alter


@dataclass(frozen=True, slots=True)
class Text:
    """A template's fixed wording, spaces included."""

    text: str


@dataclass(frozen=True, slots=True)
class Fact:
    """Words that state data. Variation never touches them."""

    text: str
    role: FactRole
    # Fixed words with the same grammar, so that one model score serves every place and value.
    stand_in: str
    # What it states: a geo code, a period, or a number with a decimal point and no grouping.
    value: str = ""


@dataclass(frozen=True, slots=True)
class Word:
    """A word that variation may replace with another of the same sense and form."""

    text: str
    sense: str  # an entry of the language's words.toml: "rise"
    form: str  # one of that entry's forms: "past"
    features: tuple[str, ...] = ()  # agreement: ("feminine", "plural")
    licences: frozenset[Relation] = frozenset()


@dataclass(frozen=True, slots=True)
class Gap:
    """A place where variation may put a word that implies one of the licensed relations."""

    position: Position
    licences: frozenset[Relation]
    # Empty, unless the template wording already has a connective here.
    text: str = ""


Span = Text | Fact | Word | Gap
Spans = tuple[Span, ...]

# A language's last pass (spacing, contractions, capitals): one finished string for each piece.
Orthography = Callable[[Sequence[str]], list[str]]


class Operation(StrEnum):
    LEXICALIZE = "lexicalize"
    RELEXICALIZE = "relexicalize"


@dataclass(frozen=True, slots=True)
class Edit:
    """Variation's choice for the span at `index`."""

    index: int
    operation: Operation
    original: str
    chosen: str
    score: float
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class VariationRecord:
    """How a story was varied, or why it was not."""

    applied: bool
    model: str | None = None
    entailment_model: str | None = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Variation:
    """The edits to each sentence of a draft, in the draft's order."""

    edits: tuple[tuple[Edit, ...], ...]
    record: VariationRecord
