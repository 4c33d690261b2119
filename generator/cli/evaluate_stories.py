"""statwire evaluate stories"""

import logging
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean, median

import click

from statwire.generator import api
from statwire.generator.cli.options import languages_option, style_option
from statwire.generator.cli.tables import print_head, print_row
from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.evaluation.sweep import Tally, sweep
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.realisation.language import language_codes

_VARIATIONS = {"off": (False,), "on": (True,), "both": (False, True)}
_FAILURES_SHOWN = 20


@click.command("stories")
@click.argument("sources", metavar="[DATASET[=FILE]]...", nargs=-1)
@languages_option
@click.option("--periods", type=click.IntRange(1), default=12, show_default=True)
@click.option("--variation", type=click.Choice(list(_VARIATIONS)), default="both")
@style_option
def command(
    sources: tuple[str, ...], languages: list[str], periods: int, variation: str, style: Path | None
) -> None:
    """Write a full story for each member state, period and language, and measure them.

    The default is every built-in dataset, from its newest edition or its sample.
    """
    languages = languages or language_codes()
    by_dataset: dict[str, Tally] = defaultdict(Tally)
    by_language: dict[tuple[str, bool], Tally] = defaultdict(Tally)
    for source in sources or [definition.name for definition in built_in_definitions()]:
        logging.getLogger("statwire").info("Writing %s", source)
        dataset, _, data = source.partition("=")
        reporter = api.load(dataset, data or None, style=style)
        tallies = sweep(reporter, languages, _VARIATIONS[variation], periods)
        by_dataset[dataset].absorb(next(iter(tallies.values())))
        for key, tally in tallies.items():
            by_language[key].absorb(tally)
    first = next(iter(by_language.values()))
    _table(
        f"Dataset ({languages[0]})|Stories|Median words|Median kinds|Statements suppressed",
        (
            (name, len(t.lengths), *_medians(t), f"{t.suppressed / (t.found + t.suppressed):.1%}")
            for name, t in by_dataset.items()
            if t.lengths
        ),
    )
    _table("Kind|Stories", first.kinds.most_common())
    _table(
        "Language|Variation|Stories|Failed|Median words|Median kinds|Distinct trigrams"
        "|Repeated sentences|Edits per sentence",
        (
            (
                *(code, "on" if varied else "off", len(t.lengths), len(t.failures), *_medians(t)),
                *(f"{mean(t.trigrams):.1%}", f"{mean(t.repeats):.1%}"),
                f"{t.edits / t.sentences:.2f}",
            )
            for (code, varied), t in by_language.items()
            if t.lengths
        ),
    )
    if failures := [failure for tally in by_language.values() for failure in tally.failures]:
        shown = list_choices((f"\n{failure}" for failure in failures), _FAILURES_SHOWN)
        raise StatwireError(f"{len(failures)} stories were not written: {shown}")


def _medians(tally: Tally) -> tuple[str, str]:
    return f"{median(tally.lengths):.0f}", f"{median(tally.kinds_per_story):.0f}"


def _table(header: str, rows: Iterable[Iterable[object]]) -> None:
    print_head(*header.split("|"))
    for row in rows:
        print_row(*row)
    click.echo()
