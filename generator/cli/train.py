"""statwire train"""

from pathlib import Path

import click

from statwire.generator.cli.options import existing_file
from statwire.generator.realisation.language import Language
from statwire.variation.factored.scorer import train_language


@click.command("train")
@click.argument("lang")
@click.argument("files", type=existing_file, nargs=-1, required=True)
def command(lang: str, files: tuple[Path, ...]) -> None:
    """Train a factored language model for LANG on CoNLL-U files, and print where it is kept.

    From then on it ranks word orders in that language's reports. With `--scorer factored` it
    ranks their words too. Delete the file to go back to the masked model.
    """
    click.echo(train_language(Language(lang).code, files))
