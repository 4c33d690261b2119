"""Building, importing and keeping a language's vectors, with the English ones they align with."""

import logging
import math
import tempfile
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home
from statwire.variation.crosslingual.encoder import WordEncoder
from statwire.variation.wordnet import WORDNET_LANGUAGE

logger = logging.getLogger("statwire")

DEFAULT_ENCODER = "sentence-transformers/LaBSE"
DEFAULT_SIZE = 15_000
FORMAT_VERSION = 1
_MANIFEST = "manifest.json"


class Manifest(msgspec.Struct, frozen=True):
    # The languages that a word passes through: ("fi", "en"), or ("fi", "sv", "en") with a pivot.
    route: tuple[str, ...]
    size: int
    encoder: str | None
    # Keys whatever is cached about these vectors.
    revision: str


def build_vectors(
    language: str,
    encoder: str = DEFAULT_ENCODER,
    size: int = DEFAULT_SIZE,
    pivot: str | None = None,
) -> Path:
    from gensim.models import KeyedVectors

    encoders = {code: WordEncoder(encoder, code, size) for code in _route(language, pivot)}
    spaces = {}
    for code, word_encoder in encoders.items():
        words = word_encoder.vocabulary()
        logger.info("Encoding %d words of %s.", len(words), code)
        vectors = word_encoder.encode(words)
        spaces[code] = KeyedVectors(vectors.shape[1])
        spaces[code].add_vectors(words, vectors)
    return _save(spaces, size, encoder)


def import_vectors(
    language: str, file: Path, english: Path, size: int, pivot: tuple[str, Path] | None = None
) -> Path:
    """Take the first `size` words of files that are already aligned with each other."""
    files = [file, pivot[1], english] if pivot else [file, english]
    route = _route(language, pivot[0] if pivot else None)
    spaces = {code: _read(path, size) for code, path in zip(route, files, strict=True)}
    widths = {code: space.vector_size for code, space in spaces.items()}
    if len(set(widths.values())) > 1:
        found = ", ".join(f"{code} has {width}" for code, width in widths.items())
        raise StatwireError(f"Aligned vectors have the same number of dimensions, but {found}.")
    return _save(spaces, size, None)


def read_manifest(language: str) -> Manifest:
    try:
        return msgspec.json.decode((_folder(language) / _MANIFEST).read_bytes(), type=Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise StatwireError(
            f'There are no cross-lingual vectors for "{language}". '
            f"Make them with `statwire vectors build {language}`."
        ) from error


def load_space(language: str, code: str) -> Any:
    """The vectors of one language on `language`'s route, commonest word first."""
    return _read(_folder(language) / f"{code}.bin")


def _route(language: str, pivot: str | None) -> list[str]:
    route = [language, *([pivot] if pivot else []), WORDNET_LANGUAGE]
    if len(set(route)) < len(route) or not all(map(str.isalpha, route)):
        raise StatwireError(
            f"Vectors lead from one language to English, and not {' → '.join(route)}. "
            "Give the code of another language, such as fi."
        )
    return route


def _folder(language: str) -> Path:
    return home() / "vectors" / f"v{FORMAT_VERSION}" / language


def _read(path: Path, limit: int | None = None) -> Any:
    from gensim.models import KeyedVectors

    try:
        space = KeyedVectors.load_word2vec_format(
            str(path.resolve()), binary=".bin" in path.suffixes, limit=limit
        )
    except (ValueError, EOFError, OSError, MemoryError) as error:
        raise StatwireError(
            f"{path} cannot be read as word vectors ({str(error)[:100]}). Give a word2vec file: "
            "text, as fastText's .vec files are, or binary with a name that ends in .bin."
        ) from error
    if not len(space) or not math.isfinite(space.vectors.sum()):
        raise StatwireError(f"{path} has no usable vectors: it is empty, or has NaN in it.")
    return space


def _save(spaces: Mapping[str, Any], size: int, encoder: str | None) -> Path:
    manifest = Manifest(tuple(spaces), size, encoder, uuid.uuid4().hex)
    folder = _folder(manifest.route[0])
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Written aside, so that an interrupted run leaves the earlier vectors whole.
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            draft = Path(name) / folder.name
            draft.mkdir()
            for code, space in spaces.items():
                for rank, word in enumerate(space.index_to_key):
                    space.set_vecattr(word, "count", len(space) - rank)
                space.save_word2vec_format(str(draft / f"{code}.bin"), binary=True)
            (draft / _MANIFEST).write_bytes(msgspec.json.encode(manifest))
            if folder.exists():
                folder.rename(Path(name) / "earlier-vectors")
            draft.rename(folder)
    except OSError as error:
        raise StatwireError(f"The vectors could not be saved in {folder}: {error}.") from error
    return folder
