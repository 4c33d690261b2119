"""statwire wording"""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from statwire.generator.cli.options import lang_option, resource_options
from statwire.generator.previews.audit import preview_drafts
from statwire.generator.realisation.language import Language
from statwire.variation.lexicon import Lexicon, load_lexicon
from statwire.variation.stage import Variator
from statwire.variation.suggestions import suggest
from statwire.variation.wording import Listing, Summary, list_slots, summarise
from statwire.variation.wordnet import WORDNET_LANGUAGE


@click.command("wording")
@lang_option
@click.option("--slots", is_flag=True, help="Print each slot in its sentence, as a JSON line.")
@click.option(
    "--sentences",
    type=click.IntRange(0),
    default=5,
    show_default=True,
    help="Score each word in this many sentences. 0 is all of them, which takes some minutes.",
)
@click.option("--proposals", is_flag=True, help="Also list the model's own words for each gap.")
@click.option("--suggest", "suggesting", is_flag=True, help="Propose words for variation.toml.")
@resource_options
def command(
    lang: str,
    slots: bool,
    sentences: int,
    proposals: bool,
    suggesting: bool,
    style: Path | None,
    **resources: Any,
) -> None:
    """List every word that variation can put in every slot, with its scores and refusals."""
    language = Language(lang, style)
    if suggesting and not resources["wordnet"]:
        resources["vectors"] = True
    variator = Variator(language.code, language.folders, language.orthography, **resources)
    if suggesting:
        english = load_lexicon(Language(WORDNET_LANGUAGE).folders) or Lexicon()
        click.echo("# Unchecked, and some mean the opposite: keep only what is always true.")
        for table, words in suggest(variator.resources, english).items():
            click.echo(f"{table}: {', '.join(words)}")
        return
    variator.lexicalizer = replace(variator.lexicalizer, curious=proposals, exhaustive=True)
    listings = list_slots(variator, preview_drafts(language), sentences)
    (_print_slots if slots else _print_summary)(listings)


def _print_slots(listings: Iterable[Listing]) -> None:
    for listing in listings:
        words = [
            {"word": v.word, "score": v.score, "needs": v.relation, "refusal": v.explanation}
            for v in listing.verdicts
        ]
        slot = {"slot": listing.name, "sentence": listing.sentence, "words": words}
        click.echo(json.dumps(slot, ensure_ascii=False))


def _print_summary(listings: Iterable[Listing]) -> None:
    listings = list(listings)
    summaries = summarise(listings)
    longest_first = sorted(listings, key=lambda listing: -len(listing.sentence))
    examples = {listing.heading: listing.sentence for listing in longest_first}
    click.echo("+ can appear, - never does; then sentences accepted/tried, scores, source, refusal")
    for name, words in summaries.items():
        click.echo(f"\n{name}: {examples[name]}")
        for summary in words:
            click.echo(_row(summary))


def _row(summary: Summary) -> str:
    word = summary.word + (f" [{summary.needs}]" if summary.needs else "")
    scores = f"{summary.scores[0]:5.1f} to {summary.scores[-1]:4.1f}" if summary.scores else ""
    return (
        f"  {'+' if summary.possible else '-'} {word:32} {summary.accepted:3}/{summary.tried:<3}"
        f" {scores:14} {summary.source:8} {summary.refusal}"
    ).rstrip()
