"""Finding and reading dataset definitions: a user's, a package's and our own, all alike."""

import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from statwire.generator.data.definition_format import (
    DatasetFile,
    IndicatorEntry,
    SampleEntry,
    TableEntry,
    TargetEntry,
)
from statwire.generator.data.known_tables import SUCCESSORS
from statwire.generator.data.vocabulary import Vocabulary, looks_like_code
from statwire.generator.model.dataset import MAIN, Comparison, Measure, Role, Span, Unit
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.folders import bundled, home
from statwire.generator.model.period import Frequency
from statwire.generator.model.toml_files import read_toml

FILE_NAME = "dataset.toml"
ENTRY_POINTS = "statwire.datasets"

_LANGUAGE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]{2,8})?")
_SECTIONS: dict[str, type[msgspec.Struct]] = {
    "": DatasetFile,
    "indicators": IndicatorEntry,
    "tables": TableEntry,
    "sample": SampleEntry,
    "target": TargetEntry,
}
_WORDS: dict[str, type[StrEnum]] = {
    kind.__name__.lower(): kind for kind in (Comparison, Frequency, Measure, Role, Span, Unit)
}


class Terms(Mapping[str, Mapping[str, Any]]):
    """By language: the inline table, else the file beside the definition, read when asked for."""

    def __init__(self, inline: Mapping[str, Mapping[str, Any]], definition: Path) -> None:
        self._read = dict(inline)
        # A loose definition may lie among any other files, so only dataset.toml owns its folder.
        beside = definition.parent.glob("*.toml") if definition.name == FILE_NAME else ()
        self._files = {path.stem: path for path in beside if _LANGUAGE.fullmatch(path.stem)}

    def __getitem__(self, lang: str) -> Mapping[str, Any]:
        if lang not in self._read:
            self._read[lang] = read_toml(self._files[lang])
        return self._read[lang]

    def __contains__(self, lang: object) -> bool:
        return lang in self._read or lang in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*self._read, *self._files}))

    def __len__(self) -> int:
        return len({*self._read, *self._files})


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    name: str
    path: Path
    declared: DatasetFile

    @property
    def title(self) -> str:
        return self.declared.title

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(table.code for table in self.declared.tables if table.code))

    @property
    def code(self) -> str:
        """The table to fetch. Raises StatwireError if the dataset names none."""
        if self._current.code is None:
            raise StatwireError(
                f"{self.path} names no Eurostat table. Add its `code` under [[tables]]."
            )
        return self._current.code

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.declared.labels)

    @property
    def terms(self) -> Terms:
        return Terms(self.declared.terms, self.path)

    def wanted(self) -> Mapping[str, Sequence[str]]:
        """The codes to fetch, by dimension: each indicator's first choice.

        Eurostat refuses a request with an unknown code, so a dimension is left open if we have
        only a label or a pattern for it.
        """
        recipes = [
            recipe
            for name in self.declared.indicators
            for recipe in self._current.recipes(name)[:1]
        ]
        selections = [
            each for recipe in recipes for each in (recipe.selection, recipe.whole) if each
        ]
        wanted = {}
        for dimension in self._current.recipes(MAIN)[0].selection:
            codes = [
                self._code_for(dimension, each.get(dimension, ("",))[0]) for each in selections
            ]
            if all(codes) and dimension not in self._current.optional:
                wanted[dimension] = list(dict.fromkeys(codes))
        return wanted

    @property
    def _current(self) -> TableEntry:
        tables = self.declared.tables
        live = (t for t in tables if t.code and t.successor is None and t.code not in SUCCESSORS)
        return next(live, tables[0])

    def _code_for(self, dimension: str, value: str) -> str:
        code = (
            value if looks_like_code(value) else (*self.vocabulary.entry(dimension, value), "")[0]
        )
        return "" if "#" in code else code


def find_definition(name_or_path: str | os.PathLike[str]) -> Definition:
    """By path, or by name: the user's own first, then the built-ins, then installed packages'."""
    given = os.fspath(name_or_path)
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on "~typo")
    is_name = isinstance(name_or_path, str) and path.name == given and path.suffix != ".toml"
    if is_name:
        for name, found in _installed():
            if name.lower() == given.lower():
                return read_definition(found, name)
    if os.path.isfile(path / FILE_NAME):  # noqa: PTH113 (Path.is_file raises on long names)
        return read_definition(path / FILE_NAME)
    if os.path.isfile(path):  # noqa: PTH113
        if path.suffix.lower() != ".toml":
            raise StatwireError(f"{given} is not a definition. Give a data file with --data.")
        return read_definition(path)
    names = list_choices(sorted({name for name, _ in _installed()}))
    what = f"There is no dataset {given!r}" if is_name else f"There is no definition at {given}"
    raise StatwireError(f"{what}. Give the path of a {FILE_NAME} or one of: {names}.")


def all_definitions() -> Iterator[Definition]:
    """Every dataset that has a name, in order. One that is broken is reported and left out."""
    paths = dict(reversed(list(_installed())))
    for name in sorted(paths):
        try:
            yield read_definition(paths[name], name)
        except StatwireError as error:
            logging.getLogger("statwire").warning("%s", error)


def built_in_definitions() -> Iterator[Definition]:
    return (read_definition(path, name) for name, path in _in_folder(bundled("datasets")))


def read_definition(path: Path, name: str | None = None) -> Definition:
    try:
        declared = msgspec.convert(read_toml(path), DatasetFile)
    except msgspec.ValidationError as error:
        raise StatwireError(f"{path}: {error}.{_valid_choices(str(error))}") from error
    path = path.resolve()
    own_name = path.parent.name if path.name == FILE_NAME else path.stem
    return Definition(name or declared.name or own_name, path, declared)


def _installed() -> Iterator[tuple[str, Path]]:
    yield from _in_folder(home() / "datasets")
    yield from _in_folder(bundled("datasets"))
    # Listing the installed packages takes longer than loading a built-in does.
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        try:
            folder = Path(str(files(entry.module)))
        except Exception as error:  # another package's code can fail in any way
            logging.getLogger("statwire").warning(
                "The dataset %r cannot be loaded from %s: %s", entry.name, entry.value, error
            )
        else:
            yield entry.name, folder / FILE_NAME


def _in_folder(folder: Path) -> Iterator[tuple[str, Path]]:
    return ((path.parent.name, path) for path in sorted(folder.glob(f"*/{FILE_NAME}")))


def _valid_choices(message: str) -> str:
    """What msgspec's message leaves out: the keys or words that would have been right."""
    steps = re.findall(r"\.(\w+)", message.partition(" - at `$")[2]) or [""]
    if "unknown field" in message and steps[0] in _SECTIONS:
        return f" The keys there are: {list_choices(_SECTIONS[steps[0]].__struct_fields__)}."
    if "enum value" in message and steps[-1] in _WORDS:
        return f" Choose from: {list_choices(_WORDS[steps[-1]])}."
    return ""
