"""Archived stories as they now stand: generated text, any edit over it, and corrections."""

import sqlite3
import zlib
from collections import Counter
from enum import StrEnum

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import Archive, now
from statwire.generator.publishing.document import Document, decode, sentences_of

_ENTRIES = (
    "SELECT *, (SELECT correction FROM versions WHERE story = id AND correction IS NOT NULL"
    " ORDER BY versions.version DESC LIMIT 1) AS correction FROM stories"
)
_ORDER = "untrue_headline IS NULL, NOT edit_is_outdated, -news_value, id"
_WANTED = "dataset = coalesce(?, dataset) AND lang = coalesce(?, lang)"


class Status(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    # Kept out of all output, by an editor or because its figure was withdrawn.
    HELD = "held"


class UnknownStoryError(StatwireError):
    pass


class Edit(msgspec.Struct, frozen=True):
    """An editor's whole text."""

    headline: str
    paragraphs: list[str]


class Entry(msgspec.Struct, frozen=True):
    """A story's row in the archive, without its generated text."""

    id: str
    dataset: str
    place: str
    period: str
    lang: str
    headline: str
    news_value: float
    telling: str
    status: Status
    version: int
    revision: int
    created: str
    updated: str
    edit: Edit | None
    # The figures have changed since the edit was made.
    edit_is_outdated: bool
    # A headline that went out and is no longer true, until an editor has seen that.
    untrue_headline: str | None
    # The newest note.
    correction: str | None


def find_entry(archive: Archive, story: str) -> Entry | None:
    row = archive.execute(f"{_ENTRIES} WHERE id = ?", (story,)).fetchone()
    return _entry(row) if row else None


def entry_of(archive: Archive, story: str) -> Entry:
    if entry := find_entry(archive, story):
        return entry
    raise UnknownStoryError(f"The archive has no story {story!r}.")


def entries(
    archive: Archive,
    *,
    dataset: str | None = None,
    status: Status | None = None,
    lang: str | None = None,
    after: str | None = None,
    limit: int = -1,
    offset: int = 0,
) -> list[Entry]:
    """Those whose published text is in doubt come first, then the most unusual."""
    rows = archive.execute(
        f"{_ENTRIES} WHERE {_WANTED} AND status = coalesce(?, status)"
        f" AND coalesce(({_ORDER}) > (SELECT {_ORDER} FROM stories WHERE id = ?), TRUE)"
        f" ORDER BY {_ORDER} LIMIT ? OFFSET ?",
        (dataset, lang, status, after, limit, offset),
    )
    return list(map(_entry, rows))


def tally(archive: Archive, dataset: str | None, lang: str | None) -> Counter[Status]:
    query = f"SELECT status, count(*) FROM stories WHERE {_WANTED} GROUP BY status"
    return Counter({Status(status): n for status, n in archive.execute(query, (dataset, lang))})


def coverage(archive: Archive) -> tuple[list[str], list[str]]:
    """The datasets and the languages that have stories."""
    rows = archive.execute("SELECT DISTINCT dataset, lang FROM stories").fetchall()
    return sorted({row["dataset"] for row in rows}), sorted({row["lang"] for row in rows})


def generated(archive: Archive, story: str) -> Document:
    """The newest text that Statwire wrote, whatever has been edited."""
    row = archive.execute(
        "SELECT document FROM versions WHERE story = ? ORDER BY version DESC LIMIT 1", (story,)
    ).fetchone()
    return decode(zlib.decompress(row["document"]))


def as_published(archive: Archive, entry: Entry, document: Document | None = None) -> Document:
    """The story with its edit and its history, under the key `newsroom`."""
    document = document or generated(archive, entry.id)
    corrections = archive.execute(
        "SELECT version, created, correction AS text FROM versions"
        " WHERE story = ? AND correction IS NOT NULL ORDER BY version",
        (entry.id,),
    )
    newsroom = {
        "status": entry.status.value,
        "version": entry.version,
        "revision": entry.revision,
        "created": entry.created,
        "updated": entry.updated,
        "edited": entry.edit is not None,
        "edit_is_outdated": entry.edit_is_outdated,
        "corrections": list(map(dict, corrections)),
    }
    return {
        **document,
        **(_edited(document, entry.edit) if entry.edit else {}),
        "newsroom": newsroom,
    }


def record(archive: Archive, story: str, action: str, editor: str | None, detail: str = "") -> None:
    archive.execute(
        "INSERT INTO log (story, time, editor, action, detail) VALUES (?,?,?,?,?)",
        (story, now(), editor, action, detail),
    )


def _entry(row: sqlite3.Row) -> Entry:
    fields = {**row, "edit": row["edit"] and msgspec.json.decode(row["edit"])}
    return msgspec.convert(fields, Entry, strict=False)


def _edited(document: Document, edit: Edit) -> Document:
    """Sentences that stand word for word keep their evidence; an editor's own have none."""
    own_headline, *known = sentences_of(document)

    def sentences(text: str) -> list[Document]:
        for sentence in known:
            before, found, after = f" {text} ".partition(f" {sentence['text']} ")
            # "No, <sentence>" says something else, so a kept sentence must still begin one.
            if found and before[-1:] in ("", ".", "!", "?"):
                return [*sentences(before.strip()), sentence, *sentences(after.strip())]
        return [{"text": text, "plain": text, "edits": [], "claims": []}] if text else []

    headline = {"text": edit.headline, "plain": edit.headline, "edits": [], "claims": []}
    return {
        "headline": own_headline if edit.headline == own_headline["text"] else headline,
        "paragraphs": list(map(sentences, edit.paragraphs)),
    }
