"""The seeded choice of edits over a whole story."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from statwire.generator.model.spans import (
    CONNECTIVES,
    RECURRENCES,
    STRENGTHS,
    Edit,
    Gap,
    Operation,
    Relation,
    Span,
    Spans,
    Word,
)
from statwire.variation.skeleton import words_of
from statwire.variation.verdict import Verdict

EDITS_PER_SENTENCE = 0.5
MOST_IN_A_SENTENCE = 2
# Every insertion lengthens the story, so most edits are replacements.
INSERTION_SHARE = 0.4
MOST_OF_A_RELATION = 2
# More would read as if written from a thesaurus.
MOST_OF_A_SENSE = 2
# Two lists that are each set against their other end would read as a formula.
ONCE_ONLY = frozenset({Relation.COUNTERPART})
# How much a repetition is noticed, by the number of sentences between the two uses; then afar.
NOTICED = (1.0, 1.0, 0.75, 0.5)
NOTICED_AFAR = 0.25
WORTH_CURING = 0.5
STEM_LETTERS = 6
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
        repetition = _repetition(span.text, lines, number)
        sense = span.sense if isinstance(span, Word) else None
        must_tell = _must_tell(span, line, number, repetition) or senses[sense] >= MOST_OF_A_SENSE
        if (must_tell and not _worth(span)) or _is_paired(span, line.spans):
            continue
        operation = Operation.RELEXICALIZE if span.text else Operation.LEXICALIZE
        if not room[operation] or not _has_room(lines, number, index):
            continue
        accepted = options(number, index)
        fitting = [
            verdict
            for verdict in accepted
            if (span.text and isinstance(span, Gap)) or _adds_well(verdict, lines, number, added)
            if not must_tell or _tells(verdict, span)
            # A second "stood at" is noticed sooner than a tenth "was".
            if not used[verdict.lemma] and _uses(verdict.word, lines, number) <= WORTH_CURING
            if not _echoes(verdict.word, span.text, lines, number)
        ]
        if not fitting:
            continue
        # A seed for each slot, so that one choice does not shift the luck of all the later ones.
        chosen = sample(fitting, lambda v: _appeal(v, lines), f"{seed}/{number}/{index}")
        luck = Random(f"{seed}/{number}/{index}")
        if not _tells(chosen, span) and _is_declined(chosen, repetition, luck):
            continue
        others = tuple(verdict.word for verdict in accepted if verdict.word != chosen.word)
        line.edits.append(Edit(index, operation, span.text, chosen.word, chosen.score or 0, others))
        line.words = line.words.replace(words_of(span.text), " ", 1) + words_of(chosen.word)
        line.relations.update([chosen.relation] if chosen.relation else [])
        used[chosen.lemma] += 1
        added[chosen.relation] += 1
        senses[sense] += sense is not None
        room[operation] -= 1
        if used.total() == budget:
            return


def sample(verdicts: Sequence[Verdict], appeal: Callable[[Verdict], float], seed: str) -> Verdict:
    return max(verdicts, key=lambda v: appeal(v) / TEMPERATURE + _noise(Random(seed + v.word)))


def _must_tell(span: Span, line: Line, number: int, repetition: float) -> bool:
    """Whether a mere synonym would be no gain here."""
    is_move = _is_move(span)
    # "Climbed" would oversell it.
    if isinstance(span, Word) and is_move and Relation.SMALL in span.licences:
        return True
    # None beats a headline's word or a plain "rose", and one in a sentence is enough.
    return repetition < WORTH_CURING and (is_move or not number or bool(line.edits))


def _tells(verdict: Verdict, span: Span) -> bool:
    """Whether the reader learns something. One connective in place of another is a mere synonym."""
    is_swap = isinstance(span, Gap) and bool(span.text)
    return bool(verdict.relation and WORTH[verdict.relation]) and not is_swap


def _is_declined(verdict: Verdict, repetition: float, random: Random) -> bool:
    """A word that tells nothing is drawn against the template's own, which repetition weakens."""
    # However much the model prefers a synonym, some stories keep the template's word.
    advantage = min(verdict.lead, 0.0) + RARITY_ALLOWANCE + REPETITION_PENALTY * repetition
    return advantage / TEMPERATURE + _noise(random) < _noise(random)


def _is_move(span: Span) -> bool:
    return isinstance(span, Word) and not FRAMES.isdisjoint(span.features)


def _is_paired(span: Span, sentence: Spans) -> bool:
    """Whether it answers another verb: "rose in nine and declined in ten" limps."""
    return _is_move(span) and sum(map(_is_move, sentence)) > 1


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
                worth = worth / 2 + 2 * min(sum(_noticed(number - n) for n in earlier), 2)
                earlier.append(number)
            elif not span.licences or number == 0:
                continue
            ranked.append((worth >= WORTH_CURING, worth + _noise(random), number, index))
    return [(number, index) for _, _, number, index in sorted(ranked, reverse=True)]


def _worth(span: Span) -> float:
    licences = span.licences if isinstance(span, Word | Gap) else ()
    return max((WORTH[relation] for relation in licences), default=0.0)


def _noticed(distance: int) -> float:
    return NOTICED[distance] if distance < len(NOTICED) else NOTICED_AFAR


def _uses(word: str, lines: Sequence[Line], number: int) -> float:
    """How much the reader of one sentence notices the story's uses of a word."""
    phrase = words_of(word)
    return sum(
        _noticed(abs(other - number)) * line.words.count(phrase)
        for other, line in enumerate(lines)
        if phrase in line.words
    )


def _repetition(word: str, lines: Sequence[Line], number: int) -> float:
    """The same for a word that stands in that sentence, without its own use."""
    return _uses(word, lines, number) - NOTICED[0] if word else 0.0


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
        if all(_clashes(relation, lines, number) for relation in span.licences):
            return False
    return len(edits) < (MOST_IN_A_SENTENCE if number else 1)


def _adds_well(
    verdict: Verdict, lines: Sequence[Line], number: int, added: Counter[Relation | None]
) -> bool:
    relation = verdict.relation
    most = 1 if relation in ONCE_ONLY else MOST_OF_A_RELATION
    return relation is None or not (added[relation] >= most or _clashes(relation, lines, number))


def _clashes(relation: Relation, lines: Sequence[Line], number: int) -> bool:
    """Whether it would say again what this sentence or a neighbour says: "edged up slightly"."""
    near = _around(lines, number)
    if relation in CONNECTIVES:
        return any(line.relations & CONNECTIVES for line in near)
    # A headline must not be stronger than its story.
    if relation is Relation.LARGE and number == 0:
        return True
    family = RECURRENCES if relation in RECURRENCES else STRENGTHS | {Relation.FEW}
    return bool(lines[number].relations & family) or any(relation in n.relations for n in near)


def _echoes(word: str, original: str, lines: Sequence[Line], number: int) -> bool:
    """Whether a relative of the word stands close by: "It increased. The largest increases"."""
    stem = f" {max(words_of(word).split(), key=len, default='')[:STEM_LETTERS]}"
    nearby = sum(line.words.count(stem) for line in _around(lines, number))
    return len(stem) > STEM_LETTERS and nearby > words_of(original).count(stem)


def _around(lines: Sequence[Line], number: int) -> Sequence[Line]:
    return lines[max(0, number - 1) : number + 2]


def _appeal(verdict: Verdict, lines: Sequence[Line]) -> float:
    phrase = words_of(verdict.word)
    uses = sum(phrase in line.words for line in lines)
    # A word that tells the reader something is worth more than a mere synonym.
    worth = WORTH[verdict.relation] if verdict.relation else 0.0
    return (verdict.score or 0.0) + worth - REPETITION_PENALTY * uses


def _noise(random: Random) -> float:
    """Gumbel noise: the best of several noisy scores is a sample from their softmax."""
    return -math.log(-math.log(random.random() or 0.5))
