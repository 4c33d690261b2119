"""Rows of cells, from delimited text, a sheet or a DataFrame, before their meaning is known."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice

from statwire.generator.data.formats.limits import MAX_COLUMNS, MAX_ROWS_ABOVE_HEADER
from statwire.generator.data.formats.numbers import plain_digits
from statwire.generator.model.errors import StatwireError

# Numbers and dates that a sheet or a frame holds as such stay typed, so they are never ambiguous.
Raw = str | int | float | date
# A row that is not blank, with its line or row number.
Record = tuple[int, Sequence[Raw]]

_NOTE = re.compile(
    r"[#*©(`]|(sources?|notes?|quellen?|lähde|fuente|fonte|generated|exported|updated)\b", re.I
)
_UNNAMED = re.compile(r"|unnamed: \d+|\.\.\.\d+", re.I)


@dataclass(frozen=True)
class Grid:
    name: str
    # The first records, among which the header is.
    head: Sequence[Record]
    # The others. They can be read once, so that a large file is never held cell by cell.
    rest: Iterator[Record]
    # What the numbers count: "line" or "row".
    counts: str = "row"
    # False for text whose last line has no line break, and so may have been cut.
    is_closed: bool = True

    @classmethod
    def of(
        cls, name: str, records: Iterable[Record], counts: str = "row", is_closed: bool = True
    ) -> "Grid":
        filled = (record for record in records if not is_blank(record[1]))
        head = list(islice(filled, MAX_ROWS_ABOVE_HEADER + 2))
        if any(len(row) > MAX_COLUMNS for _, row in head):
            raise StatwireError(
                f"{name} has more than {MAX_COLUMNS:,} columns, which is the limit. "
                "Give each figure a row of its own."
            )
        return cls(name, head, filled, counts, is_closed)

    def at(self, line: int) -> str:
        return f"{self.name}, {self.counts} {line}"

    def possible_headers(self) -> Iterator[int]:
        """Titles and notes fill few cells, so the search ends after some very full rows."""
        full = 0
        for index, (_, row) in enumerate(self.head):
            yield index
            full += len(row) - row.count("") > 100
            if full == 5:
                return

    def sample(self, index: int) -> list[Sequence[Raw]]:
        """The first rows under a possible header."""
        return [row for _, row in self.head[index + 1 :]]

    def below(self, index: int) -> Iterator[Record]:
        return chain(self.head[index + 1 :], self.rest)

    def body(self, index: int, needed: int) -> Iterator[Record]:
        """The data under the header, each row as wide as it and with at least `needed` cells."""
        header = self.head[index][1]
        width = len(header)
        short: list[tuple[int, int]] = []
        line = 0
        for line, row in self.below(index):
            if row == header:
                continue
            if (len(row) < 2 or row[1] == "") and self.is_note(row):
                continue
            if len(row) < width:
                if len(row) < needed:
                    raise self.cut_short(line, len(row), width)
                short.append((line, len(row)))
                row = [*row, *[""] * (width - len(row))]
            elif len(row) > width:
                if not is_blank(row[width:]):
                    raise StatwireError(
                        f"{self.at(line)} has {len(row)} fields, but the header has {width}. "
                        "Put quotes round any text or number that holds the separator."
                    )
                row = row[:width]
            yield line, row
        # Some programs drop empty fields at the end of every line; one short last line is a cut.
        if short and short[-1][0] == line and len(short) == 1:
            raise self.cut_short(*short[-1], width)

    def cut_short(self, line: int, found: int, width: int) -> StatwireError:
        return StatwireError(
            f"{self.at(line)} is cut short: it has {found} of the header's {width} fields. "
            "The file is truncated or damaged; download or save it again."
        )

    def is_note(self, row: Sequence[Raw]) -> bool:
        first = text(row[0])
        is_prose = _NOTE.match(first) or (self.is_closed and " " in first)
        return bool(is_prose) and is_blank(row[1:])


def is_blank(row: Sequence[Raw]) -> bool:
    return not any(not isinstance(cell, str) or cell.strip() for cell in row)


def text(cell: Raw) -> str:
    if isinstance(cell, str):
        return cell.strip()
    return cell.isoformat() if isinstance(cell, date) else plain_digits(cell)


def words(cell: Raw) -> str:
    """A label, in one spelling however its spaces and accents were typed."""
    return unicodedata.normalize("NFC", " ".join(text(cell).split()))


def captions(header: Sequence[Raw]) -> list[str]:
    """The header in lower case. A column that pandas or R left unnamed has no caption."""
    return ["" if _UNNAMED.fullmatch(text(cell)) else text(cell).lower() for cell in header]


def slug(caption: str) -> str:
    return re.sub(r"\W+", "_", caption.lower()).strip("_")
