"""statwire evaluate questionnaire"""

from typing import Any, TextIO

import click

from statwire.generator.cli.lines import read_lines, text_file
from statwire.generator.cli.options import lang_option, resource_options
from statwire.generator.cli.varying import both_systems
from statwire.generator.data.formats.csv_fields import csv_field
from statwire.generator.varying import text_variator
from statwire.variation.evaluation.questionnaire import COLUMNS, questionnaire


@click.command("questionnaire")
@click.argument("file", type=text_file, default="-")
@click.option(
    "--key",
    type=click.File("w", encoding="utf-8"),
    required=True,
    help="Where to write which system made each item.",
)
@lang_option
@click.option("--seed", type=int, default=0)
@resource_options
def command(file: TextIO, key: TextIO, lang: str, seed: int, **resources: Any) -> None:
    """Print the paper's questionnaire as CSV, for sentences marked as for `vary`."""
    items = questionnaire(read_lines(file), both_systems(text_variator(lang, **resources)), seed)
    for row in (COLUMNS, *(row for _, row in items)):
        click.echo(",".join(map(csv_field, row)))
    key.writelines(["Item,System\n", *(f"{row[0]},{system}\n" for system, row in items)])
