"""A log-linear judge. Its features are conjunctions of two constituents' traits."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from statwire.variation.factored.backoff import Array
from statwire.variation.ordering.learned.judge import Gradient, Pairs, Scores, Weights
from statwire.variation.ordering.learned.traits import SCRAMBLER, TRAITS

_BITS = 21
_NEGLIGIBLE = 1e-3

# Each feature names traits of one constituent, then of the other. Each role counts too, unless
# its side has a ~.
_ONE_SIDED = (
    *("~lemma pos/", "~pos kind/", "~function/", "~function marker/", "~function lemma/"),
    *("length pos size/", "~function/~function", "~size/", "~marks/~lemma"),
    *("pos/", "lemma/", "ending pos/", "kind pos/", "marker/", "size/", "marks/", "asks/"),
    *("lemma POS/", "lemma LEMMA/", "marker LEMMA/", "marker lemma/", "marker size marks/"),
    *("kind pos KIND/", "kind TRIGGERS/", "kind TRIGGERS ROLE KIND/", "article pos POS/"),
    *("article LEMMA/", "size ROLES/", "lemma/lemma", "lemma/pos", "lemma/marker", "lemma/kind"),
    *("lemma ARTICLE/", "marks MARKS/", "lemma MARKS ROLE/", "pos size/pos", "marker/size"),
    *("lemma marks/", "asks ROLE MARKS/", "lemma ROLES/", "marks/lemma", "pos kind ROLE POS/"),
)
_AHEAD = (
    *("/", "POS/", "LEMMA/", "ROLE/", "ROLE POS/", "KIND/", "ROLES/", "MARKS ROLE/", "pos/pos"),
    *("size/size", "marker/marker", "marks/marks", "kind/kind", "ROLE ROLES MARKS/"),
    *_ONE_SIDED,
    *("/".join(reversed(feature.split("/"))) for feature in _ONE_SIDED),
)
_BESIDE = (
    *("~function/~function", "~lemma/~lemma", "~marks/~function", "~function/~marks", "~/", "/~"),
    *("/", "/POS", "/ROLE", "/MARKS", "pos/pos", "lemma/", "/lemma", "lemma/lemma", "size/"),
    *("/size", "marker/", "/marker", "marker/marker", "marks/marks", "marks/lemma", "lemma/marks"),
    *("kind/kind", "/LEMMA", "/marker LEMMA", "size/lemma", "lemma/pos", "pos/lemma", "/ROLES"),
)


class _Features:
    """Hashes every feature of every pair at once."""

    def __init__(self, features: Sequence[str], name: str) -> None:
        self._factors = np.zeros((2, len(TRAITS), len(features)), np.uint64)
        for number, feature in enumerate(features):
            for side, traits in enumerate(feature.split("/")):
                for trait in traits[1:].split() if "~" in traits else ["role", *traits.split()]:
                    digest = hashlib.blake2b(f"{name}{number}/{side}{trait}".encode()).digest()
                    self._factors[side, TRAITS.index(trait), number] = (
                        int.from_bytes(digest[:8]) | 1
                    )

    def __call__(self, firsts: Array, seconds: Array, state: Array | int = 0) -> Array:
        left = firsts @ self._factors[0] + np.asarray(state, np.uint64) * SCRAMBLER
        sums = left[..., :, None, :] + (seconds @ self._factors[1])[..., None, :, :]
        places: Array = (sums >> np.uint64(64 - _BITS)).astype(np.intp)
        return places


_ahead, _beside = _Features(_AHEAD, "ahead"), _Features(_BESIDE, "beside")


class LinearJudge:
    epochs, pairs_in_a_batch, rate, damping = 4, 1500, 0.04, 0.3

    def untrained(self) -> Weights:
        return {"features": np.zeros(1 << _BITS, np.float32)}

    def score(
        self, weights: Weights, pairs: Pairs, random: np.random.Generator | None
    ) -> tuple[Scores, Callable[[Scores], list[Gradient]]]:
        ahead = _ahead(pairs.traits, pairs.traits)
        beside = _beside(pairs.previous, pairs.traits, pairs.is_past_head[..., None])

        def gradients(errors: Scores) -> list[Gradient]:
            places, slopes = [], []
            for features, error in zip((ahead, beside), errors, strict=True):
                matters = abs(error) > _NEGLIGIBLE
                places.append(features[matters].ravel())
                slopes.append(error[matters].repeat(features.shape[-1]))
            touched = np.concatenate(places)
            # Summed in a table of their own, which is several times faster than sorting the places.
            np.add.at(self._sums, touched, np.concatenate(slopes))
            summed = self._sums[touched]
            self._sums[touched] = 0
            return [Gradient("features", touched, summed)]

        table = weights["features"]
        return Scores(table[ahead].sum(-1), table[beside].sum(-1)), gradients

    @cached_property
    def _sums(self) -> Array:
        return self.untrained()["features"]
