"""Fills in missing gender, number and person by inheritance, as the paper's section 2 does."""

from collections.abc import Iterable, Mapping

from statwire.variation.ordering.grammar import Grammar
from statwire.variation.ordering.inflection import NOMINALS, Inflector
from statwire.variation.ordering.tree import VERBS, Node

_NOMINAL = ("Gender", "Number")
_VERBAL = ("Number", "Person")
_MODIFIERS = ("det", "amod", "nummod")

Features = Mapping[str, str]


def inflect_tree(tree: Node, inflector: Inflector) -> None:
    """Give each word its form. A feature that the input states is never overruled."""
    for node in tree.walk():
        _consult_clause(node, inflector)
        _settle(node, inflector)
    _spread(tree, {}, {}, inflector.grammar)
    for node in tree.walk():
        node.form = inflector.form(node)


def _consult_clause(node: Node, inflector: Inflector) -> None:
    """A subject learns from its verb and adjective, and teaches a noun: "ela é professora"."""
    for subject in node.dependents("nsubj"):
        if subject.pos in ("NOUN", "PROPN") and not subject.dependents("conj"):
            _inherit(subject, _stated_by_verb(node), ("Number",))
            if node.pos == "ADJ":
                is_open = subject.pos == "PROPN" or inflector.has_both_genders(subject)
                _inherit(subject, node.features, _NOMINAL if is_open else ("Number",))
        _settle(subject, inflector)
        if node.pos == "NOUN" and inflector.has_both_genders(node):
            _inherit(node, _as_subject(subject, {}), _NOMINAL)


def _stated_by_verb(node: Node) -> Features:
    verbs = (each for each in (*node.dependents("aux", "cop"), node) if each.pos in VERBS)
    return next((verb.features for verb in verbs if "Number" in verb.features), {})


def _settle(head: Node, inflector: Inflector) -> None:
    """A head's features come from names, then from itself or its modifiers, then by default."""
    if head.pos not in NOMINALS or head.features.get("PronType") == "Rel":
        return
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


def _spread(node: Node, subject: Features, antecedent: Features, grammar: Grammar) -> None:
    """`subject` stands in for a missing one. `antecedent` is what a relative pronoun refers to."""
    for child in node.children:
        if child.features.get("PronType") == "Rel" and child.pos == "PRON":
            _inherit(child, antecedent, _NOMINAL)
    if own := node.dependents("nsubj"):
        subject = _as_subject(own[0], antecedent)
    subject = subject or _stated_by_verb(node)
    helpers = node.dependents("aux", "cop")
    _agree_verbs(node, helpers, subject, grammar)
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
            grammar,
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


def _agree_verbs(node: Node, helpers: list[Node], subject: Features, grammar: Grammar) -> None:
    verbs = sorted(helpers, key=lambda helper: helper.relation != "aux")
    verbs += [node] if node.pos in VERBS else []
    marks = {mark.lemma.lower() for mark in node.dependents("mark")}
    is_introduced = node.role != "root" and marks and marks <= grammar.infinitive_marks
    for before, verb in zip([None, *verbs], verbs, strict=False):
        if not verb.features.keys() & {"VerbForm", "Mood", "Tense"}:
            alone = "Inf" if is_introduced or node.role == "xcomp" else "Fin"
            form = grammar.auxiliaries.get(before.lemma, "Inf") if before else alone
            verb.features["VerbForm"] = form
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
