"""How likely a word is to be anything's translation. Each bonus is on the scale of a cosine."""

import math
from functools import lru_cache

from statwire.variation.wordnet import WORDNET_LANGUAGE, wordnet

_RANK_WEIGHT = 0.015
_SENSES_WEIGHT = 0.015
_INFLECTED_PENALTY = 0.026
_CLASS_WEIGHT = 0.12
# To have the class at all counts for more than to have it often.
_CLASS_POWER = 0.25


def rank_bonus(rank: int) -> float:
    return -_RANK_WEIGHT * math.log(rank + 100)


@lru_cache(1 << 16)
def english_bonus(word: str, classes: str) -> float:
    """Favour a dictionary form with many senses, above all in the source word's `classes`.

    An encoder puts "severe" beside "severely", and matches a word that it does not know with a
    name that is spelled alike.
    """
    import simplemma

    # WordNet gives names their capitals, so that they do not count.
    senses = {c: [s for s in wordnet().lemmas(word, c) if s.name() == word] for c in "nvar"}
    uses = {c: sum(1 + sense.count() for sense in own) for c, own in senses.items()}
    share = sum(uses[c] for c in classes) / max(1, sum(uses.values()))
    return float(
        _SENSES_WEIGHT * math.log1p(sum(map(len, senses.values())))
        + _CLASS_WEIGHT * share**_CLASS_POWER
        - _INFLECTED_PENALTY * (simplemma.lemmatize(word, WORDNET_LANGUAGE).lower() != word)
    )
