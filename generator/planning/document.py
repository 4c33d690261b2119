"""From scored statements to a headline, a lead and topical paragraphs."""

from statwire.generator.model.figures import Status
from statwire.generator.model.message import Content, Message, Topic
from statwire.generator.model.plan import Length, Mention, Plan, SentencePlan
from statwire.generator.planning.caveats import flag_notes
from statwire.generator.planning.lead import choose_headline, choose_lead
from statwire.generator.planning.reference import Reader, standing_alone
from statwire.generator.planning.selection import select


def plan_document(content: Content, length: Length = Length.FULL) -> Plan:
    lead = choose_lead(content)
    paragraphs = select(content, lead, length)
    told = [message for paragraph in paragraphs for message in paragraph]
    if notes := list[Message](flag_notes(lead, told)):
        if length is not Length.ALERT and paragraphs[-1][0].topic is not Topic.NOTES:
            paragraphs.append([])
        paragraphs[-1] += notes
    reader = Reader(content.dataset)
    body = tuple(
        tuple(
            reader.read(
                lead if message is lead.message else SentencePlan(message),
                opens_paragraph=not number,
            )
            for number, message in enumerate(paragraph)
        )
        for paragraph in paragraphs
    )
    return Plan(content, headline_on(choose_headline(lead, told, content), lead, content), body)


def headline_on(message: Message, lead: SentencePlan, content: Content) -> SentencePlan:
    # A headline on a milestone may give the figure and its move as well.
    implied = {lead.tail: (*lead.implied, lead.message), lead.message: lead.implied}
    is_unreliable = any(Status.UNRELIABLE in figure.statuses for figure in message.shown)
    headline = SentencePlan(
        message,
        implied=implied.get(message, ()),
        mention=Mention.NAME,
        status=Status.UNRELIABLE if is_unreliable else None,
    )
    return standing_alone(headline, content.dataset)
