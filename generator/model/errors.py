"""The errors that users are meant to read."""

from collections.abc import Iterable


class StatwireError(Exception):
    """Bad input or an impossible request. The message names the cause and the way out."""


class NoFiguresError(StatwireError):
    """The table is sound, but has nothing for this place or period."""


class TableMismatchError(StatwireError):
    """The table is sound, but is not the one that the dataset is made from."""


class StoryWithheldError(StatwireError):
    """The input is sound, but it supports no story that is safe to publish."""


def list_choices(choices: Iterable[str], limit: int = 60) -> str:
    """The valid names for an error message, cut short when there are very many."""
    names = list(choices)
    hidden = len(names) - limit
    return ", ".join(names[:limit]) + (f" and {hidden} more" if hidden > 0 else "")
