"""Everything that variation can say in a language: each word of each slot, with its verdicts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from statwire.generator.model.spans import Gap, Relation, Span, Spans, Word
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


@dataclass(frozen=True, slots=True)
class Summary:
    """One word over all the slots of one name."""

    word: str
    source: str
    needs: Relation | None
    accepted: int
    tried: int
    scores: tuple[float, ...]
    refusal: str
    # Fluency and entailment depend on the sentence, so another sentence may let it through.
    possible: bool


def list_slots(variator: Variator, drafts: Iterable[Spans]) -> Iterator[Listing]:
    """Each slot is given every licence, since some data will grant each of them."""
    seen = set()
    for draft in drafts:
        sentence = tuple(map(_fully_licensed, draft))
        for index, span in enumerate(sentence):
            key = (skeleton(sentence), index, span)
            if isinstance(span, Word | Gap) and key not in seen:
                seen.add(key)
                # With its own connective in place, a gap would take only that word's equals.
                blank = replace(span, text="") if isinstance(span, Gap) else span
                verdicts = variator.verdicts(
                    (*sentence[:index], blank, *sentence[index + 1 :]), index
                )
                shown = variator.slot(sentence, index).fill(blank.text or "_")
                text = f"{shown.before}[{shown.word}]{shown.after}"
                text = text.removeprefix(variator.resources.lexicon.lead_in).strip()
                yield Listing(_name(span), blank.text, text, verdicts)


def summarise(listings: Iterable[Listing]) -> dict[str, list[Summary]]:
    """By slot name, with the words that are accepted most often first."""
    verdicts: dict[str, dict[str, list[Verdict]]] = defaultdict(lambda: defaultdict(list))
    for listing in listings:
        name = f"{listing.name} ({listing.original})" if listing.original else listing.name
        for verdict in listing.verdicts:
            verdicts[name][verdict.word].append(verdict)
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


def _fully_licensed(span: Span) -> Span:
    return replace(span, licences=_ANY_RELATION) if isinstance(span, Word | Gap) else span


def _name(span: Word | Gap) -> str:
    return f"{span.sense}: {span.form}" if isinstance(span, Word) else f"gap: {span.position}"
