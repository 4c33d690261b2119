"""A story as it stands while it is edited, and what a reader would notice as said twice."""

from collections.abc import Sequence
from dataclasses import dataclass, field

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
_STEM_LETTERS = 6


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
    """The same for a word that stands in that sentence, without its own use."""
    return uses(word, lines, number) - NOTICED[0] if word else 0.0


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
    stem = f" {max(words_of(word).split(), key=len, default='')[:_STEM_LETTERS]}"
    nearby = sum(line.words.count(stem) for line in _around(lines, number))
    return len(stem) > _STEM_LETTERS and nearby > words_of(original).count(stem)


def _around(lines: Sequence[Line], number: int) -> Sequence[Line]:
    return lines[max(0, number - 1) : number + 2]
