"""The paper's rules exactly as written. They change facts, so no report ever uses them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from statwire.variation.candidates import MODEL, VECTORS, WORDNET
from statwire.variation.crosslingual.bridge import Bridge
from statwire.variation.freetext.inserting import filled
from statwire.variation.freetext.markup import Mark
from statwire.variation.lexicalize import MASKS, PROPOSALS
from statwire.variation.masked_model import MaskedModel
from statwire.variation.morphology import Morphology
from statwire.variation.resources import Resources
from statwire.variation.scorer import Filling
from statwire.variation.tagger import Tagger
from statwire.variation.verdict import Guard, Verdict
from statwire.variation.wordnet import wordnet

# The mean probability of a word's subwords. The paper gives no figure; its author's code has this.
THRESHOLD = 0.0005


@dataclass(frozen=True, slots=True)
class PaperRules:
    model: MaskedModel
    tagger: Tagger | None
    bridge: Bridge | None
    morphology: Morphology | None

    @classmethod
    def beside(cls, resources: Resources) -> "PaperRules":
        """With the same model, tagger and vectors as ours, so that only the rules differ."""
        model = MaskedModel(resources.scorer.name, resources.cache)
        return cls(model, resources.tagger, resources.bridge, resources.lexicon.usable_morphology())

    def verdicts(self, mark: Mark) -> list[Verdict]:
        if mark.tag:
            # Algorithm 1, tagging by algorithm 2 where the language has no tagger.
            before, _, after = filled(mark, "x")
            words = [word for word, _ in self.model.propose(before, after, PROPOSALS, MASKS)]
            tagger = self.tagger
            tagged = [w for w in words if tagger is None or tagger(filled(mark, w)) == mark.tag]
            return self._thresholded([(word, filled(mark, word)) for word in tagged], MODEL)
        # Algorithm 3, with synonyms from algorithm 4 where the language has no wordnet.
        word = mark.word.lower()
        lemmas = self._regenerated(word, self.bridge) if self.bridge else _own(all_synonyms(word))
        options = [(lemma, mark.in_text(form)) for form, lemma in lemmas.items() if form != word]
        return self._thresholded(options, VECTORS if self.bridge else WORDNET)

    def _regenerated(self, word: str, bridge: Bridge) -> dict[str, str]:
        """Every morphology of the original, for the synonyms of every one of its lemmas."""
        if (morphology := self.morphology) is None:
            return _own(round_trip(word, bridge))
        readings = morphology.analyse(word)
        return {
            form: synonym
            for lemma in dict.fromkeys(lemma for lemma, _ in readings)
            for synonym in round_trip(lemma, bridge)
            for _, tags in readings
            for form in morphology.generate(synonym, tags)[:1]
        }

    def _thresholded(self, options: list[tuple[str, Filling]], source: str) -> list[Verdict]:
        verdicts = []
        scores = self.model.subword_scores([filling for _, filling in options], chained=False)
        for (lemma, filling), subwords in zip(options, scores, strict=True):
            mean = fmean(map(math.exp, subwords))
            verdict = Verdict(filling.word, lemma, source, score=math.log(mean))
            reason = f"its mean probability is below {THRESHOLD}"
            verdicts.append(verdict if mean >= THRESHOLD else verdict.refuse(Guard.FLUENCY, reason))
        return verdicts


def _own(words: Iterable[str]) -> dict[str, str]:
    """Words that are their own lemmas."""
    return {word: word for word in words}


def all_synonyms(word: str) -> list[str]:
    """The words of every sense and class, uninflected."""
    synsets = wordnet().synsets(word.replace(" ", "_"))
    return [name.replace("_", " ") for synset in synsets for name in synset.lemma_names()]


def round_trip(lemma: str, bridge: Bridge) -> list[str]:
    """Algorithm 4, with the one closest word each way."""
    english = [synonym for word in bridge.closest(lemma) for synonym in all_synonyms(word)]
    found = (back for word in english for back in bridge.closest(word, backwards=True))
    return [word for word in dict.fromkeys(found) if word != lemma]
