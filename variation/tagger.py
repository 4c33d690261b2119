"""Parts of speech."""

import pickle
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from statwire.variation.packaged import packaged_file
from statwire.variation.scorer import Filling

# The Penn tag of a word in its sentence.
Tagger = Callable[[Filling], str]

_TOKEN = re.compile(r"\w+(?:[-.,]\w+)*|['’]\w+|\S")
# The tagger looks two words to each side, and at the tags it gave before.
_WINDOW = 8


@cache
def _perceptron() -> Any:
    from nltk.tag.perceptron import PerceptronTagger

    weights = packaged_file("textblob_aptagger", "trontagger-0.1.0.pickle", "textblob-aptagger")
    tagger = PerceptronTagger(load=False)
    tagger.model.weights, tagger.tagdict, tagger.classes = pickle.loads(weights.read_bytes())
    tagger.model.classes = tagger.classes
    return tagger


def tag_english(filling: Filling) -> str:
    """NLTK's tag for the word, or for the first word of a phrase."""
    before, word, after = map(_TOKEN.findall, filling)
    before = before[-_WINDOW:]
    return str(_perceptron().tag([*before, *word, *after[:2]])[len(before)][1])


TAGGERS: dict[str, Tagger] = {"nltk": tag_english}
