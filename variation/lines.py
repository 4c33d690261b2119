"""A story as it stands while it is edited, and what a reader would notice as said twice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from statwire.generator.model.spans import (
    CONNECTIVES,
    RECURRENCES,
    STRENGTHS,
    Edit,
    Relation,
    Spans,
)
from statwire.variation.skeleton import words_of

# How much a repetition is noticed, by the number of sentences between the two uses; then afar.
NOTICED = (1.0, 1.0, 0.75, 0.5)
NOTICED_AFAR = 0.25
_LETTERS_IN_A_PHRASE = 6
_ROOT_LETTERS = 4
_ENDING_LETTERS = 4


@dataclass(slots=True)
class Line:
    """A sentence, with the edits made so far."""

    spans: Spans
    words: str  # from `words_of`
    relations: set[Relation]  # those that its wording expresses
    edits: list[Edit] = field(default_factory=list)


def noticed(distance: int) -> float:
    return NOTICED[distance] if distance < len(NOTICED) else NOTICED_AFAR


def uses(word: str, lines: Sequence[Line], number: int) -> float:
    """How much the reader of one sentence notices the story's uses of a word."""
    phrase = words_of(word)
    return sum(
        noticed(abs(other - number)) * line.words.count(phrase)
        for other, line in enumerate(lines)
        if phrase in line.words
    )


def repetition(word: str, lines: Sequence[Line], number: int) -> float:
    """The same for a word that stands in that sentence, without its own use.

    Right beside it, another form is a repetition too: "se registraron. Chipre registró".
    """
    if not word:
        return 0.0
    of_a_relative = NOTICED[1] if _relatives(word, lines, number) > 1 else 0.0
    return max(uses(word, lines, number) - NOTICED[0], of_a_relative)


@lru_cache(maxsize=1024)
def _root(word: str) -> str:
    """How its other forms begin. A short word, or a phrase of them, has no telling root."""
    words = words_of(word).split()
    longest = max(words, key=len, default="")
    if len(longest) < (_ROOT_LETTERS if len(words) == 1 else _LETTERS_IN_A_PHRASE):
        return words_of(word)
    return f" {longest[: max(_ROOT_LETTERS, len(longest) - _ENDING_LETTERS)]}"


def clashes(relation: Relation, lines: Sequence[Line], number: int) -> bool:
    """Whether it would say again what this sentence or a neighbour says: "edged up slightly"."""
    near = _around(lines, number)
    # "Also well below" would say the same of the sentence before.
    if relation in STRENGTHS and Relation.ADDITION in lines[number].relations:
        return True
    if relation is Relation.ADDITION and lines[number].relations & STRENGTHS:
        return True
    if relation in CONNECTIVES:
        return any(line.relations & CONNECTIVES for line in near)
    # A headline must not be stronger than its story.
    if relation is Relation.LARGE and number == 0:
        return True
    family = RECURRENCES if relation in RECURRENCES else STRENGTHS | {Relation.FEW}
    return bool(lines[number].relations & family) or any(relation in n.relations for n in near)


def echoes(word: str, original: str, lines: Sequence[Line], number: int) -> bool:
    """Whether a relative of the word stands close by: "It increased. The largest increases"."""
    return _relatives(word, lines, number) > words_of(original).count(_root(word))


def _relatives(word: str, lines: Sequence[Line], number: int) -> int:
    root = _root(word)
    return sum(line.words.count(root) for line in _around(lines, number))


def _around(lines: Sequence[Line], number: int) -> Sequence[Line]:
    return lines[max(0, number - 1) : number + 2]
