"""The checks that insertion and replacement share."""

from collections.abc import Sequence
from dataclasses import replace

from statwire.generator.model.spans import Relation
from statwire.variation.lexicon import Entry, GapEntry, Lexicon
from statwire.variation.scorer import Scorer
from statwire.variation.skeleton import Slot
from statwire.variation.verdict import Guard, Verdict


def check_neighbours(verdict: Verdict, entry: Entry | GapEntry, slot: Slot) -> Verdict:
    if slot.stands(before=entry.before, after=entry.after):
        return verdict
    sides = {"before": entry.before, "after": entry.after}
    needs = " and ".join(f"{side} {', '.join(words)}" for side, words in sides.items() if words)
    return verdict.refuse(Guard.FRAME, f"it stands only {needs}")


def check_permission(verdict: Verdict, licences: frozenset[Relation], lexicon: Lexicon) -> Verdict:
    """Refuse what the house style or the data forbid."""
    if lexicon.vetoes(verdict.word, verdict.lemma):
        return verdict.refuse(Guard.VETO, "it is on the veto list")
    if verdict.relation and verdict.relation not in licences:
        return verdict.refuse(Guard.LICENCE, f'the data do not license "{verdict.relation}" here')
    return verdict


def add_scores(verdicts: Sequence[Verdict], slot: Slot, scorer: Scorer) -> list[Verdict]:
    """Score the words still standing, as one batch.

    Call this before `check_permission`: then the batch is the same whatever the data license,
    and one cache entry serves every story with this skeleton.
    """
    words = sorted({verdict.word for verdict in verdicts if verdict.accepted})
    scores = scorer.score([slot.fill(word) for word in words]) if words else []
    scored = dict(zip(words, scores, strict=True))
    return [replace(v, score=scored[v.word]) if v.accepted else v for v in verdicts]


def check_fluency(verdict: Verdict, threshold: float) -> Verdict:
    if verdict.score is None or verdict.score >= threshold:
        return verdict
    return verdict.refuse(Guard.FLUENCY, f"it scores {verdict.score:.1f}, below {threshold:.1f}")
