"""The `statwire` command."""

import gc
import logging
import sys

import click

from statwire.generator.cli.lazy import LazyGroup

# Each is a module here with a `command`.
COMMANDS = {
    "report": "Write one story.",
    "batch": "Write every place and language, as files or as a news site.",
    "watch": "Write new stories and correct old ones when the figures change.",
    "serve": "Start the desk: a playground, the review queue and a JSON API.",
    "demo": "Show two stories, before and after variation, and build a small site.",
    "read": "Print any Eurostat file as tidy CSV.",
    "fetch": "Download a dataset or table from Eurostat.",
    "datasets": "List, search, create and check datasets.",
    "languages": "List, create and check languages.",
    "vary": "Vary sentences from any other generator.",
    "wording": "List everything that variation can say in a language.",
    "vectors": "Build or import cross-lingual word vectors.",
    "train": "Train a factored language model for a language's reports.",
    "realise": "Turn unordered Portuguese dependency trees into sentences.",
    "inflect": "Inflect Spanish verbs, nouns and adjectives.",
    "compose": "Make up related Spanish sentences around a phoneme or a topic.",
    "evaluate": "Measure the stories, the variation and the language tools.",
    "benchmark": "Time each feature through the command line, Python and HTTP.",
}


@click.group(
    "statwire",
    cls=LazyGroup,
    summaries=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="statwire")
def cli() -> None:
    """Turn Eurostat tables into news stories."""


def main(arguments: list[str] | None = None) -> None:
    # Stories make many objects and few cycles, and the default of 700 costs a batch a tenth more.
    gc.set_threshold(50_000)
    logger = logging.getLogger("statwire")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    # A path is printed with the bytes that it has, even if they are not UTF-8.
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    cli(arguments, prog_name="statwire")
