"""Where a run's stories end up: a file each, in one folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from statwire.generator.data.storage import write_atomically
from statwire.generator.model.errors import StatwireError
from statwire.generator.publishing.document import Document, is_held, story_path
from statwire.generator.publishing.formats import render_document

_SUFFIXES = {"text": "txt", "ninjs": "ninjs.json"}


class Output:
    def __init__(self, folder: Path, format_name: str) -> None:
        self.folder, self._format = folder, format_name

    def add(self, story: Document) -> None:
        path = f"{story_path(story['id'])}.{_SUFFIXES.get(self._format, self._format)}"
        # A wire cannot take back what it has sent, only say that it must not be used.
        if is_held(story) and not (self._format == "ninjs" and (self.folder / path).exists()):
            self.remove(path)
        else:
            self.write(path, f"{render_document(story, self._format)}\n".encode())

    def finish(self) -> None:
        """Files of one story each need nothing more."""

    def write(self, path: str, content: bytes) -> None:
        with self._changing(path) as target:
            if not (target.is_file() and target.read_bytes() == content):
                write_atomically(target, content)

    def remove(self, path: str) -> None:
        with self._changing(path) as target:
            target.unlink(missing_ok=True)

    @contextmanager
    def _changing(self, path: str) -> Iterator[Path]:
        target = self.folder / path
        try:
            yield target
        except OSError as error:
            raise StatwireError(f"Cannot write {target}: {error.strerror or error}.") from error


def open_output(folder: Path, format_name: str) -> Output:
    if format_name != "html":
        return Output(folder, format_name)
    from statwire.generator.newsroom.website import Website

    return Website(folder)
