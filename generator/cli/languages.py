"""statwire languages"""

import logging
import re
from pathlib import Path

import click

from statwire.generator.cli.options import style_option
from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home
from statwire.generator.previews import subjects
from statwire.generator.previews.audit import BLOCKS, audit_language, without_terms
from statwire.generator.realisation.language import Language, language_codes

logger = logging.getLogger("statwire")


@click.group()
def command() -> None:
    """List, create and check languages."""


@command.command("list")
@style_option
def list_languages(style: Path | None) -> None:
    """Show each language's code and name."""
    for code in language_codes(style):
        settings = Language(code, style).settings
        click.echo(f"{code:<8}{settings.name}{' (draft)' if settings.draft else ''}")


@command.command("new")
@click.argument("code")
@click.option("--like", default="en", show_default=True, help="The language to start from.")
@click.option("--out", type=click.Path(path_type=Path), help="A style folder to put it in.")
def new(code: str, like: str, out: Path | None) -> None:
    """Write the files of a new language, for a translator to edit."""
    from statwire.generator.realisation.scaffold import new_language

    if not out and code in language_codes():
        raise StatwireError(
            f"{code} exists already. To change its wording, see House style in docs/languages.md."
        )
    model = Language(Language(like).lineage[0])
    terms = "\n".join(
        re.sub(r"(?m)^\[", f"[{each.name}.", path.read_text(encoding="utf-8"))
        for each in built_in_definitions()
        if (path := each.path.with_name(f"{model.code}.toml")).is_file()
    )
    folder = (out or home() / "languages") / code
    new_language(code, model, folder, terms)
    click.echo(folder)
    logger.info("Translate its files, and run `statwire languages check %s` as you go.", code)


@command.command("check")
@click.argument("code")
@style_option
@click.option(
    "--show",
    metavar="BLOCK",
    type=click.Choice(["all", *BLOCKS]),
    multiple=True,
    help="Print a block's frames, or `all`.",
)
def check(code: str, style: Path | None, show: tuple[str, ...]) -> None:
    """Tell invented stories of every kind, and name all that is missing or broken."""
    language = Language(code, style)
    rehearsal = audit_language(language)
    frames = {preview.frame: preview for preview in rehearsal.previews}.values()
    for block in BLOCKS:
        if "all" in show or block in show:
            texts = [each.text for each in frames if each.block == block]
            for text in sorted(rehearsal.notices if block == "source" else texts):
                click.echo(f"{block}: {text}")
    for definition in built_in_definitions():
        if names := list(without_terms(subjects.declared(definition)[0], language)):
            logger.info("%s quotes its English title for: %s", definition.name, ", ".join(names))
    problems = list(rehearsal.problems.values())
    if language.settings.draft:
        problems += _untranslated(language)
    if problems:
        raise StatwireError("\n".join([f"{code} needs {len(problems)} fixes:", *problems]))
    logger.info("%s: no problems in %d sentences.", language.code, len(rehearsal.previews))


def _untranslated(language: Language) -> list[str]:
    """The files that are still word for word another language's."""
    others = [Language(code).folders[0] for code in language_codes() if code != language.code]
    return [
        f"{path} is not translated yet."
        for path in sorted(language.folders[-1].glob("*.*"))
        if any(_is_copy(path, other / path.name) for other in others)
    ]


def _is_copy(path: Path, twin: Path) -> bool:
    return twin.is_file() and twin.read_bytes() == path.read_bytes()
