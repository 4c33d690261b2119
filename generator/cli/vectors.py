"""statwire vectors"""

from pathlib import Path

import click

from statwire.generator.cli.options import existing_file
from statwire.variation.candidates import base_language
from statwire.variation.crosslingual import store

_size_option = click.option(
    "--size",
    type=click.IntRange(100, 500_000),
    default=store.DEFAULT_SIZE,
    show_default=True,
    help="How many of each language's commonest words to keep.",
)


@click.group("vectors")
def command() -> None:
    """Make word vectors that align a language with English, for --vectors."""


@command.command()
@click.argument("lang")
@click.option(
    "--encoder",
    metavar="NAME",
    default=store.DEFAULT_ENCODER,
    show_default=True,
    help="A multilingual encoder, by hub name or folder.",
)
@click.option("--pivot", metavar="LANG", help="Go to English through this language.")
@_size_option
def build(lang: str, encoder: str, pivot: str | None, size: int) -> None:
    """Encode the commonest words of LANG and of English, and print where they are kept."""
    click.echo(
        store.build_vectors(base_language(lang), encoder, size, pivot and base_language(pivot))
    )


@command.command("import")
@click.argument("lang")
@click.argument("file", type=existing_file)
@click.argument("english", type=existing_file)
@click.option(
    "--pivot",
    type=(str, existing_file),
    metavar="LANG FILE",
    help="Go to English through this language.",
)
@_size_option
def import_(
    lang: str, file: Path, english: Path, pivot: tuple[str, Path] | None, size: int
) -> None:
    """Take fastText .vec or word2vec files of LANG and of English that are aligned already."""
    click.echo(store.import_vectors(base_language(lang), file, english, size, pivot))
