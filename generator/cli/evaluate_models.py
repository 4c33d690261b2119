"""statwire evaluate models"""

import click

from statwire.generator.cli.options import languages_option
from statwire.generator.cli.varying import sample_drafts
from statwire.generator.realisation.language import Language, language_codes
from statwire.variation.evaluation.figures import Results, tabulate
from statwire.variation.evaluation.grammar import contests, evaluate_grammar
from statwire.variation.stage import Variator


@click.command("models")
@click.argument("models", nargs=-1, required=True)
@languages_option
@click.option("--slots", type=click.IntRange(1), default=100, show_default=True)
def command(models: tuple[str, ...], languages: list[str], slots: int) -> None:
    """Count how often each masked model prefers a word's right form to each of its others."""
    results: Results = {model: {} for model in models}
    for code in languages or language_codes():
        language = Language(code)
        sentences = (each for story in sample_drafts(code, 2).values() for each in story[1:])
        sample = contests(sentences, language.words, slots)
        for model in models:
            variator = Variator(code, language.folders, language.orthography, model=model)
            results[model][code] = evaluate_grammar(sample, variator)
    click.echo(tabulate(results))
