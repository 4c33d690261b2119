"""What a story opens with, and what its headline says."""

from statwire.generator.content.kinds.change import Change, Level, Unchanged
from statwire.generator.content.kinds.countries import DirectionCount, Range
from statwire.generator.content.kinds.growth import Growth
from statwire.generator.content.kinds.notes import Absence
from statwire.generator.content.kinds.standing import Rank
from statwire.generator.model.errors import NoFiguresError
from statwire.generator.model.figures import Status
from statwire.generator.model.message import Content, Message, Topic
from statwire.generator.model.places import bloc_of
from statwire.generator.model.plan import SentencePlan
from statwire.generator.planning.sides import side_of

# A milestone that scores less is told further down.
_WORTH_THE_LEAD = 1.3
_MARKED_IN_THE_LEAD = (Status.PROVISIONAL, Status.ESTIMATED)


def choose_lead(content: Content) -> SentencePlan:
    own = [message for message in content.values if is_own(message, content)]
    level = next((message for message in own if isinstance(message, Level)), None)
    if level is None:
        return SentencePlan(_lead_without_figure(content))
    kinds = (Growth,) if content.dataset.leads_with_quantity else (Change, Unchanged)
    message = next((message for message in own if isinstance(message, kinds)), level)
    side = side_of(message, content.dataset)
    tails = [
        milestone
        for milestone in own
        if milestone.has_tail
        and content.values[milestone].score >= _WORTH_THE_LEAD
        and side_of(milestone, content.dataset) is side
        and message is not level
    ]
    return SentencePlan(
        message,
        tail=max(tails, key=lambda tail: content.values[tail].score, default=None),
        implied=() if message is level else (level,),
        status=next((mark for mark in _MARKED_IN_THE_LEAD if mark in level.figure.statuses), None),
    )


def is_own(message: Message, content: Content) -> bool:
    """Whether it is about the story's own series, place and period."""
    indicator, place, period = message.about
    is_here = (bloc_of(place) or place) == content.place
    return is_here and indicator is content.dataset.main and period == content.period


def _lead_without_figure(content: Content) -> Message:
    for kind in (Absence, Range, DirectionCount):
        for message in content.values:
            if isinstance(message, kind) and (
                message.topic is Topic.LEAD if kind is Absence else content.is_overview
            ):
                return message
    raise NoFiguresError(
        f"There is no story on {content.place} in {content.period}: the data hold no published "
        "aggregate, and their countries cannot be compared. Choose a country with --place."
    )


def choose_headline(lead: SentencePlan, told: list[Message], content: Content) -> Message:
    """The most unusual fact that the body tells."""
    if lead.tail:
        return lead.tail
    firsts = (m for m in told if isinstance(m, Rank) and m.rank == 1 and m.field.complete)
    return next((rank for rank in firsts if is_own(rank, content)), lead.message)
