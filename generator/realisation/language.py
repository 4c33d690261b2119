"""A language's folders, laid over one another: ours, the user's, then a house style."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.folders import bundled, home
from statwire.generator.model.spans import Spans
from statwire.generator.model.toml_files import read_toml
from statwire.generator.realisation.orthography import Orthography
from statwire.generator.realisation.settings import Places, Settings
from statwire.generator.realisation.templates import Templates

if TYPE_CHECKING:
    from babel import Locale

SETTINGS, PLACES, WORDS, TERMS = "language.toml", "places.toml", "words.toml", "terms.toml"
CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?")

_Shape = TypeVar("_Shape")


class Language:
    def __init__(self, code: str, style: Path | None = None) -> None:
        roots = search_path(style)
        # The base language first: ("pt", "pt-BR").
        self.lineage = _lineage(code, style)
        self.code = self.lineage[-1]
        self.folders = [
            root / name for name in self.lineage for root in roots if (root / name).is_dir()
        ]
        self.settings = self.read(SETTINGS, Settings)
        self.places = self.read(PLACES, Places)
        self.words = self.read(WORDS, dict[str, dict[str, str]])
        # Dataset name -> indicator -> terms, in place of the dataset's own.
        self.terms = self.read(TERMS, dict[str, dict[str, dict[str, Any]]])
        self.orthography = Orthography(self.settings, self.origin(SETTINGS))
        self.templates = Templates(self.folders)

    @cached_property
    def locale(self) -> "Locale":
        """For its plural rules."""
        from babel import Locale, UnknownLocaleError

        try:
            return Locale.parse(self.settings.locale)
        except (UnknownLocaleError, ValueError) as error:
            raise StatwireError(f"{self.origin(SETTINGS)}: bad `locale`: {error}.") from error

    def spelled(self, spans: Spans) -> str:
        """A draft's finished text, without variation."""
        return "".join(self.orthography([span.text for span in spans]))

    def origin(self, file_name: str) -> str:
        paths = [folder / file_name for folder in self.folders]
        return " or ".join(str(path) for path in paths if path.is_file()) or str(paths[0])

    def read(self, file_name: str, shape: type[_Shape]) -> _Shape:
        try:
            return msgspec.convert(_layers(self.folders, file_name), shape)
        except msgspec.ValidationError as error:
            raise StatwireError(
                f"{self.origin(file_name)}: {error}. The English {file_name} explains each key."
            ) from error


def search_path(style: Path | None = None) -> list[Path]:
    if style is not None and not style.is_dir():
        raise StatwireError(f"There is no style folder {style}. It holds a folder per language.")
    if style is not None and (stray := _stray_file(style)):
        raise StatwireError(
            f"{stray} would have no effect. A style holds a folder per language, as in "
            f"STYLE/en/{stray.name}: give --style STYLE."
        )
    return [bundled("templates"), home() / "languages", *([style] if style else [])]


def _stray_file(style: Path) -> Path | None:
    """A sign that a language's own folder was given as the style."""
    if any(CODE.fullmatch(path.name) for path in style.glob("*/")):
        return None
    return min((*style.glob("*.toml"), *style.glob("*.j2")), default=None)


def language_codes(style: Path | None = None) -> list[str]:
    found = (path.parent.name for root in search_path(style) for path in root.glob(f"*/{SETTINGS}"))
    return sorted({code for code in found if CODE.fullmatch(code)})


def finished_languages(style: Path | None = None) -> list[str]:
    """Without the drafts, which write no stories."""
    return [code for code in language_codes(style) if not _own_settings(code, style).get("draft")]


def merged(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Tables merge key by key; any other value replaces the one beneath it."""
    result: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            both_tables = isinstance(value, dict) and isinstance(result.get(key), dict)
            result[key] = merged((result[key], value)) if both_tables else value
    return result


def _lineage(asked: str, style: Path | None, younger: tuple[str, ...] = ()) -> tuple[str, ...]:
    codes = language_codes(style)
    spelling = asked.strip().lower().replace("_", "-")
    code = next((code for code in codes if code.lower() == spelling), None)
    if code is None:
        what = f"{younger[0]} extends {asked!r}, which is no" if younger else f"{asked!r} is not a"
        raise StatwireError(f"{what} known language. Choose from: {list_choices(codes)}.")
    if code in younger:
        raise StatwireError(f"The language {code} extends itself. Remove `extends` from one file.")
    base = _own_settings(code, style).get("extends")
    return _lineage(str(base), style, (code, *younger)) if base else (code, *younger)


def _own_settings(code: str, style: Path | None) -> dict[str, Any]:
    return _layers((root / code for root in search_path(style)), SETTINGS)


def _layers(folders: Iterable[Path], file_name: str) -> dict[str, Any]:
    paths = (folder / file_name for folder in folders)
    return merged(read_toml(path) for path in paths if path.is_file())
