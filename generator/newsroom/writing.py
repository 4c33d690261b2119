"""Many stories from one panel: in this process, in several, or on a Dask cluster."""

import pickle
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import msgspec

from statwire.generator.model.errors import NoFiguresError, StatwireError
from statwire.generator.model.panel import Panel
from statwire.generator.model.plan import Length
from statwire.generator.pipeline import Reporter, shared_studio
from statwire.generator.publishing.document import with_display

# Each task carries the panel, so a table of many regions is not cut any finer.
_MOST_TASKS = 48


class Telling(msgspec.Struct, frozen=True, omit_defaults=True):
    """The options that shape a story's text."""

    length: Length = Length.FULL
    variation: bool = True
    seed: int = 0
    style: str | None = None
    model: str | None = None
    scorer: str | None = None
    vectors: bool = False

    def reporter(self, panel: Panel) -> Reporter:
        return Reporter(panel, shared_studio(self.style, self.model, self.scorer, self.vectors))


class Assignment(NamedTuple):
    place: str
    period: str | None
    languages: tuple[str, ...]
    # Nobody asked for this place by name, so it is no failure if it has no figure.
    is_optional: bool = False


class Written(NamedTuple):
    assignment: Assignment
    lang: str
    # The story's JSON, or why there is none; neither for an optional place without a figure.
    document: bytes = b""
    failure: str = ""


def write_all(
    reporter: Reporter,
    telling: Telling,
    assignments: Sequence[Assignment],
    executor: Executor | None = None,
) -> Iterator[list[Written]]:
    """Each assignment's stories, as they are finished."""
    if executor is None:
        yield from (_write(reporter, telling, assignment) for assignment in assignments)
        return
    panel = reporter.panel
    # Terms are read lazily from files, which a worker on another machine does not have.
    whole = replace(panel, dataset=replace(panel.dataset, terms=dict(panel.dataset.terms)))
    payload = pickle.dumps((whole, telling))
    shares = (assignments[start::_MOST_TASKS] for start in range(_MOST_TASKS))
    tasks = {executor.submit(_write_share, payload, share): share for share in shares if share}
    for task in as_completed(tasks):
        share = tasks.pop(task)
        if error := task.exception():
            for each in share:
                yield [Written(each, lang, failure=repr(error)) for lang in each.languages]
        else:
            yield from task.result()


@contextmanager
def workers(count: int, scheduler: str | None) -> Iterator[Executor | None]:
    if scheduler:
        with _cluster(scheduler) as executor:
            yield executor
    elif count > 1:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # A fork would inherit the archive's connection and the dataset's lock.
        with ProcessPoolExecutor(count, get_context("spawn"), _end_with_parent) as pool:
            yield pool
    else:
        yield None


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise StatwireError("--scheduler needs Dask: install Statwire's `dask` extra.") from None
    try:
        client = Client(scheduler)
    except (OSError, ValueError) as error:
        raise StatwireError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        yield client.get_executor(pure=False)


def _end_with_parent() -> None:
    """A killed batch must not leave its workers waiting for ever."""
    import os
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def _write_share(payload: bytes, share: Sequence[Assignment]) -> list[list[Written]]:
    return [_write(*_unpacked(payload), assignment) for assignment in share]


@lru_cache(maxsize=1)
def _unpacked(payload: bytes) -> tuple[Reporter, Telling]:
    panel, telling = pickle.loads(payload)
    return telling.reporter(panel), telling


def _write(reporter: Reporter, telling: Telling, assignment: Assignment) -> list[Written]:
    return [_write_one(reporter, telling, assignment, lang) for lang in assignment.languages]


def _write_one(reporter: Reporter, telling: Telling, assignment: Assignment, lang: str) -> Written:
    try:
        report = reporter.report(
            assignment.place,
            assignment.period,
            lang,
            length=telling.length,
            variation=telling.variation,
            seed=telling.seed,
        )
        return Written(assignment, lang, with_display(report))
    except StatwireError as error:
        is_expected = assignment.is_optional and isinstance(error, NoFiguresError)
        return Written(assignment, lang, failure="" if is_expected else str(error))
    except Exception as error:  # a fault of ours in one story must not cost the others
        return Written(assignment, lang, failure=f"internal error: {error!r}")
