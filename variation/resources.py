"""The models and dictionaries that one language's variation draws on."""

import logging
from functools import cache, cached_property
from pathlib import Path

from statwire.generator.model.spans import VariationRecord
from statwire.variation.cache import Cache
from statwire.variation.candidates import (
    OPEN_WORDNET,
    VECTORS,
    Candidate,
    Source,
    base_language,
    vouched_sources,
)
from statwire.variation.crosslingual.bridge import Bridge
from statwire.variation.crosslingual.open_wordnet import OpenWordnet
from statwire.variation.entailment import DEFAULT_ENTAILMENT_MODEL, Entailment, EntailmentModel
from statwire.variation.lexicon import Lexicon, Sense
from statwire.variation.masked_model import DEFAULT_MODEL, MaskedModel
from statwire.variation.scorer import CachedScorer, Filling, ModelUnavailableError, Scorer
from statwire.variation.tagger import TAGGERS, Tagger
from statwire.variation.wordnet import WORDNET_LANGUAGE, synset_lemmas

NO_MODEL = "none"
_ONLY_VOUCHED = "No entailment model: only words that the lexicon vouches for were accepted."


class Resources:
    """Nothing is loaded until it is asked a question that the cache cannot answer."""

    def __init__(
        self,
        language: str,
        lexicon: Lexicon,
        *,
        model: str | None = None,
        scorer: Scorer | None = None,
        sample: str = "",
        vectors: bool = False,
        entailment_model: str | None = None,
        wordnet: Path | None = None,
    ) -> None:
        self.language = language
        self.lexicon = lexicon
        self.cache = Cache()
        scorer = scorer or MaskedModel(model or lexicon.model or DEFAULT_MODEL, self.cache, sample)
        self.scorer = CachedScorer(scorer, self.cache)
        self.vouched_sources = vouched_sources(language, self.cache)
        base = base_language(language)
        # English has WordNet itself, so one batch can ask for vectors in every language.
        self.bridge = Bridge(base, self.cache) if vectors and base != WORDNET_LANGUAGE else None
        wordnet = wordnet or (Path(lexicon.wordnet) if lexicon.wordnet else None)
        self.open_wordnet = OpenWordnet(wordnet, self.cache) if wordnet else None
        self._entailment_model = (
            entailment_model or lexicon.entailment_model or DEFAULT_ENTAILMENT_MODEL
        )

    @property
    def unvouched_sources(self) -> list[Source]:
        """A slot knows its sense, so these skip the trip out to English."""
        bridge, open_wordnet = self.bridge, self.open_wordnet

        def of_sense(sense: Sense) -> list[Candidate]:
            found = []
            for synset in sense.synsets:
                if open_wordnet:
                    found += [Candidate(w, OPEN_WORDNET) for w in open_wordnet.lemmas(synset)]
                if bridge:
                    words = bridge.translations(synset_lemmas(synset, self.cache))
                    found += [Candidate(word, VECTORS) for word in words]
            return found

        return [of_sense] if bridge or open_wordnet else []

    @property
    def tagger(self) -> Tagger | None:
        bridge, name = self.bridge, self.lexicon.tagger

        def tag(filling: Filling) -> str:
            if name:
                return self.cache.remember((name, filling), str, lambda: TAGGERS[name](filling))
            return bridge.tag(filling.word.lower()) if bridge else ""

        return tag if name or bridge else None

    @cached_property
    def entailment(self) -> Entailment | None:
        if self._entailment_model == NO_MODEL:
            return None
        try:
            return EntailmentModel(self._entailment_model, self.cache)
        except ModelUnavailableError as error:
            warn_once(f"{error} Only words that the lexicon vouches for are accepted.")
            return None

    def record(self, *, entailment: bool) -> VariationRecord:
        if entailment and self.entailment:
            return VariationRecord(True, self.scorer.name, self._entailment_model)
        return VariationRecord(True, self.scorer.name, note=_ONLY_VOUCHED)


@cache
def warn_once(note: str) -> str:
    """A batch of many stories and languages says each thing once."""
    logging.getLogger("statwire").warning(note)
    return note
