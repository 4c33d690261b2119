"""Observation flags and confidentiality letters, in the one spelling that stories use."""

import re
from functools import lru_cache

_ENDS_CONFIDENTIAL = re.compile("[a-z]*[CNP]")
_PUNCTUATION = re.compile(r"[\s:,;()]+")
_KNOWN = re.compile("[abcdefimnprsuz]{0,6}[CNP]?")
# Eurostat may add letters, and other publishers of SDMX have their own.
_POSSIBLE = re.compile("[a-z]{0,6}[A-Z]?")
_IN_WORDS = {
    "break in time series": "b",
    "definition differs (see metadata)": "d",
    "estimated": "e",
    "estimate": "e",
    "eurostat estimate": "s",
    "not applicable": "z",
    "forecast": "f",
    "not significant": "n",
    "provisional": "p",
    "revised": "r",
    "low reliability": "u",
    "confidential": "C",
}


@lru_cache(maxsize=1024)
def read_flag_cell(written: str, is_official: bool) -> str | None:
    """None if it holds something else: a word's letters must not pass for flags."""
    spelled = [_IN_WORDS.get(part.strip().lower()) for part in re.split("[,@]", written) if part]
    if all(spelled):
        return "".join(filter(None, spelled))
    flags = read_flags(written)
    return flags if (_POSSIBLE if is_official else _KNOWN).fullmatch(flags) else None


def read_flags(written: str) -> str:
    """Status letters in lower case, then confidentiality in upper case: `bp@C` is `bpC`."""
    status, *confidentiality = re.split("[@|]", _PUNCTUATION.sub("", written))
    # A spreadsheet's flag cell has no separator. `BP` is all status, in capitals.
    if not confidentiality and _ENDS_CONFIDENTIAL.fullmatch(status):
        status, confidentiality = status[:-1], [status[-1]]
    return status.lower() + "".join(confidentiality).upper()
