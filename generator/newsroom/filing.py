"""Putting a freshly written story in the archive, beside any earlier version of it."""

import zlib
from enum import StrEnum
from typing import NamedTuple

import msgspec

from statwire.generator.newsroom.archive import Archive, now
from statwire.generator.newsroom.revisions import Verdict, judge
from statwire.generator.newsroom.snapshots import is_current
from statwire.generator.newsroom.stories import (
    Entry,
    Status,
    entry_of,
    find_entry,
    generated,
    record,
)
from statwire.generator.newsroom.writing import Telling
from statwire.generator.pipeline import Reporter
from statwire.generator.publishing.document import Document, encode, plain_text, sentences_of


class Outcome(StrEnum):
    NEW = "new"
    UNCHANGED = "unchanged"
    UPDATED = "updated"
    CORRECTED = "corrected"
    WITHDRAWN = "withdrawn"
    # Written from older figures than the archive's edition, so not filed.
    SUPERSEDED = "superseded"


class Filed(NamedTuple):
    story: str
    outcome: Outcome
    correction: str | None = None
    untrue_headline: str | None = None


def file_story(archive: Archive, new: Document, telling: Telling, reporter: Reporter) -> Filed:
    """Call it inside a transaction. Filing the same story twice changes nothing."""
    entry = find_entry(archive, new["id"])
    options = msgspec.json.encode(telling).decode()
    if entry is None:
        archive.execute(
            "INSERT INTO stories (id, dataset, place, period, lang, headline, news_value, telling,"
            " status, version, revision, created, updated) VALUES (?,?,?,?,?,?,?,?,?,1,1,?,?)",
            (
                *(new[key] for key in ("id", "dataset", "place", "period", "lang")),
                *(new["headline"]["text"], float(new["news_value"]), options, Status.PENDING),
                *(now(), now()),
            ),
        )
        _add_version(archive, new, 1, None)
        record(archive, new["id"], Outcome.NEW, None)
        return Filed(new["id"], Outcome.NEW)
    old = generated(archive, entry.id)
    if not is_current(archive, reporter.panel):
        return Filed(entry.id, Outcome.SUPERSEDED)
    if _text(old) == _text(new) and not old.get("withdrawn"):
        return Filed(entry.id, Outcome.UNCHANGED)
    verdict = judge(old, new, reporter, is_edited=entry.edit is not None)
    if old.get("withdrawn"):
        # The figure is back, so the note that it is gone would be false. The log keeps it.
        archive.execute(
            "UPDATE versions SET correction = NULL WHERE story = :id"
            " AND version = (SELECT max(version) FROM versions WHERE story = :id)",
            {"id": entry.id},
        )
    archive.execute(
        "UPDATE stories SET headline = ?, news_value = ?, telling = ? WHERE id = ?",
        (new["headline"]["text"], float(new["news_value"]), options, entry.id),
    )
    outcome = Outcome.CORRECTED if verdict.correction else Outcome.UPDATED
    return _supersede(archive, entry, old, new, verdict, outcome)


def withdraw(archive: Archive, story: str, reporter: Reporter) -> Filed:
    """For a story whose own figure the table no longer gives. Call it inside a transaction."""
    entry, old = entry_of(archive, story), generated(archive, story)
    if old.get("withdrawn"):
        return Filed(entry.id, Outcome.UNCHANGED)
    verdict = judge(old, None, reporter)
    return _supersede(archive, entry, old, {**old, "withdrawn": True}, verdict, Outcome.WITHDRAWN)


def _supersede(
    archive: Archive, entry: Entry, old: Document, new: Document, verdict: Verdict, outcome: Outcome
) -> Filed:
    """An edit is never touched: it is only marked as resting on older figures."""
    went_out = entry.edit.headline if entry.edit else old["headline"]["text"]
    untrue = None if verdict.headline_holds else went_out
    is_held = entry.status is Status.HELD or outcome is Outcome.WITHDRAWN
    is_outdated = bool(
        entry.edit and (verdict.correction or untrue or plain_text(old) != plain_text(new))
    )
    archive.execute(
        "UPDATE stories SET status = ?, version = version + 1, revision = revision + 1,"
        " updated = ?, edit_is_outdated = edit_is_outdated OR ?,"
        " untrue_headline = coalesce(?, untrue_headline) WHERE id = ?",
        (Status.HELD if is_held else Status.PENDING, now(), is_outdated, untrue, entry.id),
    )
    _add_version(archive, new, entry.version + 1, verdict.correction)
    record(archive, entry.id, outcome, None, verdict.correction or "")
    return Filed(entry.id, outcome, verdict.correction, untrue)


def _add_version(archive: Archive, document: Document, version: int, note: str | None) -> None:
    archive.execute(
        "INSERT INTO versions VALUES (?,?,?,?,?)",
        (document["id"], version, now(), note, zlib.compress(encode(document), 1)),
    )


def _text(document: Document) -> list[str]:
    return [sentence["text"] for sentence in sentences_of(document)]
