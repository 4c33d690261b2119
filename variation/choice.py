"""The seeded choice of edits over a whole story."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import TypeGuard

from statwire.generator.model.spans import (
    STRENGTHS,
    Edit,
    Gap,
    Operation,
    Relation,
    Span,
    Word,
)
from statwire.variation.lines import NOTICED_AFAR, Line, clashes, echoes, noticed, repetition, uses
from statwire.variation.skeleton import words_of
from statwire.variation.verdict import Verdict

EDITS_PER_SENTENCE = 0.5
MOST_IN_A_SENTENCE = 2
# Below this, any synonym is tried, so that another seed gives other wording.
FEWEST_EDITS = 2
# Every insertion lengthens the story, so most edits are replacements.
INSERTION_SHARE = 0.4
MOST_OF_A_RELATION = 2
# More would read as if written from a thesaurus.
MOST_OF_A_SENSE = 2
# Two lists that are each set against their other end would read as a formula.
ONCE_ONLY = frozenset({Relation.COUNTERPART})
# A repetition that is `noticed` this much.
WORTH_CURING = 0.5
WORTH_A_STIFF_WORD = 2.0
# Those of a verb of change.
FRAMES = frozenset({"to", "by", "bare"})
# In nats: words are drawn about as often as the model expects them.
TEMPERATURE = 1.0
REPETITION_PENALTY = 5.0
# The model likes common words best, so it underrates even a good synonym by about this much.
RARITY_ALLOWANCE = 1.0

# How much a reader gains from being told of each relation. Curing a close repetition counts 2.
WORTH = {
    Relation.CONTRAST: 3.0,
    Relation.LARGE: 2.0,
    Relation.ADDITION: 2.0,
    Relation.SMALL: 1.5,
    Relation.FEW: 1.5,
    Relation.COUNTERPART: 1.0,
    Relation.CONTINUATION: 1.0,
    Relation.REPETITION: 1.0,
    Relation.TRANSITION: 0.0,
    Relation.ELABORATION: 0.0,
}


# The accepted words for a span, given its sentence's number and its index there.
Options = Callable[[int, int], Sequence[Verdict]]


def choose_edits(lines: Sequence[Line], options: Options, free: Collection[str], seed: str) -> None:
    """Add edits to `lines`, the first of which is the headline.

    The words of a `free` sense may come in for variety alone. Others must cure or tell something.
    Slots are tried best first until the story has enough, so the rest are never scored.
    """
    slots = _rank_slots(lines, Random(seed))
    budget = math.ceil(len(lines) * EDITS_PER_SENTENCE)
    has_gaps = any(not lines[number].spans[index].text for number, index in slots)
    room = {
        Operation.LEXICALIZE: math.ceil(budget * INSERTION_SHARE),
        Operation.RELEXICALIZE: max(1, budget - has_gaps),
    }
    used: Counter[str] = Counter()
    added: Counter[Relation | None] = Counter()
    senses: Counter[str | None] = Counter()
    for number, index in slots:
        line = lines[number]
        span = line.spans[index]
        operation = Operation.RELEXICALIZE if span.text else Operation.LEXICALIZE
        if not room[operation] or _is_paired(span, line):
            continue
        repeated = repetition(span.text, lines, number)
        sense = span.sense if isinstance(span, Word) else None
        is_free = sense in free or used.total() < FEWEST_EDITS
        # No synonym beats a plain "rose" or "however", and one in a sentence is enough.
        may_idle = is_free and not (line.edits or _is_move(span) or _is_connective(span))
        must_tell = (
            (repeated < WORTH_CURING and not may_idle)
            or number == 0  # a headline has its best word, so the body gives way
            or senses[sense] >= MOST_OF_A_SENSE
            or _is_small_move(span)
        )
        if (must_tell and not _worth(span)) or not _has_room(lines, number, index):
            continue
        accepted = options(number, index)
        fitting = [
            verdict
            for verdict in accepted
            if _is_connective(span) or _adds_well(verdict, lines, number, added)
            if not must_tell or _tells(verdict, span)
            if not verdict.is_stiff or repeated >= WORTH_A_STIFF_WORD
            if _is_fresh(verdict, used[verdict.lemma], repeated, lines, number)
            if not echoes(verdict.word, span.text, lines, number)
        ]
        if not fitting:
            continue
        # A seed for each slot, so that one choice does not shift the luck of all the later ones.
        chosen = sample(fitting, lambda v: _appeal(v, lines), f"{seed}/{number}/{index}")
        luck = Random(f"{seed}/{number}/{index}")
        if not _tells(chosen, span) and _is_declined(chosen, repeated, luck):
            continue
        others = tuple(verdict.word for verdict in accepted if verdict.word != chosen.word)
        line.edits.append(Edit(index, operation, span.text, chosen.word, chosen.score or 0, others))
        line.words = line.words.replace(words_of(span.text), " ", 1) + words_of(chosen.word)
        line.relations.update([chosen.relation] if chosen.relation else [])
        used[chosen.lemma] += 1
        added[chosen.relation] += 1
        if sense:
            senses[sense] += 1
        room[operation] -= 1
        if used.total() == budget:
            return


def sample(verdicts: Sequence[Verdict], appeal: Callable[[Verdict], float], seed: str) -> Verdict:
    return max(verdicts, key=lambda v: appeal(v) / TEMPERATURE + _noise(Random(seed + v.word)))


def _is_fresh(
    verdict: Verdict, times: int, repeated: float, lines: Sequence[Line], number: int
) -> bool:
    """A second "stood at" is noticed sooner than a tenth "was": it must be far off, and needed."""
    noticeable = uses(verdict.word, lines, number)
    if not times:
        return noticeable <= WORTH_CURING
    return times == 1 and noticeable <= NOTICED_AFAR and repeated >= 2 * WORTH_CURING


def _tells(verdict: Verdict, span: Span) -> bool:
    """Whether the reader learns something. One connective in place of another is a mere synonym."""
    return bool(verdict.relation and WORTH[verdict.relation]) and not _is_connective(span)


def _is_declined(verdict: Verdict, repeated: float, random: Random) -> bool:
    """A word that tells nothing is drawn against the template's own, which repetition weakens."""
    # However much the model prefers a synonym, some stories keep the template's word.
    advantage = min(verdict.lead, 0.0) + RARITY_ALLOWANCE + REPETITION_PENALTY * repeated
    return advantage / TEMPERATURE + _noise(random) < _noise(random)


def _is_connective(span: Span) -> bool:
    return isinstance(span, Gap) and bool(span.text)


def _is_move(span: Span) -> TypeGuard[Word]:
    return isinstance(span, Word) and not FRAMES.isdisjoint(span.features)


def _is_small_move(span: Span) -> bool:
    """A word such as "climbed" would oversell it."""
    return _is_move(span) and Relation.SMALL in span.licences


def _is_paired(span: Span, line: Line) -> bool:
    """Whether it answers a different verb: "rose in nine and declined in ten" limps."""
    if not _is_move(span):
        return False
    edited = {edit.index: edit.chosen for edit in line.edits}
    return len({edited.get(n, s.text) for n, s in enumerate(line.spans) if _is_move(s)}) > 1


def _rank_slots(lines: Sequence[Line], random: Random) -> list[tuple[int, int]]:
    """Repeats of an earlier word and gaps with something to say come first, give or take luck."""
    ranked = []
    seen: dict[str, list[int]] = {}
    for number, line in enumerate(lines):
        for index, span in enumerate(line.spans):
            if not isinstance(span, Word | Gap):
                continue
            worth = _worth(span)
            if span.text:
                earlier = seen.setdefault(span.text, [])
                worth = worth / 2 + 2 * min(sum(noticed(number - n) for n in earlier), 2)
                earlier.append(number)
            elif not span.licences or number == 0:
                continue
            ranked.append((worth >= WORTH_CURING, worth + _noise(random), number, index))
    return [(number, index) for _, _, number, index in sorted(ranked, reverse=True)]


def _worth(span: Span) -> float:
    licences = span.licences if isinstance(span, Word | Gap) else ()
    return max((WORTH[relation] for relation in licences), default=0.0)


def _has_room(lines: Sequence[Line], number: int, index: int) -> bool:
    spans, edits = lines[number].spans, lines[number].edits
    span = spans[index]
    # Each word was guarded and scored beside the template's own neighbours.
    for first, second in (sorted((index, edit.index)) for edit in edits):
        if not any(between.text.strip() for between in spans[first + 1 : second]):
            return False
    if isinstance(span, Gap) and not span.text:
        if any(edit.operation is Operation.LEXICALIZE for edit in edits):
            return False
        if all(clashes(relation, lines, number) for relation in span.licences):
            return False
    return len(edits) < (MOST_IN_A_SENTENCE if number else 1)


def _adds_well(
    verdict: Verdict, lines: Sequence[Line], number: int, added: Counter[Relation | None]
) -> bool:
    relation = verdict.relation
    if relation is None:
        return True
    times = sum(added[each] for each in (STRENGTHS if relation in STRENGTHS else [relation]))
    most = 1 if relation in ONCE_ONLY else MOST_OF_A_RELATION
    return times < most and not clashes(relation, lines, number)


def _appeal(verdict: Verdict, lines: Sequence[Line]) -> float:
    phrase = words_of(verdict.word)
    times = sum(phrase in line.words for line in lines)
    # A word that tells the reader something is worth more than a mere synonym.
    worth = WORTH[verdict.relation] if verdict.relation else 0.0
    return (verdict.score or 0.0) + worth - REPETITION_PENALTY * times


def _noise(random: Random) -> float:
    """Gumbel noise: the best of several noisy scores is a sample from their softmax."""
    return -math.log(-math.log(random.random() or 0.5))
