"""Where a run's stories end up: a file each, in one folder."""

from pathlib import Path
from urllib.parse import quote

from statwire.generator.data.storage import write_atomically
from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.stories import Status
from statwire.generator.publishing.document import Document
from statwire.generator.publishing.formats import render_document

_SUFFIXES = {"text": "txt", "ninjs": "ninjs.json"}


class Output:
    def __init__(self, folder: Path, format_name: str) -> None:
        self.folder, self._format = folder, format_name

    def add(self, story: Document) -> None:
        path = f"{story_path(story['id'])}.{_SUFFIXES.get(self._format, self._format)}"
        if is_held(story):
            (self.folder / path).unlink(missing_ok=True)
        else:
            self.write(path, f"{render_document(story, self._format)}\n".encode())

    def finish(self) -> None:
        """Files of one story each need nothing more."""

    def write(self, path: str, content: bytes) -> None:
        target = self.folder / path
        try:
            if not (target.is_file() and target.read_bytes() == content):
                write_atomically(target, content)
        except OSError as error:
            raise StatwireError(f"Cannot write {target}: {error.strerror or error}.") from error


def open_output(folder: Path, format_name: str) -> Output:
    return Output(folder, format_name)


def is_held(story: Document) -> bool:
    return bool(story.get("newsroom", {}).get("status") == Status.HELD)


def story_path(story: str) -> str:
    """dataset/place/period/language, whatever a user's file called the dataset."""
    parts = (quote(part, safe="").replace(".", "%2E") for part in story.rsplit("/", 3))
    return "/".join(parts)
