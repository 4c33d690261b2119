"""A finished story, with the claims behind each sentence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from statwire.generator.model.constituents import Reordering
from statwire.generator.model.message import NewsValue, Suppression
from statwire.generator.model.panel import Cell, Source
from statwire.generator.model.period import Period
from statwire.generator.model.spans import Edit, Spans, VariationRecord


@dataclass(frozen=True, slots=True)
class Claim:
    """What a sentence asserts, as plain data that can be checked without the code that made it."""

    kind: str
    place: str
    period: Period
    # The kind's own fields: strings, numbers, and lists and tables of those.
    details: Mapping[str, Any]
    evidence: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Sentence:
    # As published, and before variation.
    text: str
    plain: str
    edits: tuple[Edit, ...]
    claims: tuple[Claim, ...]
    # The draft, and what each of its spans became in `text`.
    spans: Spans
    pieces: tuple[str, ...]
    # If variation changed the order, `spans` has the new one and `plain` the template's.
    reordering: Reordering | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """A statement that was found, and whether its score got it into the story."""

    kind: str
    indicator: str
    place: str
    value: NewsValue
    told: bool


@dataclass(frozen=True, slots=True, repr=False)
class Report:
    dataset: str
    place: str
    period: Period
    lang: str
    headline: Sentence
    paragraphs: tuple[tuple[Sentence, ...], ...]
    source: Source
    # The source line, Eurostat's required notice and the automation label.
    notice: str
    suppressed: tuple[Suppression, ...]
    candidates: tuple[Candidate, ...]
    variation: VariationRecord
    # Gives the labels and charts of its web page, which few uses of a story need.
    display: Callable[["Report"], object] = field(compare=False)

    @property
    def id(self) -> str:
        return f"{self.dataset}/{self.place}/{self.period}/{self.lang}"

    @property
    def news_value(self) -> float:
        """That of its best statement."""
        return max(candidate.value.score for candidate in self.candidates if candidate.told)

    @property
    def body(self) -> tuple[Sentence, ...]:
        return tuple(sentence for paragraph in self.paragraphs for sentence in paragraph)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (self.headline, *self.body)

    def __str__(self) -> str:
        paragraphs = (" ".join(sentence.text for sentence in part) for part in self.paragraphs)
        return "\n\n".join((self.headline.text, *paragraphs, self.notice))

    def __repr__(self) -> str:
        return f"<Report {self.id}: {self.headline.text}>"
