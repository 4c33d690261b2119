"""Extremely randomised trees as plain arrays, which need neither scikit-learn nor pickle."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from statwire.variation.factored.backoff import Array
from statwire.variation.factored.store import Arrays

_TREES = 60


def fit(rows: Sequence[Sequence[float]], right: Sequence[bool]) -> Any:
    from sklearn.ensemble import ExtraTreesRegressor

    forest = ExtraTreesRegressor(_TREES, max_features=0.7, min_samples_leaf=2, random_state=0)
    return forest.fit(rows, right)


def grow(rows: Sequence[Sequence[float]], right: Sequence[bool]) -> Arrays:
    trees = [each.tree_ for each in fit(rows, right).estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children = [np.stack([tree.children_left, tree.children_right], 1) for tree in trees]
    return {
        "roots": roots,
        "children": np.concatenate(
            [each + root for each, root in zip(children, roots, strict=True)]
        ),
        # Negative in a leaf.
        "feature": np.concatenate([tree.feature for tree in trees]),
        "threshold": np.concatenate([tree.threshold for tree in trees]),
        "value": np.concatenate([tree.value[:, 0, 0] for tree in trees]),
    }


def vote(forest: Arrays, rows: Sequence[Sequence[float]]) -> Array:
    """For each row, the trees' mean belief that it is right."""
    values = np.array(rows, np.float32)
    nodes = np.tile(forest["roots"], (len(rows), 1))
    while (inner := (feature := forest["feature"][nodes]) >= 0).any():
        goes_right = np.take_along_axis(values, feature * inner, 1) > forest["threshold"][nodes]
        nodes = np.where(inner, forest["children"][nodes, goes_right.astype(int)], nodes)
    votes: Array = forest["value"][nodes].mean(1)
    return votes
