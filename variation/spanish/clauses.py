"""What a treebank shows of clauses: which verb takes which object, and who can be its subject."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from statwire.variation.factored.conllu import Row, Sentence
from statwire.variation.ordering.agreement import inflect_tree
from statwire.variation.ordering.inflection import Inflector
from statwire.variation.ordering.tree import Node
from statwire.variation.spanish.accents import opens_with_stressed_a
from statwire.variation.spanish.seeds import rules

# With a second one of these, a verb means something else than with its object alone.
_ARGUMENTS = ("obj", "iobj", "expl", "xcomp", "ccomp", "compound", "obl:arg", "aux:pass")
_COMPLEMENTS = ("nmod", "acl", "appos", "compound", "flat", "fixed", "nummod")
_SOMEBODY = "alguien"


class Phrase(NamedTuple):
    determiner: str
    noun: str
    gender: str
    number: str

    def tree(self, relation: str) -> Node:
        is_masked = self.number == "Sing" and opens_with_stressed_a(self.noun)
        own = {"Gender": "Masc"} if is_masked and self.determiner in rules().articles else {}
        features = {"Gender": self.gender, "Number": self.number}
        return Node(
            self.noun, "NOUN", relation, features, [Node(self.determiner, "DET", "det", own)]
        )


class Predicate(NamedTuple):
    verb: str
    preposition: str
    object: Phrase


class Clauses:
    def __init__(
        self,
        corpus: Iterable[Sentence],
        decliner: Inflector,
        is_form_of: Callable[[str, str], bool],
    ) -> None:
        """A word counts only if its lemma and features give its form back, since treebanks err."""
        self.phrases: Counter[Phrase] = Counter()
        # Whether each was ever seen with no complement to finish its noun.
        self._seen: dict[Predicate, bool] = {}
        self._said_of: dict[str, set[str]] = defaultdict(set)
        self._transitives_of: dict[str, set[str]] = defaultdict(set)
        self._doers: dict[Predicate, set[str]] = defaultdict(set)
        self._verbs_with_people: set[str] = set()
        for sentence in corpus:
            self._read(sentence, decliner, is_form_of)
        self._agents = {_SOMEBODY} | {each.noun for each in self.phrases if self._acts(each.noun)}
        self._deeds = {p for p, nouns in self._doers.items() if nouns & self._agents}
        self._effects = {p for p, nouns in self._doers.items() if nouns - self._agents}
        agents = (phrase for phrase in self.phrases if phrase.noun in self._agents)
        self.people = [phrase for phrase in agents if phrase.determiner == rules().definite]

    def predicates(self, people: Iterable[Phrase]) -> dict[Predicate, bool]:
        """Those seen, and each of `people` after each of the corpus's verbs that take one."""
        made = {
            Predicate(verb, rules().personal, person): True
            for person in people
            for verb in sorted(self._verbs_with_people)
        }
        return made | self._seen

    def doubt(self, noun: str, predicate: Predicate) -> float:
        """From 0, if the corpus shows the noun doing the like, to 1 if nothing suggests it."""
        has_verb = predicate.verb in self._transitives_of.get(noun, ())
        if noun in self._agents:
            if predicate in self._deeds:
                return 0
            return 0.15 if predicate.preposition else 0.2 if has_verb else 0.6
        if noun in self._doers.get(predicate, ()):
            return 0
        if predicate in self._effects:
            return 0.2 if has_verb else 0.7
        return 0.6 if has_verb else 1

    def idleness(self, noun: str) -> float:
        """Likewise, for its doing anything at all."""
        return 0 if noun in self._agents else 0.2 if noun in self._transitives_of else 0.6

    def _read(
        self, sentence: Sentence, decliner: Inflector, is_form_of: Callable[[str, str], bool]
    ) -> None:
        below = defaultdict(list)
        for row in sentence.rows:
            below[row.head].append(row)
        phrases = {
            row.id: p for row in sentence.rows if (p := _phrase(row, below[row.id], decliner))
        }
        self.phrases.update(phrases.values())
        for verb in (row for row in sentence.rows if row.pos == "VERB"):
            lemma = verb.lemma.lower()
            subject = next((row for row in below[verb.id] if row.relation == "nsubj"), None)
            if lemma in rules().verbs_with_people:
                self._verbs_with_people.add(lemma)
            if subject:
                self._said_of[subject.lemma].add(lemma)
            noun = _sole_object(verb, below)
            if not noun or noun.id not in phrases or not is_form_of(verb.form.lower(), lemma):
                continue
            predicate = Predicate(lemma, "", phrases[noun.id])
            is_whole = not any(row.relation.startswith(_COMPLEMENTS) for row in below[noun.id])
            self._seen[predicate] = is_whole or self._seen.get(predicate, False)
            if subject and subject.pos == "NOUN":
                self._transitives_of[subject.lemma].add(lemma)
                self._doers[predicate].add(subject.lemma)
            elif _is_by_a_person(verb, subject):
                self._doers[predicate].add(_SOMEBODY)

    def _acts(self, noun: str) -> bool:
        return (
            noun in rules().agents
            or noun.endswith(rules().endings_of_agents)
            or len(self._said_of[noun] & rules().verbs_of_agents) > 1
        )


def _is_by_a_person(verb: Row, subject: Row | None) -> bool:
    if subject:
        return subject.pos == "PROPN" or subject.features.get("PronType") == "Prs"
    return verb.features.get("Person") in ("1", "2") or verb.features.get("VerbForm") == "Inf"


def _phrase(noun: Row, dependents: Sequence[Row], decliner: Inflector) -> Phrase | None:
    if noun.pos != "NOUN" or noun.lemma in rules().unfit_nouns:
        return None
    determiners = [row for row in dependents if row.relation.partition(":")[0] == "det"]
    if len(determiners) != 1 or not (noun.lemma.isalpha() and noun.form.islower()):
        return None
    features = {**determiners[0].features, **noun.features}
    phrase = Phrase(
        rules().determiners.get(determiners[0].lemma.lower(), ""),
        noun.lemma,
        features.get("Gender", ""),
        features.get("Number", ""),
    )
    if not all(phrase):
        return None
    tree = phrase.tree("root")
    inflect_tree(tree, decliner)
    is_right = (tree.children[0].form, tree.form) == (determiners[0].form.lower(), noun.form)
    return phrase if is_right else None


def _sole_object(verb: Row, below: Mapping[int | None, Sequence[Row]]) -> Row | None:
    arguments = [row for row in below[verb.id] if row.relation.startswith(_ARGUMENTS)]
    if len(arguments) != 1 or verb.lemma.lower() in rules().unfit_verbs:
        return None
    (noun,) = arguments
    is_direct = noun.relation == "obj" and all(row.pos != "ADP" for row in below[noun.id])
    return noun if is_direct and noun.id > verb.id else None
