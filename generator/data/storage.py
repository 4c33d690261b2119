"""Writing to the user's folder so that a crash, or a second process, loses nothing."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home

log = logging.getLogger("statwire")


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old content or the new, even after a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def turn_at(resource: str, patience: float) -> Iterator[None]:
    """Wait until no other process or thread uses the resource. A killed holder frees it."""
    from filelock import FileLock, Timeout

    try:
        home().mkdir(parents=True, exist_ok=True)
        lock = FileLock(home() / f"{resource}.lock")
        try:
            lock.acquire(timeout=min(1, patience))
        except Timeout:
            log.info("Waiting for another Statwire command to finish with %s", resource)
            lock.acquire(timeout=patience)
        try:
            yield
        finally:
            lock.release()
    except Timeout as error:
        raise StatwireError(
            f"Another Statwire command is still busy with {resource}. Try again when it is done."
        ) from error
    except OSError as error:
        raise StatwireError(
            f"Cannot write to {home()}: {error.strerror or error}. "
            "Set STATWIRE_HOME to a folder that you can write to."
        ) from error
