"""Two judges, trained apart and averaged, as the search's preference."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from statwire.variation.ordering.constraints import Group
from statwire.variation.ordering.learned.judge import Judge, Pairs, Weights, train
from statwire.variation.ordering.learned.linear import LinearJudge
from statwire.variation.ordering.learned.network import NetworkJudge
from statwire.variation.ordering.learned.traits import NOTHING, traits_of
from statwire.variation.ordering.search import Preference
from statwire.variation.ordering.tree import Node


def _judges() -> tuple[Judge, ...]:
    return LinearJudge(), NetworkJudge()


def learn_order(trees: Iterable[Node]) -> Weights:
    """From trees that know their order."""
    traits, heads = defaultdict(list), defaultdict(list)
    for head in (node for tree in trees for node in tree.walk() if node.children):
        group = [head, *head.children]
        order = sorted(range(len(group)), key=lambda number: group[number].rank or 0)
        traits[len(group)].append(traits_of(group)[order])
        heads[len(group)].append(order.index(0))
    examples = [(np.array(traits[size]), np.array(heads[size])) for size in traits]
    return {name: array for judge in _judges() for name, array in train(judge, examples).items()}


def as_learned(group: Group, weights: Weights) -> Preference:
    size, traits = len(group), traits_of(group)
    # Every step that the search may come to: after each constituent or none, on each side.
    previous = np.concatenate([traits, np.full_like(traits[:1], NOTHING)])
    steps = Pairs(traits[None], np.tile(previous, (1, 2, 1)), np.arange(2).repeat(size + 1)[None])
    verdicts = [judge.score(weights, steps, None)[0] for judge in _judges()]
    ahead, beside = (np.mean(scores, axis=0)[0] for scores in zip(*verdicts, strict=True))
    ahead, beside = ahead * (1 - np.eye(size)), beside.reshape(2, size + 1, size)

    def prefer(placed: tuple[int, ...]) -> list[float]:
        left = np.ones(size, bool)
        left[list(placed)] = False
        scores = ahead @ left + beside[int(0 in placed), placed[-1] if placed else -1]
        likelihoods: list[float] = (scores - np.logaddexp.reduce(scores[left])).tolist()
        return likelihoods

    return prefer
