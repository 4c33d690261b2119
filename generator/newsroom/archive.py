"""The SQLite file that keeps editions, every version of every story, and what editors did."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home

FORMAT = 1
_PATIENCE_SECONDS = 60
_SCHEMA = (
    """CREATE TABLE editions (
        number INTEGER PRIMARY KEY,
        dataset TEXT NOT NULL,
        kept TEXT NOT NULL,
        -- When a person last took it as it was, however old its figures.
        accepted TEXT NOT NULL,
        digest TEXT NOT NULL,
        -- Every archived story has been held against it.
        settled INTEGER NOT NULL,
        snapshot BLOB NOT NULL)""",
    "CREATE INDEX editions_by_dataset ON editions (dataset, number)",
    """CREATE TABLE stories (
        id TEXT PRIMARY KEY,
        dataset TEXT NOT NULL,
        place TEXT NOT NULL,
        period TEXT NOT NULL,
        lang TEXT NOT NULL,
        headline TEXT NOT NULL,
        news_value REAL NOT NULL,
        -- The options that it was written with, to write it again.
        telling TEXT NOT NULL,
        status TEXT NOT NULL,
        -- Goes up with each change to the text, whether generated or edited.
        version INTEGER NOT NULL,
        -- Goes up with any change at all, so that an editor acts only on what they have seen.
        revision INTEGER NOT NULL,
        created TEXT NOT NULL,
        updated TEXT NOT NULL,
        edit TEXT,
        edit_is_outdated INTEGER NOT NULL DEFAULT 0,
        untrue_headline TEXT)""",
    "CREATE INDEX stories_by_dataset ON stories (dataset)",
    "CREATE INDEX stories_by_news_value ON stories (status, news_value DESC)",
    """CREATE TABLE versions (
        story TEXT NOT NULL REFERENCES stories,
        version INTEGER NOT NULL,
        created TEXT NOT NULL,
        correction TEXT,
        document BLOB NOT NULL,
        PRIMARY KEY (story, version))""",
    """CREATE TABLE log (
        number INTEGER PRIMARY KEY,
        story TEXT NOT NULL REFERENCES stories,
        time TEXT NOT NULL,
        editor TEXT,
        action TEXT NOT NULL,
        detail TEXT NOT NULL)""",
    "CREATE INDEX log_by_story ON log (story, number)",
)

Archive = sqlite3.Connection


class ArchiveError(StatwireError):
    """The file is at fault, not the request."""


@contextmanager
def open_archive() -> Iterator[Archive]:
    """For one thread. Any number may be open at once."""
    path = home() / "archive.sqlite"
    with suppress(OSError):  # SQLite then reports that it cannot open the file
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None)) as archive:
            archive.row_factory = sqlite3.Row
            if _format(archive) == 0:
                _create(archive)
            if _format(archive) > FORMAT:
                raise ArchiveError(f"{path} was written by a newer Statwire. Upgrade to open it.")
            yield archive
    except sqlite3.DatabaseError as error:
        raise ArchiveError(
            f"The archive {path} cannot be used: {error}. It has been left as it is."
        ) from error


@contextmanager
def transaction(archive: Archive) -> Iterator[None]:
    """All or nothing, and one writer at a time from its first read."""
    archive.execute("BEGIN IMMEDIATE")
    with archive:
        yield


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _format(archive: Archive) -> int:
    return int(archive.execute("PRAGMA user_version").fetchone()[0])


def _create(archive: Archive) -> None:
    with transaction(archive):
        if _format(archive) == 0:
            for statement in _SCHEMA:
                archive.execute(statement)
            archive.execute(f"PRAGMA user_version = {FORMAT}")
