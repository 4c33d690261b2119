"""Relexicalization: which words may replace a word of the template."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from statwire.generator.model.spans import Word
from statwire.variation import guards
from statwire.variation.candidates import Candidate, Source, gather
from statwire.variation.entailment import Entailment, check_entailment
from statwire.variation.forms import Inflector
from statwire.variation.lexicon import Lexicon, Sense
from statwire.variation.scorer import Scorer
from statwire.variation.skeleton import Slot
from statwire.variation.verdict import Guard, Verdict


@dataclass(frozen=True, slots=True)
class Relexicalizer:
    lexicon: Lexicon
    scorer: Scorer
    inflector: Inflector
    sources: Sequence[Source]
    entailment: Entailment | None = None

    def judge(self, word: Word, slot: Slot) -> list[Verdict]:
        """A verdict on each other word that has the slot's sense."""
        sense = self.lexicon.senses.get(word.sense, Sense())
        candidates = gather(sense, self.sources)
        verdicts = [self._fit(candidate, sense, word, slot) for candidate in candidates.values()]
        verdicts = [verdict for verdict in verdicts if verdict.word.lower() != word.text.lower()]
        bars = self.lexicon.thresholds
        verdicts = [
            guards.check_fluency(
                guards.check_permission(verdict, word.licences, self.lexicon),
                bars.replacement if candidates[verdict.lemma].vouched else bars.unvouched,
            )
            for verdict in guards.add_scores(verdicts, slot.fill, self.scorer, word.text)
        ]
        if self.entailment is None:
            return verdicts
        original = slot.fill(word.text).text
        return [
            verdict
            if candidates[verdict.lemma].vouched
            else check_entailment(
                verdict, original, slot.fill(verdict.word).text, self.entailment, bars.entailment
            )
            for verdict in verdicts
        ]

    def _fit(self, candidate: Candidate, sense: Sense, word: Word, slot: Slot) -> Verdict:
        """Put a candidate in the slot's form, if its meaning and grammar allow."""
        entry = candidate.entry
        verdict = Verdict(candidate.lemma, candidate.lemma, candidate.source, entry.needs)
        if candidate.lemma in sense.exceptions:
            return verdict.refuse(Guard.SENSE, f'the lexicon excepts it from "{word.sense}"')
        if not candidate.vouched:
            verdict = guards.check_unvouched(verdict, self.lexicon)
            if self.entailment is None:
                return verdict.refuse(Guard.SENSE, "the lexicon does not vouch for it")
        text = self.inflector.form(candidate, word)
        if text is None:
            wanted = ".".join([word.form, *word.features])
            return verdict.refuse(Guard.INFLECTION, f'it has no form "{wanted}"')
        verdict = replace(verdict, word=text, is_stiff=entry.stiff)
        if entry.frames and not set(entry.frames) & set(word.features):
            return verdict.refuse(Guard.FRAME, f"its frames are: {', '.join(entry.frames)}")
        return guards.check_neighbours(verdict, entry, slot)
