from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.variation.ordering.learned.judge import Pairs, Scores
from statwire.variation.ordering.learned.linear import LinearJudge
from statwire.variation.ordering.learned.network import NetworkJudge
from statwire.variation.ordering.learned.traits import TRAITS
from statwire.variation.ordering.search import Candidate, generate

PARTS = range(4)
PAIRS = list(permutations(PARTS, 2))
WORDINGS = [[Candidate(0.0, (part,))] for part in PARTS]


@given(
    gains=st.fixed_dictionaries(dict.fromkeys(PAIRS, st.integers(-9, 9))),
    rules=st.sets(st.sampled_from([(a, b) for a, b in PAIRS if a > b])),
)
def test_a_wide_beam_finds_what_exhaustive_search_does(gains, rules):
    found = generate(
        WORDINGS, lambda *pair: pair in rules, 24, join=lambda a, b: gains[a[-1], b[0]]
    )
    scores = {
        order: sum(gains[pair] for pair in pairwise(order))
        for order in permutations(PARTS)
        if all(order.index(later) > order.index(earlier) for later, earlier in rules)
    }
    assert {each.order: each.score for each in found} == scores
    assert found[0].score == max(scores.values())


def test_a_constituents_own_score_does_not_decide_its_place():
    costly_first = [[Candidate(-50.0, ("a",))], [Candidate(0.0, ("b",))]]
    (found,) = generate(costly_first, lambda *pair: False, 1, lambda placed: [0, -(not placed)])
    assert found.words == ("a", "b")


def test_constraints_that_contradict_each_other_still_give_an_order():
    (found,) = generate(WORDINGS, lambda *pair: True, 1)
    assert sorted(found.words) == list(PARTS)


@pytest.mark.parametrize("judge", [LinearJudge(), NetworkJudge()])
def test_a_judges_gradients_match_finite_differences(judge):
    random = np.random.default_rng(1)
    traits, previous = random.integers(2, 6, (2, 2, 3, len(TRAITS)), np.uint64)
    pairs = Pairs(traits, previous, np.array([[0, 1, 1], [0, 0, 1]], bool))
    weights = {name: random.normal(0, 0.1, a.shape) for name, a in judge.untrained().items()}
    errors = Scores(*random.uniform(0.1, 1, (2, 2, 3, 3)))

    def loss():
        return np.sum(np.array(judge.score(weights, pairs, None)[0]) * errors)

    for name, at, slope in judge.score(weights, pairs, None)[1](errors):
        gradient = np.zeros_like(weights[name])
        gradient[at] = slope
        step, before = random.normal(0, 1e-8, gradient.shape), loss()
        weights[name] += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3)
