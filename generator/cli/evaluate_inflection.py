"""statwire evaluate inflection"""

from pathlib import Path

import click

from statwire.generator.cli.inflect import more_files_argument
from statwire.generator.cli.options import existing_file
from statwire.generator.model.errors import StatwireError
from statwire.variation.evaluation.figures import tabulate
from statwire.variation.spanish.evaluation import SYSTEMS, measure, predict, split
from statwire.variation.spanish.tables import read_examples


@click.command("inflection")
@more_files_argument
@click.option("--train", "training", type=existing_file, multiple=True, help="The same as a FILE.")
@click.option("--test", "tests", type=existing_file, multiple=True, help="Also test on this file.")
@click.option(
    "--folds", type=click.IntRange(0, 100), default=10, show_default=True, help="0 for none."
)
def command(
    more: tuple[Path, ...], training: tuple[Path, ...], tests: tuple[Path, ...], folds: int
) -> None:
    """Inflect unseen Spanish verbs: cross-validation by lemma over FILEs of lemma, tag and form.

    The verbs under test are removed from every file, and from the bundled conjugation models.
    """
    examples = read_examples((*training, *more))
    trials = {path.name: [read_examples([path])] for path in tests}
    if examples and folds:
        trials = {f"{folds}-fold cross-validation": split(examples, folds), **trials}
    if not trials:
        raise StatwireError("Give files of verbs to cross-validate on, or one to --test on.")
    for name, parts in trials.items():
        click.echo(f"{name}: {len({each.verb for part in parts for each in part})} verbs\n")
        answers = {system: predict(learn, examples, parts) for system, learn in SYSTEMS.items()}
        click.echo(tabulate(measure(answers)) + "\n")
