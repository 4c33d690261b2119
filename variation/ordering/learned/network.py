"""A judge with one hidden layer over embedded traits. It errs where the linear one does not."""

from collections.abc import Callable

import numpy as np

from statwire.variation.factored.backoff import Array
from statwire.variation.ordering.learned.judge import Gradient, Pairs, Scores, Weights
from statwire.variation.ordering.learned.traits import SCRAMBLER, TRAITS

_BITS = 16
_EMBEDDED, _HIDDEN = 64, 128
_DROPOUT = 0.15
# So that one value has a row of its own for each trait.
_SALTS = np.arange(len(TRAITS), dtype=np.uint64) << np.uint64(33)


class NetworkJudge:
    epochs, pairs_in_a_batch, rate, damping = 6, 600, 0.03, 0.1

    def untrained(self) -> Weights:
        normal = np.random.default_rng(0).normal
        weights = {
            "embeddings": np.zeros((1 << _BITS, _EMBEDDED)),
            # For a constituent as the earlier and the later of a pair, the last placed, the next.
            "layers": normal(0, _EMBEDDED**-0.5, (4, _EMBEDDED, _HIDDEN)),
            # For a step before the head, a step past it, and a pair.
            "biases": normal(0, 0.1, (3, _HIDDEN)),
            "outputs": normal(0, _HIDDEN**-0.5, (2, _HIDDEN)),
        }
        return {name: array.astype(np.float32) for name, array in weights.items()}

    def score(
        self, weights: Weights, pairs: Pairs, random: np.random.Generator | None
    ) -> tuple[Scores, Callable[[Scores], list[Gradient]]]:
        layers, biases, outputs = weights["layers"], weights["biases"], weights["outputs"]
        size, is_past = pairs.traits.shape[1], pairs.is_past_head
        rows, having = _bags(np.concatenate([pairs.traits, pairs.previous], axis=1), random)
        embedded = _product(having, weights["embeddings"][rows])
        own, previous = embedded[:, :size], embedded[:, size:]
        inputs = (own, own, previous, own)
        earlier, later, last, next_one = map(_product, inputs, layers)
        hidden = (
            _rectified(earlier + biases[2], later),
            _rectified(last + biases[is_past.astype(int)], next_one),
        )

        def gradients(errors: Scores) -> list[Gradient]:
            active = [(h > 0) * error[..., None] for h, error in zip(hidden, errors, strict=True)]
            slopes = [active[n].sum(axis) * outputs[n] for n in (0, 1) for axis in (2, 1)]
            back = [_product(slope, layer.T) for slope, layer in zip(slopes, layers, strict=True)]
            to_embedded = np.concatenate([back[0] + back[1] + back[3], back[2]], axis=1)
            by_bias = (slopes[2][~is_past], slopes[2][is_past], _flat(slopes[0]))
            dense = {
                "layers": [_flat(x).T @ _flat(y) for x, y in zip(inputs, slopes, strict=True)],
                "biases": [slope.sum(0) for slope in by_bias],
                "outputs": [e.ravel() @ _flat(h) for e, h in zip(errors, hidden, strict=True)],
            }
            return [
                Gradient("embeddings", rows, _flat(having).T @ _flat(to_embedded)),
                *(Gradient(name, slice(None), np.stack(parts)) for name, parts in dense.items()),
            ]

        return Scores(*map(np.matmul, hidden, outputs)), gradients


def _bags(traits: Array, random: np.random.Generator | None) -> tuple[Array, Array]:
    """The embeddings' rows that are in use, and each constituent's share of each."""
    rows, columns = np.unique(
        ((traits + _SALTS) * SCRAMBLER >> np.uint64(64 - _BITS)).astype(np.intp),
        return_inverse=True,
    )
    shares = (random.random(traits.shape) > _DROPOUT) / (1 - _DROPOUT) if random else 1
    having = np.zeros((*traits.shape[:2], len(rows)), np.float32)
    np.put_along_axis(having, columns.reshape(traits.shape), shares, axis=-1)
    return rows, having


def _rectified(firsts: Array, seconds: Array) -> Array:
    hidden: Array = np.maximum(firsts[:, :, None] + seconds[:, None], 0)
    return hidden


def _product(array: Array, matrix: Array) -> Array:
    """As one matrix, since NumPy multiplies a stack of small ones slowly."""
    product: Array = _flat(array) @ matrix
    return product.reshape(*array.shape[:-1], -1)


def _flat(array: Array) -> Array:
    return array.reshape(-1, array.shape[-1])
