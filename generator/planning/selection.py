"""Which statements a story has room for, and in what order."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from zlib import crc32

from statwire.generator.content.kinds.change import (
    ChangeSize,
    Comparison,
    RelativeChange,
    Unchanged,
    YearChange,
)
from statwire.generator.content.kinds.history import Milestone
from statwire.generator.content.kinds.looking_back import FromPeak
from statwire.generator.content.kinds.notes import Definition
from statwire.generator.content.kinds.standing import Crossing, Peers, Rank, RankChange
from statwire.generator.model.dataset import Span
from statwire.generator.model.message import Content, Message, Topic
from statwire.generator.model.plan import Length, SentencePlan
from statwire.generator.planning.sides import side_of

# Sentences after the lead, caveats and the definition aside.
_ROOM = {Length.ALERT: 0, Length.BRIEF: 5, Length.FULL: 15}
# So that no one topic crowds out the rest.
_MOST_IN_A_TOPIC = {Length.ALERT: 0, Length.BRIEF: 2, Length.FULL: 4}
_JOINABLE = (Topic.HISTORY, Topic.SIZE, Topic.STANDING)
_MOST_WHEN_JOINED = 3
_TWO_SIDED = (Milestone, FromPeak, Crossing, Rank, RankChange, Peers)
_TOPICS = list(Topic)


def select(content: Content, lead: SentencePlan, length: Length) -> list[list[Message]]:
    """The paragraphs, the lead's message first."""
    order = _order(content, lead)
    left_out = {*lead.messages, *_said_twice(content, lead), *_straddling_zero(content)}
    pool = [message for message in content.values if message not in left_out]
    chosen = [lead.message]

    def fits(message: Message) -> bool:
        if message in chosen or not message.reads_beside([*lead.messages, *chosen]):
            return False
        told = sorted([*chosen, message], key=order.__getitem__)
        return all(
            not later.follows or earlier.kind in later.follows for earlier, later in pairwise(told)
        )

    def has_room(message: Message) -> bool:
        topic = order[message][0]
        return sum(order[other][0] == topic for other in chosen) < _MOST_IN_A_TOPIC[length]

    news = [m for m in pool if not m.is_caveat and not isinstance(m, Definition)]
    news.sort(key=lambda message: -content.values[message].score)
    for _ in range(_ROOM[length]):
        if best := next((message for message in news if has_room(message) and fits(message)), None):
            chosen.append(best)
    for message in pool:
        is_due = message.is_caveat or (isinstance(message, Definition) and length is Length.FULL)
        if is_due and fits(message):
            chosen.append(message)
    chosen.sort(key=order.__getitem__)
    return _joined([list(part) for _, part in groupby(chosen, key=lambda m: order[m][0])])


def _joined(paragraphs: list[list[Message]]) -> list[list[Message]]:
    """Lone sentences on the story's own place would each have to name it again."""
    joined = paragraphs[:1]
    for paragraph in paragraphs[1:]:
        both = [*joined[-1], *paragraph]
        if len(both) <= _MOST_WHEN_JOINED and all(message.topic in _JOINABLE for message in both):
            joined[-1] = both
        else:
            joined.append(paragraph)
    return joined


def _order(content: Content, lead: SentencePlan) -> dict[Message, tuple[int, ...]]:
    """By topic; in the first paragraph, the story's own place and series come before others."""
    order: dict[Message, tuple[int, ...]] = {}
    # With no aggregate to lead with, the range and the moves open the story together.
    opens_with_moves = lead.message.topic is not Topic.LEAD
    for number, message in enumerate(content.values):
        indicator, place, _ = message.about
        opens = message.topic is Topic.LEAD
        order[message] = (
            0
            if opens_with_moves and message.topic is Topic.MOVES
            else _TOPICS.index(message.topic),
            opens and place != lead.message.about.place,
            # It would leave the next sentence to name the period again.
            isinstance(message, YearChange),
            opens and indicator is not lead.message.about.indicator,
            number,
        )
    order[lead.message] = (0, -1)
    return order


def _straddling_zero(content: Content) -> Iterator[Message]:
    """After "the deficit widened", "the balance fell" or "ranked sixth" reads as its opposite."""
    for message in content.values if content.dataset.has_sides else ():
        is_two_sided = isinstance(message, _TWO_SIDED)
        if is_two_sided and not side_of(message, content.dataset):
            yield message


def _said_twice(content: Content, lead: SentencePlan) -> Iterator[Message]:
    """One change can be put in several ways, and a story needs only one."""
    sizes = [m for m in content.values if isinstance(m, ChangeSize | RelativeChange)]
    for size in sizes:
        # A lead with a tail leaves out the earlier figure, so the size of the move is still news.
        if isinstance(size, ChangeSize) and size.before in lead.message.shown and not lead.tail:
            yield size
    for year in (message for message in content.values if isinstance(message, YearChange)):
        yearly = [size for size in sizes if size.span is Span.YEAR]
        if isinstance(lead.message, Comparison) and lead.message.before.value == year.before.value:
            yield from yearly
            if _stood_all_year(lead.message):
                yield year
            continue
        for size in yearly:
            by_lot = crc32(f"{content.place}{content.period}".encode()) % 2
            yield size if isinstance(size, ChangeSize) and by_lot else year


def _stood_all_year(move: Comparison) -> bool:
    """The figure before the latest had stood since a year earlier."""
    per_year = move.figure.period.frequency.per_year
    return per_year == 2 or (isinstance(move, Unchanged) and (move.count or 0) > per_year)
