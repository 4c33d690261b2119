"""Around a verb's simple form: its pronoun, its auxiliary and its negation."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from statwire.generator.model.errors import StatwireError
from statwire.variation.spanish.accents import with_pronoun
from statwire.variation.spanish.paradigm import GERUND, INFINITIVE, PARTICIPLE
from statwire.variation.spanish.tags import Request

LONGEST_VERB = 60
_LEMMA = re.compile(r"([a-zñü]*[a-zñü](?:[aeiáéí])r|ir)(se(?:l[ao]s?)?)?((?: \S+)*)")
_PRONOUNS = ("me", "te", "se", "nos", "os", "se")
_AUXILIARY = "haber"


class Lemma(NamedTuple):
    """As in "arreglárselas" or "darse cuenta"."""

    verb: str
    reflexive: bool
    object_pronoun: str
    rest: str


@lru_cache(maxsize=1 << 14)
def parse_lemma(text: str) -> Lemma | None:
    head, *rest = unicodedata.normalize("NFC", text).split() or [""]
    parts = len(head) <= LONGEST_VERB and _LEMMA.fullmatch(head.lower())
    if not parts:
        return None
    stem, pronouns = parts[1][:-2], parts[2] or ""
    ending = {"á": "a", "é": "e", "í": "i"}.get(parts[1][-2], parts[1][-2])
    # "Oír" and "reír" are often typed without their accent.
    ending = "í" if ending == "i" and stem.endswith(("a", "e", "o")) else ending
    return Lemma(f"{stem}{ending}r", bool(pronouns), pronouns[2:], " ".join(rest))


def phrase(text: str, request: Request, simple: Callable[[str, str], str]) -> str:
    """`simple` gives the form of a verb in a cell."""
    lemma = parse_lemma(text)
    if lemma is None:
        raise StatwireError(f'"{text[:LONGEST_VERB]}" is not a Spanish infinitive, such as hablar.')
    if request.cell == PARTICIPLE:
        form = simple(lemma.verb, PARTICIPLE)
        form = (form[:-1] + "a" if request.feminine else form) + "s" * request.plural
        return f"{form} {lemma.rest}".strip()
    words = _with_pronouns(lemma, _AUXILIARY if request.compound else lemma.verb, request, simple)
    participle = simple(lemma.verb, PARTICIPLE) if request.compound else ""
    return " ".join(filter(None, ["no" * request.negative, *words, participle, lemma.rest]))


def simple_form(lemma: Lemma, request: Request, written: str) -> str | None:
    """The reverse of `phrase`, where nothing is joined to the verb or changes it."""
    agrees = request.cell == PARTICIPLE and (request.feminine or request.plural)
    joined = lemma.reflexive and _takes_pronoun_after(request.cell)
    words = written.lower().removesuffix(lemma.rest.lower()).split()
    return None if agrees or joined or request.compound or not words else words[-1]


def _with_pronouns(
    lemma: Lemma, verb: str, request: Request, simple: Callable[[str, str], str]
) -> list[str]:
    form = simple(verb, request.cell)
    if not lemma.reflexive:
        return [form]
    pronouns = [_PRONOUNS[request.person - 1], lemma.object_pronoun]
    if not _takes_pronoun_after(request.cell):
        return [*pronouns, form]
    # "Sentémonos" and "sentaos" drop a letter, but "idos" does not.
    drops = request.cell == "imperative.4" or (request.cell == "imperative.5" and verb != "ir")
    form = "vamos" if (verb, request.cell) == ("ir", "imperative.4") else form
    return [with_pronoun(form, "".join(pronouns), int(drops))]


def _takes_pronoun_after(cell: str) -> bool:
    return cell in (INFINITIVE, GERUND) or cell.startswith("imperative")
