"""What a language's files say about its word forms and word order."""

import tomllib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.variation.textfile import read_text

FILE_NAMES = ("grammar.toml", "conjugation.toml")


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Order(_Table, frozen=True):
    before: frozenset[str] = frozenset()
    after: frozenset[str] = frozenset()
    opening: tuple[str, ...] = ()
    articles: frozenset[str] = frozenset()
    usual: tuple[str, ...] = ()


class Derivation(_Table, frozen=True):
    source: str
    person: int
    endings: dict[str, str]


class Grammar(_Table, frozen=True):
    """templates/pt explains each key."""

    clitics: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    declined_numerals: frozenset[str] = frozenset()
    ones: frozenset[str] = frozenset()
    auxiliaries: dict[str, str] = msgspec.field(default_factory=dict)
    infinitive_marks: frozenset[str] = frozenset()
    either_gender: frozenset[str] = frozenset()
    joins: tuple[tuple[str, str], ...] = ()
    order: Order = Order()
    inherent: dict[str, frozenset[str]] = msgspec.field(default_factory=dict)
    feminine: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    plural: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    words: dict[str, dict[str, str]] = msgspec.field(default_factory=dict)
    tenses: dict[str, str] = msgspec.field(default_factory=dict)
    dictionary: dict[str, str] = msgspec.field(default_factory=dict)
    derived: dict[str, Derivation] = msgspec.field(default_factory=dict)
    verbs: dict[str, dict[str, str]] = msgspec.field(default_factory=dict)


def load_grammar(language: str, folders: Sequence[Path]) -> Grammar:
    """A later folder's key replaces an earlier one's."""
    paths = [
        folder / name for folder in folders for name in FILE_NAMES if (folder / name).is_file()
    ]
    if not paths:
        raise StatwireError(f'"{language}" has no {FILE_NAMES[0]}. Use pt, or write one like it.')
    table: dict[str, Any] = {}
    try:
        for path in paths:
            table |= tomllib.loads(read_text(path))
        return msgspec.convert(table, Grammar)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise StatwireError(f"{path}: {error}.") from error


def endings(word: str, listed: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each listed ending that fits, longest first, with the stem before it."""
    marked = f"^{word}"
    for at in range(len(marked) + 1):
        if marked[at:] in listed:
            yield marked[at:], marked[1:at]
