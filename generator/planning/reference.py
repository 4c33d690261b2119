"""What each sentence must name, what it may take as read, and how it relates to the one before."""

from msgspec.structs import replace

from statwire.generator.content.kinds.base import OnFigure
from statwire.generator.content.kinds.standing import Gap
from statwire.generator.model.dataset import Dataset, Indicator, Unit
from statwire.generator.model.figures import Field, Figure
from statwire.generator.model.message import ENDS, About, Message, Topic
from statwire.generator.model.places import Bloc, bloc_of, members
from statwire.generator.model.plan import Mention, SentencePlan
from statwire.generator.model.spans import Relation
from statwire.generator.planning.sides import side_of


class Reader:
    """Follows the story, to know at each sentence what has been said."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._named: set[Indicator] = set()
        self._given: set[About] = set()
        self._fields: set[frozenset[str]] = set()
        self._last: SentencePlan | None = None

    def read(self, sentence: SentencePlan, *, opens_paragraph: bool) -> SentencePlan:
        message, last = sentence.message, self._last
        after = None if opens_paragraph or last is None else last.message
        before: Figure | None = getattr(message, "before", None)
        field: Field | None = getattr(message, "field", None)
        compared = field.places if field else frozenset()
        sentence = replace(
            standing_alone(sentence, self._dataset),
            after=after,
            is_new=message.about not in self._given,
            knows_field=compared in self._fields,
            restates=before is not None and About.of(before) in self._given,
        )
        if last:
            sentence = replace(
                sentence,
                mention=self._mention(sentence, last),
                names_place=_needs_place(message, after),
                names_period=_needs_period(message, last.message),
                relation=_relation(message, after) if after else None,
            )
        self._fields.add(compared)
        self._named.add(message.about.indicator)
        if isinstance(message, OnFigure):
            self._given.add(message.about)
        if isinstance(message, Gap):
            self._given.add(About.of(message.other))
        if before and last is None and not sentence.tail:
            self._given.add(About.of(before))
        self._last = sentence
        return sentence

    def _mention(self, sentence: SentencePlan, last: SentencePlan) -> Mention:
        indicator, after = sentence.message.about.indicator, sentence.after
        if indicator not in self._named:
            return Mention.FULL
        if after is None or after.about.indicator is not indicator or last.side != sentence.side:
            return Mention.NAME
        # After the lead, which ends on its source, "it" could be either.
        is_clear = after.about == sentence.message.about and after.keeps_subject
        just_named = last.mention in (Mention.NAME, Mention.SHORT)
        return Mention.PRONOUN if is_clear and just_named else Mention.SHORT


def standing_alone(sentence: SentencePlan, dataset: Dataset) -> SentencePlan:
    """What holds of a sentence wherever it stands."""
    message = sentence.message
    return replace(sentence, side=side_of(message, dataset), converted=_is_converted(sentence))


def _is_converted(sentence: SentencePlan) -> bool:
    return sentence.message.about.indicator.unit is Unit.EURO and any(
        bloc_of(figure.place) is not Bloc.EURO_AREA
        and figure.place[:2] not in members(Bloc.EURO_AREA, figure.period)
        for message in sentence.messages
        for figure in message.figures
    )


def _needs_place(message: Message, after: Message | None) -> bool:
    return after is None or after.names_other_places or after.about.place != message.about.place


def _needs_period(message: Message, last: Message) -> bool:
    if last.about.period != message.about.period or last.looks_back:
        return True
    # Coming back from other countries, or from the past, the reader needs reminding.
    comes_back = last.topic is Topic.HISTORY or message.topic is Topic.BREAKDOWN
    return comes_back and message.topic is not last.topic


def _relation(message: Message, after: Message) -> Relation | None:
    stance, earlier = message.stance, after.stance
    if stance and earlier and stance.axis == earlier.axis:
        signs = stance.direction.sign * earlier.direction.sign
        if stance.axis == ENDS:
            return Relation.COUNTERPART if signs < 0 else None
        is_move = hasattr(message, "span")
        same_span = getattr(message, "span", None) is getattr(after, "span", None)
        # Another span in another place is no contrast.
        if signs < 0 and (not is_move or same_span != (message.about.place == after.about.place)):
            return Relation.CONTRAST
        # "Also rose by 2%" would be read as the same figure again.
        if signs > 0 and not is_move:
            return Relation.ADDITION
    if message.follows:
        return Relation.ELABORATION
    moves_on = message.about[:2] != after.about[:2] and message.about.period == after.about.period
    is_news = message.topic is not Topic.NOTES and not after.looks_back
    return Relation.TRANSITION if moves_on and is_news else None
