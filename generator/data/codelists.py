"""Eurostat's lists of codes and their labels: current TSV and legacy .dic files."""

import csv
import gzip
import os
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from statwire.generator.model.errors import StatwireError

MAX_BYTES = 64 * 2**20
_FORM = "A codelist has a code, a tab and a label on each line, in UTF-8."


def read_codelist(path: str | os.PathLike[str]) -> Mapping[str, str]:
    """Code -> label. Of labels in several languages the first is taken, which is the English."""
    opener = gzip.open if Path(path).suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise StatwireError(f"{path} is over {MAX_BYTES >> 20} MB, too large for a codelist.")
        labels = parse_codelist(content.decode("utf-8-sig").splitlines())
    except OSError as error:
        raise StatwireError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (UnicodeError, EOFError, zlib.error, csv.Error) as error:
        raise StatwireError(f"{path} is not a codelist ({error}). {_FORM}") from error
    if not labels:
        raise StatwireError(f"{path} is not a codelist. {_FORM}")
    return labels


def parse_codelist(lines: Iterable[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for line in lines:
        # A reader for each line, so that one stray quotation mark cannot swallow the rest.
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter="\t"))]
        code, label, *_ = *cells, "", ""
        is_header = not labels and code.upper() == "CODE"
        if code and label and not is_header:
            labels[code] = label
    return labels
