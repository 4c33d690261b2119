"""Putting a candidate in a slot's exact form."""

from statwire.generator.model.forms import most_specific
from statwire.generator.model.spans import Word
from statwire.variation.cache import Cache
from statwire.variation.candidates import Candidate
from statwire.variation.lexicon import Lexicon, Sense
from statwire.variation.morphology import inflect

UNINFLECTED = "base"


class Inflector:
    """Takes a form from the lexicon if it is listed there, and else from the morphology."""

    def __init__(self, lexicon: Lexicon, cache: Cache) -> None:
        self._lexicon = lexicon
        self._cache = cache
        self._morphology = lexicon.usable_morphology()
        self._forms_with_plural = {
            key.split(".")[0]
            for sense in lexicon.senses.values()
            for entry in sense.words.values()
            for key in entry.forms
            if "plural" in key.split(".")[1:]
        }

    def form(self, candidate: Candidate, word: Word) -> str | None:
        if candidate.entry.only and word.form not in candidate.entry.only:
            return None
        if candidate.entry.forms:
            return self._listed(candidate.entry.forms, word)
        tags = self._lexicon.tags | self._lexicon.senses.get(word.sense, Sense()).tags
        if key := most_specific(tags, word.form, word.features):
            return self._inflected(candidate.lemma, tags[key])
        return candidate.lemma if word.form == UNINFLECTED and candidate.vouched else None

    def _listed(self, forms: dict[str, str], word: Word) -> str | None:
        key = most_specific(forms, word.form, word.features)
        if key is None:
            return None
        # Where other words list a plural of this form, its absence here is an oversight.
        needs_plural = "plural" in word.features and word.form in self._forms_with_plural
        return None if needs_plural and ".plural" not in key else forms[key]

    def _inflected(self, lemma: str, tags: str) -> str | None:
        if (morphology := self._morphology) is None:
            return None
        question = ("inflect", self._lexicon.morphology, lemma, tags)
        form = self._cache.remember(question, str, lambda: inflect(morphology, lemma, tags) or "")
        return form or None
