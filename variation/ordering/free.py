"""Inside reports: choosing among the orders that a template leaves free."""

import math
import re
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from statwire.generator.model.constituents import Group, Reordering, Seam, groups_of
from statwire.generator.model.spans import Fact, Orthography, Spans
from statwire.variation.ordering.search import Candidate, generate
from statwire.variation.scorer import Filling, Scorer
from statwire.variation.skeleton import skeleton

MOST_ORDERS = 24
# In nats. The model's favourite should usually win, but not always.
TEMPERATURE = 2.0
# In nats. An order further than this behind the template's is not fluent.
TOLERANCE = 6.0
# For opening as a neighbouring sentence does, and as any other in the story.
ECHO_PENALTY, REPETITION_PENALTY = 4.0, 1.0
_WORD = re.compile(r"\w+|[^\w\s]")


class _Option(NamedTuple):
    group: Group
    order: tuple[int, ...]
    spans: Spans
    score: float


class Reorderer:
    def __init__(self, scorer: Scorer, orthography: Orthography, lead_in: str = "") -> None:
        self._scorer, self._orthography, self._lead_in = scorer, orthography, lead_in
        self._scores: dict[tuple[tuple[str, ...], ...], list[float]] = {}

    def reorder(self, sentences: Sequence[Spans], seed: str) -> list[Reordering | None]:
        """None for each sentence that keeps its template's order. The first is the headline."""
        random = Random(f"order/{seed}")
        openings = list(map(_opening, sentences))
        chosen: list[Reordering | None] = [None] * len(sentences)
        for number, sentence in enumerate(sentences):
            options = [each for group in groups_of(sentence) for each in self._fluent(group)]
            if len(options) < 2:
                continue
            openings[number] = ""
            appeals = [each.score - _staleness(each.spans, openings, number) for each in options]
            odds = [math.exp((appeal - max(appeals)) / TEMPERATURE) for appeal in appeals]
            (pick,) = random.choices(options, odds)
            openings[number] = _opening(pick.spans)
            if list(pick.order) != sorted(pick.order):
                chosen[number] = self._recorded(pick)
        return chosen

    def _fluent(self, group: Group) -> list[_Option]:
        orders = allowed_orders(group)
        drafts = [group.in_order(order) for order in orders]
        key = tuple(map(skeleton, drafts))
        if key not in self._scores:
            self._scores[key] = self._score(group, drafts) if len(drafts) > 1 else [0.0]
        options = zip(orders, drafts, self._scores[key], strict=True)
        return [_Option(group, *option) for option in options if option[-1] > -TOLERANCE]

    def _score(self, group: Group, drafts: Sequence[Spans]) -> list[float]:
        """Orders differ only at their seams, so the word after each is all that is scored."""
        seams = [self._seam_words(group, draft) for draft in drafts]
        scores = iter(self._scorer.score([filling for each in seams for filling in each]))
        totals = [sum(next(scores) for _ in each) for each in seams]
        return [round(total - totals[0], 2) for total in totals]

    def _seam_words(self, group: Group, draft: Spans) -> list[Filling]:
        pieces = self._orthography(skeleton(draft))
        text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
        words = list(_WORD.finditer(text))
        inside = range(len(group.before), len(draft) - len(group.after))
        found = (
            next((word for word in words if word.end() > ends[at]), None)
            for at in inside
            if isinstance(draft[at], Seam)
        )
        return [
            Filling(f"{self._lead_in} {text[: word.start()]}".lstrip(), word[0], text[word.end() :])
            for word in found
            if word
        ]

    def _recorded(self, option: _Option) -> Reordering:
        # The leading piece takes the capital.
        original = tuple(
            "".join(self._orthography(["x ", *(span.text for span in each.spans)]))[1:].strip(" ,")
            for each in option.group.constituents
        )
        chosen = tuple(original[number] for number in option.order)
        return Reordering(option.spans, original, chosen, option.score)


def allowed_orders(group: Group) -> list[tuple[int, ...]]:
    """The template's order, then the others.

    Facts of one role never pass each other: a date may lean on an earlier one for its year, and a
    figure for its unit.
    """
    parts = group.constituents
    roles = [{span.role for span in part.spans if isinstance(span, Fact)} for part in parts]

    def must_follow(later: int, earlier: int) -> bool:
        is_free = parts[later].is_free or parts[earlier].is_free
        return later > earlier and (not is_free or bool(roles[later] & roles[earlier]))

    def fronted(order: Sequence[int]) -> int:
        return next((at for at, number in enumerate(order) if not parts[number].is_free), 0)

    found = generate([[Candidate(0.0, (part,))] for part in parts], must_follow, MOST_ORDERS)
    plain, *others = (candidate.order for candidate in found)
    return [plain, *(order for order in others if fronted(order) < 2)]


def _opening(sentence: Spans) -> str:
    """A kind of fact, or a word."""
    first = next((span for span in sentence if span.text.strip(" ,")), None)
    return "" if not first else first.role if isinstance(first, Fact) else first.text.split()[0]


def _staleness(sentence: Spans, openings: Sequence[str], number: int) -> float:
    opening = _opening(sentence)
    echoes = openings[max(0, number - 1) : number + 2].count(opening)
    return ECHO_PENALTY * echoes + REPETITION_PENALTY * min(openings.count(opening), 3)
