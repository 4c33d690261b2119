"""The options of the commands that write stories."""

import click

from statwire.generator.cli.options import (
    model_option,
    scorer_option,
    seed_option,
    style_option,
    together,
    vectors_option,
)
from statwire.generator.cli.selecting import select_option
from statwire.generator.model.plan import Length
from statwire.generator.publishing.formats import FORMATS


def _decoded(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    """Bytes that the locale cannot read would otherwise fail each story of a batch in turn."""
    return text and text.encode().decode()


# Their names are those of `statwire.load`'s arguments.
_SOURCE = (
    click.option("--data", metavar="FILE", help="A table, in place of the fetched one or sample."),
    select_option,
    click.option(
        "--title", metavar="TEXT", callback=_decoded, help="What the figures measure, to be quoted."
    ),
    click.option("--code", help="The table's Eurostat code, if the file does not give it."),
    click.option("--edition", metavar="YYYY-MM-DD", help="The date of the figures."),
    click.option("--codelist", metavar="FILE", help="Eurostat's GEO codelist, to name regions."),
    style_option,
    model_option,
    scorer_option,
    vectors_option,
)
_TELLING = (
    click.option("--period", help="Such as 2024, 2024-Q3 or 2024-09. The default is the latest."),
    click.option(
        "--length",
        type=click.Choice([each.value for each in Length], case_sensitive=False),
        default=Length.FULL.value,
    ),
    click.option(
        "--variation",
        type=click.Choice(["on", "off"], case_sensitive=False),
        default="on",
        show_default=True,
        callback=lambda _, __, value: value == "on",
        help="Vary the wording with a language model.",
    ),
    seed_option,
)

story_options = together(*_SOURCE, *_TELLING)
format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default="text",
)
