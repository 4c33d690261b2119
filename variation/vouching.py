"""Whether the lexicon vouches for an edit: a check that needs no model."""

from collections.abc import Sequence
from pathlib import Path

from statwire.generator.model.spans import Gap, Relation, Span, Word
from statwire.variation.cache import Cache
from statwire.variation.candidates import gather, vouched_sources
from statwire.variation.forms import Inflector
from statwire.variation.lexicon import Lexicon, Sense, bare, load_lexicon
from statwire.variation.wordnet import synset_lemmas


class Vouching:
    """Works out a span's words afresh, those of WordNet's synsets included."""

    def __init__(self, language: str, folders: Sequence[Path]) -> None:
        self._lexicon = load_lexicon(folders) or Lexicon()
        self._cache = Cache()
        self._sources = vouched_sources(language, self._cache)
        self._inflector = Inflector(self._lexicon, self._cache)
        self._allowed: dict[Span, frozenset[str]] = {}

    def allows(self, span: Span, chosen: str) -> bool:
        """Whether `chosen` has the span's sense and form, and implies only what is licensed."""
        if not isinstance(span, Word | Gap):
            return False
        if span not in self._allowed:
            words = self._replacements(span) if isinstance(span, Word) else self._insertions(span)
            self._allowed[span] = frozenset(
                bare(word) for word, needs in words if needs is None or needs in span.licences
            )
        return bare(chosen) in self._allowed[span]

    def _replacements(self, word: Word) -> list[tuple[str, Relation | None]]:
        sense = self._lexicon.senses.get(word.sense, Sense())
        return [
            (form, candidate.entry.needs)
            for lemma, candidate in gather(sense, self._sources).items()
            if lemma not in sense.exceptions and (form := self._inflector.form(candidate, word))
        ]

    def _insertions(self, gap: Gap) -> list[tuple[str, Relation | None]]:
        return [
            (word, relation)
            for relation, entry in self._lexicon.gap_entries(gap.position)
            for word in ([entry.word] if entry.word else synset_lemmas(entry.synset, self._cache))
        ]
