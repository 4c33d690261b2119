"""Where a word is stressed, and when its spelling has to show it."""

import re

VOWELS = "aeiouáéíóúü"
_PLAIN, _ACCENTED = "aeiou", "áéíóú"
_BARE = str.maketrans(_ACCENTED, _PLAIN)
_MARKED = str.maketrans(_PLAIN, _ACCENTED)
# A syllable's peak: a strong vowel, or the last of some weak ones that lean on none.
_PEAK = re.compile(r"[iuü]*(?P<strong>[aeoáéíóú])[iuü]*|[iuü]*(?P<weak>[iuü])")
# These keep their accent to tell them from "de" and "se".
_DISTINGUISHED = ("dé", "sé")
_IN_HIATUS = re.compile(r"[aeo]h?[íú]|[íú]h?[aeo]")


def unaccented(word: str) -> str:
    return word.translate(_BARE)


def accented(word: str, at: int) -> str:
    return word[:at] + word[at].translate(_MARKED) + word[at + 1 :]


def as_written(form: str) -> str:
    """A form of one syllable loses the accent that its compounds need: "pon", but "propón"."""
    is_short = len(form) < 8 and len(_peaks(form)) == 1
    return unaccented(form) if is_short and form not in _DISTINGUISHED else form


def as_in_compounds(form: str) -> str:
    """The reverse of `as_written`, so that "vio" and "previó" show the same change."""
    peaks = _peaks(form)
    return accented(form, peaks[0]) if len(peaks) == 1 and _ends_softly(form) else form


def with_pronoun(form: str, pronoun: str, drop: int = 0) -> str:
    """The stress stays where it was: "sienta" and "te" give "siéntate"."""
    at = _stress(form)
    word = unaccented(form[: len(form) - drop]) + pronoun
    marked = accented(word, at)
    return marked if _stress(word) != at or _IN_HIATUS.search(marked) else word


def opens_with_stressed_a(word: str) -> bool:
    at = _stress(word)
    return unaccented(word[: at + 1]) in ("a", "ha")


def _peaks(word: str) -> list[int]:
    return [peak.start(peak.lastgroup or 0) for peak in _PEAK.finditer(word)]


def _stress(word: str) -> int:
    peaks = _peaks(word) or [0]
    usual = peaks[-2] if len(peaks) > 1 and _ends_softly(word) else peaks[-1]
    return next((at for at in peaks if word[at] in _ACCENTED), usual)


def _ends_softly(word: str) -> bool:
    return word[-1] in VOWELS + "ns"
