"""What the order models may know of a head and its dependents. No form or position is in it."""

from zlib import crc32

import numpy as np

from statwire.variation.factored.backoff import Array
from statwire.variation.ordering.constraints import Group, plain_mark
from statwire.variation.ordering.tree import Node

# What is known of a constituent; then, in capitals, of the whole group.
TRAITS = (
    *("role", "pos", "lemma", "ending", "kind", "marker", "size", "marks", "article", "asks"),
    *("function", "length"),
    *("POS", "LEMMA", "ROLE", "KIND", "ARTICLE", "ROLES", "TRIGGERS", "MARKS"),
)
# Every trait of the constituent before the first. No hash takes this value.
NOTHING = 1
# Multiplying by it spreads a number over the high bits (Fibonacci hashing).
SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)


def traits_of(group: Group) -> Array:
    """A row of hashes for each of the group."""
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
    return np.array(
        [[crc32(trait.encode()) + NOTHING + 1 for trait in row] for row in rows], np.uint64
    )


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
    lemma = node.lemma.lower()
    return "0" * min(len(lemma), 4) if lemma[:1].isdigit() else plain_mark(lemma)


def _kind(node: Node) -> str:
    names = ("PronType", "Case", "VerbForm", "Mood", "NumType")
    return " ".join(node.features.get(name, "") for name in names)


def _asks(node: Node) -> str:
    kind = node.features.get("PronType", "")
    return kind if kind in ("Rel", "Int") else ""


def _below(node: Node, *roles: str) -> str:
    return " ".join(sorted(map(_lemma, node.dependents(*roles))))
