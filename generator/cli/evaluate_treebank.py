"""statwire evaluate treebank"""

from pathlib import Path
from typing import Any

import click

from statwire.generator.cli.options import existing_file, resource_options
from statwire.generator.cli.varying import both_systems
from statwire.generator.model.errors import StatwireError
from statwire.generator.varying import text_variator
from statwire.variation.evaluation.figures import tabulate
from statwire.variation.evaluation.treebank import evaluate_treebank, read_tokens


@click.command("treebank")
@click.argument("file", type=existing_file)
@click.option("--sample", type=click.IntRange(1), help="Take so many words at random.")
@click.option("--seed", type=int, default=0)
@resource_options
def command(file: Path, sample: int | None, seed: int, **resources: Any) -> None:
    """Replace the words of a Finnish CoNLL-U file, and check them against its gold features."""
    tokens = read_tokens(file, sample, seed)
    variator = text_variator("fi", **resources)
    morphology = variator.resources.lexicon.usable_morphology()
    if morphology is None:
        raise StatwireError("This needs Finnish morphology. Install Statwire's `finnish` extra.")
    systems = both_systems(variator)
    results = {name: evaluate_treebank(tokens, each, morphology) for name, each in systems.items()}
    click.echo(tabulate(results))
