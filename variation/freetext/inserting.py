"""Which words may fill a marked gap, when no data license a claim."""

from dataclasses import dataclass

from statwire.generator.model.spans import Position, Relation
from statwire.variation import guards
from statwire.variation.candidates import LEXICON, MODEL
from statwire.variation.freetext.markup import Mark
from statwire.variation.freetext.replacing import capitalised
from statwire.variation.lexicalize import MASKS, PROPOSALS
from statwire.variation.lexicon import Lexicon, bare
from statwire.variation.scorer import Filling, Scorer
from statwire.variation.tagger import Tagger
from statwire.variation.verdict import Guard, Verdict

_ADVERB = "RB"


@dataclass(frozen=True, slots=True)
class Inserter:
    lexicon: Lexicon
    scorer: Scorer
    tagger: Tagger | None

    def judge(self, mark: Mark) -> list[Verdict]:
        listed = [Verdict(word, bare(word), LEXICON) for word in self._claimless(mark)]
        if mark.before[-1:].isdigit() or mark.before.rstrip()[-1:].isdigit():
            listed = [v.refuse(Guard.PROTECTED, "it might split a figure") for v in listed]
        listed = [guards.check_permission(v, frozenset(), self.lexicon) for v in listed]
        listed = guards.add_scores(listed, lambda word: filled(mark, word), self.scorer)
        verdicts = [guards.check_fluency(v, self.lexicon.thresholds.claimless) for v in listed]
        known = {verdict.lemma for verdict in verdicts}
        before, _, after = filled(mark, "x")
        for word, score in self.scorer.propose(before, after, PROPOSALS, MASKS)[:PROPOSALS]:
            if bare(word) not in known:
                known.add(bare(word))
                verdicts.append(self._refusal(Verdict(word, bare(word), MODEL, score=score), mark))
        return verdicts

    def _claimless(self, mark: Mark) -> list[str]:
        position = Position.OPENING if mark.opens_sentence else Position.MEDIAL
        transitions = [
            entry.word
            for relation, entry in self.lexicon.gap_entries(position)
            if mark.tag == _ADVERB and relation is Relation.TRANSITION and entry.word
        ]
        if mark.opens_sentence:
            return [capitalised(word) for word in transitions]
        return [*self.lexicon.neutral.get(mark.tag, ()), *transitions]

    def _refusal(self, verdict: Verdict, mark: Mark) -> Verdict:
        """Why a proposal that is not known to be harmless stays out."""
        tag = self.tagger(filled(mark, verdict.word)) if self.tagger else ""
        if tag and tag != mark.tag:
            return verdict.refuse(Guard.WORD_CLASS, f"it is tagged {tag}, not {mark.tag}")
        verdict = guards.check_unvouched(verdict, self.lexicon)
        return verdict.refuse(Guard.SENSE, "what it would imply is not known")


def filled(mark: Mark, word: str) -> Filling:
    before, _, after = mark.in_text("")
    before, text, after = spaced(before, word, after)
    core = text.strip(", ")
    start, _, end = text.partition(core)
    return Filling(before + start, core, end + after)


def spaced(before: str, word: str, after: str) -> tuple[str, str, str]:
    """The three with one space between words, and without doubled or stray commas."""
    before, after = before.rstrip(" "), after.lstrip(" ")
    if not before or before[-1] in ",;:(":
        word = word.lstrip(", ")
    if not after or after[0] in ",.;:!?)":
        word = word.rstrip(",")
    elif word or before:
        after = " " + after
    if before and word and word[0] != "," and before[-1] not in "(“":
        word = " " + word
    return before, word, after
