"""The variation stage: a draft's sentences in, edits out."""

import logging
from collections.abc import Sequence
from pathlib import Path

from statwire.generator.model.errors import StatwireError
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
from statwire.variation.cache import Cache
from statwire.variation.candidates import vouched_sources
from statwire.variation.choice import Line, choose_edits
from statwire.variation.entailment import EntailmentModel
from statwire.variation.forms import Inflector
from statwire.variation.lexicalize import Lexicalizer
from statwire.variation.lexicon import FILE_NAME, Lexicon, load_lexicon
from statwire.variation.masked_model import DEFAULT_MODEL, MaskedModel
from statwire.variation.relexicalize import Relexicalizer
from statwire.variation.scorer import CachedScorer, ModelUnavailableError, Scorer
from statwire.variation.skeleton import Slot, skeleton, words_of
from statwire.variation.verdict import Verdict

logger = logging.getLogger("statwire")

_NO_ENTAILMENT = "No entailment model: only words that the lexicon vouches for were accepted."
# A batch of many stories and languages says each thing once.
_announced: set[str] = set()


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
        vectors: bool = False,
        entailment_model: str | None = None,
    ) -> None:
        if vectors:
            raise StatwireError(f'There are no cross-lingual vectors for "{language}".')
        found = load_lexicon(folders)
        lexicon = found or Lexicon()
        cache = Cache()
        scorer = scorer or MaskedModel(model or lexicon.model or DEFAULT_MODEL, cache)
        scorer = CachedScorer(scorer, cache)
        entailment_model = entailment_model or lexicon.entailment_model
        entailment = EntailmentModel(entailment_model, cache) if entailment_model else None
        sources = vouched_sources(language, cache)

        self._orthography = orthography
        self._lead_in = lexicon.lead_in
        self._lexicalizer = Lexicalizer(lexicon, scorer, cache)
        self._relexicalizer = Relexicalizer(
            lexicon, scorer, Inflector(lexicon, cache), sources, entailment
        )
        self._signals = _signals(lexicon)
        self._record = (
            VariationRecord(
                True, scorer.name, entailment_model, None if entailment else _NO_ENTAILMENT
            )
            if found
            else VariationRecord(False, note=f'The language "{language}" has no {FILE_NAME}.')
        )
        self._verdicts: dict[tuple[tuple[str, ...], int, Span], tuple[Verdict, ...]] = {}
        self._wordings: dict[tuple[str, ...], tuple[str, frozenset[Relation]]] = {}

    def vary(self, sentences: Sequence[Spans], seed: str) -> Variation:
        """Choose a story's edits. `sentences[0]` is the headline."""
        if not self._record.applied:
            return Variation(((),) * len(sentences), self._record)
        lines = [self._line(sentence) for sentence in sentences]

        def options(number: int, index: int) -> list[Verdict]:
            return [v for v in self.verdicts(sentences[number], index) if v.accepted]

        try:
            choose_edits(lines, options, seed)
        except ModelUnavailableError as error:
            note = f"{error} The story keeps its template wording."
            if note not in _announced:
                _announced.add(note)
                logger.warning(note)
            return Variation(((),) * len(sentences), VariationRecord(False, note=note))
        edits = tuple(tuple(sorted(line.edits, key=lambda edit: edit.index)) for line in lines)
        return Variation(edits, self._record)

    def verdicts(self, sentence: Spans, index: int) -> tuple[Verdict, ...]:
        """Every word considered for one span, with its score or the reason it was refused."""
        pieces, span = skeleton(sentence), sentence[index]
        key = (pieces, index, span)
        if key not in self._verdicts:
            slot = Slot(pieces, index, self._orthography, self._lead_in)
            match span:
                case Gap():
                    self._verdicts[key] = tuple(self._lexicalizer.judge(span, slot))
                case Word():
                    self._verdicts[key] = tuple(self._relexicalizer.judge(span, slot))
                case _:
                    return ()
        return self._verdicts[key]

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
