"""From a path to its bytes, and from bytes to text."""

import gzip
import io
import zlib
from pathlib import Path
from typing import IO

from statwire.generator.data.formats import limits
from statwire.generator.model.errors import StatwireError

_GZIP = b"\x1f\x8b"
# What Eurostat and spreadsheets write. With more to choose from, short files are guessed wrong.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def load(path: Path) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    name = str(path)
    try:
        limits.check_size(name, path.stat().st_size, "holds")
        with path.open("rb") as file:
            content = _read_within_limit(name, file, "holds")
    except OSError as error:
        raise StatwireError(f"Cannot read {name}: {error.strerror}.") from error
    # A server may compress an already compressed download once more.
    for _ in range(2):
        if content.startswith(_GZIP):
            content = _gunzip(name, content)
    return content


def decode(name: str, content: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=_ENCODINGS, enable_fallback=True).best()
    text = "\0" if match is None else str(match)
    if "\0" in text:
        raise StatwireError(
            f"{name} is neither text nor a spreadsheet. Give a TSV, CSV, JSON-stat or xlsx file."
        )
    return text.removeprefix("\ufeff")


def _gunzip(name: str, content: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            return _read_within_limit(name, file, "unpacks to")
    except EOFError as error:
        raise StatwireError(
            f"{name} is cut short: the gzip data ends too early. Download it again."
        ) from error
    except (OSError, zlib.error) as error:
        raise StatwireError(f"{name} is damaged gzip ({error}). Download it again.") from error


def _read_within_limit(name: str, file: IO[bytes] | gzip.GzipFile, verb: str) -> bytes:
    content = io.BytesIO()
    while chunk := file.read(limits.MEGABYTE):
        content.write(chunk)
        limits.check_size(name, content.tell(), verb)
    return content.getvalue()
