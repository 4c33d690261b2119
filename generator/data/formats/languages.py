"""The languages in which files may name months and countries."""

import unicodedata
from functools import cache

# Eurostat's three, then the others that stories are written in.
LANGUAGES = ("en", "de", "fr", "fi", "es", "pt")


def fold(words: str) -> str:
    """Without case, accents or punctuation, all of which drift between downloads."""
    letters = unicodedata.normalize("NFKD", words.casefold().replace("&", " and "))
    kept = (c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join("".join(kept).split())


def month_number(name: str) -> int | None:
    folded = fold(name)
    return next(filter(None, (_months(language).get(folded) for language in LANGUAGES)), None)


@cache
def _months(language: str) -> dict[str, int]:
    from babel import Locale

    months = Locale(language).months
    return {"sept": 9, "mrz": 3} | {
        fold(name): number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in months[context][width].items()
    }
