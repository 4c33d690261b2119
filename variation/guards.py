"""The checks that insertion and replacement share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from statwire.generator.model.spans import Relation
from statwire.variation.lexicon import Entry, GapEntry, Lexicon, bare
from statwire.variation.scorer import Filling, Scorer
from statwire.variation.skeleton import Slot
from statwire.variation.verdict import Guard, Verdict

# Words derived from a loaded one are loaded too: "romahtaa", to collapse, gives "romahdus".
_STEM = 5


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


def check_unvouched(verdict: Verdict, lexicon: Lexicon) -> Verdict:
    """Refuse the words that an entailment model is known to let through."""
    spellings = {bare(verdict.word), bare(verdict.lemma)}
    if any(character.isdigit() for character in verdict.word):
        return verdict.refuse(Guard.PROTECTED, "it is a figure")
    if not spellings.isdisjoint(map(bare, lexicon.protected)):
        return verdict.refuse(Guard.PROTECTED, "it is a term of statistics, a hedge or a negation")
    stems = tuple(word[:_STEM] for word in map(bare, lexicon.loaded) if len(word) > _STEM + 1)
    if not spellings.isdisjoint(lexicon.loaded_words()) or bare(verdict.lemma).startswith(stems):
        return verdict.refuse(Guard.LICENCE, "it makes a claim of its own")
    return verdict


def add_scores(
    verdicts: Sequence[Verdict], fill: Callable[[str], Filling], scorer: Scorer, own: str = ""
) -> list[Verdict]:
    """Score the words still standing as one batch, beside the slot's `own` word if it has one.

    Call this before `check_permission`: then the batch is the same whatever the data license,
    and one cache entry serves every story with this skeleton.
    """
    standing = {verdict.word for verdict in verdicts if verdict.accepted}
    if not standing:
        return list(verdicts)
    words = sorted(standing | {own} - {""})
    scored = dict(zip(words, scorer.score([fill(word) for word in words]), strict=True))
    to_beat = scored.get(own, 0.0)
    return [
        replace(v, score=scored[v.word], lead=scored[v.word] - to_beat) if v.accepted else v
        for v in verdicts
    ]


def check_fluency(verdict: Verdict, threshold: float) -> Verdict:
    if verdict.score is None or verdict.score >= threshold:
        return verdict
    return verdict.refuse(Guard.FLUENCY, f"it scores {verdict.score:.1f}, below {threshold:.1f}")
