"""What an editor can do to a story. Each act names the revision that the editor saw."""

from enum import StrEnum

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import Archive, now, transaction
from statwire.generator.newsroom.stories import Edit, Entry, Status, entry_of, record

MOST_CHARACTERS = 20_000


class Action(StrEnum):
    APPROVE = "approve"
    HOLD = "hold"
    EDIT = "edit"
    # Go back to the generated text. The log keeps the edit.
    REVERT = "revert"


class ConflictError(StatwireError):
    """Someone else, or a new edition, changed the story first."""


class LogLine(msgspec.Struct, frozen=True):
    story: str
    time: str
    editor: str | None
    action: str
    detail: str


def review(
    archive: Archive,
    story: str,
    revision: int,
    editor: str,
    action: Action,
    edit: Edit | None = None,
) -> Entry:
    text = _tidied(edit) if action is Action.EDIT else None
    with transaction(archive):
        entry = entry_of(archive, story)
        if entry.revision != revision:
            last = log(archive, story, limit=1)[0]
            raise ConflictError(
                f"{story} changed after you opened it ({last.action}, by "
                f"{last.editor or 'Statwire'}). Nothing was saved: read it again first."
            )
        changes: dict[str, object] = {"revision": revision + 1}
        if action is Action.HOLD:
            changes["status"] = Status.HELD
        else:
            changes |= {"untrue_headline": None, "edit_is_outdated": False}
        if action is Action.APPROVE:
            changes["status"] = Status.APPROVED
        if action in (Action.EDIT, Action.REVERT):
            changes |= {"edit": text, "version": entry.version + 1, "updated": now()}
        columns = ", ".join(f"{name} = :{name}" for name in changes)
        archive.execute(f"UPDATE stories SET {columns} WHERE id = :id", {**changes, "id": story})
        record(archive, story, action, editor, text or "")
        return entry_of(archive, story)


def log(archive: Archive, story: str | None = None, limit: int = 200) -> list[LogLine]:
    """Newest first."""
    rows = archive.execute(
        "SELECT story, time, editor, action, detail FROM log WHERE story = coalesce(?, story)"
        " ORDER BY number DESC LIMIT ?",
        (story, limit),
    )
    return [LogLine(*row) for row in rows]


def _tidied(edit: Edit | None) -> str:
    headline, *paragraphs = (
        " ".join(filter(None, text.replace("\r", " ").replace("\n", " ").split(" ")))
        for text in ((edit.headline, *edit.paragraphs) if edit else ("",))
    )
    if not (headline and any(paragraphs)):
        raise StatwireError("An edit needs a headline and at least one paragraph.")
    if len(headline) + sum(map(len, paragraphs)) > MOST_CHARACTERS:
        raise StatwireError(f"An edit may have up to {MOST_CHARACTERS:,} characters.")
    return msgspec.json.encode(Edit(headline, list(filter(None, paragraphs)))).decode()
