"""statwire vary"""

import json
from typing import Any, TextIO

import click

from statwire.generator.cli.lines import read_lines, text_file
from statwire.generator.cli.options import lang_option, resource_options, seed_option
from statwire.generator.model.errors import StatwireError


@click.command("vary")
@click.argument("file", type=text_file, default="-")
@lang_option
@seed_option
@resource_options
def command(file: TextIO, lang: str, seed: int, **resources: Any) -> None:
    """Vary sentences from any generator: a sentence a line in, a JSON object a line out.

    Mark a word to replace as [fell], and a gap by its Penn tag, as [+RB].
    """
    from statwire.generator.varying import text_variator

    variator = text_variator(lang, **resources)
    for number, line in enumerate(read_lines(file), 1):
        try:
            varied = variator.vary(line, seed)
        except StatwireError as error:
            raise StatwireError(f"Line {number}: {error}") from error
        click.echo(json.dumps(varied.to_dict(), ensure_ascii=False))
