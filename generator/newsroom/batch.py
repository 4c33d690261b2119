"""Every place and language of a dataset, written, filed and published."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import quote

from statwire.generator.data.storage import turn_at
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.places import PlaceKind, kind_of
from statwire.generator.newsroom.archive import Archive, transaction
from statwire.generator.newsroom.filing import Filed, Outcome, file_story
from statwire.generator.newsroom.output import Output
from statwire.generator.newsroom.stories import Status, as_published, entry_of
from statwire.generator.newsroom.writing import Assignment, Telling, Written, write_all
from statwire.generator.pipeline import Reporter
from statwire.generator.publishing.document import Document, decode

logger = logging.getLogger("statwire")

_PATIENCE_SECONDS = 3600


@dataclass(slots=True)
class Run:
    """What a command works with, and what it has done so far."""

    output: Output | None = None
    executor: Executor | None = None
    # Called with the dataset, the places done and the places in all.
    progress: Callable[[str, int, int], None] = lambda *_: None
    is_data_given: bool = False
    outcomes: Counter[str] = field(default_factory=Counter)
    # The stories that an editor should look at.
    flagged: list[Filed] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def note(self, filed: Filed) -> None:
        self.outcomes[filed.outcome] += 1
        if filed.correction or filed.untrue_headline:
            self.flagged.append(filed)

    def publish(self, story: Document) -> None:
        try:
            if self.output:
                self.output.add(story)
        except StatwireError:  # the folder is at fault, and would be for every story
            raise
        except Exception as error:  # a fault of ours in one page must not cost the others
            self.failures.append(f"{story['id']}: internal error: {error!r}")


@contextmanager
def turn_at_dataset(name: str) -> Iterator[None]:
    """Two runs at once would otherwise file two editions over each other."""
    with turn_at(f"stories-{quote(name.lower(), safe='')[:100]}", _PATIENCE_SECONDS):
        yield


def assign(
    reporter: Reporter, places: Sequence[str], period: str | None, languages: Sequence[str]
) -> list[Assignment]:
    """With no places given, all that the table has and that can be named."""
    if places:
        return [Assignment(place, period, tuple(languages)) for place in places]
    every, names = reporter.places(), reporter.panel.place_names
    named = [place for place in every if kind_of(place) is not PlaceKind.REGION or place in names]
    if len(named) < len(every):
        logger.info("%d regions have only codes: add --codelist.", len(every) - len(named))
    return [Assignment(place, period, tuple(languages), is_optional=True) for place in named]


def run_batch(
    run: Run,
    reporter: Reporter,
    telling: Telling,
    assignments: Sequence[Assignment],
    archive: Archive | None,
) -> None:
    name = reporter.panel.name
    for done, stories in enumerate(write_all(reporter, telling, assignments, run.executor), 1):
        run.failures += _failures(name, stories)
        documents = [decode(each.document) for each in stories if each.document]
        if archive is None:
            run.outcomes[Outcome.NEW] += len(documents)
        else:
            with transaction(archive):
                filings = [file_story(archive, each, telling, reporter) for each in documents]
            for number, filed in enumerate(filings):
                run.note(filed)
                entry = entry_of(archive, filed.story)
                # A story that nothing has happened to comes out just as `report` gives it.
                if entry.revision > 1 and filed.outcome is not Outcome.SUPERSEDED:
                    documents[number] = as_published(archive, entry, documents[number])
                # Older figures go out only if they were asked for, and never over an editor's act
                # or a correction.
                elif filed.outcome is Outcome.SUPERSEDED and (
                    entry.edit
                    or entry.correction
                    or entry.status is Status.HELD
                    or not run.is_data_given
                ):
                    documents[number] = as_published(archive, entry)
        for document in documents:
            run.publish(document)
        run.progress(name, done, len(assignments))


def _failures(dataset: str, stories: Sequence[Written]) -> Iterator[str]:
    """One place's, with a line for each cause: an unknown place fails in every language."""
    for failure in dict.fromkeys(each.failure for each in stories if each.failure):
        place, period, *_ = stories[0].assignment
        languages = ",".join(each.lang for each in stories if each.failure == failure)
        yield f"{'/'.join(filter(None, (dataset, place, period, languages)))}: {failure}"
