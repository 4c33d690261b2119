"""statwire evaluate vectors"""

from pathlib import Path

import click

from statwire.generator.cli.options import existing_file
from statwire.generator.realisation.language import Language, language_codes
from statwire.variation.cache import Cache
from statwire.variation.candidates import base_language
from statwire.variation.crosslingual.bridge import Bridge
from statwire.variation.crosslingual.open_wordnet import OpenWordnet
from statwire.variation.evaluation.figures import tabulate
from statwire.variation.evaluation.translation import evaluate_dictionary, evaluate_round_trip
from statwire.variation.lexicon import load_lexicon
from statwire.variation.morphology import Morphology


@click.command("vectors")
@click.argument("lang")
@click.option("--dictionary", type=existing_file, help="Lines of WORD<TAB>ENGLISH WORD.")
@click.option("--wordnet", type=existing_file, help="A wordnet of the language, as a tab file.")
@click.option("--lemmas", type=click.IntRange(1), default=1000, show_default=True)
def command(lang: str, dictionary: Path | None, wordnet: Path | None, lemmas: int) -> None:
    """Check translations against a dictionary, and round-trip synonyms against a wordnet."""
    if not dictionary and not wordnet:
        raise click.UsageError("Give --dictionary, --wordnet or both.")
    cache = Cache()
    bridge = Bridge(base_language(lang), cache)
    if dictionary:
        click.echo(tabulate(evaluate_dictionary(dictionary, bridge, _morphology(lang))))
    if wordnet:
        click.echo(tabulate(evaluate_round_trip(bridge, OpenWordnet(wordnet, cache), lemmas)))


def _morphology(lang: str) -> Morphology | None:
    """Vectors can be had for a language that has no templates yet."""
    lexicon = load_lexicon(Language(lang).folders) if lang in language_codes() else None
    return lexicon.usable_morphology() if lexicon else None
