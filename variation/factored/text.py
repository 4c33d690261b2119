"""A factored model over plain text, whose lemmas and classes it has to guess."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from statwire.variation.factored.conllu import Sentence
from statwire.variation.factored.model import BOUNDARY, START, FactoredModel, Token, tokens_of
from statwire.variation.factored.store import Arrays, pack, unpack

_WORD = re.compile(r"\d+(?:[.,]\d+)*|\w+(?:-\w+)*|\S")
_ENDING = 3
_PROPOSABLE = 500
# A treebank is too small to call a word rare: in full, its frequencies would refuse most words.
_FREQUENCY_WEIGHT = 0.5

Reading = tuple[Token, ...]


def train_text_model(sentences: Sequence[Sentence]) -> Arrays:
    readings: dict[str, Counter[Reading]] = defaultdict(Counter)
    for sentence in sentences:
        for word, reading in _written(sentence):
            readings[word][reading] += 1
    by_frequency = sorted(readings, key=lambda word: -readings[word].total())
    usual = {word: readings[word].most_common(1)[0][0] for word in by_frequency}
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for word, reading in usual.items():
        for ending in _endings(word):
            classes[ending][reading[0].pos] += 1
    guesses = {ending: seen.most_common(1)[0][0] for ending, seen in classes.items()}
    model = FactoredModel.train(map(tokens_of, sentences), "classes")
    return {**model.arrays, "readings": pack((usual, guesses))}


def _written(sentence: Sentence) -> Iterator[tuple[str, Reading]]:
    tokens = dict(zip((row.id for row in sentence.rows), tokens_of(sentence), strict=True))
    for first, last, form in sentence.contractions:
        if parts := tuple(tokens.pop(id) for id in list(tokens) if first <= id <= last):
            yield form.lower(), parts
    yield from ((token.word, (token,)) for token in tokens.values())


def _endings(word: str) -> list[str]:
    shape = re.sub(r"\d", "0", word)[-_ENDING:]
    return [shape[at:] for at in range(len(shape) + 1)]


class TextModel:
    def __init__(self, arrays: Arrays) -> None:
        self._model = FactoredModel(arrays)
        self._readings, self._classes = unpack(
            arrays["readings"], tuple[dict[str, Reading], dict[str, str]]
        )
        self.commonest = [word for word in self._readings if word.isalpha()][:_PROPOSABLE]

    def fit(self, before: str, word: str, after: str) -> float:
        """By Bayes' rule: the word's frequency, and how it suits each side."""
        model, own = self._model, self._tokens(word)
        left = [*START, *self._tokens(re.split(r"[.!?]\s", before)[-1])]
        right = [*self._tokens(after), BOUNDARY]
        frequency = _FREQUENCY_WEIGHT * model.log_probability(own)
        fit = frequency + model.affinity(left, own) + model.affinity([*left, *own], right)
        return round(min(0.0, fit / math.sqrt(len(own) or 1)), 2)

    def _tokens(self, text: str) -> list[Token]:
        return [token for word in _WORD.findall(text.lower()) for token in self._reading(word)]

    def _reading(self, word: str) -> Reading:
        if word in self._readings:
            return self._readings[word]
        ending = next(each for each in _endings(word) if each in self._classes)
        return (Token(word, word, self._classes[ending]),)
