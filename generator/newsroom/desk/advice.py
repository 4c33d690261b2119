"""A message that was written for the command line, as the playground can answer it."""

import re
import shlex
from typing import NamedTuple

from statwire.generator.data.binding import AS_IT_IS
from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.desk.refusals import without_paths

_EXAMPLE = re.compile(r"\n[^\n]* add (?:e\.g\. )?(--select .*)")
_LISTING = re.compile(r"\n  (.+?): .*")
_DATASETS = re.compile(r"\nOr name a dataset before --data: (.*)\.")
_ON_A_PAGE = {
    AS_IT_IS: "To tell the file as it is, choose no dataset.",
    "--select ": "",
    "--place": "place",
    "--period": "period",
    "Add --codelist": "Start the desk with --codelist",
}


class Advice(NamedTuple):
    message: str
    # The dimensions to choose in, and one choice that gives a story.
    dimensions: list[str]
    example: list[str]
    # Those that are made from the file, and have wording of their own.
    datasets: list[str]


def advice_on(error: StatwireError) -> Advice:
    message = without_paths(error)
    dimensions, example = _LISTING.findall(message), []
    datasets = [name for names in _DATASETS.findall(message) for name in names.split(" or ")]
    message = _DATASETS.sub("", message)
    if found := _EXAMPLE.search(message):
        example = [word for word in _words(found[1]) if word != "--select"]
        # The page's own menus list the values.
        message = _LISTING.sub("", _EXAMPLE.sub("", message))
        message = re.sub(r"(Choose from|It has):", "Choose one above.", message)
    for typed, shown in _ON_A_PAGE.items():
        message = message.replace(typed, shown)
    return Advice(message, dimensions, example, datasets)


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:  # a label with a line break in it was cut short
        return []
