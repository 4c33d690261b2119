"""Everything that variation can say in a language: each word of each slot, with its verdicts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from zlib import crc32

from statwire.generator.model.spans import Gap, Relation, Spans, Word
from statwire.variation.scorer import ConstantScorer
from statwire.variation.skeleton import skeleton
from statwire.variation.stage import Variator
from statwire.variation.verdict import Guard, Verdict

_ANY_RELATION = frozenset(Relation)


@dataclass(frozen=True, slots=True)
class Listing:
    """One slot of one sentence."""

    # Slots of one name take the same words: "rise: past", "gap: degree".
    name: str
    original: str
    sentence: str
    verdicts: tuple[Verdict, ...]

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.original})" if self.original else self.name


@dataclass(frozen=True, slots=True)
class Summary:
    """One word, with one licence, over all the slots of one name."""

    word: str
    source: str
    needs: Relation | None
    accepted: int
    tried: int
    scores: tuple[float, ...]
    refusal: str
    # Fluency and entailment depend on the sentence, so another sentence may let it through.
    possible: bool


def list_slots(
    variator: Variator, drafts: Iterable[Spans], sentences: int | None = None
) -> Iterator[Listing]:
    """Every slot, or only enough of them to show each word's every fate in so many `sentences`.

    The guards that need no model see every slot in either case, so no word is missed.
    """
    unscored = _without_models(variator)
    shown: Counter[tuple[str, str, str, Guard | None]] = Counter()
    for sentence, index, span in _slots(drafts):
        name, slot = _name(span), variator.slot(sentence, index)
        fates = [(name, span.text, v.word, v.guard) for v in unscored.judge(span, slot)]
        if sentences and all(shown[fate] >= (1 if fate[-1] else sentences) for fate in fates):
            continue
        shown.update(fates)
        before, word, after = replace(slot, lead_in="").fill(span.text or "_")
        verdicts = variator.verdicts(sentence, index)
        yield Listing(name, span.text, f"{before}[{word}]{after}", verdicts)


def _slots(drafts: Iterable[Spans]) -> list[tuple[Spans, int, Word | Gap]]:
    """Each slot is given every licence, since some data will grant each of them."""
    slots = {}
    for draft in drafts:
        for index, span in enumerate(draft):
            if isinstance(span, Word | Gap):
                # With its own connective in place, a gap would take only that word's equals.
                text = span.text if isinstance(span, Word) else ""
                span = replace(span, text=text, licences=_ANY_RELATION)
                sentence = (*draft[:index], span, *draft[index + 1 :])
                slots[skeleton(sentence), index, span] = sentence, index, span
    # Mixed, but so that a changed template leaves the others' scores in use.
    return [slots[key] for key in sorted(slots, key=lambda key: crc32(repr(key[:2]).encode()))]


def _without_models(variator: Variator) -> Variator:
    unscored = copy(variator)
    unscored.lexicalizer = replace(variator.lexicalizer, scorer=ConstantScorer())
    unscored.relexicalizer = replace(
        variator.relexicalizer,
        scorer=ConstantScorer(),
        entailment=variator.relexicalizer.entailment and (lambda before, after: 1.0),
    )
    return unscored


def summarise(listings: Iterable[Listing]) -> dict[str, list[Summary]]:
    """By slot name, with the words that are accepted most often first."""
    verdicts: dict[str, dict[tuple[str, Relation | None], list[Verdict]]]
    verdicts = defaultdict(lambda: defaultdict(list))
    for listing in listings:
        for verdict in listing.verdicts:
            verdicts[listing.heading][verdict.word, verdict.relation].append(verdict)
    return {
        name: sorted(map(_summary, words.values()), key=lambda s: (-s.accepted, not s.possible))
        for name, words in sorted(verdicts.items())
    }


def _summary(verdicts: Sequence[Verdict]) -> Summary:
    first = verdicts[0]
    guards = Counter(verdict.guard for verdict in verdicts if verdict.guard)
    commonest = (v for v in verdicts if guards and v.guard == guards.most_common(1)[0][0])
    return Summary(
        first.word,
        first.source,
        first.relation,
        len(verdicts) - guards.total(),
        len(verdicts),
        tuple(sorted(v.score for v in verdicts if v.score is not None)),
        next(commonest, first).explanation,
        any(v.guard in (None, Guard.FLUENCY, Guard.ENTAILMENT) for v in verdicts),
    )


def _name(span: Word | Gap) -> str:
    return f"{span.sense}: {span.form}" if isinstance(span, Word) else f"gap: {span.position}"
