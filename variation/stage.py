"""The variation stage: a draft's sentences in, edits out."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from statwire.generator.model.constituents import Reordering
from statwire.generator.model.spans import (
    Gap,
    Orthography,
    Position,
    Relation,
    Span,
    Spans,
    Variation,
    VariationRecord,
    Word,
)
from statwire.variation.choice import choose_edits
from statwire.variation.forms import Inflector
from statwire.variation.lexicalize import Lexicalizer
from statwire.variation.lexicon import FILE_NAME, Lexicon, load_lexicon
from statwire.variation.lines import Line
from statwire.variation.ordering.free import Reorderer
from statwire.variation.relexicalize import Relexicalizer
from statwire.variation.resources import Resources, warn_once
from statwire.variation.scorer import CachedScorer, ModelUnavailableError, Scorer
from statwire.variation.skeleton import Slot, skeleton, words_of
from statwire.variation.verdict import Verdict


class Variator:
    """Varies the stories of one language. Keep it: it remembers the skeletons that it has met."""

    def __init__(
        self,
        language: str,
        folders: Sequence[Path],
        orthography: Orthography,
        *,
        model: str | None = None,
        scorer: Scorer | None = None,
        order_scorer: Scorer | None = None,
        vectors: bool = False,
        entailment_model: str | None = None,
        wordnet: Path | None = None,
    ) -> None:
        found = load_lexicon(folders)
        lexicon = found or Lexicon()
        self.resources = resources = Resources(
            language,
            lexicon,
            model=model,
            scorer=scorer,
            sample=lexicon.lead_in,
            vectors=vectors,
            entailment_model=entailment_model,
            wordnet=wordnet,
        )
        unvouched = resources.unvouched_sources
        self.lexicalizer = Lexicalizer(lexicon, resources.scorer, resources.cache, resources.tagger)
        self.relexicalizer = Relexicalizer(
            lexicon,
            resources.scorer,
            Inflector(lexicon, resources.cache),
            [*resources.vouched_sources, *unvouched],
            resources.entailment if unvouched else None,
        )
        ranker = CachedScorer(order_scorer, resources.cache) if order_scorer else resources.scorer
        self._reorderer = Reorderer(ranker, orthography, lexicon.lead_in)
        self._orthography = orthography
        self._signals = _signals(lexicon)
        self._record = (
            resources.record(entailment=bool(unvouched))
            if found
            else VariationRecord(False, note=f'The language "{language}" has no {FILE_NAME}.')
        )
        self._verdicts: dict[tuple[tuple[str, ...], int, Span], tuple[Verdict, ...]] = {}
        self._wordings: dict[tuple[str, ...], tuple[str, frozenset[Relation]]] = {}

    def reorder(self, sentences: Sequence[Spans], seed: str) -> Sequence[Reordering | None]:
        """Choose the order of each sentence's free constituents, before its words are varied."""
        if self._record.applied:
            with suppress(ModelUnavailableError):  # `vary` reports it
                return self._reorderer.reorder(sentences, seed)
        return [None] * len(sentences)

    def vary(self, sentences: Sequence[Spans], seed: str) -> Variation:
        """Choose a story's edits. `sentences[0]` is the headline."""
        if not self._record.applied:
            return Variation(((),) * len(sentences), self._record)
        lines = [self._line(sentence) for sentence in sentences]

        def options(number: int, index: int) -> list[Verdict]:
            return [v for v in self.verdicts(sentences[number], index) if v.accepted]

        try:
            choose_edits(lines, options, self.resources.lexicon.free, seed)
        except ModelUnavailableError as error:
            note = warn_once(f"{error} The story keeps its template wording.")
            return Variation(((),) * len(sentences), VariationRecord(False, note=note))
        edits = tuple(tuple(sorted(line.edits, key=lambda edit: edit.index)) for line in lines)
        return Variation(edits, self._record)

    def verdicts(self, sentence: Spans, index: int) -> tuple[Verdict, ...]:
        """Every word considered for one span, with its score or the reason it was refused."""
        span = sentence[index]
        if not isinstance(span, Word | Gap):
            return ()
        key = (skeleton(sentence), index, span)
        if key not in self._verdicts:
            self._verdicts[key] = tuple(self.judge(span, self.slot(sentence, index)))
        return self._verdicts[key]

    def judge(self, span: Word | Gap, slot: Slot) -> list[Verdict]:
        if isinstance(span, Gap):
            return self.lexicalizer.judge(span, slot)
        return self.relexicalizer.judge(span, slot)

    def slot(self, sentence: Spans, index: int) -> Slot:
        pieces = skeleton(sentence)
        # A connective needs something to follow. Other words need it only near the start.
        is_settled = isinstance(sentence[index], Word) and "".join(pieces[:index]).count(" ") > 2
        lead_in = "" if is_settled else self.resources.lexicon.lead_in
        return Slot(pieces, index, self._orthography, lead_in)

    def _line(self, sentence: Spans) -> Line:
        pieces = skeleton(sentence)
        if pieces not in self._wordings:
            words = words_of(" ".join(pieces))
            relations = frozenset(relation for phrase, relation in self._signals if phrase in words)
            self._wordings[pieces] = words, relations
        words, relations = self._wordings[pieces]
        return Line(sentence, words, set(relations))


def _signals(lexicon: Lexicon) -> list[tuple[str, Relation]]:
    """The phrases by which a template's own wording may already express a relation."""
    phrases = [
        (phrase, relation) for relation, known in lexicon.implied.items() for phrase in known
    ]
    for position in Position:
        phrases += [(e.word, relation) for relation, e in lexicon.gap_entries(position) if e.word]
    return [(words_of(phrase), relation) for phrase, relation in phrases]
