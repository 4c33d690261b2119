"""Sentences in the CoNLL-U format of Universal Dependencies."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from statwire.generator.model.errors import StatwireError
from statwire.variation.textfile import read_lines

BLANK = "_"
_COLUMNS = 10
_TEXT = re.compile(r"#\s*text\s*=(.*)")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_HEAD = re.compile(r"[0-9]{1,9}|_")
# Features are read in any case. These have a second capital.
_NAMES = {name.title(): name for name in ("VerbForm", "PronType", "NumType")}


class Row(NamedTuple):
    """A syntactic word. XPOS, DEPS and MISC are not read, since they can tell where it stood."""

    id: int
    form: str
    lemma: str
    pos: str
    features: Mapping[str, str]
    head: int | None  # 0 for the root
    relation: str


class Contraction(NamedTuple):
    """How the words with the ids `first` to `last` are written together: "do"."""

    first: int
    last: int
    form: str


class Sentence(NamedTuple):
    rows: tuple[Row, ...]
    contractions: tuple[Contraction, ...] = ()
    text: str = ""
    origin: str = ""  # its file and line, for messages


def read_conllu(paths: Iterable[Path]) -> list[Sentence]:
    """The sentences of some files, which may be compressed."""
    sentences = []
    for path in paths:
        found = list(parse_conllu(read_lines(path), str(path)))
        if not found:
            raise StatwireError(f"{path} has no sentences. It should be in CoNLL-U format.")
        sentences += found
    return sentences


def parse_conllu(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    rows: list[Row] = []
    contractions: list[Contraction] = []
    text, start = "", 0
    for number, raw in enumerate(chain(lines, [""]), 1):
        line = unicodedata.normalize("NFC", raw.strip())
        if not line:
            if rows:
                yield Sentence(tuple(rows), tuple(contractions), text, f"{source}, line {start}")
            rows, contractions, text, start = [], [], "", 0
            continue
        start = start or number
        if line.startswith("#"):
            text = given[1].strip() if (given := _TEXT.match(line)) else text
            continue
        cells = [cell.strip() or BLANK for cell in line.split("\t")]
        ids = _ID.fullmatch(cells[0])
        if len(cells) != _COLUMNS or not ids or not _HEAD.fullmatch(cells[6]):
            raise StatwireError(
                f"{source}, line {number} is not CoNLL-U: a word has {_COLUMNS} columns with tabs "
                "between, _ in any empty one, and numbers as its id and head."
            )
        _, form, lemma, pos, _, features, head, relation, _, _ = cells
        if ids[2] == "-":
            contractions.append(Contraction(int(ids[1]), int(ids[3]), form))
        elif not ids[2]:
            governor = None if head == BLANK else int(head)
            analysis = (pos.upper(), _features(features), governor, relation.lower())
            rows.append(Row(int(ids[1]), form, lemma, *analysis))


@lru_cache(maxsize=4096)
def _features(column: str) -> Mapping[str, str]:
    pairs = (feature.strip().partition("=") for feature in column.title().split("|"))
    return MappingProxyType({_NAMES.get(name, name): value for name, _, value in pairs if value})
