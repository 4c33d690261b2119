"""One factor's distribution given others, with Kneser-Ney smoothing along a back-off path."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A key is a context's number times this, plus a value's id.
_STRIDE = 1 << 32


class Level(NamedTuple):
    """The estimates for contexts of one length. Each extends a context of the level before."""

    contexts: Array  # sorted keys: the shorter context, and the value that extends it
    spared: Array  # for each context, the probability left to the shorter one
    events: Array  # sorted keys: a context, and the value that followed
    shares: Array  # for each event, its discounted probability


def estimate(targets: Array, parents: Sequence[Array]) -> list[Level]:
    """Interpolated, modified Kneser-Ney (Chen and Goodman). The last parent is dropped first."""
    context = np.zeros(len(targets), np.int64)
    tables = []
    for parent in (context, *parents):
        contexts, context = np.unique(context * _STRIDE + parent, return_inverse=True)
        events, first, event = np.unique(
            context * _STRIDE + targets, return_index=True, return_inverse=True
        )
        tables.append((contexts, events, first, event))
    levels = []
    # The longest context counts occurrences; each other counts the longer ones that it stands for.
    counted = np.arange(len(targets))
    for contexts, events, first, event in reversed(tables):
        counts, owners = np.bincount(event[counted]), events // _STRIDE
        discounts = _discounts(counts)[np.minimum(counts, 3) - 1]
        totals = np.bincount(owners, counts)
        spared = np.bincount(owners, discounts) / totals
        levels.append(Level(contexts, spared, events, (counts - discounts) / totals[owners]))
        counted = first
    return levels[::-1]


def _discounts(counts: Array) -> Array:
    """For counts of one, two and more. The limits serve corpora too small to estimate from."""
    having = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1
    ratio = having[0] / (having[0] + 2 * having[1])
    count = np.arange(1, 4)
    discounts: Array = count - (count + 1) * ratio * having[1:] / having[:-1]
    return discounts.clip(0.1, (0.95, 1.6, 2.0))


class Distribution:
    def __init__(self, levels: Iterable[Level], values: int) -> None:
        # Python bisects a memoryview several times faster than NumPy finds a single key.
        self._levels: list[list[Any]] = [[array.data for array in level] for level in levels]
        self._uniform = 1 / values

    def probability(self, target: int, parents: Iterable[int]) -> float:
        probability, context = self._uniform, 0
        for (contexts, spared, events, shares), parent in zip(
            self._levels, (0, *parents), strict=True
        ):
            context = _find(contexts, context * _STRIDE + parent)
            if context < 0:
                break
            event = _find(events, context * _STRIDE + target)
            probability = probability * spared[context] + (shares[event] if event >= 0 else 0)
        return probability


def _find(keys: Sequence[int], key: int) -> int:
    at = bisect_left(keys, key)
    return at if at < len(keys) and keys[at] == key else -1
