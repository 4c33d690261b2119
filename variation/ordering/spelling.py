"""From ordered words to a written sentence: contractions, clitics, spaces and the capital."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import msgspec

from statwire.generator.model.spans import Orthography
from statwire.variation.factored.conllu import BLANK, Row, Sentence
from statwire.variation.ordering.constraints import CLOSING_MARKS, OPENING_MARKS, plain_mark
from statwire.variation.ordering.grammar import Grammar
from statwire.variation.ordering.inflection import ESTABLISHED, is_cut_short
from statwire.variation.ordering.tree import VERBS, Node

_CLINGING = CLOSING_MARKS | frozenset(",.;:?!%…/")
_STRAIGHT_QUOTES = ('"', "'")
_FIRST_SIGN = re.compile(r"\w")


class Habits(msgspec.Struct):
    """How the training sentences are mostly written."""

    # For each pair that is ever contracted: "do", but "de um".
    contractions: dict[str, str]
    # The marks that a capital follows, such as a colon and an opening quote.
    capitals: set[str]
    # For a word in one use: "pág." before a number.
    abbreviations: dict[str, str]


def learn_habits(sentences: Sequence[Sentence]) -> Habits:
    return Habits(_contractions(sentences), _capitals(sentences), _abbreviations(sentences))


def _contractions(sentences: Iterable[Sentence]) -> dict[str, str]:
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


def _capitals(sentences: Iterable[Sentence]) -> set[str]:
    votes: Counter[str] = Counter()
    for sentence in sentences:
        for at, row in enumerate(sentence.rows):
            if row.lemma.islower() and (marks := _marks_before(sentence.rows, at)):
                votes[marks] += 1 if row.form[0].isupper() else -1
    return {marks for marks, lead in votes.items() if lead >= ESTABLISHED}


def _marks_before(words: Sequence[Row] | Sequence[Node], at: int) -> str:
    """With ^ if one word alone precedes them, as a speaker's name does."""
    start = at
    while start and words[start - 1].pos == "PUNCT":
        start -= 1
    marks = "".join(plain_mark(word.lemma) for word in words[start:at])
    return f"^{marks}" if marks and start == 1 else marks


def _abbreviations(sentences: Iterable[Sentence]) -> dict[str, str]:
    written: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        below = defaultdict(list)
        for row in sentence.rows:
            below[row.head].append(row)
        for row in sentence.rows:
            written[_use(row, below[row.id])][row.form if is_cut_short(row) else ""] += 1
    usual = {use: seen.most_common(1)[0] for use, seen in written.items()}
    return {use: form for use, (form, times) in usual.items() if form and times >= ESTABLISHED}


def _use(word: Row | Node, dependents: Sequence[Row] | Sequence[Node]) -> str:
    has_determiner = any(each.pos == "DET" for each in dependents)
    return f"{word.lemma} {word.pos} {word.relation} {word.features.get('Number')} {has_determiner}"


def _pair(first: Row | Node, second: Row | Node) -> str:
    """A preposition stays apart before an infinitive's subject or object."""
    roles = [word.relation.rpartition(">")[2] for word in (first, second)]
    setting = (roles[0] == "mark", roles[1] == "obj")
    return f"{first.form.lower()} {second.form.lower()}|{setting}"


@dataclass(frozen=True, slots=True)
class Speller:
    grammar: Grammar
    habits: Habits
    orthography: Orthography

    def sentence(self, words: Sequence[Node]) -> str:
        # Some treebanks give a mark no lemma, and then nothing tells which it was.
        words = [word for word in words if word.lemma != BLANK] or words
        written, at = [], 0
        while at < len(words):
            word = words[at]
            joined = self._joined(*words[at : at + 3])
            form = joined or self.habits.abbreviations.get(_use(word, word.children), word.form)
            has_capital = _marks_before(words, at) in self.habits.capitals
            written.append(_capitalised(form) if has_capital else form)
            at += 2 if joined else 1
        return _capitalised(_spaced(written))

    def _joined(
        self, first: Node, second: Node | None = None, third: Node | None = None
    ) -> str | None:
        if second is None:
            return None
        is_clitic = (
            second.pos == "PRON"
            and second.form.lower() in self.grammar.clitics
            and second.features.get("PronType") != "Dem"
            and not second.children
        )
        if first.pos in VERBS:
            is_its_own = second.leans_on is first if second.leans_on else second in first.children
            leans = is_clitic and (is_its_own or third is None or third.pos not in VERBS)
            return self._rewritten(f"{first.form}-{second.form.lower()}") if leans else None
        joined = self.habits.contractions.get(_pair(first, second))
        if not joined and first.pos == "ADP" and not first.role.endswith("mark") and not is_clitic:
            apart = f"{first.form} {second.form}".lower()
            # The rules contract an article only before another word.
            (phrase,) = self.orthography([f"{self._rewritten(apart)} x"])
            joined = phrase.lower().removesuffix(" x")
        return joined if joined and " " not in joined else None

    def _rewritten(self, text: str) -> str:
        for pattern, replacement in self.grammar.joins:
            text = re.sub(pattern, replacement, text)
        return text


def _capitalised(text: str) -> str:
    return _FIRST_SIGN.sub(lambda sign: sign[0].upper(), text, count=1)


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
