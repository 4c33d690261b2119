"""What the API takes and gives. Each docstring and description is part of its OpenAPI manual."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.places import PlaceKind
from statwire.generator.model.plan import Length
from statwire.generator.newsroom.review import Action
from statwire.generator.newsroom.stories import Status
from statwire.generator.publishing.formats import FORMATS

Format = StrEnum("Format", list(FORMATS))  # type: ignore[misc]
Name = Annotated[str, StringConstraints(max_length=100)]
Code = Annotated[str, StringConstraints(max_length=20)]
# A studio keeps a language for each spelling of its code, so there is to be only one.
Lang = Annotated[Code, AfterValidator(lambda code: code.strip().lower().replace("_", "-"))]
Title = Annotated[str, StringConstraints(max_length=300)]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Choice = Annotated[str, StringConstraints(max_length=500, pattern=r"^[^=]+=.+$")]


class _Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Reply(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Source(_Request):
    dataset: Name | None = Field(default=None, description="A name from `/api/datasets`.")
    upload: Name | None = Field(
        default=None, description="An id from `/api/uploads`, as the figures."
    )
    select: tuple[Choice, ...] = Field(
        default=(), max_length=50, description="`DIM=CODE`, or a label."
    )
    title: Title | None = Field(default=None, description="What the figures measure.")
    code: str | None = Field(
        default=None, pattern=r"^[A-Za-z0-9_]{1,50}$", description="The table's code."
    )
    edition: date | None = Field(default=None, description="The date of the figures.")

    def figures_only(self) -> "Source":
        return Source.model_construct(**{name: getattr(self, name) for name in Source.model_fields})

    def selection(self) -> dict[str, str]:
        chosen: dict[str, str] = {}
        for choice in self.select:
            dimension, _, value = map(str.strip, choice.partition("="))
            if chosen.setdefault(dimension.lower(), value) != value:
                raise StatwireError(f"A story tells one series, so select {dimension} only once.")
        return chosen


class SourceInLanguage(Source):
    lang: Lang = Field(default="en", description="A code from `/api/languages`.")


class Order(SourceInLanguage):
    place: Code | None = Field(
        default=None, description="A geo code. The default is the EU overview."
    )
    period: Code | None = Field(
        default=None, description="Such as `2024-09`. The default is the latest."
    )
    length: Length = Length.FULL
    variation: bool = Field(default=True, description="`on` or `off`.")
    seed: Seed = Field(default=0, description="Another seed gives other wording.")
    format: Format = Format("json")


class Problem(_Reply):
    detail: str = Field(description="The cause, and the way out.")


class Dataset(_Reply):
    name: str
    title: str
    code: str | None = Field(description="The Eurostat table that the figures come from.")
    edition: date | None
    sample: bool = Field(description="Nothing has been fetched, so the offline sample is used.")


class Language(_Reply):
    code: str
    name: str


class Place(_Reply):
    code: str
    name: str
    kind: PlaceKind


class Option(_Reply):
    value: str
    label: str


class Upload(_Reply):
    id: str
    name: str
    dimensions: dict[str, list[Option]] = Field(description="What `select` can choose from.")


class Cell(_Reply):
    series: dict[str, str]
    geo: str
    period: str
    value: float | None
    flags: str


class Claim(_Reply):
    """Each kind adds fields of its own."""

    model_config = ConfigDict(extra="allow")
    kind: str
    place: str
    period: str
    evidence: list[Cell]


class WordChange(_Reply):
    model_config = ConfigDict(extra="allow")
    operation: str
    original: str
    chosen: str
    score: float


class Sentence(_Reply):
    model_config = ConfigDict(extra="allow")
    text: str
    plain: str = Field(description="Before variation.")
    edits: list[WordChange]
    claims: list[Claim]


class Credit(_Reply):
    model_config = ConfigDict(extra="allow")
    code: str | None
    edition: date | None
    notice: str = Field(description="The source line and the notices that must go with the story.")


class Suppression(_Reply):
    kind: str
    reason: str


class Report(_Reply):
    """As `statwire report --format json` prints it."""

    model_config = ConfigDict(extra="allow")
    id: str
    dataset: str
    place: str
    period: str
    lang: str
    headline: Sentence
    paragraphs: list[list[Sentence]]
    source: Credit
    news_value: float
    variation: dict[str, Any]
    suppressed: list[Suppression]


class Edit(_Reply):
    """An editor's whole text."""

    headline: str
    paragraphs: list[str]


class Entry(_Reply):
    id: str
    dataset: str
    place: str
    period: str
    lang: str
    headline: str = Field(description="The generated one, whatever has been edited.")
    news_value: float
    status: Status
    version: int = Field(description="Goes up with each change to the text.")
    revision: int = Field(description="Goes up with any change. A review must name it.")
    created: str
    updated: str
    edit: Edit | None
    edit_is_outdated: bool = Field(description="The figures have changed since the edit.")
    untrue_headline: str | None = Field(description="It went out, and new figures contradict it.")
    correction: str | None = Field(description="The newest correction note.")


class LogLine(_Reply):
    story: str
    time: str
    editor: str | None = Field(description="Null where Statwire acted.")
    action: str
    detail: str


class QueuedStory(_Reply):
    entry: Entry
    story: Report = Field(description="As published: with any edit, and the key `newsroom`.")
    log: list[LogLine]


class QueueFilter(_Request):
    status: Status | None = None
    dataset: Name | None = None
    lang: Code | None = None
    limit: int = Field(default=100, ge=1, le=1000)
    offset: int = Field(default=0, ge=0, le=10**9)


class Review(_Request):
    action: Action
    revision: int = Field(description="The one that the editor saw.")
    editor: str = Field(description="A name, for the log.")
    edit: Edit | None = Field(default=None, description="With the action `edit` only.")
