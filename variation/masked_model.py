"""Scores and proposals from any Hugging Face masked language model."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from statwire.variation.cache import Cache
from statwire.variation.hub import Model
from statwire.variation.scorer import Filling

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"

# Subwords kept on each side of a slot. More changes little and would overrun some models.
_CONTEXT = 96
_BEAM = 4
_BATCH = 64


class _Query(NamedTuple):
    """A masked sentence, and the position whose subword is asked for."""

    ids: tuple[int, ...]
    position: int


class _Frame(NamedTuple):
    """The subwords around a slot."""

    before: tuple[int, ...]
    after: tuple[int, ...]
    mask: int

    def query(self, known: Sequence[int], length: int) -> _Query:
        """Ask for the next subword of a word of `length`, with the rest of it still hidden."""
        hidden = (self.mask,) * (length - len(known))
        return _Query((*self.before, *known, *hidden, *self.after), len(self.before) + len(known))


class MaskedModel:
    """Scores a word from left to right, so that one subword cannot give the next one away."""

    def __init__(self, name: str = DEFAULT_MODEL, cache: Cache | None = None) -> None:
        self.name = name
        self._model = Model(name, "AutoModelForMaskedLM", cache or Cache())

    def revision(self) -> str:
        return self._model.revision()

    def score(self, fillings: Sequence[Filling]) -> list[float]:
        return [_word_score(sum(parts), len(parts)) for parts in self.subword_scores(fillings)]

    def subword_scores(
        self, fillings: Sequence[Filling], *, chained: bool = True
    ) -> list[list[float]]:
        """Each subword's log-probability; unless `chained`, with the whole word hidden."""
        with self._model.load().lock:
            words = []
            for frame, ids in map(self._split, fillings):
                hidden = [frame.mask] * len(ids)
                known = ids if chained else hidden
                words.append([(frame.query(known[:n], len(ids)), ids[n]) for n in range(len(ids))])
            predicted = self._predict([query for word in words for query, _ in word])
        return [[float(predicted[query][token]) for query, token in word] for word in words]

    def propose(self, before: str, after: str, count: int, masks: int) -> list[tuple[str, float]]:
        loaded = self._model.load()
        found: dict[str, float] = {}
        with loaded.lock:
            frame, _ = self._split(Filling(before, "x", after))
            beams: dict[int, list[tuple[float, tuple[int, ...]]]]
            beams = {length: [(0.0, ())] for length in range(1, masks + 1)}
            for step in range(1, masks + 1):
                queries = {(n, ids): frame.query(ids, n) for n in beams for _, ids in beams[n]}
                predicted = self._predict(list(queries.values()))
                for length, beam in beams.items():
                    grown = [
                        (score + gain, (*ids, token))
                        for score, ids in beam
                        for gain, token in _best(predicted[queries[length, ids]], 2 * count)
                        if loaded.tokenizer.decode([*ids, token]).strip().isalnum()
                    ]
                    beams[length] = sorted(grown, reverse=True)[
                        : count if length == step else _BEAM
                    ]
                for score, ids in beams.pop(step):
                    word = loaded.tokenizer.decode(ids).strip()
                    found[word] = max(_word_score(score, step), found.get(word, -math.inf))
        return sorted(found.items(), key=lambda item: -item[1])

    def _split(self, filling: Filling) -> tuple[_Frame, list[int]]:
        """Tokenize the whole sentence, as in training, and cut the word out of it."""
        tokenizer = self._model.load().tokenizer
        encoded = tokenizer(filling.text, return_offsets_mapping=True, split_special_tokens=True)
        ids = encoded["input_ids"]
        start, end = len(filling.before), len(filling.before) + len(filling.word)
        inside = [n for n, (a, b) in enumerate(encoded["offset_mapping"]) if a < end and b > start]
        first, last = inside[0], inside[-1] + 1
        before = (ids[0], *ids[1:first][-_CONTEXT:])
        after = (*ids[last:-1][:_CONTEXT], ids[-1])
        return _Frame(before, after, tokenizer.mask_token_id), ids[first:last]

    def _predict(self, queries: Sequence[_Query]) -> dict[_Query, Any]:
        """Log-probabilities over the vocabulary for each query."""
        distinct = list(dict.fromkeys(queries))
        predicted: dict[_Query, Any] = {}
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            predicted.update(zip(batch, self._forward(batch), strict=True))
        return predicted

    def _forward(self, batch: Sequence[_Query]) -> Any:
        import torch

        loaded = self._model.load()
        network = loaded.network
        inputs = loaded.tokenizer.pad(
            {"input_ids": [list(query.ids) for query in batch]},
            padding_side="right",
            return_tensors="pt",
        ).to(network.device)
        positions = [query.position for query in batch]

        # The output head costs more than the encoder, so it sees the asked positions only.
        # Architectures name their heads differently, but all feed them the encoder's output.
        def keep_asked(module: Any, arguments: Any, output: Any) -> Any:
            output.last_hidden_state = output.last_hidden_state[range(len(batch)), positions, None]
            return output

        with torch.inference_mode(), network.base_model.register_forward_hook(keep_asked):
            return network(**inputs).logits[:, 0].float().log_softmax(-1).cpu()


def _word_score(log_probability: float, subwords: int) -> float:
    """The sum punishes a good word for being cut up; the mean lets easy endings lift junk."""
    return round(log_probability / math.sqrt(subwords), 2)


def _best(scores: Any, count: int) -> list[tuple[float, int]]:
    values, tokens = scores.topk(min(count, len(scores)))
    return list(zip(values.tolist(), tokens.tolist(), strict=True))
