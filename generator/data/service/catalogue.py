"""Eurostat's list of tables, kept for a day and for as long as an outage lasts."""

import datetime
import logging
from pathlib import Path

import msgspec

from statwire.generator.data.service.settings import choose_base_url
from statwire.generator.data.storage import write_atomically
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.folders import home

log = logging.getLogger("statwire")

LANGUAGES = ("en", "de", "fr")
_FRESH_FOR = datetime.timedelta(days=1)
_DEADLINE_SECONDS = 300


class Entry(msgspec.Struct, frozen=True):
    code: str
    title: str
    # The day of the last update and the first and last periods; "" where Eurostat gives none.
    updated: str = ""
    first: str = ""
    last: str = ""


class _Copy(msgspec.Struct):
    saved: datetime.datetime
    entries: list[Entry]


def load_catalogue(
    lang: str = "en", *, base_url: str | None = None, refresh: bool = False
) -> list[Entry]:
    if lang not in LANGUAGES:
        raise StatwireError(
            f"Eurostat has no catalogue in {lang!r}. Choose from: {list_choices(LANGUAGES)}."
        )
    url = choose_base_url(base_url)
    # The format's version is in the name: a cache is replaced, not migrated.
    path = home() / "cache" / f"catalogue-1-{lang}.json"
    copy = _read_copy(path)
    now = datetime.datetime.now(datetime.UTC)
    if copy and not refresh and now - _FRESH_FOR < copy.saved <= now:
        return copy.entries
    try:
        return _download(url, lang, path, now, has_copy=copy is not None)
    except StatwireError as error:
        if copy is None:
            raise
        log.warning("%s Searching the catalogue saved on %s.", error, copy.saved.date())
        return copy.entries


def _download(
    url: str, lang: str, path: Path, now: datetime.datetime, has_copy: bool
) -> list[Entry]:
    from statwire.generator.data.service.client import RETRY_PAUSES, connect
    from statwire.generator.data.service.package import read_contents

    # With a copy to fall back on, nobody should sit through the retries.
    with connect(url, _DEADLINE_SECONDS, () if has_copy else RETRY_PAUSES) as client:
        log.info("Downloading Eurostat's catalogue")
        entries = {
            row["code"].lower(): Entry(
                row["code"].lower(),
                row["title"],
                row["last update of data"][:10],
                row["data start"],
                row["data end"],
            )
            for row in read_contents(client, lang)
            # Ids with a dollar sign are saved views of a table that is listed itself.
            if "$" not in row["code"]
        }
        if not entries:
            raise StatwireError("Eurostat sent an empty catalogue. Try again later.")
        write_atomically(path, msgspec.json.encode(_Copy(now, list(entries.values()))))
    return list(entries.values())


def _read_copy(path: Path) -> _Copy | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Copy)
    except (OSError, msgspec.DecodeError):
        return None
