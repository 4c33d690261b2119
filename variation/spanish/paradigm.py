"""A verb's table as two changes to its infinitive: one to the stem, and one to the ending."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache

from statwire.variation.spanish.accents import accented, as_in_compounds, as_written, unaccented

# Forms by cell. A cell is a tense and one of the six persons, "present.3", or a bare name.
Table = Mapping[str, str]
# For each principal cell, the letters that go from the end of the infinitive and those that come.
Endings = tuple[tuple[str, str], ...]

INFINITIVE, GERUND, PARTICIPLE, COMMAND = "infinitive", "gerund", "participle", "imperative.2"
PERSONS = range(1, 7)
ROWS = ("present", "imperfect", "preterite", "subjunctive")
# The cells that are learnt. All others follow from them, in every verb of the language.
PRINCIPAL = (
    *(f"{row}.{n}" for row in ROWS for n in PERSONS),
    "future.1",
    GERUND,
    PARTICIPLE,
    COMMAND,
)
_NUMBERS = {cell: number for number, cell in enumerate(PRINCIPAL)}

# A tense's source, how many letters that loses, and the new endings. ´ accents the letter before.
_TENSES = {
    "future": ("future.1", 1, "é ás á emos éis án"),
    "conditional": ("future.1", 1, "ía ías ía íamos íais ían"),
    "subjunctive_ra": ("preterite.6", 3, "ra ras ra ´ramos rais ran"),
    "subjunctive_se": ("preterite.6", 3, "se ses se ´semos seis sen"),
    "subjunctive_re": ("preterite.6", 3, "re res re ´remos reis ren"),
}
_DERIVED = {
    **{
        f"{tense}.{person}": (source, cut, ending)
        for tense, (source, cut, endings) in _TENSES.items()
        for person, ending in zip(PERSONS, endings.split(), strict=True)
    },
    **{f"imperative.{person}": (f"subjunctive.{person}", 0, "") for person in (3, 4, 6)},
    "imperative.5": (INFINITIVE, 1, "d"),
}
CELLS = tuple(dict.fromkeys((INFINITIVE, *PRINCIPAL, *_DERIVED)))

_STRESSED = {COMMAND, *(f"{row}.{n}" for row in ("present", "subjunctive") for n in (1, 2, 3, 6))}
_BEFORE_GLIDE = {GERUND, "preterite.3", "preterite.6", "subjunctive.4", "subjunctive.5"}
# The stem's last vowel. The u of "seguir" is mute.
_STEM = re.compile(r"(.*?)([aeiou])([^aeiouü]*(?:(?<=[gq])u(?=[ei]))?)([aeií]r)")
_DIPHTHONGS = {"e": "ie", "i": "ie", "o": "ue", "u": "ue"}
_OTHERS_THAT_BREAK = ("jugar", "quirir")
_RAISED = {"e": "i", "o": "u"}


class Stem(IntEnum):
    STEADY = 0  # cantar, canto
    DIPHTHONG = 1  # pensar, pienso
    MIXED = 2  # sentir, siento, sintió
    RAISED = 3  # pedir, pido, pidió
    ACCENTED = 4  # enviar, envío


@lru_cache(maxsize=1 << 14)
def stems(verb: str) -> Mapping[Stem, tuple[str, str]]:
    """The changes that a verb's sounds allow: its infinitive when stressed, and before a glide."""
    found = {Stem.STEADY: (verb, verb)}
    if not (parts := _STEM.fullmatch(verb)):
        return found
    before, vowel, consonants, ending = parts.groups()
    after = consonants + ending
    follows_vowel = re.search(r"(?:[aeio]|(?<![gq])u)h?$", before)
    if vowel in "iu" and (follows_vowel or not consonants):
        found[Stem.ACCENTED] = (accented(verb, len(before)), verb)
    can_break = vowel in "eo" or verb.endswith(_OTHERS_THAT_BREAK)
    if can_break and consonants and not re.search(r"(?:i|(?<![gq])u)$", before):
        broken = before + _DIPHTHONGS[vowel]
        broken = {"ie": "ye", "ue": "hue"}.get(broken, re.sub("gue$", "güe", broken)) + after
        found[Stem.DIPHTHONG] = (broken, verb)
        if ending == "ir" and vowel in _RAISED:
            raised = before + _RAISED[vowel] + after
            found |= {Stem.MIXED: (broken, raised), Stem.RAISED: (raised, raised)}
    return found


def stem_vowel(verb: str) -> tuple[str, int]:
    """The vowel that may change, and how far from the end it stands."""
    parts = _STEM.fullmatch(verb)
    return (parts[2], len(verb) - parts.start(2)) if parts else ("", len(verb))


def endings_of(verb: str, stem: Stem, table: Table) -> Endings:
    """What is left to change, once the stem has. The table has every principal cell."""
    return tuple(
        change_of(_base(verb, stem, cell), as_in_compounds(table[cell])) for cell in PRINCIPAL
    )


def change_of(infinitive: str, form: str) -> tuple[str, str]:
    """The letters that go and those that come. At least the -ar, -er or -ir goes."""
    kept = len(infinitive) - 2
    while not form.startswith(infinitive[:kept]):
        kept -= 1
    return infinitive[kept:], form[kept:]


def fits(verb: str, stem: Stem, endings: Endings) -> bool:
    return stem in stems(verb) and all(
        _base(verb, stem, cell).endswith(old)
        for cell, (old, _) in zip(PRINCIPAL, endings, strict=True)
    )


def form_of(verb: str, stem: Stem, endings: Endings, cell: str) -> str:
    if cell in _NUMBERS:
        old, new = endings[_NUMBERS[cell]]
        return as_written(_base(verb, stem, cell).removesuffix(old) + new)
    if cell == INFINITIVE:
        return verb
    source, cut, ending = _DERIVED[cell]
    kept = form_of(verb, stem, endings, source)
    kept = kept[: len(kept) - cut]
    if ending.startswith("´") and kept:
        return accented(kept, len(kept) - 1) + ending[1:]
    return kept + ending


def simplest(verb: str, table: Table) -> tuple[Stem, Endings]:
    """The analysis that leaves the least to the ending."""
    analyses = ((stem, endings_of(verb, stem, table)) for stem in stems(verb))
    return min(analyses, key=lambda each: sum(len(old) for old, _ in each[1]))


def conjugation(verb: str) -> str:
    return unaccented(verb[-2])


def _base(verb: str, stem: Stem, cell: str) -> str:
    stressed, before_glide = stems(verb)[stem]
    return stressed if cell in _STRESSED else before_glide if cell in _BEFORE_GLIDE else verb
