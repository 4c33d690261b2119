"""Aligned word vectors from a multilingual sentence encoder."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.variation.cache import Cache
from statwire.variation.hub import Model
from statwire.variation.wordnet import WORDNET_LANGUAGE

# Inflected languages spread each lemma over many forms.
_FORMS_READ_PER_LEMMA = 8
_FORMS_AVERAGED = 2
_CUE_SAMPLE = 256
_BATCH = 256


class WordEncoder:
    """An encoder cannot tell which language a lone word is in: Finnish "vero" comes out as "true".

    So a lemma's vector also takes in its commonest inflected forms, and the lemma after a common
    word of its language.
    """

    def __init__(self, name: str, language: str, size: int) -> None:
        import wordfreq

        known = wordfreq.available_languages()
        if language not in known:
            raise StatwireError(
                f'There is no word list for "{language}". Use `statwire vectors import`, '
                f"or choose from: {list_choices(sorted(known))}."
            )
        self._model = Model(name, "AutoModel", Cache())
        self._language = language
        self._size = size
        self._common = [
            word
            for word in wordfreq.top_n_list(language, size * _FORMS_READ_PER_LEMMA)
            if word.isalpha()
        ]
        self._cue = next((word for word in self._common if len(word) > 2), "")

    def vocabulary(self) -> list[str]:
        """The commonest lemmas; in English the commonest words, which a tagger can then read."""
        import wordfreq

        if self._language == WORDNET_LANGUAGE:
            return self._common[: self._size]
        frequencies = wordfreq.get_frequency_dict(self._language)
        totals = {
            lemma: sum(frequencies.get(form, 0) for form in forms)
            for lemma, forms in self._forms.items()
        }
        return [lemma for lemma, _ in Counter(totals).most_common(self._size)]

    def encode(self, lemmas: Sequence[str]) -> Any:
        """One row for each lemma."""
        owners, forms = [], []
        for row, lemma in enumerate(lemmas):
            others = [form for form in self._forms.get(lemma, ()) if form != lemma]
            forms += others[:_FORMS_AVERAGED]
            owners += [row] * len(others[:_FORMS_AVERAGED])
        vectors = self._embed(lemmas)
        for row, vector in zip(owners, self._embed(forms) if forms else (), strict=True):
            vectors[row] += vector / _FORMS_AVERAGED
        vectors = _unit(vectors)
        if self._language != WORDNET_LANGUAGE:
            vectors += _unit(self._embed_cued(lemmas) - self._cue_offset)
        return _unit(vectors)

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        import simplemma

        forms = defaultdict(list)
        try:
            for word in self._common:
                if simplemma.is_known(word, self._language):
                    forms[simplemma.lemmatize(word, self._language).lower()].append(word)
        except ValueError:  # a language that it has no dictionary for
            return {word: [word] for word in self._common}
        return forms

    @cached_property
    def _cue_offset(self) -> Any:
        """What the cue itself adds to every vector."""
        sample = self._common[:: max(1, len(self._common) // _CUE_SAMPLE)]
        return (self._embed_cued(sample) - self._embed(sample)).mean(0)

    def _embed_cued(self, words: Sequence[str]) -> Any:
        return self._embed([f"{self._cue} {word}" for word in words])

    def _embed(self, texts: Sequence[str]) -> Any:
        import torch

        loaded = self._model.load()
        with loaded.lock, torch.inference_mode():
            ids = loaded.tokenizer(list(texts), truncation=True)["input_ids"]
            # Texts of one length share a batch, so that none is padded.
            rows = defaultdict(list)
            for row, subwords in enumerate(ids):
                rows[len(subwords)].append(row)
            vectors = torch.empty(len(texts), loaded.network.config.hidden_size)
            for alike in rows.values():
                for start in range(0, len(alike), _BATCH):
                    batch = alike[start : start + _BATCH]
                    inputs = torch.tensor([ids[row] for row in batch], device=loaded.network.device)
                    vectors[batch] = loaded.network(inputs).last_hidden_state.float().mean(1).cpu()
        return _unit(vectors.numpy())


def _unit(vectors: Any) -> Any:
    return vectors / (vectors**2).sum(1, keepdims=True) ** 0.5
