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
_ENGLISH_FORM_WEIGHT = 0.5
_BATCH = 256


class WordEncoder:
    """An encoder cannot tell which language a lone word is in: Finnish "vero" comes out as "true".

    So a lemma is read after a common word of its language, and so is its commonest other form.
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
        if self._language == WORDNET_LANGUAGE:
            return self._encode_english(lemmas)
        forms = [
            next((form for form in self._forms.get(lemma, ()) if form != lemma), lemma)
            for lemma in lemmas
        ]
        cue = f"{self._cue} "
        return _unit(self._embed(lemmas, cue, ".") + self._embed(forms, cue))

    def _encode_english(self, words: Sequence[str]) -> Any:
        """A lemma takes in those of its forms that are among the words."""
        own = self._embed(words)
        rows = {word: row for row, word in enumerate(words)}
        centred = _unit(own - own.mean(0))
        vectors = centred.copy()
        for word, row in rows.items():
            for form in self._forms.get(word, ()):
                if form != word and form in rows:
                    vectors[row] += _ENGLISH_FORM_WEIGHT * centred[rows[form]]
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

    def _embed(self, words: Sequence[str], before: str = "", after: str = "") -> Any:
        """The whole text at the last layer, plus the word's own subwords at the middle one.

        The last layer is the best aligned, but blurs a word with others on its subject.
        """
        import torch

        loaded = self._model.load()
        network = loaded.network
        with loaded.lock, torch.inference_mode():
            texts = [before + word + after for word in words]
            encoded = loaded.tokenizer(texts, truncation=True, return_offsets_mapping=True)
            ids = encoded["input_ids"]
            inside = [
                [end > len(before) and start < len(before + word) for start, end in offsets]
                for word, offsets in zip(words, encoded["offset_mapping"], strict=True)
            ]
            # Texts of one length share a batch, so that none is padded.
            rows = defaultdict(list)
            for row, subwords in enumerate(ids):
                rows[len(subwords)].append(row)
            whole, own = torch.empty(2, len(words), network.config.hidden_size)
            for alike in rows.values():
                for start in range(0, len(alike), _BATCH):
                    batch = alike[start : start + _BATCH]
                    inputs = torch.tensor([ids[row] for row in batch], device=network.device)
                    layers = network(inputs, output_hidden_states=True).hidden_states
                    mask = torch.tensor([inside[row] for row in batch])[..., None]
                    whole[batch] = layers[-1].float().mean(1).cpu()
                    own[batch] = (layers[len(layers) // 2].float().cpu() * mask).sum(1)
        return _unit(whole.numpy()) + _unit(own.numpy())


def _unit(vectors: Any) -> Any:
    return vectors / ((vectors**2).sum(1, keepdims=True) ** 0.5).clip(min=1e-9)
