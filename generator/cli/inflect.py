"""statwire inflect"""

from pathlib import Path
from typing import TextIO

import click

from statwire.generator.cli.lines import read_lines, text_file
from statwire.generator.cli.options import existing_file
from statwire.generator.model.errors import StatwireError
from statwire.variation.spanish.conjugator import Conjugator
from statwire.variation.spanish.tags import VERB, parse_tag

spanish_argument = click.argument("lang", type=click.Choice(["es"], case_sensitive=False))
more_files_argument = click.argument("more", metavar="[FILE]...", type=existing_file, nargs=-1)


@click.command("inflect")
@spanish_argument
@more_files_argument
@click.option(
    "--train",
    "training",
    type=existing_file,
    multiple=True,
    help="More verbs to learn from: lines of lemma, tag and form.",
)
@click.option("--input", "lines", type=text_file, default="-")
def command(lang: str, more: tuple[Path, ...], training: tuple[Path, ...], lines: TextIO) -> None:
    """Inflect Spanish words: lemma<TAB>tag in, the same line and <TAB>form out.

    Tags are UniMorph's, such as V;IND;PRS;3;SG or N;PL, or those of the ddn13 tables. The lines
    come from standard input, or --input. Each FILE is one more to train on.
    """
    conjugator = Conjugator((*training, *more))
    for number, line in enumerate(read_lines(lines), 1):
        try:
            click.echo(f"{line}\t{_form(line, conjugator)}" if line.strip() else "")
        except StatwireError as error:
            raise StatwireError(f"Line {number}: {error}") from error


def _form(line: str, conjugator: Conjugator) -> str:
    lemma, tag, *_ = (cell.strip() for cell in f"{line}\t".split("\t"))
    if not lemma or not tag:
        raise StatwireError("expected a lemma and a tag, with a tab between.")
    request = parse_tag(tag)
    if request.pos == VERB:
        return conjugator.inflect(lemma, request)
    from statwire.variation.spanish.declension import decline

    return decline(lemma, request)
