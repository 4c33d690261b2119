"""The options that the commands which write stories share."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeVar

import click

from statwire.generator.cli.selecting import select_option
from statwire.generator.model.plan import Length

_Command = TypeVar("_Command", bound=Callable[..., Any])

style_option = click.option(
    "--style", metavar="DIR", help="A house style: a folder per language, laid over the built-ins."
)

# Their names are those of `statwire.load`'s arguments.
_SOURCE = (
    click.option("--data", metavar="FILE", help="A table, in place of the fetched one or sample."),
    select_option,
    click.option("--title", metavar="TEXT", help="What the figures measure, to be quoted."),
    click.option("--code", help="The table's Eurostat code, if the file does not give it."),
    click.option("--edition", metavar="YYYY-MM-DD", help="The date of the figures."),
    click.option("--codelist", metavar="FILE", help="Eurostat's GEO codelist, to name regions."),
    style_option,
    click.option("--model", metavar="NAME", help="A masked language model, by hub name or folder."),
    click.option(
        "--scorer",
        metavar="masked|factored|FILE",
        help="What ranks words and orders: the masked model, the factored one from `statwire "
        "train`, or one trained on this CoNLL-U file. The last two do without torch.",
    ),
    click.option("--vectors", is_flag=True, help="Also find words through cross-lingual vectors."),
)
_TELLING = (
    click.option("--period", help="Such as 2024, 2024-Q3 or 2024-09. The default is the latest."),
    click.option(
        "--length", type=click.Choice([each.value for each in Length]), default=Length.FULL.value
    ),
    click.option(
        "--variation",
        type=click.Choice(["on", "off"]),
        default="on",
        show_default=True,
        callback=lambda _, __, value: value == "on",
        help="Vary the wording with a language model.",
    ),
    click.option("--seed", type=int, default=0, help="Another seed gives other wording."),
)


def story_options(command: _Command) -> _Command:
    return reduce(lambda done, option: option(done), reversed((*_SOURCE, *_TELLING)), command)
