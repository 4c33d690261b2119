"""How a head and its dependents are ordered in the training trees.

A log-linear model picks the next constituent from those that are left. Its features pair that
constituent with each that would come later, and with the one just placed.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from zlib import crc32

import numpy as np

from statwire.variation.factored.backoff import Array
from statwire.variation.ordering.constraints import Group
from statwire.variation.ordering.search import Preference
from statwire.variation.ordering.tree import Node

_BITS = 21
_EPOCHS = 4
_RATE = 0.04
_DAMPING = 0.3
_PAIRS_IN_A_BATCH = 1500
# Treebanks differ in the marks that they use for one purpose.
_MARKS = dict.fromkeys("«»“”‘’'", '"') | dict.fromkeys(("--", "–", "—"), "-")

# What is known of a constituent; then, in capitals, of the whole group.
_TRAITS = (
    *("role", "pos", "lemma", "ending", "kind", "marker", "size", "marks", "article", "asks"),
    *("function", "length"),
    *("POS", "LEMMA", "ROLE", "KIND", "ARTICLE", "ROLES", "TRIGGERS", "MARKS"),
)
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
    *(
        "/",
        "/POS",
        "/ROLE",
        "/MARKS",
        "pos/pos",
        "lemma/",
        "/lemma",
        "lemma/lemma",
        "size/",
        "/size",
    ),
    *("marker/", "/marker", "marker/marker", "marks/marks", "marks/lemma", "lemma/marks"),
    *("kind/kind", "/LEMMA", "/marker LEMMA", "size/lemma", "lemma/pos", "pos/lemma", "/ROLES"),
)


class _Features:
    """Hashes every feature of every pair at once."""

    def __init__(self, features: Sequence[str], name: str) -> None:
        self._factors = np.zeros((2, len(_TRAITS), len(features)), np.uint64)
        for number, feature in enumerate(features):
            for side, traits in enumerate(feature.split("/")):
                for trait in traits[1:].split() if "~" in traits else ["role", *traits.split()]:
                    digest = hashlib.blake2b(
                        f"{name}{number}/{side}{trait}".encode(), digest_size=8
                    )
                    self._factors[side, _TRAITS.index(trait), number] = (
                        int.from_bytes(digest.digest()) | 1
                    )

    def __call__(self, firsts: Array, seconds: Array, state: Array | int = 0) -> Array:
        left = firsts @ self._factors[0] + np.asarray(state, np.uint64) * np.uint64(
            0x9E3779B97F4A7C15
        )
        sums = left[..., :, None, :] + (seconds @ self._factors[1])[..., None, :, :]
        places: Array = (sums >> np.uint64(64 - _BITS)).astype(np.intp)
        return places


_ahead, _beside = _Features(_AHEAD, "ahead"), _Features(_BESIDE, "beside")


def learn_order(trees: Iterable[Node]) -> Array:
    """Weights, by AdaGrad, from trees that know their order."""
    by_size = defaultdict(list)
    for head in (node for tree in trees for node in tree.walk() if node.children):
        group = [head, *head.children]
        order = sorted(range(len(group)), key=lambda number: group[number].rank or 0)
        by_size[len(group)].append((_traits(group)[order], order.index(0)))
    random = Random(0)
    weights = np.zeros(1 << _BITS, np.float32)
    squares, gradient = weights + _DAMPING, weights.copy()
    for _ in range(_EPOCHS):
        batches = []
        for size, groups in by_size.items():
            random.shuffle(groups)
            step = max(1, _PAIRS_IN_A_BATCH // size**2)
            batches += [groups[at : at + step] for at in range(0, len(groups), step)]
        random.shuffle(batches)
        for batch in batches:
            traits, heads = map(np.array, zip(*batch, strict=True))
            places, slopes = _slopes(weights, traits, heads)
            np.add.at(gradient, places, slopes)
            summed = gradient[places]
            squares[places] = seen = squares[places] + summed**2
            weights[places] -= _RATE * summed / np.sqrt(seen)
            gradient[places] = 0
    return weights


def _slopes(weights: Array, traits: Array, heads: Array) -> tuple[Array, Array]:
    """The loss's gradient for groups of one size, each given in its right order."""
    size = traits.shape[1]
    steps = np.arange(size)
    ahead = _ahead(traits, traits)
    previous = np.concatenate([np.ones_like(traits[:, :1]), traits[:, :-1]], axis=1)
    beside = _beside(previous, traits, (steps > heads[:, None])[..., None])
    others, left = 1 - np.eye(size), steps >= steps[:, None]
    # By group, step and candidate.
    scores = left @ (weights[ahead].sum(-1) * others).transpose(0, 2, 1) + weights[beside].sum(-1)
    odds = np.exp(
        np.where(left, scores, -np.inf) - np.where(left, scores, -np.inf).max(-1)[..., None]
    )
    errors = odds / odds.sum(-1, keepdims=True) - np.eye(size)
    places, slopes = [], []
    for features, error in ((ahead, errors.transpose(0, 2, 1) @ left * others), (beside, errors)):
        matters = abs(error) > 1e-3
        places.append(features[matters].ravel())
        slopes.append(error[matters].astype(np.float32).repeat(features.shape[-1]))
    return np.concatenate(places), np.concatenate(slopes)


def by_statistics(group: Group, weights: Array) -> Preference:
    traits = _traits(group)
    ahead = weights[_ahead(traits, traits)].sum(-1) * (1 - np.eye(len(group)))
    previous = np.concatenate([traits, np.ones_like(traits[:1])])
    beside = [weights[_beside(previous, traits, state)].sum(-1) for state in (0, 1)]

    def prefer(placed: tuple[int, ...]) -> list[float]:
        left = np.ones(len(group), bool)
        left[list(placed)] = False
        scores = ahead @ left + beside[0 in placed][placed[-1] if placed else -1]
        likelihoods: list[float] = (scores - np.logaddexp.reduce(scores[left])).tolist()
        return likelihoods

    return prefer


def _traits(group: Group) -> Array:
    head = group[0]
    own = ("head", head.pos, _lemma(head), head.lemma[-3:], _kind(head), *[""] * 7)
    roles = {child.role for child in head.children}
    triggers = {
        _lemma(child) if child.role == "advmod" else child.features.get("PronType", child.role)
        for child in head.children
        if child.role in ("mark", "advmod", "nsubj", "aux") or _asks(child)
    }
    shared = (
        *(head.pos, _lemma(head), head.relation, _kind(head), _below(head, "det")),
        " ".join(sorted(roles & {"nsubj", "obj", "cop", "ccomp", "xcomp", "expl", "aux", "case"})),
        *(" ".join(sorted(triggers)), _below(head, "punct")),
    )
    rows = [(*each, *shared) for each in (own, *map(_described, head.children))]
    return np.array([[crc32(trait.encode()) + 2 for trait in row] for row in rows], np.uint64)


def _described(node: Node) -> tuple[str, ...]:
    words = list(node.walk())
    role = _lemma(node) if node.pos == "PUNCT" else node.role
    return (
        *(role, node.pos, _lemma(node), node.lemma[-3:], f"{node.relation} {_kind(node)}"),
        _below(node, "case", "mark", "cc", "fixed"),
        str(min(len(words), 3 + len(words).bit_length())),
        *(_below(node, "punct"), _below(node, "det"), "".join(sorted({*map(_asks, words[:6])}))),
        *(role.rpartition(">")[2], str(min(len(node.lemma), 11) // 2)),
    )


def _lemma(node: Node) -> str:
    return (
        "0" * min(len(node.lemma), 4)
        if node.lemma[:1].isdigit()
        else _MARKS.get(node.lemma, node.lemma.lower())
    )


def _kind(node: Node) -> str:
    names = ("PronType", "Case", "VerbForm", "Mood", "NumType")
    return " ".join(node.features.get(name, "") for name in names)


def _asks(node: Node) -> str:
    kind = node.features.get("PronType", "")
    return kind if kind in ("Rel", "Int") else ""


def _below(node: Node, *roles: str) -> str:
    return " ".join(sorted(map(_lemma, node.dependents(*roles))))
