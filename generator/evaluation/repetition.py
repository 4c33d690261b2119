"""How much a story repeats itself."""

import re

from statwire.generator.model.report import Report, Sentence
from statwire.generator.model.spans import Fact, FactRole

# Stories differ in length, and a longer text always repeats more.
OPENING_WORDS = 150
_MASKED = (FactRole.FIGURE, FactRole.COUNT, FactRole.PLACE, FactRole.PERIOD)
_WORD = re.compile(r"\w+(?:[.,’'-]\w+)*")


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def distinct_trigrams(report: Report) -> float:
    """The share of word trigrams in the opening that occur there for the first time."""
    opening = words(" ".join(sentence.text for sentence in report.body))[:OPENING_WORDS]
    trigrams = list(zip(opening, opening[1:], opening[2:], strict=False))
    return len(set(trigrams)) / len(trigrams) if trigrams else 1.0


def repeated_sentences(report: Report) -> float:
    """The share of the opening's sentences that repeat one, numbers, places and dates aside."""
    shapes, length = [], 0
    for sentence in report.body:
        if length < OPENING_WORDS:
            shapes.append(_shape(sentence))
        length += len(words(sentence.text))
    return 1 - len(set(shapes)) / len(shapes)


def _shape(sentence: Sentence) -> tuple[str, ...]:
    pieces = (
        f" {span.role} " if isinstance(span, Fact) and span.role in _MASKED else piece
        for span, piece in zip(sentence.spans, sentence.pieces, strict=True)
    )
    return tuple(words("".join(pieces)))
