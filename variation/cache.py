"""Results that took a model or a large library to compute, kept on disk."""

import hashlib
import os
import sqlite3
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from statwire.generator.model.folders import home

T = TypeVar("T")

# In the file's name, so that two releases can share a folder.
FORMAT_VERSION = 1
# The statements are fixed, so a plain error means that the schema is damaged.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class Cache:
    """A memo shared between threads and processes.

    Everything in it can be computed again, so a file that is locked, read-only or damaged costs
    time and nothing else.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "cache" / f"variation-v{FORMAT_VERSION}.sqlite"
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._process = os.getpid()

    def remember(self, key: object, kind: type[T], compute: Callable[[], T]) -> T:
        """The value stored under `key`, which is computed and stored if there is none."""
        digest = hashlib.blake2b(msgspec.json.encode(key), digest_size=16).digest()
        for stored, checksum in self._run("SELECT value, checksum FROM memo WHERE key = ?", digest):
            # SQLite notices damage to its structure, but not to the values.
            if isinstance(stored, bytes) and zlib.crc32(digest + stored) == checksum:
                return msgspec.json.decode(stored, type=kind)
        value = compute()
        encoded = msgspec.json.encode(value)
        self._run(
            "REPLACE INTO memo VALUES (?, ?, ?)", digest, encoded, zlib.crc32(digest + encoded)
        )
        return value

    def _run(self, statement: str, *parameters: object) -> list[Any]:
        with self._lock:
            try:
                return self._connect().execute(statement, parameters).fetchall()
            except (sqlite3.Error, OSError, UnicodeError) as error:
                self._connection = None
                if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                    self._discard()
                return []

    def _connect(self) -> sqlite3.Connection:
        # A connection must not cross a fork.
        if self._connection is None or self._process != os.getpid():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute(
                "CREATE TABLE IF NOT EXISTS memo"
                " (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER) WITHOUT ROWID"
            )
            self._connection, self._process = connection, os.getpid()
        return self._connection

    def _discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
