"""The last few files that users sent, in a folder that goes when the desk stops."""

import gzip
import io
import re
import secrets
import shutil
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import BinaryIO

from statwire.generator.data.choices import Choices
from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.data.formats.limits import MEGABYTE
from statwire.generator.data.known_tables import code_in_name
from statwire.generator.data.reading import read_table
from statwire.generator.data.vocabulary import Vocabulary
from statwire.generator.newsroom.desk import limits
from statwire.generator.newsroom.desk.refusals import MissingError, TooLargeError
from statwire.generator.newsroom.desk.schemas import Option, Upload

_MOST_OPTIONS = 2000
_LONGEST_LABEL = 200
_NAME_BYTES = 120


@dataclass(frozen=True, slots=True)
class Kept:
    upload: Upload
    path: Path


class Uploads:
    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="statwire-")
        self._kept: dict[str, Kept] = {}
        # A table takes many times its size while it is read, so uploads are read in turn.
        self.reading = Lock()

    def add(self, name: str | None, file: BinaryIO) -> Upload:
        key = f"u{secrets.token_hex(12)}"
        path = Path(self._folder.name, key, _plain_name(name or ""))
        with self.reading:
            content = file.read()
            _refuse_if_it_swells(path.name, content)
            path.parent.mkdir(parents=True)
            try:
                path.write_bytes(content)
                upload = Upload(id=key, name=path.name, dimensions=_dimensions(path))
            except BaseException:
                shutil.rmtree(path.parent)
                raise
            self._kept[key] = Kept(upload, path)
            if len(self._kept) > limits.UPLOADS_KEPT:
                shutil.rmtree(self._kept.pop(next(iter(self._kept))).path.parent)
        return upload

    def find(self, key: str) -> Kept:
        if kept := self._kept.get(key):
            return kept
        raise MissingError(
            f"That upload is gone: the desk keeps the last {limits.UPLOADS_KEPT} until it stops. "
            "Upload the file again."
        )

    def close(self) -> None:
        self._folder.cleanup()


def _plain_name(name: str) -> str:
    """A TSV's name is all that says which table it holds, so as much is kept as is safe."""
    plain = re.sub(r"[^\w .()-]", "_", re.split(r"[/\\]", name)[-1])
    return plain.encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ") or "upload"


def _refuse_if_it_swells(name: str, content: bytes) -> None:
    """The command's own limit is too generous for a server. Damage is for the reader to name."""
    size = 0
    with suppress(OSError, EOFError, ValueError, zlib.error):
        for _ in range(2):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.UNPACKED_BYTES + 1)
            size = max(size, len(content))
    with suppress(ValueError, NotImplementedError, zipfile.BadZipFile):
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        size = max(size, sum(each.file_size for each in members))
    if size > limits.UNPACKED_BYTES:
        raise TooLargeError(
            f"{name} unpacks to more than {limits.UNPACKED_BYTES // MEGABYTE} MB, the limit. "
            "Download fewer series, or use `statwire report --data`."
        )


def _dimensions(path: Path) -> dict[str, list[Option]]:
    table = read_table(path)
    code = table.code or code_in_name(path.name)
    owners = (each.declared.labels for each in built_in_definitions() if code in each.codes)
    choices = Choices(table, path.name, Vocabulary.joined(owners), {})
    return {
        dimension: [
            Option(value=value, label=(choices.label(dimension, value) or value)[:_LONGEST_LABEL])
            for value in choices.values(dimension)[:_MOST_OPTIONS]
        ]
        for dimension in choices.dimensions
    }
