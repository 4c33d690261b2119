"""The seeded choice of edits over a whole story."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from statwire.generator.model.spans import Edit, Gap, Operation, Relation, Spans, Word
from statwire.variation.skeleton import words_of
from statwire.variation.verdict import Verdict

EDITS_PER_SENTENCE = 0.5
MOST_IN_A_SENTENCE = 2
# Every insertion lengthens the story, so most edits are replacements.
INSERTION_SHARE = 0.4
MOST_OF_A_RELATION = 2
# A third "stood at" is noticed sooner than a tenth "was".
MOST_OF_A_WORD = 2
SENTENCES_BETWEEN_USES = 3
# Swapping a word that is not repeated cures nothing, so it stops once a story has this many edits.
ENOUGH_FOR_VARIETY = 4
# In nats: words are drawn about as often as the model expects them.
TEMPERATURE = 1.0
REPETITION_PENALTY = 5.0
# A word that scores at least this reads as easily as the template's.
EASY_SCORE = -4.5

CONNECTIVES = frozenset(
    {Relation.CONTRAST, Relation.ADDITION, Relation.ELABORATION, Relation.TRANSITION}
)
STRENGTHS = frozenset({Relation.SMALL, Relation.LARGE})
RECURRENCES = frozenset({Relation.CONTINUATION, Relation.REPETITION})

# How much a reader gains from being told of each relation. A repeated word counts 1 each time.
WORTH = {
    Relation.CONTRAST: 3.0,
    Relation.LARGE: 2.0,
    Relation.ADDITION: 2.0,
    Relation.SMALL: 1.5,
    Relation.CONTINUATION: 1.0,
    Relation.REPETITION: 1.0,
    Relation.TRANSITION: 0.5,
    Relation.ELABORATION: 0.0,
}


@dataclass(slots=True)
class Line:
    """A sentence as it stands, with the edits made so far."""

    spans: Spans
    words: str  # from `words_of`
    relations: set[Relation]  # those that its wording expresses
    edits: list[Edit] = field(default_factory=list)


# The accepted words for a span, given its sentence's number and its index there.
Options = Callable[[int, int], Sequence[Verdict]]


def choose_edits(lines: Sequence[Line], options: Options, seed: str) -> None:
    """Add edits to `lines`, the first of which is the headline.

    Slots are tried best first until the story has enough, so the rest are never scored.
    """
    slots = _rank_slots(lines, Random(seed))
    budget = math.ceil(len(lines) * EDITS_PER_SENTENCE)
    has_gaps = any(not lines[number].spans[index].text for number, index, _ in slots)
    room = {
        Operation.LEXICALIZE: math.ceil(budget * INSERTION_SHARE),
        Operation.RELEXICALIZE: max(1, budget - has_gaps),
    }
    used: Counter[str] = Counter()
    added: Counter[Relation | None] = Counter()
    for number, index, is_idle in slots:
        line = lines[number]
        if is_idle and (line.edits or used.total() >= ENOUGH_FOR_VARIETY):
            continue
        span = line.spans[index]
        operation = Operation.RELEXICALIZE if span.text else Operation.LEXICALIZE
        if not room[operation] or not _has_room(lines, number, span):
            continue
        accepted = options(number, index)
        fitting = [
            verdict
            for verdict in accepted
            if (span.text and isinstance(span, Gap)) or _adds_well(verdict, lines, number, added)
            if used[verdict.lemma] < (1 if verdict.relation else MOST_OF_A_WORD)
            if not _echoes(verdict.word, lines, number)
        ]
        if not fitting:
            continue
        # A seed for each slot, so that one choice does not shift the luck of all the later ones.
        chosen = sample(fitting, lambda v: _appeal(v, lines, used), f"{seed}/{number}/{index}")
        if _is_declined(chosen, Random(f"{seed}/{number}/{index}")):
            continue
        others = tuple(verdict.word for verdict in accepted if verdict.word != chosen.word)
        line.edits.append(Edit(index, operation, span.text, chosen.word, chosen.score or 0, others))
        line.words = line.words.replace(words_of(span.text), " ", 1) + words_of(chosen.word)
        line.relations.update([chosen.relation] if chosen.relation else [])
        used[chosen.lemma] += 1
        added[chosen.relation] += 1
        room[operation] -= 1
        if used.total() == budget:
            return


def sample(verdicts: Sequence[Verdict], appeal: Callable[[Verdict], float], seed: str) -> Verdict:
    return max(verdicts, key=lambda v: appeal(v) / TEMPERATURE + _noise(Random(seed + v.word)))


def _is_declined(verdict: Verdict, random: Random) -> bool:
    """A mere synonym that the model thinks stiff often loses to the template's own word."""
    odds = math.exp(min(0.0, (verdict.score or 0.0) - EASY_SCORE) / 2)
    return verdict.relation is None and random.random() > odds


def _rank_slots(lines: Sequence[Line], random: Random) -> list[tuple[int, int, bool]]:
    """Repeated words and gaps with something to say come first, give or take the seed.

    The rest are marked as idle.
    """
    ranked = []
    seen: dict[str, list[int]] = {}
    for number, line in enumerate(lines):
        for index, span in enumerate(line.spans):
            if not isinstance(span, Word | Gap):
                continue
            worth = max((WORTH[relation] for relation in span.licences), default=0.0)
            if span.text:
                earlier = seen.setdefault(span.text, [])
                echo = bool(earlier) and number - earlier[-1] <= 1
                worth = worth / 2 + min(len(earlier), 2) * 1.5 + echo
                earlier.append(number)
            elif not span.licences or number == 0:
                continue
            ranked.append((worth + _noise(random), number, index, not worth))
    return [(number, index, is_idle) for _, number, index, is_idle in sorted(ranked, reverse=True)]


def _has_room(lines: Sequence[Line], number: int, span: object) -> bool:
    edits = lines[number].edits
    if isinstance(span, Gap) and not span.text:
        if any(edit.operation is Operation.LEXICALIZE for edit in edits):
            return False
        if all(_clashes(relation, lines, number) for relation in span.licences):
            return False
    return len(edits) < (MOST_IN_A_SENTENCE if number else 1)


def _adds_well(
    verdict: Verdict, lines: Sequence[Line], number: int, added: Counter[Relation | None]
) -> bool:
    relation = verdict.relation
    return relation is None or not (
        added[relation] >= MOST_OF_A_RELATION or _clashes(relation, lines, number)
    )


def _clashes(relation: Relation, lines: Sequence[Line], number: int) -> bool:
    """Whether it would say again what this sentence or a neighbour says: "edged up slightly"."""
    near = _around(lines, number)
    if relation in CONNECTIVES:
        return any(line.relations & CONNECTIVES for line in near)
    # A headline must not be stronger than its story.
    if relation is Relation.LARGE and number == 0:
        return True
    family = STRENGTHS if relation in STRENGTHS else RECURRENCES
    return bool(lines[number].relations & family) or any(relation in n.relations for n in near)


def _echoes(word: str, lines: Sequence[Line], number: int) -> bool:
    phrase = words_of(word)
    nearby = _around(lines, number, SENTENCES_BETWEEN_USES)
    return any(phrase in line.words for line in _around(lines, number)) or any(
        edit.chosen == word for line in nearby for edit in line.edits
    )


def _around(lines: Sequence[Line], number: int, reach: int = 1) -> Sequence[Line]:
    return lines[max(0, number - reach) : number + reach + 1]


def _appeal(verdict: Verdict, lines: Sequence[Line], used: Counter[str]) -> float:
    phrase = words_of(verdict.word)
    uses = max(used[verdict.lemma], sum(phrase in line.words for line in lines))
    # A word that tells the reader something is worth more than a mere synonym.
    worth = WORTH[verdict.relation] if verdict.relation else 0.0
    return (verdict.score or 0.0) + worth - REPETITION_PENALTY * uses


def _noise(random: Random) -> float:
    """Gumbel noise: the best of several noisy scores is a sample from their softmax."""
    return -math.log(-math.log(random.random() or 0.5))
