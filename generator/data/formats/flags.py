"""Observation flags and confidentiality letters, in the one spelling that stories use."""

import re

_ENDS_CONFIDENTIAL = re.compile("[a-z]*[CNP]")
_PUNCTUATION = re.compile(r"[\s:,;()]+")


def read_flags(written: str) -> str:
    """Status letters in lower case, then confidentiality in upper case: `bp@C` is `bpC`."""
    status, *confidentiality = re.split("[@|]", _PUNCTUATION.sub("", written))
    # A spreadsheet's flag cell has no separator. `BP` is all status, in capitals.
    if not confidentiality and _ENDS_CONFIDENTIAL.fullmatch(status):
        status, confidentiality = status[:-1], [status[-1]]
    return status.lower() + "".join(confidentiality).upper()
