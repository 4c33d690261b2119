"""Trained models on disk: NumPy arrays and JSON, never pickle."""

import hashlib
import logging
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home

if TYPE_CHECKING:
    from statwire.variation.factored.backoff import Array

T = TypeVar("T")
Arrays = Mapping[str, "Array"]

# In the folder's name. Raise it when training would give other arrays.
FORMAT_VERSION = 2


def model_path(name: str) -> Path:
    return home() / "cache" / f"models-v{FORMAT_VERSION}" / f"{name}.npz"


def pack(value: object) -> "Array":
    import numpy as np

    return np.frombuffer(msgspec.json.encode(value), np.uint8)


def unpack(array: "Array", kind: type[T]) -> T:
    return msgspec.json.decode(array.tobytes(), type=kind)


def save(path: Path, arrays: Mapping[str, Any]) -> None:
    """Whole or not at all, so that another process never reads half a model."""
    import numpy as np

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            np.savez(Path(folder, path.name), **arrays)
            Path(folder, path.name).replace(path)
    except OSError as error:
        raise StatwireError(f"{path} cannot be written: {error}. Set STATWIRE_HOME.") from error


def load(path: Path) -> Arrays | None:
    """None if the file is missing or damaged."""
    import numpy as np

    with (
        suppress(OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile),
        path.open("rb") as file,
    ):
        return dict(np.load(file, allow_pickle=False))
    return None


def fingerprint(files: Iterable[Path], settings: object = None) -> str:
    digest = hashlib.blake2b(msgspec.json.encode((FORMAT_VERSION, settings)), digest_size=12)
    for path in files:
        try:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "blake2b").digest())
        except OSError as error:
            raise StatwireError(f"{path} cannot be read: {error.strerror}.") from error
    return digest.hexdigest()


def trained(
    kind: str, files: Iterable[Path], settings: object, train: Callable[[], Arrays]
) -> Arrays:
    """What `train` gives, kept for as long as the files' contents and the settings are the same."""
    path = model_path(f"{kind}-{fingerprint(files, settings)}")
    arrays = load(path)
    if arrays is None:
        logging.getLogger("statwire").info("Training the %s model. It is kept for next time.", kind)
        arrays = train()
        with suppress(StatwireError):  # a read-only home only costs time
            save(path, arrays)
    return arrays
