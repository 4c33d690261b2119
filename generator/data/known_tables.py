"""Titles and successors of the Eurostat tables that we know by code."""

import re
import tomllib
from pathlib import Path

_FACTS = tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))
TITLES: dict[str, str] = _FACTS["titles"]
SUCCESSORS: dict[str, str] = _FACTS["retired"]
# What Eurostat's downloads add to the code in a file's name.
_DOWNLOAD_NAME = re.compile(
    r"(?:estat_)?(.+?)(?:__custom_\d+)?(?:_page|_filtered)?(?:_tabular|_linear|_1_data)?(?:_en)?"
    r"(?: ?\(\d+\))?\..*"
)


def code_in_name(file_name: str) -> str | None:
    """The known table that a download is named after. Any other name could be anything."""
    match = _DOWNLOAD_NAME.fullmatch(file_name.lower())
    return match[1] if match and (match[1] in TITLES or match[1] in SUCCESSORS) else None
