"""The tags of UniMorph, and those of Durrett and DeNero's tables (ddn13)."""

import re
from functools import lru_cache
from typing import NamedTuple

from statwire.generator.model.errors import StatwireError
from statwire.variation.spanish.paradigm import GERUND, INFINITIVE, PARTICIPLE

VERB = "VERB"
# The indicative, by its everyday names.
TENSES = {
    "present": "IND;PRS",
    "preterite": "IND;PST;PFV",
    "imperfect": "IND;PST;IPFV",
    "future": "IND;FUT",
    "conditional": "COND",
    "perfect": "IND;PRS;PRF",
    "pluperfect": "IND;PST;PRF",
}
_CLASSES = {"V": VERB, "AUX": VERB, "N": "NOUN", "ADJ": "ADJ", "DET": "DET", "ART": "DET"}
_CLASSES |= {"PRO": "PRON", "NUM": "NUM"}
_DDN13 = {
    "TYPE=INFINITIVE": "NFIN",
    "TYPE=PARTICIPLE": "PTCP",
    "PERSON=1ST": "1",
    "PERSON=2ND": "2",
    "PERSON=3RD": "3",
    "NUMBER=SINGULAR": "SG",
    "NUMBER=PLURAL": "PL",
    "TENSE=PRESENT": "PRS",
    "TENSE=PAST": "PST",
    "TENSE=IMPERFECT": "PST IPFV",
    "TENSE=IMPERFECT-RA": "PST LGSPEC1",
    "TENSE=IMPERFECT-SE": "PST",
    "TENSE=FUTURE": "FUT",
    "TENSE=CONDITIONAL": "COND",
    "MOOD=INDICATIVE": "IND",
    "MOOD=SUBJUNCTIVE": "SBJV",
    "MOOD=IMPERATIVE": "IMP",
}
# A tag takes at most one of each group.
_GROUPS = (
    *("1 2 3", "SG PL", "MASC FEM", "POS NEG", "FORM INFM", "PFV IPFV", "PRS PST FUT COND"),
    *("IND SBJV IMP NFIN CVB PTCP", "PRF", "LGSPEC1", "DEF INDF", " ".join(_CLASSES)),
)
_KNOWN = {feature for group in _GROUPS for feature in group.split()}
_SUBJUNCTIVES = {"PRS": "subjunctive", "PST": "subjunctive_se", "FUT": "subjunctive_re"}
_INDICATIVES = {"PRS": "present", "PST": "preterite", "FUT": "future", "COND": "conditional"}


class Request(NamedTuple):
    """What a tag asks for."""

    pos: str
    cell: str = ""
    # 1 to 6: the three of the singular, then those of the plural.
    person: int = 3
    feminine: bool = False
    plural: bool = False
    negative: bool = False
    compound: bool = False


@lru_cache(maxsize=1024)
def parse_tag(tag: str) -> Request:
    named = re.split(r"[;:.\s]+", tag.strip().upper())
    features = {part for name in named for part in _DDN13.get(name, name).split()}

    def refuse(fault: str) -> StatwireError:
        return StatwireError(
            f'the tag "{tag}" {fault}. Write it like V;IND;PRS;3;SG or ADJ;FEM;PL.'
        )

    if unknown := features - _KNOWN:
        raise refuse(f"has the unknown feature {min(unknown)}")
    for group in _GROUPS:
        if len(clash := features.intersection(group.split())) > 1:
            raise refuse(f"has both {' and '.join(sorted(clash)[:2])}")
    pos = next((_CLASSES[name] for name in features & _CLASSES.keys()), VERB)
    request = Request(pos, feminine="FEM" in features, plural="PL" in features)
    if pos != VERB:
        return request
    request = request._replace(negative="NEG" in features, compound="PRF" in features)
    person = next((int(name) for name in features if name.isdigit()), 0)
    if person:
        # "Usted" takes the third person.
        person = 3 if person == 2 and "FORM" in features else person
        request = request._replace(person=person + 3 * request.plural)
    if "NFIN" in features:
        return request._replace(cell=INFINITIVE)
    if "CVB" in features or features >= {"PTCP", "PRS"}:
        return request._replace(cell=GERUND)
    if "PTCP" in features:
        return request._replace(cell=PARTICIPLE, compound=False)
    if not person or not features & {"SG", "PL"}:
        raise refuse("needs a person and a number")
    if "IMP" in features and (request.person == 1 or request.compound):
        raise refuse("asks for an imperative that Spanish does not have")
    if not (tense := _tense(features)):
        raise refuse("names no Spanish tense")
    return request._replace(cell=f"{tense}.{request.person}")


def _tense(features: set[str]) -> str | None:
    if "IMP" in features:
        return "subjunctive" if "NEG" in features else "imperative"
    time = next(iter(features & _INDICATIVES.keys()), "PRS" if "PRF" in features else "")
    if "SBJV" in features:
        is_ra = time == "PST" and "LGSPEC1" in features
        return "subjunctive_ra" if is_ra else _SUBJUNCTIVES.get(time)
    # A compound past is "había dicho", unless PFV asks for the rare "hubo dicho".
    if time == "PST" and ("IPFV" in features or ("PRF" in features and "PFV" not in features)):
        return "imperfect"
    return _INDICATIVES.get(time)
