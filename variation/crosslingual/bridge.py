"""Translating single words through aligned vectors, to borrow English WordNet and its tagger."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from statwire.variation.cache import Cache
from statwire.variation.crosslingual.encoder import WordEncoder
from statwire.variation.crosslingual.store import load_space, read_manifest
from statwire.variation.scorer import Filling
from statwire.variation.tagger import tag_english
from statwire.variation.wordnet import WORDNET_LANGUAGE, synonyms, wordnet

_NEIGHBOURS = 30
_HUB_SAMPLE = 8000
_HUB_WEIGHT = 0.5
_RANK_WEIGHT = 0.015
_SENSES_WEIGHT = 0.01
_TRANSLATIONS = 2
_SENSES = 3
_WAYS_BACK = 3
_MOST_SYNONYMS = 8


class Bridge:
    """Its answers are cached, so that a warm run loads no vectors."""

    def __init__(self, language: str, cache: Cache) -> None:
        self.language = language
        self._manifest = read_manifest(language)
        self._cache = cache
        self._centres: dict[str, Any] = {}
        self._bias = lru_cache(None)(self._work_out_bias)

    def tag(self, word: str) -> str:
        """The Penn tag of the word's English translation, or nothing (the paper's algorithm 2)."""

        def tags() -> list[str]:
            return [tag_english(Filling("", english, "")) for english in self.to_english(word)[:1]]

        return "".join(self._remember("tag", word, tags))

    def synonyms(self, lemma: str, word_class: str) -> list[str]:
        """Out to English, across WordNet and back (the paper's algorithm 4), nearest first."""

        def round_trip() -> list[str]:
            known = [word for word in self.to_english(lemma) if wordnet().lemmas(word, word_class)]
            english = known[:_TRANSLATIONS]
            english += [s for word in english for s in synonyms(word, word_class, _SENSES)]
            found = [word for word in self._all_from_english(english) if word != lemma]
            if not found:
                return []
            distances = self._spaces[self.language].distances(
                self._vector(lemma, self.language), found
            )
            return [word for _, word in sorted(zip(distances, found, strict=True))][:_MOST_SYNONYMS]

        return self._remember("synonyms", (lemma, word_class), round_trip)

    def translations(self, english: Sequence[str]) -> list[str]:
        """The way back alone, for a slot that already knows its sense."""
        return self._remember("translations", english, lambda: self._all_from_english(english))

    def to_english(self, word: str) -> list[str]:
        """The likeliest translations, best first."""
        return self._translate(word, self._manifest.route)

    def from_english(self, word: str) -> list[str]:
        return self._translate(word, self._manifest.route[::-1])

    def closest(self, word: str, *, backwards: bool = False) -> list[str]:
        """The one nearest word by cosine alone, as the paper translates; or none."""
        route = self._manifest.route
        return self._translate(word, route[::-1] if backwards else route, count=1)

    def vocabulary(self) -> list[str]:
        return list(self._spaces[self.language].index_to_key)

    def _all_from_english(self, words: Iterable[str]) -> list[str]:
        found = (back for word in words for back in self.from_english(word)[:_WAYS_BACK])
        return list(dict.fromkeys(found))

    def _translate(self, word: str, route: Sequence[str], count: int = _NEIGHBOURS) -> list[str]:
        words = [word]
        for source, target in pairwise(route):
            vector = self._vector(words[0], source)
            if vector is None:
                return []
            neighbours = self._spaces[target].similar_by_vector(vector, topn=count)
            ranked = [(cosine + self._bias(w, source, target), w) for w, cosine in neighbours]
            words = [w for _, w in sorted(ranked, reverse=True)]
        return words

    def _work_out_bias(self, word: str, source: str, target: str) -> float:
        """Among near ties, a common word with many senses is the likelier translation.

        A word that is close to everything (a hub) is the less likely one.
        """
        space = self._spaces[target]
        cosines = self._spaces[source].vectors[:_HUB_SAMPLE] @ space[word]
        cosines.sort()
        senses = len(wordnet().lemmas(word)) if target == WORDNET_LANGUAGE else 0
        return (
            _SENSES_WEIGHT * math.log1p(senses)
            - _RANK_WEIGHT * math.log(space.get_index(word) + 100)
            - _HUB_WEIGHT * float(cosines[-10:].mean())
        )

    def _vector(self, word: str, language: str) -> Any:
        space = self._spaces[language]
        if word in space:
            return space[word]
        # A rare English word has no safe way back; the user's own word is worth encoding.
        if language == self.language and self._encoder:
            return self._encoder.encode([word])[0] - self._centres[language]
        return None

    @cached_property
    def _spaces(self) -> dict[str, Any]:
        """Each language about its own centre, since what all its words share is not meaning."""
        spaces = {code: load_space(self.language, code) for code in self._manifest.route}
        for code, space in spaces.items():
            self._centres[code] = space.vectors.mean(0)
            space.vectors -= self._centres[code]
            space.unit_normalize_all()
        return spaces

    @cached_property
    def _encoder(self) -> WordEncoder | None:
        name = self._manifest.encoder
        return WordEncoder(name, self.language, self._manifest.size) if name else None

    def _remember(self, kind: str, question: object, answer: Callable[[], list[str]]) -> list[str]:
        return self._cache.remember((kind, self._manifest.revision, question), list[str], answer)
