"""What the commands about variation share."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import click

from statwire.generator.cli.options import style_option
from statwire.generator.model.errors import StatwireError, StoryWithheldError

if TYPE_CHECKING:
    from statwire.generator.model.spans import Spans
    from statwire.variation.evaluation.figures import Judge
    from statwire.variation.freetext.varier import TextVariator

_Command = TypeVar("_Command", bound=Callable[..., Any])

existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
lang_option = click.option("--lang", default="en", show_default=True)

# Their names are those of `statwire.vary`'s arguments.
_RESOURCES = (
    style_option,
    click.option("--model", metavar="NAME", help="A masked language model, by hub name or folder."),
    click.option("--entailment-model", metavar="NAME", help='Likewise, or "none" to do without.'),
    click.option("--vectors", is_flag=True, help="Also find words through cross-lingual vectors."),
    click.option("--wordnet", type=existing_file, help="Also find words in this wordnet."),
)


def resource_options(command: _Command) -> _Command:
    return reduce(lambda done, option: option(done), reversed(_RESOURCES), command)


def both_systems(variator: "TextVariator") -> dict[str, "Judge"]:
    from statwire.variation.evaluation.paper import PaperRules

    paper = PaperRules.beside(variator.resources)
    return {"Ours": variator.verdicts, "The paper's rules": paper.verdicts}


def sample_drafts(lang: str, places: int, style: str | None = None) -> dict[str, list["Spans"]]:
    """Stories of every built-in dataset by their ids, each with its headline first."""
    from statwire.generator import api
    from statwire.generator.data.definitions import built_in_definitions

    stories = {}
    for definition in built_in_definitions():
        reporter = api.load(definition.name, style=style)
        known = reporter.places()
        for place in Random(definition.name).sample(known, min(places, len(known))):
            with suppress(StoryWithheldError):
                report = reporter.report(place, lang=lang, variation=False)
                stories[report.id] = [s.spans for s in (report.headline, *report.body)]
    return stories


def read_lines(file: TextIO) -> Iterator[str]:
    try:
        yield from (line.rstrip("\r\n") for line in file)
    except UnicodeError as error:
        raise StatwireError("The input is not UTF-8 text. Save it as that.") from error
