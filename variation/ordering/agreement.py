"""Fills in missing gender, number and person by inheritance, as the paper's section 2 does."""

from collections.abc import Iterable, Mapping

from statwire.variation.ordering.inflection import NOMINALS, Inflector
from statwire.variation.ordering.tree import VERBS, Node

_NOMINAL = ("Gender", "Number")
_VERBAL = ("Number", "Person")
_MODIFIERS = ("det", "amod", "nummod")

Features = Mapping[str, str]


def inflect_tree(tree: Node, inflector: Inflector) -> None:
    """Give each word its form. A feature that the input states is never overruled."""
    for node in tree.walk():
        if node.pos in NOMINALS and node.features.get("PronType") != "Rel":
            _settle(node, inflector)
    _spread(tree, {}, {}, inflector.grammar.auxiliaries)
    for node in tree.walk():
        node.form = inflector.form(node)


def _settle(head: Node, inflector: Inflector) -> None:
    """A head's features come from names, then from itself or its modifiers, then by default."""
    inherent = inflector.inherent(head)
    if head.pos == "NOUN" and inflector.has_both_genders(head):
        for name in head.dependents("appos", "flat", "nmod"):
            if name.pos == "PROPN" and not name.dependents("case"):
                _inherit(head, name.features, _NOMINAL)
                _inherit(head, inflector.inherent(name), _NOMINAL)
    for modifier in head.dependents(*_MODIFIERS):
        _inherit(head, modifier.features, _NOMINAL)
        if modifier.role == "nummod" and modifier.lemma not in inflector.grammar.ones:
            head.features.setdefault("Number", "Plur")
    _inherit(head, inherent, (*_NOMINAL, "Person"))


def _spread(node: Node, subject: Features, antecedent: Features, governs: Features) -> None:
    """`subject` stands in for a missing one. `antecedent` is what a relative pronoun refers to."""
    for child in node.children:
        if child.features.get("PronType") == "Rel" and child.pos == "PRON":
            _inherit(child, antecedent, _NOMINAL)
    if own := node.dependents("nsubj"):
        subject = _as_subject(own[0], antecedent)
    helpers = node.dependents("aux", "cop")
    _agree_verbs(node, helpers, subject, governs)
    is_predicate = node.role == "xcomp" or any(h.relation != "aux" for h in helpers)
    if (node.pos == "ADJ" and (is_predicate or own)) or (_is_participle(node) and is_predicate):
        _inherit(node, subject, _NOMINAL)
    for child in node.children:
        describes = child.role in ("acl", "conj") and (child.pos == "ADJ" or _is_participle(child))
        if child.role in _MODIFIERS or (describes and not child.dependents("nsubj", "aux", "cop")):
            _inherit(child, node.features, _NOMINAL)
        if child.role == "conj" and child.pos in VERBS and "VerbForm" not in child.features:
            _inherit(child, node.features, ("VerbForm", "Mood", "Tense"))
        objects = node.dependents("obj") if child.role == "xcomp" else []
        shared = subject if child.role in ("conj", "xcomp") else {}
        _spread(
            child,
            objects[0].features if objects else shared,
            node.features if child.role == "acl" else antecedent,
            governs,
        )


def _as_subject(head: Node, antecedent: Features) -> Features:
    """Joined subjects are plural, and feminine only if all are."""
    if not head.features and head.pos == "PRON":
        return antecedent
    joined = [head, *head.dependents("conj")]
    if len(joined) == 1:
        return head.features
    feminine = all(each.features.get("Gender") == "Fem" for each in joined)
    person = min(each.features.get("Person", "3") for each in joined)
    return {"Gender": "Fem" if feminine else "Masc", "Number": "Plur", "Person": person}


def _agree_verbs(node: Node, helpers: list[Node], subject: Features, governs: Features) -> None:
    verbs = sorted(helpers, key=lambda helper: helper.relation != "aux")
    verbs += [node] if node.pos in VERBS else []
    for before, verb in zip([None, *verbs], verbs, strict=False):
        if not verb.features.keys() & {"VerbForm", "Mood", "Tense"}:
            alone = "Inf" if verb.role == "xcomp" else "Fin"
            verb.features["VerbForm"] = governs.get(before.lemma, "Inf") if before else alone
        if before and before.relation == "aux:pass":
            verb.features.setdefault("Voice", "Pass")
        if verb.features.get("VerbForm", "Fin") == "Fin":
            _inherit(verb, subject, _VERBAL)


def _is_participle(node: Node) -> bool:
    return node.features.get("VerbForm") == "Part"


def _inherit(node: Node, source: Features, names: Iterable[str]) -> None:
    for name in names:
        if name in source:
            node.features.setdefault(name, source[name])
