"""What became of each candidate word, and why."""

from dataclasses import dataclass, replace
from enum import StrEnum

from statwire.generator.model.spans import Relation


class Guard(StrEnum):
    """The checks that can refuse a word."""

    PROTECTED = "protected"
    VETO = "veto"
    WORD_CLASS = "word class"
    SENSE = "sense"
    LICENCE = "licence"
    FRAME = "frame"
    INFLECTION = "inflection"
    FLUENCY = "fluency"
    ENTAILMENT = "entailment"


@dataclass(frozen=True, slots=True)
class Verdict:
    """A candidate for one slot. It stands accepted until a guard refuses it."""

    word: str
    lemma: str
    source: str  # where it came from: "lexicon", "wordnet", "model", "vectors"
    relation: Relation | None = None  # what it implies beyond the template's wording
    score: float | None = None
    guard: Guard | None = None
    reason: str = ""
    is_stiff: bool = False  # true, but an editor would use it only as a last resort
    lead: float = 0.0  # how much higher it scores than the template's own word, or than none

    @property
    def accepted(self) -> bool:
        return self.guard is None

    @property
    def explanation(self) -> str:
        return f"{self.guard}: {self.reason}" if self.guard else ""

    def refuse(self, guard: Guard, reason: str) -> "Verdict":
        """The first refusal stands."""
        return replace(self, guard=guard, reason=reason) if self.accepted else self
