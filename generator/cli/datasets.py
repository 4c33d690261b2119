"""`statwire datasets`."""

import logging
import shlex
from pathlib import Path

import click

from statwire.generator.cli import datasets_check, datasets_search
from statwire.generator.cli.selecting import select_option
from statwire.generator.data.definitions import Definition, all_definitions
from statwire.generator.data.loading import default_supply
from statwire.generator.data.scaffolding import new_definition


@click.group()
def command() -> None:
    """List, search, create and check datasets."""


@command.command("list")
def list_datasets() -> None:
    """Show each dataset and where its figures would come from."""
    rows = [("NAME", "TABLE", "FIGURES", "TITLE")]
    rows += [
        (each.name, each.code if each.codes else "-", _whereabouts(each), each.title)
        for each in all_definitions()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@command.command("new")
@click.argument("source", metavar="FILE|CODE")
@select_option
@click.option("--title", help="What the figures measure, in words.")
@click.option("--name", help="The dataset's name. By default, the table's code or the file's name.")
@click.option(
    "--out", type=click.Path(path_type=Path), help="A folder or a .toml file. By default, ./NAME."
)
def new(
    source: str, select: dict[str, str], title: str | None, name: str | None, out: Path | None
) -> None:
    """Write a definition for a data file, or for a table that has been fetched."""
    path = new_definition(source, select, title, name, out)
    click.echo(path)
    logging.getLogger("statwire").info("Try it: statwire report %s", shlex.quote(str(path)))


command.add_command(datasets_search.command, "search")
command.add_command(datasets_check.command, "check")


def _whereabouts(definition: Definition) -> str:
    supply = default_supply(definition)
    if supply is None:
        return "none yet"
    if supply.fetched:
        return f"fetched, {supply.edition or 'undated'}"
    if supply.is_sample:
        return "sample" + (f" of {supply.code}" if supply.code else "")
    return str(definition.declared.data)
