"""A language model whose words are bundles of factors: the word, its lemma and its class."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.backoff import Array, Distribution, Level, estimate
from statwire.variation.factored.conllu import BLANK, Sentence
from statwire.variation.factored.store import Arrays, pack, unpack


class Token(NamedTuple):
    word: str
    lemma: str
    pos: str


# It stands twice before a sentence and once after it.
BOUNDARY = Token("<s>", "<s>", "<s>")
REACH = 2
START = (BOUNDARY,) * REACH
_FACTORS = "WLP"
_UNKNOWN = 0

# A weighted sum of products of distributions. "W|L1 W1" is the word given the lemma and the word
# one back, and backs off from the right. 0 is the token's own factor.
Design = Sequence[tuple[float, Sequence[str]]]

DESIGNS: Mapping[str, Design] = {
    # Novais, Paraboni and Silva Junior (2012), section 3.
    "2WL": [(1, ["W|L1 W1"])],
    "3WL": [(1, ["W|L1 W1 L2 W2"])],
    "2WLP": [(1, ["W|P1 L1 W1"])],
    "3WLP": [(1, ["W|P1 L1 W1 P2 L2 W2"])],
    # Barros, Gkatzia and Lloret (2017), section 4.2. Their terms predict different factors, so
    # each is completed here to a distribution over a lemma with its class.
    "mixture": [
        (0.25, ["L|L1 L2", "P|L0"]),
        (0.25, ["L|P1 P2", "P|L0"]),
        (0.5, ["P|L1 L2", "L|P0"]),
    ],
    # Predicts the class first, so that it can place a word that it has never seen.
    "classes": [
        (0.5, ["P|P1 P2 L1", "W|P0 P1 L1 W1"]),
        (0.5, ["P|P1 L1 W1 P2 L2", "W|P0 L1 W1 L2"]),
    ],
}


def tokens_of(sentence: Sentence) -> list[Token]:
    """In lower case. A word with no lemma is its own."""
    return [
        Token(row.form.lower(), (row.form if row.lemma == BLANK else row.lemma).lower(), row.pos)
        for row in sentence.rows
    ]


class FactoredModel:
    def __init__(self, arrays: Arrays) -> None:
        """`arrays` is all that it has learnt, ready to be stored."""
        self.arrays = arrays
        design, self._values = unpack(arrays["model"], tuple[Design, list[list[str]]])
        self._ids = [_numbered(values) for values in self._values]
        self._terms = [
            (weight, [self._distribution(path) for path in paths]) for weight, paths in design
        ]
        self._probability = lru_cache(maxsize=1 << 17)(self._compute)

    @classmethod
    def train(cls, sentences: Iterable[Sequence[Token]], design: Design | str) -> Self:
        design = DESIGNS[design] if isinstance(design, str) else design
        if not math.isclose(sum(weight for weight, _ in design), 1):
            raise ValueError("a design's weights must add up to one")
        stream: list[Token] = []
        asked: list[int] = []
        for sentence in sentences:
            stream += [*START, *sentence, BOUNDARY]
            asked += range(len(stream) - len(sentence) - 1, len(stream))
        if not stream:
            raise StatwireError("There are no sentences to train on.")
        columns = list(zip(*stream, strict=True))
        values = [sorted(set(column)) for column in columns]
        ids = [
            np.fromiter(map(_numbered(known).__getitem__, column), np.int64)
            for known, column in zip(values, columns, strict=True)
        ]
        positions = np.array(asked)
        arrays: dict[str, Array] = {"model": pack((design, values))}
        for path in sorted({path for _, paths in design for path in paths}):
            target, parents = _parsed(path)
            given = [ids[factor][positions - back] for factor, back in parents]
            for depth, level in enumerate(estimate(ids[target][positions], given)):
                arrays |= dict(zip(_names(path, depth), level, strict=True))
        return cls(arrays)

    def values(self, factor: str) -> Sequence[str]:
        """Every word ("W"), lemma ("L") or class ("P") seen. All others count as one more."""
        return self._values[_FACTORS.index(factor)]

    def probability(self, token: Token, history: Sequence[Token] = ()) -> float:
        """`history` begins with `START` at the start of a sentence. What it lacks is unknown."""
        return self._probability((*history[-REACH:], token))

    def log_probability(self, tokens: Sequence[Token], history: Sequence[Token] = ()) -> float:
        total, window = 0.0, tuple(history)
        for token in tokens:
            window = (*window[-REACH:], token)
            total += math.log(self._probability(window))
        return total

    def score_sentence(self, tokens: Sequence[Token]) -> float:
        return self.log_probability((*tokens, BOUNDARY), START)

    def affinity(self, before: Sequence[Token], after: Sequence[Token]) -> float:
        """How much likelier `after` becomes by following `before`, in nats."""
        reached = after[:REACH]
        return self.log_probability(reached, before[-REACH:]) - self.log_probability(reached)

    def _compute(self, window: tuple[Token, ...]) -> float:
        ids = [
            [known.get(value, _UNKNOWN) for known, value in zip(self._ids, token, strict=True)]
            for token in reversed(window)
        ]
        ids += [[_UNKNOWN] * len(_FACTORS)] * REACH
        total = 0.0
        for weight, product in self._terms:
            for distribution, target, parents in product:
                given = [ids[back][factor] for factor, back in parents]
                weight *= distribution.probability(ids[0][target], given)
            total += weight
        return total

    def _distribution(self, path: str) -> tuple[Distribution, int, list[tuple[int, int]]]:
        target, parents = _parsed(path)
        levels = (
            Level(*(self.arrays[name] for name in _names(path, depth)))
            for depth in range(len(parents) + 1)
        )
        return Distribution(levels, len(self._values[target]) + 1), target, parents


def _numbered(values: Sequence[str]) -> dict[str, int]:
    return {value: number for number, value in enumerate(values, _UNKNOWN + 1)}


def _parsed(path: str) -> tuple[int, list[tuple[int, int]]]:
    target, _, parents = path.partition("|")
    return _FACTORS.index(target), [(_FACTORS.index(p[0]), int(p[1])) for p in parents.split()]


def _names(path: str, depth: int) -> list[str]:
    return [f"{path}.{depth}.{field}" for field in Level._fields]
