"""Titles and successors of the Eurostat tables that we know by code."""

import re
from pathlib import Path

from statwire.generator.model.toml_files import read_toml

_FACTS = read_toml(Path(__file__).with_name("tables.toml"))
TITLES: dict[str, str] = _FACTS["titles"]
SUCCESSORS: dict[str, str] = _FACTS["retired"]
# What Eurostat's downloads, and then the browser, add to the code in a file's name.
_DOWNLOAD_NAME = re.compile(
    r"(?P<before>estat_)?(?P<code>.+?)"
    r"(?P<after>(__custom_\d+)?(_page|_filtered)?(_tabular|_linear|_1_data)?)"
    r"(_en)?( ?\(\d+\))?\..*"
)
_CODE = re.compile(r"[a-z]+[\d_][a-z\d_]+")


def is_known(code: str | None) -> bool:
    return code in TITLES or code in SUCCESSORS


def code_in_name(file_name: str) -> str | None:
    """The table that a download seems to be named after. Unless it is known, that is a guess."""
    match = _DOWNLOAD_NAME.fullmatch(file_name.lower())
    if match is None:
        return None
    is_download = (match["before"] or match["after"]) and _CODE.fullmatch(match["code"])
    return match["code"] if is_download or is_known(match["code"]) else None
