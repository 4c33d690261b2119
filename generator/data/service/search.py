"""Finding a table among thousands by a few words of its title or code."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from statwire.generator.data.service.catalogue import Entry
from statwire.generator.data.staleness import is_retired

_WORD = re.compile(r"[^\W_]+")
# "Employment" must not find "unemployment" first, but "Preis" should find "Verbraucherpreisindex".
_WHOLE, _START, _INSIDE = 3, 2, 1
_SHORTEST_INSIDE = 4
# A title's subject comes before its breakdowns: "Unemployment by sex and age - monthly data".
_BREAKDOWN = re.compile(r" (?:by|par|nach|-|–) |[,(]")
_YEARS_OUT_OF_DATE = 3


def search(
    entries: Sequence[Entry], query: str, datasets: Mapping[str, Sequence[str]]
) -> list[Entry]:
    """The tables that match every word, best first.

    `datasets` has the names of those that use each code, which count as words of its title.
    An exact code leads. Then come live tables before old ones, better matches before weaker,
    the datasets' tables, titles whose subject is the query, and short titles.
    """
    terms = _words(query)
    newest = max((_year(entry.updated) for entry in entries), default=0)
    ranked = []
    for entry in entries:
        code, title = _words(entry.code), _words(entry.title)
        names = _words(" ".join(datasets.get(entry.code, ())))
        matches = [_match(term, title + code + names) for term in terms]
        if not matches or not all(matches):
            continue
        subject = _words(_BREAKDOWN.split(entry.title)[0])
        about = [word for word in subject if any(_match(term, [word]) for term in terms)]
        is_old = is_retired(entry.code, entry.title) or (
            0 < _year(entry.updated) <= newest - _YEARS_OUT_OF_DATE
        )
        rank = (
            code != terms,
            is_old,
            -sum(matches),
            entry.code not in datasets,
            -len(about) / (len(subject) or 1),
            len(title),
            entry.code,
        )
        ranked.append((rank, entry))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def _match(term: str, words: Sequence[str]) -> int:
    if term in words:
        return _WHOLE
    if any(word.startswith(term) for word in words):
        return _START
    return _INSIDE if len(term) >= _SHORTEST_INSIDE and any(term in word for word in words) else 0


def _words(text: str) -> list[str]:
    """Without case, accents or a plural's s."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return [word.removesuffix("s") if len(word) > 3 else word for word in _WORD.findall(bare)]


def _year(day: str) -> int:
    return int(day[:4]) if day[:4].isdecimal() else 0
