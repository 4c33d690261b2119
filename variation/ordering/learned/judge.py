"""A judge picks the next constituent from those that are left, and learns from its errors."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from statwire.variation.factored.backoff import Array
from statwire.variation.ordering.learned.traits import NOTHING

Weights = dict[str, Array]


class Pairs(NamedTuple):
    """Groups of one size. Each array is by group, then by constituent or step."""

    traits: Array
    # For each step: the constituent placed last, and whether the head has been placed.
    previous: Array
    is_past_head: Array


class Scores(NamedTuple):
    # For one constituent to come anywhere before another.
    ahead: Array
    # For a constituent to come next at a step.
    beside: Array


class Gradient(NamedTuple):
    name: str
    at: Array | slice
    slope: Array


class Judge(Protocol):
    epochs: int
    pairs_in_a_batch: int
    # AdaGrad's step, and the squares that it starts from.
    rate: float
    damping: float

    def untrained(self) -> Weights: ...

    def score(
        self, weights: Weights, pairs: Pairs, random: np.random.Generator | None
    ) -> tuple[Scores, Callable[[Scores], list[Gradient]]]:
        """With the way back from their errors to the weights. `random` is given in training."""


def train(judge: Judge, examples: Sequence[tuple[Array, Array]]) -> Weights:
    """An example holds groups of one size: their traits in the right order, and their heads."""
    random = np.random.default_rng(0)
    weights = judge.untrained()
    squares = {name: np.full_like(array, judge.damping) for name, array in weights.items()}
    for _ in range(judge.epochs):
        for pairs in _batches(examples, judge.pairs_in_a_batch, random):
            scores, gradients = judge.score(weights, pairs, random)
            for name, at, slope in gradients(_errors(scores)):
                squares[name][at] = seen = squares[name][at] + slope**2
                weights[name][at] -= judge.rate * slope / np.sqrt(seen)
    return weights


def _batches(
    examples: Sequence[tuple[Array, Array]], pairs: int, random: np.random.Generator
) -> Iterator[Pairs]:
    batches = []
    for traits, heads in examples:
        shuffled, step = random.permutation(len(heads)), max(1, pairs // traits.shape[1] ** 2)
        batches += [(traits, heads, shuffled[at : at + step]) for at in range(0, len(heads), step)]
    for number in random.permutation(len(batches)):
        traits, heads, chosen = batches[number]
        previous = np.roll(traits[chosen], 1, axis=1)
        previous[:, 0] = NOTHING
        yield Pairs(traits[chosen], previous, np.arange(traits.shape[1]) > heads[chosen, None])


def _errors(scores: Scores) -> Scores:
    """The gradient of the right order's negative log-likelihood."""
    size = scores.ahead.shape[1]
    right = np.eye(size, dtype=np.float32)
    others, left = 1 - right, np.triu(np.ones_like(right))
    # By group, step and candidate.
    totals = np.where(left, left @ (scores.ahead * others).swapaxes(1, 2) + scores.beside, -np.inf)
    odds = np.exp(totals - totals.max(-1, keepdims=True))
    errors = odds / odds.sum(-1, keepdims=True) - right
    return Scores(errors.swapaxes(1, 2) @ left * others, errors)
