"""statwire evaluate realisation"""

from itertools import chain
from pathlib import Path

import click

from statwire.generator.cli.options import existing_file
from statwire.generator.cli.realise import masked_scorer, train_option, tree_realiser
from statwire.generator.cli.tables import print_head, print_row
from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.conllu import read_conllu
from statwire.variation.ordering.evaluation import (
    LONGEST,
    SHORTEST,
    exact_match,
    like_headlines,
    measure,
)
from statwire.variation.ordering.realiser import FULL, STRATEGIES
from statwire.variation.resources import warn_once
from statwire.variation.scorer import ModelUnavailableError

_SETTINGS = {"Clause order given": True, "Everything hidden": False}
_MEASURES = ("Exact match", "Edit distance", "BLEU", "NIST", "Verbatim")


@click.command("realisation")
@click.argument("files", type=existing_file, nargs=-1, required=True)
@click.option("--lang", default="pt", show_default=True)
@train_option
@click.option("--rerank/--no-rerank", default=True, help="Add a row for the masked model.")
def command(files: tuple[Path, ...], lang: str, training: tuple[Path, ...], rerank: bool) -> None:
    """Realise the short sentences of CoNLL-U FILES from their trees, and compare the results.

    Repeat --train for each training file.
    """
    parts = [like_headlines(read_conllu([path])) for path in files]
    if not all(parts):
        raise StatwireError(
            f"{files[parts.index([])]} has no sentence of {SHORTEST} to {LONGEST} words with a "
            "finite verb and a `# text` line."
        )
    sentences = list(chain(*parts))
    realiser = tree_realiser(lang, training)
    strategies = {name: realiser.strategy(name) for name in STRATEGIES}
    if rerank:
        strategies[f"{FULL}, reranked"] = realiser.strategy(FULL, masked_scorer())
    counts = (f"{len(part)} of {path.name}" for path, part in zip(files, parts, strict=True))
    click.echo(f"{len(sentences)} sentences: {', '.join(counts)}")
    apart = [path.name.partition(".")[0] for path in files] if len(files) > 1 else []
    for setting, keeps in _SETTINGS.items():
        click.echo()
        print_head(setting, *_MEASURES, *(f"Exact: {name}" for name in apart))
        for name, strategy in strategies.items():
            try:
                outputs = [[realiser.realise(s, strategy, keeps) for s in part] for part in parts]
            except ModelUnavailableError as error:
                warn_once(f"{error} The reranked row is left out.")
                continue
            figures = [*measure(list(chain(*outputs)), sentences)]
            figures += map(exact_match, outputs, parts) if apart else []
            print_row(name, *(f"{each:.2f}" for each in figures))
