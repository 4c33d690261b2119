"""The flags on the figures that a story has come to use."""

from collections.abc import Iterator

from statwire.generator.content.kinds.notes import Exclusion, Flagged
from statwire.generator.model.figures import Figure, Status
from statwire.generator.model.message import Message
from statwire.generator.model.plan import SentencePlan


def flag_notes(lead: SentencePlan, told: list[Message]) -> Iterator[Flagged]:
    """Whatever is derived from a marked figure inherits the mark, so all that was used counts."""
    used = {id(figure): figure for m in (*lead.messages, *told) for figure in m.figures}.values()
    for status in Status:
        marked = [figure for figure in used if status in figure.statuses]
        explained = {
            figure.place
            for message in told
            if isinstance(message, Exclusion) and message.reason is status
            for figure in message.others
        }
        marked = [figure for figure in marked if figure.place not in explained]
        if not marked or (status is lead.status and _only_the_lead(marked, lead)):
            continue
        places = dict.fromkeys(figure.place for figure in marked)
        yield Flagged(
            subject=lead.message.about,
            status=status,
            places=tuple(places),
            all_of_them=len(marked) == sum(figure.place in places for figure in used),
            basis=tuple(marked),
        )


def _only_the_lead(marked: list[Figure], lead: SentencePlan) -> bool:
    return all(figure in lead.message.shown for figure in marked)
