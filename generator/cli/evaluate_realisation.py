"""statwire evaluate realisation"""

from pathlib import Path

import click

from statwire.generator.cli.realise import masked_scorer, rerank_option, train_option, tree_realiser
from statwire.generator.cli.varying import existing_file
from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.conllu import read_conllu
from statwire.variation.ordering.evaluation import LONGEST, SHORTEST, like_headlines, measure
from statwire.variation.ordering.realiser import FULL, STRATEGIES

_SETTINGS = {"Clause order given": True, "Everything hidden": False}


@click.command("realisation")
@click.argument("files", type=existing_file, nargs=-1, required=True)
@click.option("--lang", default="pt", show_default=True)
@train_option
@rerank_option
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
    sentences = [sentence for part in parts for sentence in part]
    realiser = tree_realiser(lang, training)
    strategies = {name: realiser.strategy(name) for name in STRATEGIES}
    if rerank:
        strategies[f"{FULL}, reranked"] = realiser.strategy(FULL, masked_scorer())
    counts = (f"{len(part)} of {path.name}" for path, part in zip(files, parts, strict=True))
    click.echo(f"{len(sentences)} sentences: {', '.join(counts)}")
    for setting, keeps in _SETTINGS.items():
        click.echo(f"\n| {setting} | Exact match | Edit distance | BLEU | NIST | Verbatim |")
        click.echo("|---" * 6 + "|")
        for name, strategy in strategies.items():
            outputs = [realiser.realise(sentence, strategy, keeps) for sentence in sentences]
            measures = measure(outputs, [sentence.text for sentence in sentences])
            click.echo(f"| {name} | {' | '.join(f'{each:.2f}' for each in measures)} |")
