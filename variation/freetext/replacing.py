"""Which words may replace a marked word, when nobody has said what it means."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from statistics import fmean

from statwire.variation import guards
from statwire.variation.candidates import MODEL, WORDNET
from statwire.variation.entailment import Entailment, check_entailment
from statwire.variation.freetext.markup import Mark
from statwire.variation.freetext.readings import Reading, resolve
from statwire.variation.freetext.senses import Cell
from statwire.variation.lexicon import Lexicon
from statwire.variation.morphology import Morphology
from statwire.variation.scorer import Scorer
from statwire.variation.skeleton import Slot, words_of
from statwire.variation.tagger import TAGGERS
from statwire.variation.verdict import Guard, Verdict

# Given a lemma and its class.
Synonyms = Callable[[str, str], Sequence[str]]

_PROPOSALS = 8
_MOST_SYNONYMS = 20
# Two spellings of one word have more of their letters in common than this.
_ALIKE = 0.85
_VOWELS = "aeiouàâáäéèêíîóôöúü"


@dataclass(frozen=True, slots=True)
class Replacer:
    lexicon: Lexicon
    scorer: Scorer
    cells: Mapping[str, Sequence[Cell]]
    dictionaries: Mapping[str, Synonyms]
    morphology: Morphology | None

    def judge(self, mark: Mark, entailment: Entailment | None) -> list[Verdict]:
        if reason := self._protection(mark):
            return [Verdict(mark.word, mark.word, "").refuse(Guard.PROTECTED, reason)]
        has_figure = bool(re.search(r"\d", mark.in_sentence("").text))
        verdicts = self._scored(self._vouched(self._cells(mark), mark), mark)
        scores = [verdict.score for verdict in verdicts if verdict.score is not None]
        threshold = self.lexicon.thresholds.replacement
        # The lexicon's senses are those of statistics. Either a figure shows that one holds, or
        # its words fit as a group, which they do not in "he fell down the stairs".
        if verdicts and (has_figure or (len(scores) > 1 and fmean(scores) >= threshold)):
            fluent = (guards.check_fluency(verdict, threshold) for verdict in verdicts)
            return [self._entailed(verdict, mark, entailment) for verdict in fluent]
        if entailment is None or self.morphology is None:
            reason = "the lexicon does not know it in this sense"
            return [Verdict(mark.word, mark.word, "").refuse(Guard.SENSE, reason)]
        verdicts = self._unvouched(mark, self.morphology, has_figure)
        return self._best(self._scored(verdicts, mark), mark, entailment)

    def _protection(self, mark: Mark) -> str | None:
        if re.search(r"\d", mark.word):
            return "it is a figure"
        if mark.word[1:] != mark.word[1:].lower() or self._is_name(mark):
            return "it is a name"
        before, word, after = mark.in_sentence(mark.word)
        if before[-1:].isalnum() or after[:1].isalnum() or "-" in (before[-1:], after[:1]):
            return "it is part of a longer word"
        readings = self.morphology.analyse(word.lower()) if self.morphology else []
        for text in (word, *(lemma for lemma, _ in readings)):
            if term := _term_around(before, text, after, self.lexicon.protected):
                return f'"{term}" is protected'
        return None

    def _is_name(self, mark: Mark) -> bool:
        # A language that capitalises its nouns lists them so.
        listed = (word for cell in self.cells.get(mark.word.lower(), ()) for word in cell.words)
        return mark.word[0].isupper() and not mark.opens_sentence and mark.word not in listed

    def _cells(self, mark: Mark) -> Sequence[Cell]:
        cells = self.cells.get(mark.word.lower(), ())
        if len(cells) > 1 and self.lexicon.tagger:
            tag = TAGGERS[self.lexicon.tagger](mark.in_text(mark.word))
            return [cell for cell in cells if self.lexicon.tags.get(cell.form) == tag] or cells
        return cells

    def _vouched(self, cells: Sequence[Cell], mark: Mark) -> list[Verdict]:
        """The lexicon's words: each must be right in every sense and form that is possible."""
        slot = Slot((mark.before, mark.word, mark.after), 1, list)
        verdicts = []
        for text, candidate in {t: c for cell in cells for t, c in cell.words.items()}.items():
            entry = candidate.entry
            verdict = Verdict(text, candidate.lemma, candidate.source, entry.needs)
            verdict = guards.check_permission(verdict, frozenset(), self.lexicon)
            if other := next((cell for cell in cells if text not in cell.words), None):
                reason = f'the word may be "{other.sense}" in the form "{other.form}"'
                verdict = verdict.refuse(Guard.SENSE, reason)
            if entry.frames:
                verdict = verdict.refuse(Guard.FRAME, "the sentence's frame is not known")
            verdicts.append(guards.check_neighbours(verdict, entry, slot))
        return verdicts

    def _unvouched(self, mark: Mark, morphology: Morphology, has_figure: bool) -> list[Verdict]:
        tagger = TAGGERS.get(self.lexicon.tagger or "")
        reading = resolve(mark.in_text(mark.word), morphology, tagger)
        if reading is None:
            reason = "it is not one noun, verb, adjective or adverb beyond doubt"
            return [Verdict(mark.word, mark.word, "").refuse(Guard.WORD_CLASS, reason)]
        sources = {
            lemma: source
            for source, synonyms in self.dictionaries.items()
            for lemma in synonyms(reading.lemma, reading.word_class)[:_MOST_SYNONYMS]
        }
        # Outside English, entailment lets most of the model's own words through, right or wrong.
        if WORDNET in self.dictionaries:
            sources = dict.fromkeys(self._proposed(mark, reading, morphology), MODEL) | sources
        verdicts = []
        for lemma, source in sources.items():
            form = reading.form_of(lemma, morphology)
            verdict = Verdict(form or lemma, lemma, source)
            verdict = guards.check_unvouched(verdict, self.lexicon)
            verdict = guards.check_permission(verdict, frozenset(), self.lexicon)
            if has_figure and source == MODEL:
                verdict = verdict.refuse(Guard.SENSE, "beside a figure, only a synonym will do")
            if source == WORDNET and _is_same_word(lemma, reading.lemma):
                verdict = verdict.refuse(Guard.SENSE, "it is the same word over again")
            if form is None:
                verdict = verdict.refuse(Guard.INFLECTION, "it has no such form")
            verdicts.append(verdict)
        return verdicts

    def _proposed(self, mark: Mark, reading: Reading, morphology: Morphology) -> list[str]:
        """Having just read the sentence whole, the model proposes words that mean the same."""
        sentence = mark.in_sentence(mark.word)
        echo = f"{sentence.text} {sentence.before}"
        return [
            lemma
            for word, _ in self.scorer.propose(echo, sentence.after, _PROPOSALS, 1)
            for lemma, tags in morphology.analyse(word.lower())
            if tags in reading.tags and lemma != reading.lemma
        ]

    def _scored(self, verdicts: Iterable[Verdict], mark: Mark) -> list[Verdict]:
        others: dict[str, Verdict] = {}
        for verdict in verdicts:
            if verdict.word.lower() != mark.word.lower():
                word = capitalised(verdict.word) if mark.word[0].isupper() else verdict.word
                others.setdefault(word, self._check_sound(replace(verdict, word=word), mark))
        return guards.add_scores(list(others.values()), mark.in_text, self.scorer)

    def _check_sound(self, verdict: Verdict, mark: Mark) -> Verdict:
        """The user's other words stay as they are, so "a rise" cannot become "a increase"."""
        previous = words_of(mark.before).split()[-1:]
        elided = mark.before[-1:] in ("'", "’")
        if not (elided or set(previous) & set(self.lexicon.sound_sensitive)):
            return verdict
        if _onset(verdict.word) == _onset(mark.word):
            return verdict
        return verdict.refuse(Guard.FRAME, "the word before it would have to change")

    def _best(self, verdicts: list[Verdict], mark: Mark, entailment: Entailment) -> list[Verdict]:
        """Only the best word that passes: the runners-up often belong to another sense."""
        threshold = self.lexicon.thresholds.unvouched
        judged: list[Verdict] = []
        for verdict in sorted(verdicts, key=lambda v: (not v.accepted, -(v.score or 0))):
            if any(earlier.accepted for earlier in judged):
                verdict = verdict.refuse(Guard.FLUENCY, "another word fits better")
            verdict = self._entailed(guards.check_fluency(verdict, threshold), mark, entailment)
            judged.append(verdict)
        return judged

    def _entailed(self, verdict: Verdict, mark: Mark, entailment: Entailment | None) -> Verdict:
        before, after = mark.in_sentence(mark.word), mark.in_sentence(verdict.word)
        threshold = self.lexicon.thresholds.entailment
        return check_entailment(verdict, before.text, after.text, entailment, threshold)


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def _is_same_word(lemma: str, original: str) -> bool:
    """WordNet lists "stand up" with "stand", and "favourite" with "favorite"."""
    return original in lemma.split() or SequenceMatcher(None, lemma, original).ratio() > _ALIKE


def _onset(word: str) -> str:
    """How a word begins. Spelling does not tell for "hour" or "unit", so those stand apart."""
    word = word.lower()
    if word.startswith(("h", "u", "y", "eu", "one")):
        return word[:3]
    return "vowel" if word[0] in _VOWELS else "consonant"


def _term_around(before: str, word: str, after: str, terms: Iterable[str]) -> str | None:
    """The term that `word` is, holds or is a part of. A term's last word may have an ending."""
    left, middle = words_of(before).rstrip(), words_of(word)
    text = left + middle + words_of(after).lstrip()
    for term in terms:
        phrase = words_of(term)
        for match in re.finditer(re.escape(phrase.rstrip() if " " in term else phrase), text):
            if match.start() < len(left) + len(middle) - 1 and match.end() > len(left) + 1:
                return term
    return None
