"""Related sentences around a seed: over-generated as lemmas, ranked, and then inflected."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.spans import Orthography
from statwire.variation.factored.conllu import read_conllu
from statwire.variation.factored.model import START, Token
from statwire.variation.ordering.agreement import inflect_tree
from statwire.variation.ordering.training import Training
from statwire.variation.ordering.tree import Node
from statwire.variation.spanish.clauses import Clauses, Phrase, Predicate
from statwire.variation.spanish.conjugator import Conjugator
from statwire.variation.spanish.declension import decliner, grammar
from statwire.variation.spanish.paradigm import CELLS
from statwire.variation.spanish.phrases import parse_lemma
from statwire.variation.spanish.seeds import Seed, rules, seed_of
from statwire.variation.spanish.tags import TENSES, parse_tag
from statwire.variation.spanish.usage import word_frequency
from statwire.variation.textfile import read_lines

_BEAM, _OPENINGS, _PROPOSALS, _PEOPLE = 30, 60, 20, 10
# In seed words: what is lost by a subject never seen to do the like, by a noun that may need its
# complement, and by a sentence with no seed word. A repeated word is a last resort.
_UNLIKELY, _UNFINISHED, _SEEDLESS, _REPEATED = 4.0, 1.2, 4.0, 20.0
# What a nat of the language model, and the most that chance adds, are worth in seed words.
_NAT, _CHANCE = 0.06, 0.8
# A rarer verb is unknown to most readers, or a wrong lemma.
_FAMILIAR = 1.8


class Clause(NamedTuple):
    subject: Phrase
    predicate: Predicate

    def tokens(self) -> list[Token]:
        verb, preposition, phrase = self.predicate
        words = [(self.subject.determiner, "DET"), (self.subject.noun, "NOUN"), (verb, "VERB")]
        words += [(preposition, "ADP"), (phrase.determiner, "DET"), (phrase.noun, "NOUN")]
        return [Token(lemma, lemma, pos) for lemma, pos in words if lemma]


class Chain(NamedTuple):
    score: float
    clauses: tuple[Clause, ...]
    subject: Phrase  # of the next clause


class Composer:
    def __init__(self, files: Sequence[Path], orthography: Orthography) -> None:
        """CoNLL-U files train the language model, and any others the inflector."""
        corpora = [path for path in files if not _is_conjugation(path)]
        if not corpora:
            raise StatwireError("Give --train a Spanish treebank in CoNLL-U format.")
        self._corpus, self._orthography = read_conllu(corpora), orthography
        self._conjugator = Conjugator([path for path in files if path not in corpora])
        training = Training(corpora, grammar())
        self._model, self._decliner = training.model("mixture"), decliner(training.words[0])
        forms = cache(self._forms)
        self._clauses = Clauses(self._corpus, self._decliner, lambda f, verb: f in forms(verb))

    def compose(self, feature: str, count: int, chance: random.Random) -> tuple[Clause, ...]:
        """Each clause's object is the next one's subject."""
        seed = cache(seed_of(feature, self._corpus))
        people = nlargest(
            _PEOPLE, self._clauses.people, key=lambda p: seed(p.noun, "NOUN") + chance.random()
        )
        worth = {
            predicate: _wanted(seed, predicate)
            - _UNFINISHED * (not is_whole)
            + chance.uniform(0, _CHANCE)
            for predicate, is_whole in self._clauses.predicates(people).items()
        }
        if not worth:
            raise StatwireError(
                "The corpus has no Spanish verb with an object such as `el libro`. It needs "
                "lemmas, classes, features and dependencies."
            )
        chains = self._openings(seed)
        for left in reversed(range(count)):
            grown = (
                new for chain in chains for new in self._extended(chain, seed, worth, left > 0)
            )
            # Only the best way to each noun is kept, so that the beam stays varied.
            best = {chain.subject.noun: chain for chain in sorted(grown)}
            chains = nlargest(_BEAM, best.values())
        clauses = chains[0].clauses
        if not any(
            seed(word.lemma, word.pos)
            for clause in clauses
            for word in clause.tokens()
            if word.pos in ("NOUN", "VERB")
        ):
            raise StatwireError(f"The corpus has no usable word for {feature}. Train on more text.")
        return clauses

    def sentence(self, clause: Clause, tense: str | None) -> str:
        """With no tense, every word stays a lemma."""
        words = [token.lemma for token in clause.tokens()]
        if tense:
            subject, thing = clause.subject.tree("nsubj"), clause.predicate.object.tree("obj")
            verb = Node(clause.predicate.verb, "VERB", "root", {}, [subject, thing])
            inflect_tree(verb, self._decliner)
            number = "PL" if verb.features.get("Number") == "Plur" else "SG"
            verb.form = self._conjugator.inflect(
                verb.lemma, parse_tag(f"V;{TENSES[tense]};3;{number}")
            )
            words = [*_forms(subject), verb.form, clause.predicate.preposition, *_forms(thing)]
            words = self._orthography([" ".join(filter(None, words))])
        return " ".join(words).capitalize() + "."

    def _openings(self, seed: Seed) -> list[Chain]:
        subjects: dict[str, Chain] = {}
        for phrase, seen in self._clauses.phrases.most_common():
            subjects.setdefault(
                phrase.noun,
                Chain(seed(phrase.noun, "NOUN") + _NAT * math.log(seen), (), _known(phrase)),
            )
        return nlargest(
            _OPENINGS,
            subjects.values(),
            key=lambda c: c.score - _UNLIKELY * self._clauses.idleness(c.subject.noun),
        )

    def _extended(
        self, chain: Chain, seed: Seed, worth: dict[Predicate, float], goes_on: bool
    ) -> Iterable[Chain]:
        subject = chain.subject
        used = {subject.noun, *(w for s, p in chain.clauses for w in (s.noun, p.verb))}
        is_wanted = seed(subject.noun, "NOUN")

        def gain(predicate: Predicate) -> float:
            verb, _, thing = predicate
            return (
                worth[predicate]
                - _UNLIKELY * self._clauses.doubt(subject.noun, predicate)
                - _SEEDLESS * (not is_wanted and not _wanted(seed, predicate))
                - _REPEATED * ((verb in used) + (thing.noun in used) + (thing.noun == subject.noun))
                - goes_on * _UNLIKELY * self._clauses.idleness(thing.noun)
            )

        for predicate in nlargest(_PROPOSALS, worth, key=gain):
            clause = Clause(subject, predicate)
            score = (
                chain.score
                + gain(predicate)
                + _NAT * self._model.log_probability(clause.tokens(), START)
            )
            yield Chain(score, (*chain.clauses, clause), _known(predicate.object))

    def _forms(self, verb: str) -> set[str]:
        lemma = parse_lemma(verb)
        if lemma is None or lemma.verb != verb or word_frequency(verb) < _FAMILIAR:
            return set()
        return {self._conjugator.simple(verb, cell) for cell in CELLS}


def _wanted(seed: Seed, predicate: Predicate) -> float:
    return seed(predicate.verb, "VERB") + seed(predicate.object.noun, "NOUN")


def _known(phrase: Phrase) -> Phrase:
    return phrase._replace(determiner=rules().definite)


def _forms(phrase: Node) -> list[str]:
    return [phrase.children[0].form, phrase.form]


def _is_conjugation(path: Path) -> bool:
    lines = (line.strip() for line in read_lines(path))
    return next((line.count("\t") for line in lines if line and line[0] != "#"), 0) == 2
