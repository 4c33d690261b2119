"""An optional guard: the sentence must mean the same before and after an edit."""

from collections.abc import Callable

from statwire.variation.cache import Cache
from statwire.variation.hub import Model
from statwire.variation.scorer import ModelUnavailableError
from statwire.variation.verdict import Guard, Verdict

# How surely each of two sentences follows from the other, from 0 to 1.
Entailment = Callable[[str, str], float]

DEFAULT_ENTAILMENT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"


class EntailmentModel:
    """Any Hugging Face natural language inference model."""

    def __init__(self, name: str, cache: Cache) -> None:
        self._model = Model(name, "AutoModelForSequenceClassification", cache)
        self._cache = cache
        # Fails now if the model cannot be had, while the caller can still do without it.
        self._revision = self._model.revision()

    def __call__(self, first: str, second: str) -> float:
        key = ("entailment", self._model.name, self._revision, first, second)
        return self._cache.remember(key, float, lambda: self._infer(first, second))

    def _infer(self, first: str, second: str) -> float:
        import torch

        loaded = self._model.load()
        labels = {name.lower(): n for n, name in loaded.network.config.id2label.items()}
        if "entailment" not in labels:
            raise ModelUnavailableError(f'The model {self._model.name} has no label "entailment".')
        with loaded.lock, torch.inference_mode():
            pairs = loaded.tokenizer(
                [first, second], [second, first], padding=True, truncation=True, return_tensors="pt"
            )
            logits = loaded.network(**pairs.to(loaded.network.device)).logits
            return round(float(logits.float().softmax(-1)[:, labels["entailment"]].min()), 4)


def check_entailment(
    verdict: Verdict, before: str, after: str, entailment: Entailment | None, threshold: float
) -> Verdict:
    if entailment and verdict.accepted and (sureness := entailment(before, after)) < threshold:
        reason = f"two-way entailment is {sureness:.3f}, below {threshold}"
        return verdict.refuse(Guard.ENTAILMENT, reason)
    return verdict
