"""A new language's starting files: a related one's, with what CLDR knows filled in."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol, get_group_symbol

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.places import FROM_ISO
from statwire.generator.realisation.language import CODE, PLACES, SETTINGS, TERMS, Language

_ISO_CODES = {code: iso for iso, code in FROM_ISO.items()}
# They recognise titles in the other language, which this one must quote.
_TITLE_RULES = re.compile(r"(?m)(^#.*\n)*^\[titles\..*\n(.+\n)*")
# They serve `inflect`, `compose` and `realise`, and no story needs them.
_TOOLS_FILES = ("verbs.toml", "declension.toml", "compose.toml", "grammar.toml", "conjugation.toml")
_DRAFT = "# No story is written until you remove this line.\ndraft = true\n"


def new_language(code: str, like: Language, folder: Path, dataset_terms: str) -> None:
    locale = _locale(code)
    if folder.exists():
        raise StatwireError(f"{folder} exists already. Edit it, or choose another --out.")
    shutil.copytree(like.folders[0], folder, ignore=shutil.ignore_patterns(*_TOOLS_FILES))
    settings = _TITLE_RULES.sub("", (folder / SETTINGS).read_text(encoding="utf-8"))
    for key, value in {
        "name": locale.get_display_name(),
        "locale": str(locale),
        "decimal": get_decimal_symbol(locale),
        "group": get_group_symbol(locale),
        "words.month": list(locale.months["stand-alone"]["wide"].values()),
    }.items():
        entry = rf'(?ms)^{re.escape(key)} = (\[.*?\]|".*?")'
        line = f"{key} = {json.dumps(value, ensure_ascii=False)}".replace("\\", "\\\\")
        settings = re.sub(entry, line, settings, count=1)
    (folder / SETTINGS).write_text(_DRAFT + settings, encoding="utf-8")
    places = (folder / PLACES).read_text(encoding="utf-8").splitlines()
    (folder / PLACES).write_text("\n".join(_renamed(places, locale)) + "\n", encoding="utf-8")
    (folder / TERMS).write_text(dataset_terms, encoding="utf-8")


def _locale(code: str) -> Locale:
    try:
        if CODE.fullmatch(code):
            return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        pass
    raise StatwireError(
        f"{code!r} is no language code that CLDR knows. Try one such as sv or de-AT."
    )


def _renamed(lines: list[str], locale: Locale) -> Iterator[str]:
    """Only the basic form is known. The others are dropped, so that the check asks for them."""
    for line in lines:
        code = line[:2] if re.match(r"[A-Z]{2} = ", line) else ""
        name = code not in ("EU", "EA") and locale.territories.get(_ISO_CODES.get(code, code))
        yield f"{code} = {{ name = {json.dumps(name, ensure_ascii=False)} }}" if name else line
