"""Keeping an output folder in step with what editors do, without making them wait for it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import open_archive
from statwire.generator.newsroom.desk.refusals import without_paths
from statwire.generator.newsroom.output import open_output
from statwire.generator.newsroom.stories import as_published, entries, entry_of


class Publisher:
    def __init__(self, folder: Path, format_name: str) -> None:
        self._output = open_output(folder, format_name)
        self._thread, self._lock = ThreadPoolExecutor(1), Lock()
        # Why the folder is behind the archive, for editors to see.
        self.failure: str | None = None
        # An earlier desk may have been stopped between a review and its publication.
        with open_archive() as archive:
            self._due = {entry.id for entry in entries(archive)}
        self._thread.submit(self._catch_up)

    def publish(self, story: str) -> None:
        with self._lock:
            self._due.add(story)
        self._thread.submit(self._catch_up)

    def close(self) -> None:
        self._thread.shutdown()

    def _catch_up(self) -> None:
        with self._lock:
            due, self._due = self._due, set()
        if not due:
            return
        try:
            with open_archive() as archive:
                for story in due:
                    self._output.add(as_published(archive, entry_of(archive, story)))
            self._output.finish()
        except Exception as error:  # the executor would keep it to itself
            is_ours = isinstance(error, StatwireError)
            logging.getLogger("statwire").error("Not published: %s", error, exc_info=not is_ours)
            self.failure = without_paths(error) if is_ours else "See the server's messages."
            with self._lock:
                self._due |= due
        else:
            self.failure = None
