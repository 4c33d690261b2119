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
    columns = []
    for cell, forms in zip(PROBES, zip(*rivals, strict=True), strict=True):
        is_noun = cell in _SINGULARS and any(may_be_noun(form, frequency) for form in forms)
        is_shared = is_noun or (has_twin and cell not in _OTHERS)
        columns.append(_contest(forms, no_frequency if is_shared else frequency))
    kin = [0 if has_twin else _kin(verb, forms, prefixes, frequency) for forms in rivals]
    features = []
    for noun, *cells in zip(kin, *columns, strict=True):
        own, leads = zip(*cells, strict=True)
        present, others = leads[: -len(_OTHERS)], leads[-len(_OTHERS) : -1]
        features.append(
            [
                *(sum(leads[: len(_PLURALS)]), sum(present), sum(others), sum(present + others)),
                *(min(present), max(present), min(others), leads[-1]),
                *(level, has_twin, noun - kin[0], noun - max(kin)),
                *(max(own[: len(_PLURALS)]), sum(map(bool, own[: -len(_OTHERS)]))),
            ]
        )
    return features


def _contest(forms: Sequence[str], frequency: Frequency) -> list[tuple[float, float]]:
    """Each form's frequency, and its lead over the commonest other. Nothing if all are one."""
    seen = {form: frequency(form) for form in forms}
    if len(seen) == 1:
        return [(0, 0)] * len(forms)
    return [(seen[f], seen[f] - max(seen[other] for other in seen if other != f)) for f in forms]


def _kin(verb: str, forms: Sequence[str], prefixes: Sequence[str], frequency: Frequency) -> float:
    """A noun of the same root often shows the change: "piedra" for "empedrar"."""
    cuts = {0, *(len(prefix) for prefix in prefixes if verb[:-_SHORTEST_ROOT].startswith(prefix))}
    singulars = forms[len(_PLURALS) : -len(_OTHERS)]
    return max(frequency(form[cut:]) for form in singulars for cut in cuts)
