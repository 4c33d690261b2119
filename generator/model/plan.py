"""A story's shape, the same for every language."""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from statwire.generator.model.figures import Status
from statwire.generator.model.message import Content, Message
from statwire.generator.model.spans import Relation


class Length(StrEnum):
    ALERT = "alert"
    BRIEF = "brief"
    FULL = "full"


class Mention(StrEnum):
    """How a sentence names what is measured."""

    FULL = "full"  # the first time: "annual harmonised inflation"
    NAME = "name"  # after something else: "inflation"
    SHORT = "short"  # just named: "the rate"
    PRONOUN = "pronoun"  # just named, and nothing else could be meant: "it"


class Side(StrEnum):
    """A balance told as a deficit has its signs and directions reversed."""

    NEGATIVE = "negative"
    POSITIVE = "positive"


class SentencePlan(Struct, frozen=True):
    message: Message
    # Joined on as a closing phrase: ", the highest since 2019".
    tail: Message | None = None
    # Stated by the same words: a change states the level.
    implied: tuple[Message, ...] = ()
    side: Side | None = None
    mention: Mention = Mention.FULL
    names_place: bool = True
    names_period: bool = True
    relation: Relation | None = None
    # The message before it in the same paragraph.
    after: Message | None = None
    # No earlier sentence has given the figure that it is about, so this one must.
    is_new: bool = True
    # An earlier sentence has given the figure that it compares with.
    restates: bool = False
    # An earlier sentence has compared the same places, and said how many they are.
    knows_field: bool = False
    # Sums in euros for a place with another currency move with the exchange rate too.
    converted: bool = False
    # The mark that a lead carries itself: "according to provisional figures". A headline that
    # is marked unreliable gives no figure.
    status: Status | None = None

    @property
    def messages(self) -> tuple[Message, ...]:
        return (*self.implied, self.message, *([self.tail] if self.tail else []))


@dataclass(frozen=True, slots=True)
class Plan:
    content: Content
    headline: SentencePlan
    paragraphs: tuple[tuple[SentencePlan, ...], ...]

    @property
    def sentences(self) -> tuple[SentencePlan, ...]:
        """The headline, then the body."""
        return (self.headline, *(sentence for part in self.paragraphs for sentence in part))
