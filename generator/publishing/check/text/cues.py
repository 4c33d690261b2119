"""The words by which a language shows what a figure, place or period does in its sentence."""

import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

import msgspec

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.toml_files import read_toml
from statwire.generator.publishing.check.table import FLAGS_OF_STATUS
from statwire.generator.publishing.check.text.slots import PARTS
from statwire.generator.realisation.language import Language, merged

_BUILT_IN = Path(__file__).parents[1] / "cues"
_FILE = "check.toml"
_OUTLINES_KEPT = 4096
_TARGET = re.compile(r"\(([#@~])\)")
_SENSES = re.compile(r"<([\w|]+)>")
# In an outline these stand for a figure, a place and a period.
SIGNS = "#@~"


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    cues: dict[str, list[str]] = {}
    forms: dict[str, list[str]] = {}
    marks: dict[str, str] = {}


class Cues:
    """They can only refute: a figure that no cue points at may play any part."""

    def __init__(self, language: Language) -> None:
        paths = [
            *(_BUILT_IN / f"{code}.toml" for code in language.lineage),
            *(folder / _FILE for folder in language.folders),
        ]
        paths = [path for path in paths if path.is_file()]
        try:
            file = msgspec.convert(merged(map(read_toml, paths)), _File)
            _require_known([*file.cues, *file.forms], PARTS)
            _require_known(file.marks, FLAGS_OF_STATUS)
            self._cues = [
                (part, _compiled(cue)) for part, cues in file.cues.items() for cue in cues
            ]
            self._marks = {name: re.compile(cue, re.IGNORECASE) for name, cue in file.marks.items()}
        except (ValueError, re.error, OverflowError, RecursionError) as error:
            raise StatwireError(f"{paths[-1]}: {error}. See docs/checking.md.") from error
        self._forms = {part: frozenset(forms) for part, forms in file.forms.items()}
        self.parts = lru_cache(_OUTLINES_KEPT)(self._parts)

    def parts_of_form(self, forms: Collection[str]) -> list[str]:
        return [part for part, own in self._forms.items() if own.issuperset(forms)]

    def gives_mark(self, text: str, status: str) -> bool:
        return status not in self._marks or bool(self._marks[status].search(text))

    def _parts(self, outline: str) -> list[tuple[int, str]]:
        """Each cued sign, by its number among the outline's signs, with the part that it plays."""
        outline = " ".join(outline.lower().replace("’", "'").split()).replace(" ,", ",")
        return [
            (sum(outline.count(sign, 0, match.start("target")) for sign in SIGNS), part)
            for part, cue in self._cues
            for match in cue.finditer(outline)
        ]


def _compiled(cue: str) -> re.Pattern[str]:
    if len(_TARGET.findall(cue)) != 1:
        raise ValueError(f"the cue {cue!r} needs one (#), (@) or (~)")
    return re.compile(_TARGET.sub(r"(?P<target>\1)", _SENSES.sub(r"<(?:\1)>", cue)))


def _require_known(names: Collection[str], known: Collection[str]) -> None:
    if unknown := set(names) - set(known):
        raise ValueError(f"{min(unknown)!r} is not one of {list_choices(known)}")
