"""statwire evaluate traps"""

from dataclasses import replace

import click

from statwire.generator.cli.options import languages_option, model_option
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.realisation.language import Language
from statwire.variation.evaluation.figures import Results, tabulate, total
from statwire.variation.evaluation.traps import evaluate_traps, read_cases, trap_languages
from statwire.variation.stage import Variator


@click.command("traps")
@languages_option
@model_option
@click.option(
    "--entailment",
    is_flag=True,
    help="Let an entailment model admit words that the lexicon lacks, as --vectors does.",
)
def command(languages: list[str], model: str | None, entailment: bool) -> None:
    """Press harmful and valid words on slots, and count what each guard stops."""
    results: Results = {}
    for code in languages or trap_languages():
        if code not in trap_languages():
            raise StatwireError(
                f'"{code}" has no traps. Choose from: {list_choices(trap_languages())}.'
            )
        language = Language(code)
        variator = Variator(language.code, language.folders, language.orthography, model=model)
        if entailment:
            judge = variator.resources.entailment
            variator.relexicalizer = replace(variator.relexicalizer, entailment=judge)
        results[code] = evaluate_traps(read_cases(code), variator)
    click.echo(tabulate({**results, "All": total(results)}))
