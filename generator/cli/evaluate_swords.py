"""statwire evaluate swords"""

from pathlib import Path
from typing import Any

import click

from statwire.generator.cli.options import existing_file, resource_options
from statwire.generator.cli.varying import both_systems
from statwire.generator.varying import text_variator
from statwire.variation.evaluation.figures import tabulate
from statwire.variation.evaluation.swords import HALVES, evaluate_swords, read_swords


@click.command("swords")
@click.argument("file", type=existing_file)
@click.option("--half", type=click.Choice(list(HALVES)), default="report", show_default=True)
@resource_options
def command(file: Path, half: str, **resources: Any) -> None:
    """Compare `vary` and the paper's rules with the annotators of a Swords file."""
    targets = read_swords(file, half)
    systems = both_systems(text_variator("en", **resources))
    click.echo(tabulate({name: evaluate_swords(targets, judge) for name, judge in systems.items()}))
