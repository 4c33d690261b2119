"""statwire report"""

from typing import Any

import click

from statwire.generator import api
from statwire.generator.cli.options import lang_option
from statwire.generator.cli.story_options import format_option, story_options
from statwire.generator.publishing.explanation import explain
from statwire.generator.publishing.formats import render


@click.command("report")
@click.argument("dataset", required=False)
@click.option("--place", help="A geo code such as FI. The default is the EU overview.")
@lang_option
@story_options
@format_option
@click.option("--mark-edits", is_flag=True, help="Show the words that variation chose.")
@click.option("--explain", "explains", is_flag=True, help="Add scores and suppressions, on stderr.")
def command(format_name: str, mark_edits: bool, explains: bool, **options: Any) -> None:
    """Write one story.

    DATASET is a name from `statwire datasets list` or the path of a definition. Without one,
    --data alone gives a story about that table.
    """
    report = api.report(**options)
    click.echo(render(report, format_name, mark_edits=mark_edits))
    if explains:
        click.echo(f"\n{explain(report)}", err=True)
