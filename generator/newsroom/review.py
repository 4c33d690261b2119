"""What an editor can do to a story. Each act names the revision that the editor saw."""

import re
from enum import StrEnum

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import Archive, now, transaction
from statwire.generator.newsroom.stories import Edit, Entry, Status, entry_of, generated, record

MOST_CHARACTERS = 20_000
LONGEST_NAME = 80
# With all that XML or UTF-8 cannot carry, but not the no-break spaces that hold figures together.
_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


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
    text = _encoded(edit) if action is Action.EDIT else None
    editor = one_line(editor)
    if not 0 < len(editor) <= LONGEST_NAME:
        raise StatwireError(f"Give your name for the log, in up to {LONGEST_NAME} characters.")
    with transaction(archive):
        entry = entry_of(archive, story)
        if entry.revision != revision:
            last = log(archive, story, limit=1)[0]
            raise ConflictError(
                f"{story} changed after you opened it ({last.action}, by "
                f"{last.editor or 'Statwire'}). Nothing was saved: read it again first."
            )
        if action is Action.APPROVE and generated(archive, story).get("withdrawn"):
            raise StatwireError(f"{story} stays held: the source no longer gives its figure.")
        if action is Action.REVERT and entry.edit is None:
            raise StatwireError(f"{story} has no edit to revert.")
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
    # A release day files thousands of new stories, which would bury the rest.
    wanted = ("story = ?", story) if story else ("action != ?", "new")
    rows = archive.execute(
        f"SELECT story, time, editor, action, detail FROM log WHERE {wanted[0]}"
        " ORDER BY number DESC LIMIT ?",
        (wanted[1], limit),
    )
    return [LogLine(*row) for row in rows]


def one_line(text: str) -> str:
    return _BLANKS.sub(" ", text).strip(" ")


def _encoded(edit: Edit | None) -> str:
    headline, *paragraphs = map(one_line, (edit.headline, *edit.paragraphs) if edit else ("",))
    if not (headline and any(paragraphs)):
        raise StatwireError("An edit needs a headline and at least one paragraph.")
    if len(headline) + sum(map(len, paragraphs)) > MOST_CHARACTERS:
        raise StatwireError(f"An edit may have up to {MOST_CHARACTERS:,} characters.")
    return msgspec.json.encode(Edit(headline, list(filter(None, paragraphs)))).decode()
