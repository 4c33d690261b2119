"""Text whose fields are set apart by tabs, semicolons, bars or commas."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from statwire.generator.data.formats.grid import Grid, Record
from statwire.generator.model.errors import StatwireError

# In order of preference: commas also occur within keys, labels and numbers.
_SEPARATORS = "\t;|,"
# Eurostat's keys hold commas whatever the separator is.
_AFTER_CORNER = re.compile(rf'\\(?:time_period|time|geo)"?([{_SEPARATORS}])', re.I)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SAMPLE_LINES = 200


def read_grid(name: str, content: str) -> Grid:
    content = content.removesuffix("\x1a")
    sample = [line[:20_000] for line in islice(_lines(content), _SAMPLE_LINES)]
    corner = _AFTER_CORNER.search("".join(sample))
    separator = corner[1] if corner else max(_SEPARATORS, key=partial(_regularity, sample))
    return Grid.of(name, _records(name, content, separator), "line", content.endswith(("\n", "\r")))


def _lines(content: str) -> Iterator[str]:
    return (match[0] for match in _LINE.finditer(content))


def _regularity(sample: list[str], separator: str) -> int:
    """How many lines the separator splits, with those of the usual width counted twice."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths.update(len(row) for row in rows if len(row) > 1)
    return widths.total() + max(widths.values(), default=0)


def _records(name: str, content: str, separator: str) -> Iterator[Record]:
    reader = csv.reader(_lines(content), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if "end of data" in str(error):
            raise StatwireError(
                f"{name}, line {line} is cut short: a quotation mark is never closed. "
                "The file is truncated or damaged; download or save it again."
            ) from error
        raise StatwireError(
            f"{name}, line {line} is not valid CSV ({error}). Check its quotation marks."
        ) from error
