"""Dependency trees that have forgotten their words' forms and positions."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.conllu import BLANK, Row, Sentence
from statwire.variation.factored.model import Token

MOST_WORDS = 300
MOST_DEPENDENTS = 40
MOST_DEPTH = 60
VERBS = ("VERB", "AUX")

# Typo, Style, ExtPos and the like describe the written word, so they are not read.
_FEATURES = (
    *("Gender", "Number", "Person", "Case", "Definite", "PronType", "NumType"),
    *("Mood", "Tense", "VerbForm", "Voice"),
)
# The constituents of a clause. Other dependents belong to the root's own noun or verb phrase.
_OF_THE_CLAUSE = frozenset(
    {
        *("nsubj", "csubj", "obj", "iobj", "obl", "ccomp", "xcomp", "advcl", "advmod", "cop"),
        *("mark", "cc", "conj", "parataxis", "discourse", "vocative", "dislocated", "punct"),
    }
)


@dataclass(slots=True, eq=False)
class Node:
    lemma: str
    pos: str
    relation: str
    features: dict[str, str]
    children: list["Node"] = field(default_factory=list)
    # Equal for subtrees that say the same.
    content: tuple[Any, ...] = ()
    # Its place among its head and that head's dependents, if that is given.
    rank: int | None = None
    form: str = ""
    leans_on: "Node | None" = None

    @property
    def role(self) -> str:
        """The relation without its subtype: "nsubj" for "nsubj:pass"."""
        return self.relation.partition(":")[0]

    @property
    def token(self) -> Token:
        return Token(self.form.lower(), self.lemma.lower(), self.pos)

    def dependents(self, *roles: str) -> list["Node"]:
        return [child for child in self.children if child.role in roles]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


# Whether a word's position may be known, given the root.
Reveals = Callable[[Row, Row], bool]


def nothing(row: Row, root: Row) -> bool:
    return False


def everything(row: Row, root: Row) -> bool:
    return True


def clause_order(negations: frozenset[str]) -> Reveals:
    """The main clause's constituents: what the paper's template <NP VP NP> fixes."""

    def reveals(row: Row, root: Row) -> bool:
        role = row.relation.partition(":")[0]
        in_phrase = role == "advmod" and (root.pos not in VERBS or row.lemma.lower() in negations)
        return row is root or (row.head == root.id and role in _OF_THE_CLAUSE and not in_phrase)

    return reveals


def tree_of(sentence: Sentence, reveals: Reveals = nothing) -> Node:
    """Dependents are sorted by what they say, so that ids and rows leave no trace."""
    rows = sentence.rows
    below = defaultdict(list)
    for row in rows:
        below[row.head].append(row)

    def refuse(fault: str) -> StatwireError:
        return StatwireError(f"{sentence.origin}: the sentence {fault}.")

    if len(rows) > MOST_WORDS:
        raise refuse(f"has over {MOST_WORDS} words. Put an empty line between sentences")
    if len({row.id for row in rows} - {0}) < len(rows):
        raise refuse("needs an id above 0 for each word, and an empty line after it")
    if len(below[0]) != 1:
        raise refuse(f"needs one word whose head is 0, and has {len(below[0])}")
    (root,) = below[0]
    ranks = {id: rank for rank, id in enumerate(sorted(r.id for r in rows if reveals(r, root)))}

    def build(row: Row, depth: int) -> Node:
        if depth > MOST_DEPTH or len(below[row.id]) > MOST_DEPENDENTS:
            raise refuse(
                f"is over {MOST_DEPTH} deep, or a word has over {MOST_DEPENDENTS} dependents"
            )
        features = {name: row.features[name] for name in _FEATURES if name in row.features}
        children = [build(child, depth + 1) for child in below[row.id]]
        children.sort(key=lambda child: (child.content, child.rank or 0))
        own = (row.relation, row.pos, row.lemma, (*features.items(),))
        content = (*own, *(child.content for child in children))
        return Node(
            row.lemma, row.pos, row.relation, features, children, content, ranks.get(row.id)
        )

    tree = build(root, 0)
    if sum(1 for _ in tree.walk()) < len(rows):
        raise refuse("has a word whose heads do not lead to the root")
    return tree


def join_verbs(tree: Node) -> Node:
    """Order a second verb's dependents with the first's, since they mingle: "isso pode ser"."""
    for child in tree.children:
        join_verbs(child)
    for verb in tree.dependents("xcomp"):
        if verb.pos in VERBS and len(tree.children + verb.children) <= MOST_DEPENDENTS:
            for lifted in verb.children:
                lifted.leans_on = lifted.leans_on or verb
                lifted.relation = f"xcomp>{lifted.relation}"
            tree.children += verb.children
            verb.children = []
    return tree


def with_lemmas(sentence: Sentence) -> Sentence:
    """For training only: a word with no lemma is its own."""
    rows = (r._replace(lemma=r.form.lower()) if r.lemma == BLANK else r for r in sentence.rows)
    return sentence._replace(rows=tuple(rows))
