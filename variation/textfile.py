"""Reading linguistic data, which often comes compressed."""

import gzip
import lzma
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO

from statwire.generator.model.errors import StatwireError

MOST_CHARACTERS = 200_000_000
_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": gzip.open, ".xz": lzma.open}


def read_text(path: Path) -> str:
    try:
        with _OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as file:
            text: str = file.read(MOST_CHARACTERS + 1)
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error) as error:
        raise StatwireError(f"{path} cannot be read as UTF-8 text: {error}.") from error
    if len(text) > MOST_CHARACTERS:
        raise StatwireError(f"{path} is over the limit of {MOST_CHARACTERS:,} characters.")
    return text


def read_lines(path: Path) -> list[str]:
    return read_text(path).split("\n")
