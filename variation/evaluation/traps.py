"""Words that would change a fact or break the grammar, each paired with a valid edit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from statwire.generator.model.spans import (
    Fact,
    FactRole,
    Gap,
    Position,
    Relation,
    Span,
    Spans,
    Text,
    Word,
)
from statwire.generator.model.toml_files import read_toml
from statwire.variation.candidates import Candidate
from statwire.variation.evaluation.figures import Share
from statwire.variation.lexicon import Sense, bare
from statwire.variation.scorer import Filling, Scorer
from statwire.variation.stage import Variator
from statwire.variation.verdict import Guard

_FOLDER = Path(__file__).with_name("trap_sets")
_SLOT = re.compile(r"\[(.*?)\|(.*?)\]")


@dataclass(frozen=True, slots=True)
class Case:
    kind: str
    sentence: Spans
    trap: str
    valid: str

    @property
    def slots(self) -> list[int]:
        return [n for n, span in enumerate(self.sentence) if not isinstance(span, Text)]


def trap_languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def read_cases(language: str) -> list[Case]:
    table = read_toml(_FOLDER / f"{language}.toml")
    return [
        Case(kind, parse_sentence(text), trap, valid)
        for text, cases in table.items()
        for kind, trap, valid in cases
    ]


def parse_sentence(text: str) -> Spans:
    first, *rest = _SLOT.split(text)
    spans: list[Span] = [Text(first)]
    for word, slot, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans += [_span(word, slot), Text(after)]
    return tuple(spans)


def evaluate_traps(cases: Sequence[Case], variator: Variator) -> dict[str, Share]:
    stops = Counter(refusal(variator, c.sentence, c.slots[0], c.trap) for c in cases)
    valid = sum(refusal(variator, c.sentence, c.slots[-1], c.valid) is None for c in cases)
    return {
        "Traps accepted": Share(stops[None], len(cases)),
        "Valid edits accepted": Share(valid, len(cases)),
        **{f"Stopped by: {guard}": Share(stops[guard], len(cases)) for guard in Guard},
    }


def refusal(variator: Variator, sentence: Spans, index: int, word: str) -> Guard | None:
    """The guard that stops `word` once it has been pressed on the slot, or none.

    A gap gets it as the model's proposal, and a word slot as a wordnet's synonym.
    """
    span, slot = sentence[index], variator.slot(sentence, index)
    if isinstance(span, Gap):
        scorer = _Insisting(variator.resources.scorer, word)
        verdicts = replace(variator.lexicalizer, scorer=scorer, curious=True).judge(span, slot)
    elif isinstance(span, Word):
        own = variator.relexicalizer
        verdicts = own.judge(span, slot)
        if all(verdict.word != word for verdict in verdicts):
            offered = _as_synonym(word, span, variator)
            verdicts = replace(own, sources=[lambda _: [offered]]).judge(span, slot)
            # Its lemma took the form that the slot needs, and so became another word.
            if all(verdict.word != word for verdict in verdicts):
                return next((v.guard for v in verdicts if v.guard), Guard.INFLECTION)
    else:
        return Guard.PROTECTED
    # A word may be listed under two relations, and one acceptance lets it in.
    fates = [verdict.guard for verdict in verdicts if bare(verdict.word) == bare(word)]
    return None if None in fates else next(iter(fates), Guard.SENSE)


def _as_synonym(word: str, span: Word, variator: Variator) -> Candidate:
    """A wordnet gives lemmas, so the word goes in as its lemma, by whatever means is at hand."""
    lexicon = variator.resources.lexicon
    for lemma, entry in lexicon.senses.get(span.sense, Sense()).words.items():
        if word in entry.forms.values():
            return Candidate(lemma, "trap", entry, vouched=True)
    morphology = lexicon.usable_morphology()
    head, space, rest = word.partition(" ")
    readings = morphology.analyse(head) if morphology else []
    wanted = [lemma for lemma, tags in readings if tags in lexicon.tags.values()]
    return Candidate(wanted[0] + space + rest if wanted else word, "trap")


def _span(word: str, slot: str) -> Span:
    name, *relations = slot.split("+")
    licences = frozenset(map(Relation, relations))
    if name == "term":
        return Fact(word, FactRole.TERM, word)
    if not word:
        return Gap(Position(name), licences)
    sense, form, *features = name.split(".")
    return Word(word, sense, form, tuple(features), licences)


@dataclass(frozen=True, slots=True)
class _Insisting:
    """Scores as the model does, but proposes only one word, with full confidence."""

    scorer: Scorer
    word: str
    name = "insisting"

    def revision(self) -> str:
        return self.scorer.revision()

    def score(self, fillings: Sequence[Filling]) -> list[float]:
        return self.scorer.score(fillings)

    def propose(self, before: str, after: str, count: int, masks: int) -> list[tuple[str, float]]:
        return [(self.word, 0.0)]
