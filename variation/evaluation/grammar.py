"""Choosing a model: how often it prefers a template's word to the same word in a wrong form."""

from collections.abc import Iterable, Mapping
from random import Random

from statwire.generator.model.spans import Spans, Word
from statwire.variation.evaluation.figures import Share
from statwire.variation.skeleton import skeleton
from statwire.variation.stage import Variator

# A sentence, the index of a word in it, and that word's other forms.
Contest = tuple[Spans, int, list[str]]


def contests(
    sentences: Iterable[Spans], words: Mapping[str, Mapping[str, str]], most: int
) -> list[Contest]:
    """A random sample of the slots whose word has other forms in `words`, which is words.toml."""
    found = {}
    for sentence in sentences:
        for index, span in enumerate(sentence):
            if isinstance(span, Word):
                forms = {form for key, form in words[span.sense].items() if key != "direction"}
                if wrong := sorted(forms - {span.text}):
                    found[skeleton(sentence), index] = sentence, index, wrong
    return Random(0).sample(list(found.values()), min(most, len(found)))


def evaluate_grammar(sample: Iterable[Contest], variator: Variator) -> Share:
    wins = []
    for sentence, index, wrong in sample:
        slot = variator.slot(sentence, index)
        fillings = [slot.fill(word) for word in (sentence[index].text, *wrong)]
        right, *others = variator.resources.scorer.score(fillings)
        wins += [right > other for other in others]
    return Share(sum(wins), len(wins))
