"""Conjugation tables to learn from: the bundled models, and the user's files."""

import logging
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import bundled
from statwire.generator.model.toml_files import read_toml
from statwire.variation.spanish.paradigm import (
    COMMAND,
    PRINCIPAL,
    ROWS,
    Endings,
    Stem,
    Table,
    endings_of,
    form_of,
)
from statwire.variation.spanish.phrases import parse_lemma, simple_form
from statwire.variation.spanish.tags import VERB, Request, parse_tag
from statwire.variation.textfile import read_lines

MODELS_FILE = bundled("templates") / "es" / "verbs.toml"
_SINGLE = {"future": "future.1", "imperative": COMMAND}


class Example(NamedTuple):
    """A line of a training file."""

    lemma: str
    tag: str
    form: str
    verb: str  # the lemma without its pronouns


class Models(NamedTuple):
    verbs: dict[str, tuple[Stem, Endings]]
    prefixes: tuple[str, ...]

    def tables(self, cells: Sequence[str] = PRINCIPAL) -> dict[str, Table]:
        return {
            verb: {cell: form_of(verb, *changes, cell) for cell in cells}
            for verb, changes in self.verbs.items()
        }


@cache
def bundled_models() -> Models:
    """The file explains its keys."""
    file = read_toml(MODELS_FILE)
    verbs: dict[str, tuple[Stem, Endings]] = {}
    for verb, model in file["models"].items():
        stem, table = Stem[model.get("stem", "steady").upper()], {}
        if like := model.get("like"):
            table = {cell: form_of(verb, stem, verbs[like][1], cell) for cell in PRINCIPAL}
        for name in model.keys() - {"stem", "like", "verbs"}:
            cells = (
                [f"{name}.{n}" for n in range(1, 7)] if name in ROWS else [_SINGLE.get(name, name)]
            )
            table |= zip(cells, model[name].split(), strict=True)
        changes = (stem, endings_of(verb, stem, table))
        verbs |= dict.fromkeys([verb, *model.get("verbs", "").split()], changes)
    return Models(verbs, tuple(file["prefixes"].split()))


def read_examples(paths: Iterable[Path]) -> list[Example]:
    """Verbs in lines of lemma, tag and form. UniMorph's own order, with the tag last, does too."""
    return [example for path in paths for example in _examples(path)]


def tables_of(examples: Iterable[Example]) -> dict[str, Table]:
    """Where two lines disagree, the first wins."""
    tables: dict[str, dict[str, str]] = defaultdict(dict)
    for example in examples:
        request, lemma = parse_tag(example.tag), parse_lemma(example.lemma)
        if lemma and (form := simple_form(lemma, request, example.form)):
            tables[example.verb].setdefault(request.cell, form)
    return dict(tables)


def _examples(path: Path) -> list[Example]:
    examples, skipped = [], []
    for number, (lemma, tag, form) in _rows(path):
        if _request(tag) is None:
            tag, form = form, tag
        request, parsed = _request(tag), parse_lemma(lemma)
        if request and request.pos == VERB and parsed and form.replace(" ", "").isalpha():
            examples.append(Example(lemma, tag, form, parsed.verb))
        else:
            skipped.append(number)
    if not examples:
        raise StatwireError(f"{path} has no Spanish verb with a UniMorph or ddn13 tag.")
    if skipped:
        logging.getLogger("statwire").warning(
            "%s: %d lines are not verb forms with a known tag, and are left out (the first is %d).",
            *(path, len(skipped), skipped[0]),
        )
    return examples


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() and not line.startswith("#"):
            cells = [
                cell.strip() for cell in unicodedata.normalize("NFC", line).strip().split("\t")
            ]
            if len(cells) != 3:
                raise StatwireError(
                    f"{path}, line {number}: expected a lemma, a tag and a form, with tabs between."
                )
            yield number, cells


def _request(tag: str) -> Request | None:
    with suppress(StatwireError):
        return parse_tag(tag)
    return None
