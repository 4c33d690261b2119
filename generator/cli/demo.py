"""statwire demo"""

from collections.abc import Iterator
from pathlib import Path

import click

from statwire.generator import api
from statwire.generator.model.folders import home
from statwire.generator.model.report import Report
from statwire.generator.newsroom.output import open_output
from statwire.generator.publishing.document import displayed
from statwire.generator.publishing.formats import render

_DATASET, _PLACE, _LANGUAGES = "inflation", "FI", ("en", "fi")
_SITE_DATASETS = (_DATASET, "gdp", "debt", "renewables", "income", "life-expectancy")
_SITE_PLACES = ("EU", _PLACE, "DE", "ES")


@click.command("demo")
def command() -> None:
    """Show an English and a Finnish story, before and after variation, and build a small site."""
    shown = {report.id: report for report in _shown()}
    click.echo(f"A small news site is in {_site(shown)}")


def _shown() -> Iterator[Report]:
    reporter = api.load(_DATASET)
    for variation in (False, True):
        for lang in _LANGUAGES:
            report = reporter.report(_PLACE, lang=lang, variation=variation)
            if variation and not report.variation.applied:
                return
            edits = sum(len(sentence.edits) for sentence in report.sentences)
            what = (
                f"varied, with its {edits} edits in [brackets]" if variation else "template wording"
            )
            click.secho(f"=== {report.id}: {what} ===\n", bold=True)
            click.echo(f"{render(report, mark_edits=True)}\n")
            yield report


def _site(shown: dict[str, Report]) -> Path:
    """Only the stories shown are varied, since the model is slow the first time."""
    site = open_output(home() / "demo", "html")
    for reporter in map(api.load, _SITE_DATASETS):
        for place in (place for place in _SITE_PLACES if place in reporter.places()):
            for lang in _LANGUAGES:
                report = reporter.report(place, lang=lang, variation=False)
                site.add(displayed(shown.get(report.id, report)))
    site.finish()
    return site.folder.resolve() / "index.html"
