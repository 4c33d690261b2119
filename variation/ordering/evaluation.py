"""The measures of the paper's Table 1."""

import re
from collections.abc import Iterable, Sequence
from statistics import mean
from typing import NamedTuple

from statwire.variation.factored.conllu import Sentence

SHORTEST, LONGEST = 4, 9
_NIST_ORDER = 5


class Measures(NamedTuple):
    exact: float
    distance: float
    bleu: float
    nist: float
    # Exact, with capitals and spaces too.
    verbatim: float


def like_headlines(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Four to nine words with a finite verb. "Do" is two words, and punctuation none."""
    return [
        sentence
        for sentence in sentences
        if sentence.text
        and SHORTEST <= sum(row.pos != "PUNCT" for row in sentence.rows) <= LONGEST
        and any(row.features.get("VerbForm") == "Fin" for row in sentence.rows)
    ]


def exact_match(outputs: Sequence[str], sentences: Sequence[Sentence]) -> float:
    """The share with the same words and marks in the same order."""
    pairs = zip(outputs, sentences, strict=True)
    return mean(_words_and_marks(ours) == _words_and_marks(theirs.text) for ours, theirs in pairs)


def measure(outputs: Sequence[str], sentences: Sequence[Sentence]) -> Measures:
    from nltk import edit_distance
    from nltk.translate.bleu_score import corpus_bleu
    from nltk.translate.nist_score import corpus_nist

    originals = [sentence.text for sentence in sentences]
    made, wanted = (list(map(_words_and_marks, texts)) for texts in (outputs, originals))
    pairs = list(zip(made, wanted, strict=True))
    references = [[words] for words in wanted]
    return Measures(
        exact_match(outputs, sentences),
        mean(edit_distance(" ".join(ours), " ".join(theirs)) for ours, theirs in pairs),
        corpus_bleu(references, made),
        corpus_nist(references, made, min(_NIST_ORDER, max(map(len, made)))),
        mean(ours == theirs for ours, theirs in zip(outputs, originals, strict=True)),
    )


def _words_and_marks(text: str) -> list[str]:
    return re.findall(r"\w+(?:-\w+)*|\S", text.lower())
