"""statwire evaluate ablation"""

from pathlib import Path

import click

from statwire.generator.cli.options import languages_option, model_option, style_option
from statwire.generator.cli.varying import sample_drafts
from statwire.generator.model.folders import bundled
from statwire.generator.realisation.language import Language, language_codes
from statwire.variation.candidates import base_language
from statwire.variation.evaluation.ablation import ablate
from statwire.variation.evaluation.figures import tabulate
from statwire.variation.scorer import ConstantScorer
from statwire.variation.stage import Variator


@click.command("ablation")
@languages_option
@click.option("--places", type=click.IntRange(1), default=10, show_default=True)
@model_option
@style_option
def command(languages: list[str], places: int, model: str | None, style: Path | None) -> None:
    """Vary stories of every built-in dataset with the model and with a constant scorer."""
    results = {}
    for code in languages or language_codes():
        stories = sample_drafts(code, places, style)
        language = Language(code, style)
        shared = (language.code, language.folders, language.orthography)
        files = [path for folder in language.folders for path in folder.glob("*.*")]
        files += bundled("datasets").glob(f"*/{base_language(code)}.toml")
        constant = Variator(*shared, scorer=ConstantScorer())
        results[code] = ablate(Variator(*shared, model=model), constant, stories, files)
    click.echo(tabulate(results))
