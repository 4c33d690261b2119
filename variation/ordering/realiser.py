"""From an unordered tree of lemmas to a sentence (Novais, Paraboni and Silva Junior, 2012)."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.spans import Orthography
from statwire.variation.factored.conllu import BLANK, Sentence
from statwire.variation.factored.model import BOUNDARY, REACH, FactoredModel
from statwire.variation.ordering.agreement import inflect_tree
from statwire.variation.ordering.constraints import Group, by_rule, constraints, marks_clash
from statwire.variation.ordering.grammar import Order, load_grammar
from statwire.variation.ordering.inflection import Inflector
from statwire.variation.ordering.learned.preference import as_learned
from statwire.variation.ordering.search import Candidate, Preference, generate
from statwire.variation.ordering.spelling import Speller
from statwire.variation.ordering.training import Training
from statwire.variation.ordering.tree import Node, clause_order, join_verbs, nothing, tree_of
from statwire.variation.scorer import Filling, Scorer

PAPER_MODELS = ("2WL", "3WL", "2WLP", "3WLP")
FULL = "full"
STRATEGIES = ("random", "rules", *PAPER_MODELS, FULL)
BEAM = 12
_WORDINGS = 4
# Against the learned order. Set on sentences held out of the training data.
_MODEL_WEIGHT = 0.4
_MASKED_WEIGHT = 0.5
# Orders further behind than this, in nats, are not worth the masked model's time.
_RERANKED_WITHIN = 2.5
_CLASH = 8.0
_EDGE = Node(BOUNDARY.lemma, BOUNDARY.pos, "", {}, form=BOUNDARY.word)


@dataclass(frozen=True, slots=True)
class Strategy:
    """How an order is selected."""

    rules: Order | None
    prefer: Callable[[Group], Preference] | None = None
    model: FactoredModel | None = None
    weight: float = 1.0
    beam: int = BEAM
    reranker: Scorer | None = None
    joins_verbs: bool = False

    def join(self, before: Sequence[Node], after: Sequence[Node]) -> float:
        if self.model is None:
            return 0.0
        penalty = _CLASH if marks_clash(before[-1].lemma, after[0].lemma) else 0
        left, right = ([word.token for word in part] for part in (before[-REACH:], after[:REACH]))
        return self.weight * self.model.affinity(left, right) - penalty


class TreeRealiser:
    def __init__(
        self,
        language: str,
        folders: Sequence[Path],
        orthography: Orthography,
        files: Sequence[Path],
    ) -> None:
        self._grammar = grammar = load_grammar(language, folders)
        self._training = Training(files, grammar)
        vocabulary, habits = self._training.words
        self._inflector = Inflector(language, grammar, vocabulary)
        self._speller = Speller(grammar, habits, orthography)

    def strategy(self, name: str, reranker: Scorer | None = None) -> Strategy:
        rules = self._grammar.order
        if name == "random":
            return Strategy(None, _at_random, beam=1)
        if name == "rules":
            return Strategy(rules, lambda group: by_rule(group, rules), beam=1)
        if name in PAPER_MODELS:
            return Strategy(rules, model=self._training.model(name), reranker=reranker)
        weights = self._training.order
        return Strategy(
            rules,
            lambda group: as_learned(group, weights),
            self._training.model("classes"),
            _MODEL_WEIGHT,
            reranker=reranker,
            joins_verbs=True,
        )

    def realise(self, sentence: Sentence, strategy: Strategy, keep_clause_order: bool) -> str:
        if any(row.lemma == BLANK and row.pos != "PUNCT" for row in sentence.rows):
            raise StatwireError(f"{sentence.origin}: each word needs a lemma. Forms are not read.")
        reveals = clause_order(self._grammar.negations) if keep_clause_order else nothing
        tree = tree_of(sentence, reveals)
        inflect_tree(tree, self._inflector)
        if strategy.joins_verbs:
            join_verbs(tree)
        scores: dict[str, float] = {}
        for score, words in sorted(
            (
                (each.score + strategy.join(each.words, (_EDGE,)), each.words[REACH:])
                for each in _orders(tree, strategy, (_EDGE,) * REACH)
            ),
            key=lambda each: -each[0],
        ):
            scores.setdefault(self._speller.sentence(words), score)
        best = max(scores.values())
        close = [text for text in scores if scores[text] > best - _RERANKED_WITHIN][:_WORDINGS]
        if strategy.reranker and len(close) > 1:
            for text in close:
                scores[text] += _MASKED_WEIGHT * _fluency(text, strategy.reranker)
        return max(close, key=scores.__getitem__)


def _orders(head: Node, strategy: Strategy, start: tuple[Node, ...] = ()) -> list[Candidate[Node]]:
    """Bottom up: a phrase's few best wordings compete again in their context."""
    alone = [Candidate(0.0, (head,))]
    if not head.children and not start:
        return alone
    group = [head, *head.children]
    return generate(
        [alone, *(_orders(child, strategy)[:_WORDINGS] for child in head.children)],
        constraints(group, strategy.rules),
        strategy.beam,
        strategy.prefer and strategy.prefer(group),
        strategy.join,
        start,
    )


def _at_random(group: Group) -> Preference:
    random = Random(repr(group[0].content))
    return lambda placed: [random.random() for _ in group]


def _fluency(text: str, scorer: Scorer) -> float:
    """A pseudo-log-likelihood: each word is hidden in turn."""
    words = re.finditer(r"\w+|\S", text)
    return sum(scorer.score([Filling(text[: w.start()], w[0], text[w.end() :]) for w in words]))
