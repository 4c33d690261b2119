"""From ordered words to a written sentence: contractions, clitics, spaces and the capital."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from statwire.generator.model.spans import Orthography
from statwire.variation.factored.conllu import BLANK, Row, Sentence
from statwire.variation.ordering.constraints import CLOSING_MARKS, OPENING_MARKS
from statwire.variation.ordering.grammar import Grammar
from statwire.variation.ordering.tree import VERBS, Node

_CLINGING = CLOSING_MARKS | frozenset(",.;:?!%…/")
_STRAIGHT_QUOTES = ('"', "'")
_FIRST_SIGN = re.compile(r"\w")


def learn_contractions(sentences: Iterable[Sentence]) -> dict[str, str]:
    """How each pair that is ever contracted is mostly written: "do", but "de um"."""
    written: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        joined = {(each.first, each.last): each.form.lower() for each in sentence.contractions}
        for first, second in pairwise(sentence.rows):
            if first.pos not in VERBS:
                apart = f"{first.form} {second.form}".lower()
                written[_pair(first, second)][joined.get((first.id, second.id), apart)] += 1
    contracted = {
        key.rpartition("|")[0] for key, seen in written.items() if any(" " not in s for s in seen)
    }
    return {
        key: seen.most_common(1)[0][0]
        for key, seen in written.items()
        if key.rpartition("|")[0] in contracted
    }


def _pair(first: Row | Node, second: Row | Node) -> str:
    """A preposition stays apart before an infinitive's subject or object."""
    roles = [word.relation.rpartition(">")[2] for word in (first, second)]
    setting = (roles[0] == "mark", roles[1] == "obj")
    return f"{first.form.lower()} {second.form.lower()}|{setting}"


@dataclass(frozen=True, slots=True)
class Speller:
    grammar: Grammar
    contractions: Mapping[str, str]
    orthography: Orthography

    def sentence(self, words: Sequence[Node]) -> str:
        # Some treebanks give a mark no lemma, and then nothing tells which it was.
        words = [word for word in words if word.lemma != BLANK] or words
        written = [words[0].form]
        for first, second in pairwise(words):
            is_free = written[-1] == first.form
            if is_free and (joined := self._joined(first, second)):
                written[-1] = joined
            else:
                written.append(second.form)
        return _FIRST_SIGN.sub(lambda sign: sign[0].upper(), _spaced(written), count=1)

    def _joined(self, first: Node, second: Node) -> str | None:
        is_clitic = (
            second.pos == "PRON"
            and second.form.lower() in self.grammar.clitics
            and second.features.get("PronType") != "Dem"
            and not second.children
        )
        if first.pos in VERBS:
            leans = is_clitic and (
                (second.leans_on is first if second.leans_on else second in first.children)
                or first.role == "cop"
            )
            return self._rewritten(f"{first.form}-{second.form.lower()}") if leans else None
        joined = self.contractions.get(_pair(first, second))
        if not joined and first.pos == "ADP" and not first.role.endswith("mark") and not is_clitic:
            apart = f"{first.form} {second.form}".lower()
            joined = "".join(self.orthography([self._rewritten(apart)])).lower()
        return joined if joined and " " not in joined else None

    def _rewritten(self, text: str) -> str:
        for pattern, replacement in self.grammar.joins:
            text = re.sub(pattern, replacement, text)
        return text


def _spaced(words: Sequence[str]) -> str:
    text, holds_next = "", True
    for number, word in enumerate(words):
        opens, closes = word in OPENING_MARKS or word == "/", word[0] in _CLINGING
        if word in _STRAIGHT_QUOTES:
            is_last = all(later[0] in _CLINGING for later in words[number + 1 :])
            closes = is_last or words[:number].count(word) % 2 == 1
            opens = not closes
        text += word if holds_next or closes else f" {word}"
        holds_next = opens
    return text
