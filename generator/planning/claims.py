"""A planned sentence's claims, as plain data. They are the same in every language."""

from enum import Enum
from fractions import Fraction
from typing import Any

from statwire.generator.content.kinds.standing import Rank
from statwire.generator.model.figures import Amount, Field, Figure, Line, Tally, Tie
from statwire.generator.model.message import Message
from statwire.generator.model.period import Period
from statwire.generator.model.plan import SentencePlan
from statwire.generator.model.report import Claim


def claims_of(sentence: SentencePlan) -> tuple[Claim, ...]:
    return tuple(_claim(message, sentence) for message in sentence.messages)


def _claim(message: Message, sentence: SentencePlan) -> Claim:
    indicator, place, period = message.about
    details = {"indicator": indicator.name} | {k: _plain(v) for k, v in message.details()}
    if isinstance(message, Rank):
        details |= {"from": message.end.value, "of": len(message.field.figures)}
    if sentence.side:
        # Figures, directions and ends stay those of the table; only the wording turns them round.
        details["told_as"] = sentence.side.value
    if message.licences:
        details["licences"] = sorted(relation.value for relation in message.licences)
    return Claim(message.kind, place, period, details, message.evidence)


def _plain(detail: object) -> Any:
    match detail:
        case Figure():
            return {
                "indicator": detail.indicator.name,
                "place": detail.place,
                "period": str(detail.period),
                "value": detail.value,
            }
        case Amount() | Line():
            return {"value": detail.value, "unit": detail.unit.value}
        case Tie():
            return {"places": list(detail.places), "value": detail.value.value}
        case Tally():
            return {"direction": detail.direction.value, "count": detail.count}
        case Field():
            return {
                "among": detail.among.value,
                "count": len(detail.figures),
                "missing": list(detail.missing),
                "unusable": list(detail.unusable),
                "absent": [cell.place for cell in detail.absent],
                "excluded": [figure.place for figure in detail.excluded],
            }
        case Period() | Fraction():
            return str(detail)
        case Enum():
            return detail.value
        case tuple():
            return [_plain(item) for item in detail]
    return detail
