"""When a balance can be told as a deficit or a surplus."""

from statwire.generator.model.dataset import Dataset, Measure
from statwire.generator.model.figures import Line
from statwire.generator.model.message import Message
from statwire.generator.model.plan import Side


def side_of(message: Message, dataset: Dataset) -> Side | None:
    is_balance = dataset.has_sides and message.about.indicator.measure is Measure.BALANCE
    if not (is_balance and message.takes_sides):
        return None
    lines = [detail for _, detail in message.details() if isinstance(detail, Line)]
    values = [each.value for each in message.signed] + [line.value for line in lines]
    if values and max(values) < 0:
        return Side.NEGATIVE
    return Side.POSITIVE if values and min(values) > 0 else None
