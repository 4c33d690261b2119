"""Fetching by the word that a user gives: a dataset's name or path, or a table's code."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from statwire.generator.data.definitions import FILE_NAME, all_definitions, find_definition
from statwire.generator.data.editions import Edition, newest_edition
from statwire.generator.data.fetching import EVERYTHING, UnknownTableError, fetch
from statwire.generator.data.loading import Supply, panel_from
from statwire.generator.data.service.selection import Selection
from statwire.generator.data.service.settings import DEADLINE_SECONDS
from statwire.generator.data.service.structure import IDENTIFIER
from statwire.generator.model.errors import list_choices


class Update(NamedTuple):
    # What the editions are kept under.
    name: str
    edition: Edition
    previous: Edition | None

    @property
    def is_new(self) -> bool:
        return self.previous is None or self.previous.number != self.edition.number


def update(
    subject: str,
    select: Selection = EVERYTHING,
    *,
    base_url: str | None = None,
    deadline: float = DEADLINE_SECONDS,
) -> Update:
    names = [definition.name for definition in all_definitions()]
    name = code = subject.lower()
    wanted = EVERYTHING
    check: Callable[[Edition], object] | None = None
    is_known = name in map(str.lower, names)
    if is_known or not IDENTIFIER.fullmatch(subject) or Path(subject, FILE_NAME).is_file():
        definition = find_definition(subject)
        name, code, wanted = definition.name, definition.code, definition.wanted()

        def check(edition: Edition) -> object:
            # An edition without the main series would displace one that still gives a story.
            return panel_from(Supply.of(edition), definition, {}, None, sure=True)

    previous = newest_edition(name)
    try:
        edition = fetch(
            name, code, wanted, select=select, base_url=base_url, deadline=deadline, check=check
        )
    except UnknownTableError as error:
        if check:
            raise
        raise UnknownTableError(f"{error} The datasets are: {list_choices(names)}.") from error
    return Update(name, edition, previous)
