"""From a path to its bytes, and from bytes to text."""

import gzip
import io
import math
import zlib
from pathlib import Path
from typing import IO

from statwire.generator.data.formats import limits
from statwire.generator.model.errors import StatwireError

_GZIP = b"\x1f\x8b"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# What Eurostat and spreadsheets write, in order of preference: short files defeat statistics.
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]


def load(path: Path) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    name = str(path)
    try:
        limits.check_size(name, path.stat().st_size, "holds")
        with path.open("rb") as file:
            content = _read_within_limit(name, file, "holds")
    except OSError as error:
        raise StatwireError(f"Cannot read {name}: {error.strerror}.") from error
    except ValueError as error:
        raise StatwireError(f"Cannot read {name!r}: {error}.") from error
    # A server may compress an already compressed download once more.
    for _ in range(2):
        if content.startswith(_GZIP):
            content = _gunzip(name, content)
    return content


def decode(name: str, content: bytes) -> str:
    from charset_normalizer import from_bytes

    if content.startswith(_OLD_EXCEL):
        raise StatwireError(
            f"{name} is an old .xls workbook, or one with a password. Save it as plain xlsx."
        )
    readings = from_bytes(content, steps=1, threshold=math.inf, cp_isolation=_ENCODINGS)
    text = str(min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default="\0"))
    if "\0" in text:
        raise StatwireError(
            f"{name} holds bytes that are not text. Give a TSV, CSV or JSON-stat file, best in "
            "UTF-8, or an xlsx workbook."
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
