"""statwire realise"""

from pathlib import Path
from typing import TextIO

import click

from statwire.generator.cli.lines import read_lines, text_file
from statwire.generator.cli.options import existing_file
from statwire.generator.model.errors import StatwireError
from statwire.generator.realisation.language import Language
from statwire.variation.cache import Cache
from statwire.variation.factored.conllu import parse_conllu
from statwire.variation.masked_model import MaskedModel
from statwire.variation.ordering.realiser import FULL, STRATEGIES, TreeRealiser
from statwire.variation.scorer import CachedScorer

train_option = click.option(
    "--train",
    "training",
    type=existing_file,
    multiple=True,
    required=True,
    help="A CoNLL-U treebank, or a dictionary of lemma, MorphoBr tag and form.",
)


def tree_realiser(lang: str, training: tuple[Path, ...]) -> TreeRealiser:
    language = Language(lang)
    return TreeRealiser(language.lineage[0], language.folders, language.orthography, training)


def masked_scorer() -> CachedScorer:
    cache = Cache()
    return CachedScorer(MaskedModel(cache=cache), cache)


@click.command("realise")
@click.argument("lang")
@click.argument("more", metavar="[FILE]...", type=existing_file, nargs=-1)
@train_option
@click.option("--input", "trees", type=text_file, default="-")
@click.option(
    "--keep-clause-order", is_flag=True, help="Read the main clause's order from the ids."
)
@click.option("--strategy", type=click.Choice(STRATEGIES), default=FULL, show_default=True)
@click.option("--rerank", is_flag=True, help="Ask the masked model on close calls.")
def command(
    lang: str,
    more: tuple[Path, ...],
    training: tuple[Path, ...],
    trees: TextIO,
    keep_clause_order: bool,
    strategy: str,
    rerank: bool,
) -> None:
    """Turn unordered trees of lemmas into sentences: CoNLL-U in, a sentence a line out.

    The trees come from standard input, or --input. Each FILE is one more to train on.
    """
    source = getattr(trees, "name", "<stdin>")
    sentences = list(parse_conllu(read_lines(trees), source))
    if not sentences:
        raise StatwireError(f"{source} has no sentences. Give trees in CoNLL-U format.")
    realiser = tree_realiser(lang, (*training, *more))
    chosen = realiser.strategy(strategy, masked_scorer() if rerank else None)
    for sentence in sentences:
        click.echo(realiser.realise(sentence, chosen, keep_clause_order))
