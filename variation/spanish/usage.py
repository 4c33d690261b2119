"""What raw text suggests: "piensan" is written and "pensan" is not, so the stem changes."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from statwire.variation.spanish.paradigm import GERUND, PARTICIPLE

_PLURALS = ("present.6", "subjunctive.6")
_SINGULARS = ("present.3", "subjunctive.3", "present.1")
_OTHERS = ("preterite.3", "preterite.6", "future.3", GERUND, PARTICIPLE)
PROBES = (*_PLURALS, *_SINGULARS, *_OTHERS)
_RAREST = 5e-9
_SHORTEST_ROOT = 5

Frequency = Callable[[str], float]


def word_frequency(word: str) -> float:
    """Powers of ten above the rarest listed word, or 0. The list has no lemmas and no tags."""
    return math.log10(_frequencies().get(word, _RAREST) / _RAREST)


@cache
def _frequencies() -> Mapping[str, float]:
    from wordfreq import get_frequency_dict

    frequencies: Mapping[str, float] = get_frequency_dict("es")
    return frequencies


def no_frequency(word: str) -> float:
    return 0


def may_be_noun(form: str, frequency: Frequency) -> bool:
    """A noun's plural in -s outnumbers any verb's in -n: "desiertos", "cuentas"."""
    return frequency(form + "s") > frequency(form + "n")


def attestation(
    verb: str, rivals: Sequence[Sequence[str]], prefixes: Sequence[str], frequency: Frequency
) -> list[list[float]]:
    """Each rival is the verb's forms in the cells of `PROBES`. Gives the features of each."""
    level = frequency(verb)
    # "Pueden" says nothing of "podar", since "poder" is commoner.
    has_twin = any(frequency(verb[:-2] + ending) > level for ending in ("ar", "er", "ir"))
    # For each cell, how much commoner each rival's form is than any other.
    leads = []
    for cell, forms in zip(PROBES, zip(*rivals, strict=True), strict=True):
        seen = {form: frequency(form) for form in forms}
        is_shared = has_twin and cell not in _OTHERS
        if is_shared or (cell in _SINGULARS and any(may_be_noun(f, frequency) for f in seen)):
            seen = dict.fromkeys(seen, 0)
        best = {
            f: max((seen[other] for other in seen if other != f), default=seen[f]) for f in seen
        }
        leads.append([seen[form] - best[form] for form in forms])
    # A noun of the same root often shows the change: "piedra" for "empedrar".
    cuts = {0, *(len(each) for each in prefixes if verb[:-_SHORTEST_ROOT].startswith(each))}
    kin = [
        max(frequency(form[cut:]) for form in forms[len(_PLURALS) : -len(_OTHERS)] for cut in cuts)
        for forms in rivals
    ]
    features = []
    for noun, *own in zip(kin, *leads, strict=True):
        present, others = own[: -len(_OTHERS)], own[-len(_OTHERS) : -1]
        summary = (sum(own[: len(_PLURALS)]), sum(present), sum(others), sum(present + others))
        extremes = (min(present), max(present), min(others))
        features.append([*summary, *extremes, own[-1], level, noun - kin[0], noun - max(kin)])
    return features
