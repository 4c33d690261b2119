"""The news site as an output folder, which run after run adds to."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

from statwire.generator.data.storage import turn_at
from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.output import Output
from statwire.generator.publishing.document import (
    Document,
    encode,
    file_name,
    is_held,
    story_path,
)
from statwire.generator.publishing.site import rendering
from statwire.generator.publishing.site.cards import Body, Card, body_of, card_of
from statwire.generator.publishing.site.edition import Wording
from statwire.generator.publishing.site.layout import Site

FORMAT = 1
# The public files are made from what is kept here, so a run that was killed can be finished.
_KEPT = ".statwire"
_FILES = f"{_KEPT}/files"
_PATIENCE_SECONDS = 3600

_Shape = TypeVar("_Shape")


class _Stamp(msgspec.Struct, frozen=True):
    digest: str


class _Listed(_Stamp, frozen=True):
    card: Card


class _Story(_Listed, frozen=True):
    body: Body


class Website(Output):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "html")
        # In this order, since another run may be starting the site just now.
        if (folder / "index.html").exists() and not (folder / _KEPT).exists():
            raise StatwireError(
                f"{folder} has an index.html that Statwire did not write. Choose another --out."
            )

    def add(self, story: Document) -> None:
        path, display = _kept(story["id"]), story["display"]
        digest = sha256(_design() + encode(story)).hexdigest()
        with self._turn():
            # `watch` offers the whole archive each time, and drawing is the slow part.
            with suppress(StatwireError):
                if self._read(path, _Stamp).digest == digest:
                    return
            wording = Wording(display["language"], display["words"])
            self._keep(f"{_KEPT}/languages/{file_name(story['lang'])}.z", wording)
            if is_held(story):
                self.remove(path)
            else:
                self._keep(path, _Story(digest, card_of(story), body_of(story)))

    def finish(self) -> None:
        with self._turn():
            wordings = {p.stem: self._read(p, Wording) for p in self._found("languages/*.z")}
            if not wordings:
                return
            cards = [self._read(path, _Listed).card for path in self._found("stories/**/*.z")]
            site = Site(cards, wordings, lambda card: self._read(_kept(card.id), _Story).body)
            self._publish(site)

    def _publish(self, site: Site) -> None:
        """Only files that are on the list are ever removed, and each is on it before it exists."""
        before = self._read(_FILES, set[str]) if (self.folder / _FILES).exists() else set()
        files = site.files()
        self._keep(_FILES, sorted(before | files.keys()))
        for path, content in files.items():
            self.write(path, content().encode())
        for path in before - files.keys():
            if (self.folder / path).resolve().is_relative_to(self.folder.resolve()):
                self.remove(path)
        self._keep(_FILES, sorted(files))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        name = sha256(bytes(self.folder.resolve())).hexdigest()[:12]
        with turn_at(f"site-{name}", _PATIENCE_SECONDS):
            yield

    def _found(self, pattern: str) -> list[Path]:
        return sorted(p.relative_to(self.folder) for p in self.folder.glob(f"{_KEPT}/{pattern}"))

    def _keep(self, path: str, content: object) -> None:
        self.write(path, zlib.compress(msgspec.json.encode((FORMAT, content)), 1))

    def _read(self, path: str | Path, shape: type[_Shape]) -> _Shape:
        file = self.folder / path
        try:
            kept = zlib.decompress(file.read_bytes())
            version, content = msgspec.json.decode(kept, type=tuple[int, msgspec.Raw])
            if version > FORMAT:
                raise StatwireError(f"{file} was written by a newer Statwire. Upgrade to go on.")
            return msgspec.json.decode(content, type=shape)
        except (OSError, zlib.error, msgspec.DecodeError) as error:
            raise StatwireError(
                f"{file} cannot be read: {error}. Remove it, and publish again."
            ) from error


def _kept(story: str) -> str:
    return f"{_KEPT}/stories/{story_path(story)}.z"


@cache
def _design() -> bytes:
    """Changes with the code that draws a story, so that an upgrade redraws them."""
    folder = rendering.PAGES.parents[1]
    sources = sorted((*folder.glob("*/*.py"), *rendering.PAGES.iterdir()))
    return sha256(b"".join(path.read_bytes() for path in sources)).digest()
