"""The paper's scoring loop, as a baseline for speed."""

import math
from statistics import fmean

from statwire.generator.model.spans import Spans, Word
from statwire.variation.cache import Cache
from statwire.variation.evaluation.paper import all_synonyms
from statwire.variation.hub import Model
from statwire.variation.masked_model import DEFAULT_MODEL, split
from statwire.variation.scorer import Filling
from statwire.variation.skeleton import Slot
from statwire.variation.stage import Variator


class PaperLoop:
    """One candidate at a time, at full precision, with the whole output head and no cache."""

    def __init__(self, name: str = DEFAULT_MODEL) -> None:
        self._loaded = Model(name, "AutoModelForMaskedLM", Cache(), full_precision=True).load()

    def __call__(self, fillings: list[Filling]) -> list[float]:
        """The mean probability of each word's subwords."""
        import torch

        network, means = self._loaded.network, []
        for filling in fillings:
            frame, word = split(self._loaded.tokenizer, filling)
            ids, start = frame.query((), len(word))
            with self._loaded.lock, torch.inference_mode():
                logits = network(torch.tensor([ids], device=network.device)).logits[0]
            scores = logits[start : start + len(word)].log_softmax(-1)[range(len(word)), word]
            means.append(fmean(map(math.exp, scores.tolist())))
        return means


def candidates(
    variator: Variator, sentence: Spans, index: int, *, every_sense: bool = False
) -> list[Filling]:
    """The words that we score for a slot, in its real sentence.

    With `every_sense`, an English word gets the paper's candidates instead: all its synonyms.
    """
    span = sentence[index]
    words = [v.word for v in variator.verdicts(sentence, index) if v.score is not None]
    if every_sense and isinstance(span, Word):
        words = [word for word in dict.fromkeys(all_synonyms(span.text)) if word != span.text]
    pieces = tuple(span.text for span in sentence)
    return list(map(Slot(pieces, index, variator.slot(sentence, index).orthography).fill, words))
