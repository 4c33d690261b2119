"""statwire compose"""

import random
from pathlib import Path

import click

from statwire.generator.cli.inflect import more_files_argument, spanish_argument
from statwire.generator.cli.options import existing_file
from statwire.generator.realisation.language import Language
from statwire.variation.spanish.composer import Composer
from statwire.variation.spanish.tags import TENSES

MOST_SENTENCES = 50


@click.command("compose")
@spanish_argument
@more_files_argument
@click.option(
    "--train",
    "training",
    type=existing_file,
    multiple=True,
    required=True,
    help="A CoNLL-U treebank, or verb tables for the inflector.",
)
@click.option("--feature", required=True, metavar="phoneme:n|topic:WORD")
@click.option(
    "--inflection",
    type=click.Choice(["none", "fixed", "random"]),
    default="fixed",
    show_default=True,
)
@click.option("--tense", type=click.Choice(TENSES), default="present", help="The fixed tense.")
@click.option("--sentences", type=click.IntRange(1, MOST_SENTENCES), default=3, show_default=True)
@click.option("--seed", type=int, default=0, help="Another seed gives other sentences.")
def command(
    lang: str,
    more: tuple[Path, ...],
    training: tuple[Path, ...],
    feature: str,
    inflection: str,
    tense: str,
    sentences: int,
    seed: int,
) -> None:
    """Make up related sentences that are rich in a phoneme or a topic, one a line.

    They are exercises, and state no facts. Each FILE is one more to train on.
    """
    composer = Composer((*training, *more), Language(lang).orthography)
    chance = random.Random(f"{seed} {feature}")
    for clause in composer.compose(feature, sentences, chance):
        tenses = {"none": None, "fixed": tense, "random": chance.choice(list(TENSES))}
        click.echo(composer.sentence(clause, tenses[inflection]))
