"""Whether what a sentence states, each part of it true, has been put together rightly."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from statwire.generator.model.places import Bloc
from statwire.generator.publishing.check.arithmetic import DOWN, FLAT
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.publishing.check.text.sayable import Sayable
from statwire.generator.publishing.check.text.slots import LATEST, PARTS, Due, Mention, Slot, Sort

_NEWS = (Sort.FIGURE, Sort.COUNT, Sort.DIRECTION)
_SAID_ONCE = (*_NEWS, Sort.PLACE, Sort.PERIOD)


def check_attachment(mentions: list[Mention], allowed: Sayable, wordings: Sequence[str]) -> None:
    stated = {(slot.sort, slot.value) for mention in mentions for slot in mention.slots}
    figures = [mention for mention in mentions if mention.sort is Sort.FIGURE]
    stated |= {(Sort.FIGURE, -s.value) for each in figures for s in each.slots if s.is_unsigned}
    if not allowed.is_headline or any(mention.sort in _NEWS for mention in mentions):
        _check_due(allowed, stated)
    else:
        _check_topic(mentions)
    _check_signs(figures, stated)
    _check_repeats(mentions, allowed)
    if allowed.has_items:
        _check_items(mentions)
    for one, other in pairwise(mentions):
        if one.sort is other.sort is Sort.DIRECTION and _touch(one, other, wordings):
            # Languages say "stayed unchanged" in two words, and both must point nowhere.
            is_flat = [each.slots[0].value == FLAT for each in (one, other)]
            require(is_flat[0] == is_flat[1], f"“{one.wording} {other.wording}” contradicts itself")
    if figures:
        _check_neighbours(mentions, allowed, wordings)


def _check_due(allowed: Sayable, stated: set[tuple[Sort, object]]) -> None:
    sorts = {sort for sort, _ in stated}
    for slot in allowed.due:
        if (slot.sort, slot.value) not in stated and (slot.due is Due.ALWAYS or slot.sort in sorts):
            raise CheckError(
                f"it leaves out the {slot.sort} that its claim is about ({slot.value})"
            )
    for slots in allowed.lists:
        lacking = [slot for slot in slots if (slot.sort, slot.value) not in stated]
        if lacking and any(
            # The story's own place may be named without the list that it is in.
            all(other.listed_in for other in allowed.slots[slot.sort][slot.value])
            for slot in slots
            if slot not in lacking
        ):
            raise CheckError(f"its list leaves out {lacking[0].value}")


def _check_topic(mentions: list[Mention]) -> None:
    """A headline may name the topic and no more. Its place and period are then the story's."""
    for mention in mentions:
        if not any(LATEST in slot.parts for slot in mention.slots):
            raise CheckError(f"the story is not about “{mention.wording}”")


def _check_signs(figures: list[Mention], stated: set[tuple[Sort, object]]) -> None:
    if stated.isdisjoint(((Sort.DIRECTION, DOWN), (Sort.SIDE, "negative"))):
        for figure in figures:
            if all(slot.is_unsigned for slot in figure.slots):
                raise CheckError(f"nothing says that “{figure.wording}” is negative")


def _check_repeats(mentions: list[Mention], allowed: Sayable) -> None:
    """One thing said twice may have taken the place of another."""
    said = [mention.slots[0] for mention in mentions if mention.sort in _SAID_ONCE]
    if len(said) == len(set(said)):
        return
    stated = {slot for mention in mentions for slot in mention.slots}
    for first, times in Counter(said).items():
        if times == 1 or first.value == FLAT:
            continue
        alike = stated.intersection(allowed.slots[first.sort][first.value])
        if times > len({_identity(slot) for slot in alike if slot.unit == first.unit}) and any(
            slot not in stated and (slot.listed_in or slot.parts is not PARTS)
            for slots in allowed.slots[first.sort].values()
            for slot in slots
        ):
            raise CheckError(f"it gives the {first.sort} {first.value} twice, and omits another")


def _identity(slot: Slot) -> object:
    """A lead's claims share its figure, place and period."""
    if slot.sort in (Sort.COUNT, Sort.DIRECTION):
        return slot
    return (slot.indicator, slot.place, slot.period, slot.item, slot.listed_in)


def _check_items(mentions: list[Mention]) -> None:
    """A value stands with its own places, a tally with its direction, a figure with its name."""
    found = [
        (mention.sort, items.pop())
        for mention in mentions
        if len(items := {slot.item for slot in mention.slots} - {None}) == 1
        and (mention.sort is Sort.PLACE or all(slot.item for slot in mention.slots))
    ]
    runs = [item for item, _ in groupby(item for _, item in found)]
    if len(runs) == len(set(runs)):
        return
    # "A and B had 9% and 8%".
    blocks = [[item for _, item in block] for _, block in groupby(found, lambda each: each[0])]
    if len(blocks) != 2 or blocks[0] != blocks[1]:
        raise CheckError("a value in its list stands beside what belongs to another")


def _check_neighbours(mentions: list[Mention], allowed: Sayable, wordings: Sequence[str]) -> None:
    """In "7.1% in April" and "Spain (9%)", the period or place must be the figure's own."""
    pairs = [
        (one, other) if one.sort is Sort.FIGURE else (other, one)
        for one, other in pairwise(mentions)
        if (one.sort is Sort.FIGURE) != (other.sort is Sort.FIGURE) and _touch(one, other, wordings)
    ]
    owned = [pair for pair in pairs if _owns(*pair)]
    for figure, label in pairs:
        # Between two figures a label goes with one, and between two labels so does a figure.
        is_settled = any(
            other is label or (one is figure and other.sort is label.sort) for one, other in owned
        )
        if not is_settled and _misleads(figure, label, mentions, allowed):
            raise CheckError(f"“{figure.wording}” is not the figure for “{label.wording}”")


def _misleads(figure: Mention, label: Mention, mentions: list[Mention], allowed: Sayable) -> bool:
    if label.sort is Sort.PERIOD:
        is_dated = label.index > figure.index and all(slot.period for slot in figure.slots)
        return is_dated and any(_owns(other, label) for other in mentions)
    if label.sort is not Sort.PLACE or not all(slot.place for slot in figure.slots):
        return False
    # In "the lowest in the EU (0.8%)", the EU is the field and has no figure to be mistaken for.
    placed = {slot.place for slots in allowed.slots[Sort.FIGURE].values() for slot in slots}
    is_field = Bloc.EU not in placed and label.slots[0].value == Bloc.EU
    return not is_field and any(_owns(figure, each) for each in mentions if each.sort is Sort.PLACE)


def _touch(one: Mention, other: Mention, wordings: Sequence[str]) -> bool:
    return not "".join(wordings[one.index + 1 : other.index]).strip(" (")


def _owns(figure: Mention, label: Mention) -> bool:
    labels = {slot.value for slot in label.slots}
    return any(slot.period in labels or slot.place in labels for slot in figure.slots)
