"""Lexicalization: which words may fill a gap."""

from collections.abc import Sequence
from dataclasses import dataclass

from statwire.generator.model.spans import Gap, Position, Relation
from statwire.variation import guards
from statwire.variation.cache import Cache
from statwire.variation.candidates import LEXICON, MODEL
from statwire.variation.lexicon import GapEntry, Lexicon, bare
from statwire.variation.scorer import Scorer
from statwire.variation.skeleton import Slot
from statwire.variation.tagger import Tagger
from statwire.variation.verdict import Guard, Verdict
from statwire.variation.wordnet import synset_lemmas

PROPOSALS = 10
MASKS = 3


@dataclass(frozen=True, slots=True)
class Lexicalizer:
    lexicon: Lexicon
    scorer: Scorer
    cache: Cache
    tagger: Tagger | None = None
    # Ask for proposals even where none could be accepted, to show what the lexicon lacks.
    curious: bool = False
    # Take every word that a synset would admit as proposed, to list all that could appear.
    exhaustive: bool = False

    def judge(self, gap: Gap, slot: Slot) -> list[Verdict]:
        """A verdict on each word that the model proposes or the lexicon lists."""
        entries = self.lexicon.gap_entries(gap.position)
        # Listed words are scored too: proposals are single words, and would miss "by contrast".
        verdicts = [
            guards.check_neighbours(Verdict(e.word, bare(e.word), LEXICON, relation), e, slot)
            for relation, e in entries
            if e.word
        ]
        # Only a synset can admit a word that is not listed, so elsewhere asking would be wasted.
        if verdicts and (self.curious or any(entry.synset for _, entry in entries)):
            verdicts += self._proposals(gap.position, slot, verdicts)
        if "," in "".join(slot.pieces[: slot.index]):
            reason = "the sentence has already paused for a comma"
            verdicts = [v.refuse(Guard.FRAME, reason) if v.word[0] == "," else v for v in verdicts]
        verdicts = guards.add_scores(verdicts, slot.fill, self.scorer, gap.text)
        # A connective that the template chose may change its words, but not its meaning.
        stated = frozenset(v.relation for v in verdicts if v.relation and v.lemma == bare(gap.text))
        licences = gap.licences & stated if stated else gap.licences
        return [
            guards.check_fluency(
                guards.check_permission(verdict, licences, self.lexicon),
                self.lexicon.thresholds.insertion,
            )
            for verdict in verdicts
            if verdict.lemma != bare(gap.text)
        ]

    def _proposals(
        self, position: Position, slot: Slot, listed: Sequence[Verdict]
    ) -> list[Verdict]:
        """The model's own words, each with the commas that the position's listed words carry."""
        example = listed[0]
        before, _, after = slot.fill(example.word)
        seen = {verdict.lemma for verdict in listed}
        known = self._known_relations(position)
        verdicts = []
        proposals = self.scorer.propose(before, after, PROPOSALS, MASKS)
        unproposed = [(word, None) for word in known if self.exhaustive and word.isalnum()]
        for proposal, score in [*proposals, *unproposed]:
            if bare(proposal) in seen:
                continue
            seen.add(bare(proposal))
            word = example.word.lower().replace(example.lemma, bare(proposal))
            tag = self.tagger(slot.fill(word)) if self.tagger else ""
            relation, entry = known.get(bare(word), (None, None))
            verdict = Verdict(word, bare(word), MODEL, relation, score)
            if tag and not tag.startswith("RB"):
                verdict = verdict.refuse(Guard.WORD_CLASS, f"it is tagged {tag}, not as an adverb")
            verdicts.append(
                guards.check_neighbours(verdict, entry, slot)
                if entry
                else verdict.refuse(Guard.SENSE, "what it would imply is not known")
            )
        return verdicts

    def _known_relations(self, position: Position) -> dict[str, tuple[Relation, GapEntry]]:
        return {
            lemma: (relation, entry)
            for relation, entry in self.lexicon.gap_entries(position)
            if entry.synset
            for lemma in synset_lemmas(entry.synset, self.cache)
        }
