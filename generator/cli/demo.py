"""statwire demo"""

import click

from statwire.generator import api
from statwire.generator.publishing.formats import render

_DATASET, _PLACE, _LANGUAGES = "inflation", "FI", ("en", "fi")


@click.command("demo")
def command() -> None:
    """Show an English and a Finnish story, before and after variation."""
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
