"""What variation asks of a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from statwire.generator.model.errors import StatwireError
from statwire.variation.cache import Cache


class Filling(NamedTuple):
    """A word in its sentence. The context can differ by word: "a rise", "an increase"."""

    before: str
    word: str
    after: str

    @property
    def text(self) -> str:
        return "".join(self)


class ModelUnavailableError(StatwireError):
    """A model is neither on this machine nor to be had from the hub."""


class Scorer(Protocol):
    """Judges fluency, never truth. Any method may raise `ModelUnavailableError`."""

    @property
    def name(self) -> str: ...

    def revision(self) -> str:
        """Changes whenever the scores would. It keys the cache, so it must be cheap."""

    def score(self, fillings: Sequence[Filling]) -> list[float]:
        """How well each word fits its context, on the scale of log-probabilities."""

    def propose(self, before: str, after: str, count: int, masks: int) -> list[tuple[str, float]]:
        """The `count` likeliest words of each length up to `masks` subwords, with their scores."""


@dataclass(frozen=True, slots=True)
class CachedScorer:
    """Asks `scorer` each question once.

    A question is a whole batch, because low-precision scores shift with the batch's shape.
    """

    scorer: Scorer
    cache: Cache

    @property
    def name(self) -> str:
        return self.scorer.name

    def revision(self) -> str:
        return self.scorer.revision()

    def score(self, fillings: Sequence[Filling]) -> list[float]:
        key = ("score", self.name, self.revision(), fillings)
        return self.cache.remember(key, list[float], lambda: self.scorer.score(fillings))

    def propose(self, before: str, after: str, count: int, masks: int) -> list[tuple[str, float]]:
        question = (before, after, count, masks)
        key = ("propose", self.name, self.revision(), question)
        return self.cache.remember(
            key, list[tuple[str, float]], lambda: self.scorer.propose(*question)
        )


class ConstantScorer:
    """Likes every word equally: the baseline that shows what a model contributes."""

    name = "constant"

    def revision(self) -> str:
        return "1"

    def score(self, fillings: Sequence[Filling]) -> list[float]:
        return [0.0] * len(fillings)

    def propose(self, before: str, after: str, count: int, masks: int) -> list[tuple[str, float]]:
        return []
