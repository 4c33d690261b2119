"""Translating single words through aligned vectors, to borrow English WordNet and its tagger."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from statwire.variation.cache import Cache
from statwire.variation.crosslingual.encoder import WordEncoder
from statwire.variation.crosslingual.priors import english_bonus, rank_bonus
from statwire.variation.crosslingual.store import load_space, read_manifest
from statwire.variation.scorer import Filling
from statwire.variation.tagger import tag_english
from statwire.variation.wordnet import WORDNET_LANGUAGE, synonyms, wordnet

_NEIGHBOURS = 30
_HUB_SAMPLE = 15_000
_HUB_NEIGHBOURS = 3
_HUB_WEIGHT = 0.42
_DRIFT_SAMPLE = 64
_TRANSLATIONS = 2
_SENSES = 3
_WAYS_BACK = 3
_MOST_SYNONYMS = 8
# Raise this with any change to the answers: it keys the cache.
_METHOD = 2


class Bridge:
    """Its answers are cached, so that a warm run loads no vectors."""

    def __init__(self, language: str, cache: Cache) -> None:
        self.language = language
        self._manifest = read_manifest(language)
        self._cache = cache
        self._centres: dict[str, Any] = {}
        self._hubness: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)

    def tag(self, word: str) -> str:
        """The Penn tag of the word's English translation, or nothing (the paper's algorithm 2)."""

        def tags() -> list[str]:
            return [tag_english(Filling("", english, "")) for english in self.to_english(word)[:1]]

        return "".join(self._remember("tag", word, tags))

    def synonyms(self, lemma: str, word_class: str) -> list[str]:
        """Out to English, across WordNet and back (the paper's algorithm 4), nearest first."""

        def round_trip() -> list[str]:
            translations = self.to_english(lemma, word_class)
            known = [word for word in translations if wordnet().lemmas(word, word_class)]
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

    def to_english(self, word: str, classes: str = "") -> list[str]:
        """The likeliest translations, best first. `classes` has WordNet's letters, if known."""
        return self._translate(word, self._manifest.route, classes)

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

    def _translate(
        self, word: str, route: Sequence[str], classes: str = "", count: int = _NEIGHBOURS
    ) -> list[str]:
        words = [word]
        for source, target in pairwise(route):
            vector = self._vector(words[0], source)
            if vector is None:
                return []
            space = self._spaces[target]
            scores = dict(space.similar_by_vector(vector, topn=count))
            hubness = self._measure_hubness(scores, source, target)
            for found in scores:
                scores[found] += rank_bonus(space.get_index(found)) - _HUB_WEIGHT * hubness[found]
                if target == WORDNET_LANGUAGE:
                    scores[found] += english_bonus(found, classes)
            words = sorted(scores, key=scores.__getitem__, reverse=True)
        return words

    def _measure_hubness(self, words: Iterable[str], source: str, target: str) -> dict[str, float]:
        """How close each word is to its own nearest source words, which have first claim on it."""
        known = self._hubness[source, target]
        if new := [word for word in words if word not in known]:
            cosines = self._spaces[target][new] @ self._spaces[source].vectors[:_HUB_SAMPLE].T
            cosines.sort()
            known.update(zip(new, cosines[:, -_HUB_NEIGHBOURS:].mean(1).tolist(), strict=True))
        return known

    def _vector(self, word: str, language: str) -> Any:
        space = self._spaces[language]
        if word in space:
            return space[word]
        # A rare English word has no safe way back; the user's own word is worth encoding.
        if language == self.language and self._encoder:
            return self._encoder.encode([word])[0] - self._centres[language] - self._drift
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
    def _drift(self) -> Any:
        """How far today's encoding lies from the stored one, if an earlier release made that."""
        assert self._encoder
        stored = load_space(self.language, self.language)
        sample = stored.index_to_key[:: max(1, len(stored) // _DRIFT_SAMPLE)]
        return (self._encoder.encode(sample) - stored[sample]).mean(0)

    @cached_property
    def _encoder(self) -> WordEncoder | None:
        name = self._manifest.encoder
        return WordEncoder(name, self.language, self._manifest.size) if name else None

    def _remember(self, kind: str, question: object, answer: Callable[[], list[str]]) -> list[str]:
        key = (kind, self._manifest.revision, _METHOD, question)
        return self._cache.remember(key, list[str], answer)
