"""statwire evaluate ablation"""

from contextlib import suppress
from pathlib import Path

import click

from statwire.generator import api
from statwire.generator.cli.options import style_option
from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.model.errors import StoryWithheldError
from statwire.generator.model.folders import bundled
from statwire.generator.realisation.language import Language, language_codes
from statwire.variation.candidates import base_language
from statwire.variation.evaluation.ablation import ablate
from statwire.variation.evaluation.figures import tabulate
from statwire.variation.scorer import ConstantScorer
from statwire.variation.stage import Variator


@click.command("ablation")
@click.option("--lang", help="Languages, with commas between. The default is all.")
@click.option("--places", type=click.IntRange(1), default=10, show_default=True)
@click.option("--model", metavar="NAME", help="A masked language model, by hub name or folder.")
@style_option
def command(lang: str | None, places: int, model: str | None, style: str | None) -> None:
    """Vary stories of every built-in dataset with the model and with a constant scorer."""
    reporters = [api.load(definition.name, style=style) for definition in built_in_definitions()]
    results = {}
    for code in lang.split(",") if lang else language_codes():
        stories = {}
        for reporter in reporters:
            for place in reporter.places()[:places]:
                with suppress(StoryWithheldError):
                    report = reporter.report(place, lang=code, variation=False)
                    stories[report.id] = [s.spans for s in (report.headline, *report.body)]
        language = Language(code, Path(style) if style else None)
        shared = (language.code, language.folders, language.orthography)
        files = [path for folder in language.folders for path in folder.glob("*.*")]
        files += bundled("datasets").glob(f"*/{base_language(code)}.toml")
        constant = Variator(*shared, scorer=ConstantScorer())
        results[code] = ablate(Variator(*shared, model=model), constant, stories, files)
    click.echo(tabulate(results))
