"""Deciding what a marked word is, before anything is inflected to match it."""

from dataclasses import dataclass

from statwire.variation.morphology import Morphology, inflect
from statwire.variation.scorer import Filling
from statwire.variation.tagger import Tagger


@dataclass(frozen=True, slots=True)
class Reading:
    lemma: str
    word_class: str
    # More than one where neither spelling nor context tells them apart.
    tags: tuple[str, ...]

    def form_of(self, lemma: str, morphology: Morphology) -> str | None:
        """Another lemma in this reading's form, provided that it is right whichever tags hold."""
        forms = {inflect(morphology, lemma, tags) for tags in self.tags}
        return forms.pop() if len(forms) == 1 else None


def resolve(filling: Filling, morphology: Morphology, tagger: Tagger | None) -> Reading | None:
    """The word's one lemma and class, or nothing if it has none or might have another."""
    readings = morphology.analyse(filling.word.lower())
    if tagger:
        tag = tagger(filling)
        alike = [r for r in readings if morphology.word_class(r[1]) == morphology.word_class(tag)]
        readings = [r for r in alike if r[1] == tag][:1] or alike[:1] or readings
    kinds = {(lemma, morphology.word_class(tags)) for lemma, tags in readings}
    if len(kinds) != 1:
        return None
    lemma, word_class = kinds.pop()
    return Reading(lemma, word_class, tuple(t for _, t in readings)) if word_class else None
