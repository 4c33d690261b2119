"""Orders that need not be generated, and the rule-based baseline's one order."""

from collections.abc import Callable, Sequence

from statwire.variation.factored.model import BOUNDARY
from statwire.variation.ordering.grammar import Order
from statwire.variation.ordering.search import Preference
from statwire.variation.ordering.tree import Node

OPENING_MARKS = frozenset("«“‘([¿¡")
CLOSING_MARKS = frozenset("»”’)]")
STOPS = frozenset({".", "?", "!"})
_PAUSES = frozenset(",;:")
_MARKS = dict.fromkeys("«»“”‘’'", '"') | dict.fromkeys(("--", "–", "—"), "-")
_BEFORE, _FREE, _AFTER = -1, 0, 1

# A head, then its dependents.
Group = Sequence[Node]


def constraints(group: Group, rules: Order | None) -> Callable[[int, int], bool]:
    """Whether one of the group must come after another. Without rules, only given order counts."""
    head = group[0]
    ranks = [node.rank if head.rank is not None else None for node in group]
    if all(rank is None for rank in ranks[1:]):
        ranks[0] = None
    sides = [_side(node, rules) if rules and node is not head else _FREE for node in group]
    last = max((rank for rank in ranks if rank is not None), default=None)

    def must_follow(a: int, b: int) -> bool:
        later, earlier, rank, other = group[a], group[b], ranks[a], ranks[b]
        if rank is not None and other is not None:
            return rank > other
        if a and b and later.content == earlier.content:
            return a > b
        if rules is None:
            return False
        if not a or not b:
            return sides[a] == _AFTER or sides[b] == _BEFORE
        if rank is not None:
            return rank == last and later.pos == "PUNCT"
        if other is not None:
            is_ahead = head.rank is not None and other < head.rank
            return is_ahead and (
                (later.role != "aux" and sides[a] == _BEFORE) or _opens(earlier, rules)
            )
        if later.lemma in STOPS and later.pos == "PUNCT":
            return earlier.pos != "PUNCT"
        if earlier.role in rules.opening and later.role in ("det", "amod", "nmod", "nummod", "aux"):
            return True
        return _is_article(earlier, rules) and later.role in ("amod", "nmod")

    return must_follow


def plain_mark(lemma: str) -> str:
    """Treebanks differ in the marks that they use for one purpose."""
    return _MARKS.get(lemma, lemma)


def marks_clash(first: str, second: str) -> bool:
    """Whether no sentence has these side by side: ",." or a comma at its start."""
    if first in _PAUSES:
        return second in _PAUSES | STOPS | CLOSING_MARKS
    return second in _PAUSES and (first == BOUNDARY.lemma or first in OPENING_MARKS)


def _side(node: Node, rules: Order) -> int:
    if node.pos == "PUNCT":
        closes = node.lemma in CLOSING_MARKS or node.lemma in STOPS
        return _AFTER if closes else _BEFORE if node.lemma in OPENING_MARKS else _FREE
    relations = {node.relation, node.role}
    if relations & rules.before or _is_article(node, rules):
        return _BEFORE
    return _AFTER if relations & rules.after else _FREE


def _opens(node: Node, rules: Order) -> bool:
    return node.role in rules.opening


def _is_article(node: Node, rules: Order) -> bool:
    return node.role == "det" and node.lemma.lower() in rules.articles


def by_rule(group: Group, rules: Order) -> Preference:
    usual = rules.usual

    def place(node: Node) -> int:
        is_lone = not node.children and node.role not in ("nsubj", "obj", "obl", "conj", "xcomp")
        names = (
            ("head",) if node is group[0] else (node.lemma.lower() * is_lone, node.role, "other")
        )
        return next((usual.index(name) for name in names if name in usual), len(usual))

    # Of two alike, the shorter comes first.
    scores = [-place(node) - sum(1 for _ in node.walk()) / 1000 for node in group]
    return lambda placed: scores
