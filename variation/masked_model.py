"""Scores and proposals from any Hugging Face masked language model."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from statwire.variation.cache import Cache
from statwire.variation.hub import Model
from statwire.variation.packing import Frame, Query, can_pack, packs, read
from statwire.variation.scorer import Filling

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"

# Subwords kept on each side of a slot. More changes little and would overrun some models.
_CONTEXT = 96
_BEAM = 4
_BATCH = 64
_RIVALS = 16_000
# Raise this with any change that moves the scores: it keys the cache.
_METHOD = 2


class MaskedModel:
    """Scores a word from left to right, so that one subword cannot give the next one away.

    `sample` is a sentence like those to be scored. With it, a word competes only with the subwords
    of that language and subject: the whole vocabulary costs as much as the rest of the model.
    """

    def __init__(
        self, name: str = DEFAULT_MODEL, cache: Cache | None = None, sample: str = ""
    ) -> None:
        self.name = name
        self._cache = cache or Cache()
        self._model = Model(name, "AutoModelForMaskedLM", self._cache)
        self._sample = sample

    def revision(self) -> str:
        return f"{self._model.revision()}/{_METHOD}/{self._sample}"

    def score(self, fillings: Sequence[Filling]) -> list[float]:
        loaded = self._model.load()
        scored = self._packed if can_pack(loaded.network) else self.subword_scores
        return [_word_score(sum(parts), len(parts)) for parts in scored(fillings)]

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

    def _packed(self, fillings: Sequence[Filling]) -> list[list[float]]:
        """Nearly `subword_scores`, at a fraction of the cost."""
        import torch

        if not fillings:
            return []
        loaded = self._model.load()
        with loaded.lock, torch.inference_mode():
            words = list(map(self._split, fillings))
            vectors = self._vectors(words)
            tokens = [token for _, ids in words for token in ids]
            weights, biases = _output_rows(loaded.network, tokens)
            own = (weights.float() * vectors.float()).sum(1) + biases
            weights, biases = self._rivals
            rivals = (weights @ vectors.T + biases[:, None]).float().logsumexp(0)
            scores = (own - rivals).clamp(max=0)
            return [word.tolist() for word in scores.split([len(ids) for _, ids in words])]

    def _vectors(self, words: Sequence[tuple[Frame, list[int]]]) -> Any:
        """The model's expectation at each subword of each word."""
        import torch

        order: list[Query] = []
        queries: dict[Frame, list[Query]] = defaultdict(list)
        for frame, ids in words:
            own = [frame.query(ids[:n], len(ids)) for n in range(len(ids))]
            order += own
            queries[frame] += own
        vectors: dict[Query, Any] = {}
        for pack in packs(queries):
            vectors |= read(self._model.load().network, pack)
        return torch.stack([vectors[query] for query in order])

    @cached_property
    def _rivals(self) -> tuple[Any, Any]:
        network = self._model.load().network

        def likeliest() -> list[int]:
            words = re.finditer(r"\w+", text := self._sample)
            fillings = [Filling(text[: w.start()], w[0], text[w.end() :]) for w in words]
            weights, biases = _output_rows(network, slice(None))
            expected = self._vectors(list(map(self._split, fillings))).mean(0)
            return [token for _, token in _best(weights @ expected + biases, _RIVALS)]

        if not re.search(r"\w", self._sample):
            return _output_rows(network, slice(None))
        key = ("rivals", self.name, self.revision())
        return _output_rows(network, self._cache.remember(key, list[int], likeliest))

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

    def _split(self, filling: Filling) -> tuple[Frame, list[int]]:
        return split(self._model.load().tokenizer, filling)

    def _predict(self, queries: Sequence[Query]) -> dict[Query, Any]:
        """Log-probabilities over the vocabulary for each query."""
        distinct = list(dict.fromkeys(queries))
        predicted: dict[Query, Any] = {}
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            predicted.update(zip(batch, self._forward(batch), strict=True))
        return predicted

    def _forward(self, batch: Sequence[Query]) -> Any:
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


def split(tokenizer: Any, filling: Filling) -> tuple[Frame, list[int]]:
    """Tokenize the whole sentence, as in training, and cut the word out of it."""
    encoded = tokenizer(filling.text, return_offsets_mapping=True, split_special_tokens=True)
    ids = encoded["input_ids"]
    start, end = len(filling.before), len(filling.before) + len(filling.word)
    inside = [n for n, (a, b) in enumerate(encoded["offset_mapping"]) if a < end and b > start]
    first, last = inside[0], inside[-1] + 1
    before = (ids[0], *ids[1:first][-_CONTEXT:])
    after = (*ids[last:-1][:_CONTEXT], ids[-1])
    return Frame(before, after, tokenizer.mask_token_id), ids[first:last]


def _output_rows(network: Any, tokens: list[int] | slice) -> tuple[Any, Any]:
    layer = network.get_output_embeddings()
    return layer.weight[tokens], layer.bias[tokens]


def _word_score(log_probability: float, subwords: int) -> float:
    """The sum punishes a good word for being cut up; the mean lets easy endings lift junk."""
    return round(log_probability / math.sqrt(subwords), 2)


def _best(scores: Any, count: int) -> list[tuple[float, int]]:
    values, tokens = scores.topk(min(count, len(scores)))
    return list(zip(values.tolist(), tokens.tolist(), strict=True))
