"""Every download that was kept. Eurostat overwrites its figures, so these are the only history.

An edition is the folder editions/NAME/NUMBER, with the data file and edition.json. It is put
together under another name and renamed into place, so it exists whole or not at all.
"""

import datetime
import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from urllib.parse import quote

import msgspec

from statwire.generator.data.storage import turn_at, write_atomically
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home

FORMAT = 1
_RECORD = "edition.json"
_LONGEST_NAME = 100
_PATIENCE = 600


@dataclass(frozen=True)
class Edition:
    code: str
    path: Path
    # Eurostat's update date if known, else the day fetched.
    date: datetime.date | None
    title: str | None
    # Dimension, geo included -> code -> label. May be empty.
    labels: Mapping[str, Mapping[str, str]]
    # Dimension -> the codes asked for. Empty for a whole table.
    selection: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Equal for downloads with the same figures and flags.
    digest: str = ""
    fetched: datetime.datetime | None = None
    # The last period that has a figure.
    latest: str | None = None

    @property
    def number(self) -> int:
        """Its place among the editions of one name, from 1."""
        return int(self.path.parent.name)


class _Version(msgspec.Struct):
    format: int


class _Record(_Version):
    file: str
    code: str
    date: datetime.date | None
    title: str | None
    labels: dict[str, dict[str, str]]
    selection: dict[str, list[str]]
    digest: str
    fetched: datetime.datetime | None
    latest: str | None = None


def newest_edition(name: str) -> Edition | None:
    """The last one fetched under a dataset's name or a table's code."""
    folders = _edition_folders(name)
    return _load(folders[-1]) if folders else None


def edition_at(path: str | os.PathLike[str]) -> Edition | None:
    """The edition whose data file this is: the file alone states no code, date or labels."""
    file = Path(path).absolute()
    if not (file.parent.name.isdecimal() and (file.parent / _RECORD).is_file()):
        return None
    edition = _load(file.parent)
    return edition if edition.path == file else None


@contextmanager
def draft_folder(name: str) -> Iterator[Path]:
    """An empty folder for the data file of the next edition, removed unless `keep` takes it."""
    with turn_at("editions", _PATIENCE):
        draft = _folder(name) / "draft"
        # A process that was killed leaves its draft behind.
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def keep(name: str, draft: Edition) -> Edition:
    """Make the newest edition of one whose data file lies in `draft_folder(name)`."""
    folders = _edition_folders(name)
    folder = _folder(name) / f"{int(folders[-1].name) + 1 if folders else 1:06}"
    write_record(draft)
    draft.path.parent.rename(folder)
    return replace(draft, path=folder / draft.path.name)


def write_record(edition: Edition) -> None:
    facts = {each.name: getattr(edition, each.name) for each in fields(edition)}
    record = {"format": FORMAT, "file": facts.pop("path").name, **facts}
    write_atomically(
        edition.path.with_name(_RECORD), msgspec.json.format(msgspec.json.encode(record))
    )


def _folder(name: str) -> Path:
    # Dots are escaped too, or ".." would be a way out of the folder.
    spelled = quote(name.lower(), safe="", errors="replace").replace(".", "%2E")
    if not 0 < len(spelled) <= _LONGEST_NAME:
        spelled = hashlib.sha256(spelled.encode()).hexdigest()
    return home() / "editions" / spelled


def _edition_folders(name: str) -> list[Path]:
    numbered = (path for path in _folder(name).glob("*") if path.name.isdecimal())
    return sorted(numbered, key=lambda path: int(path.name))


def _load(folder: Path) -> Edition:
    try:
        content = (folder / _RECORD).read_bytes()
        if msgspec.json.decode(content, type=_Version).format > FORMAT:
            raise StatwireError(
                f"The edition in {folder} was written by a newer Statwire. Upgrade to read it."
            )
        facts = msgspec.structs.asdict(msgspec.json.decode(content, type=_Record))
        path = (folder / facts.pop("file")).resolve(strict=True)
    except (OSError, msgspec.DecodeError) as error:
        # An older edition must not stand in unannounced: its figures may since have been revised.
        raise StatwireError(
            f"The edition in {folder} is damaged ({error}). Remove that folder and fetch again."
        ) from error
    del facts["format"]
    return Edition(path=folder / path.name, **facts)
