"""Bringing a dataset's archived stories into line with a new edition."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

import msgspec

from statwire.generator.content.setting import choose_period, choose_place
from statwire.generator.model.errors import (
    NoFiguresError,
    StatwireError,
    StoryWithheldError,
    TableMismatchError,
)
from statwire.generator.model.panel import Panel
from statwire.generator.newsroom.archive import Archive, transaction
from statwire.generator.newsroom.batch import Run, assign, run_batch
from statwire.generator.newsroom.filing import withdraw
from statwire.generator.newsroom.holds import reasons_to_hold
from statwire.generator.newsroom.snapshots import (
    Kept,
    Snapshot,
    accept_again,
    changes,
    keep_snapshot,
    snapshot_of,
    snapshots_in_use,
    was_replaced,
)
from statwire.generator.newsroom.stories import Entry, entries
from statwire.generator.newsroom.writing import Assignment, Telling
from statwire.generator.pipeline import Reporter
from statwire.generator.realisation.language import finished_languages

logger = logging.getLogger("statwire")

_WAY_OUT = "Once you have looked at the table, run again with --accept."


class HeldRunError(StatwireError):
    def __init__(self, *reasons: str) -> None:
        super().__init__(" ".join(["The run is held.", *reasons]))


@contextmanager
def held_if_restructured(archive: Archive, name: str) -> Iterator[None]:
    """For loading an edition. There is nothing to accept if the dataset no longer fits it."""
    try:
        yield
    except StatwireError as error:
        if not (_is_mismatch(error) and snapshots_in_use(archive, name)):
            raise
        raise HeldRunError("The table's structure has changed.", str(error)) from error


def _is_mismatch(error: BaseException | None) -> bool:
    """A fetch refuses such a download with errors of its own."""
    return error is not None and (
        isinstance(error, TableMismatchError) or _is_mismatch(error.__cause__)
    )


def watch_dataset(
    run: Run,
    archive: Archive,
    panel: Panel,
    *,
    places: Sequence[str],
    languages: Sequence[str],
    telling: Telling | None,
    accept: bool,
) -> bool:
    """Whether there was anything to do. The caller settles the edition once all is published."""
    name, new = panel.dataset.name, snapshot_of(panel)
    earlier = snapshots_in_use(archive, name)
    last = earlier[-1] if earlier else None
    reasons = reasons_to_hold(name, last, new, date.today())
    # A local file has no date to compare, and Eurostat may still serve what it replaced.
    if last and new.edition and not last.snapshot.edition and was_replaced(archive, name, new):
        reasons.append(f"It is the edition of {new.edition}, which a later file has replaced.")
    if reasons:
        if not accept:
            raise HeldRunError(*reasons, _WAY_OUT)
        accept_again(archive, name)
    if last and last.is_settled and last.snapshot.digest == new.digest:
        return False
    keep_snapshot(archive, name, new, even_if_older=True)
    archived = entries(archive, dataset=name)
    since = _first_period_changed(name, earlier, new)
    _write_again(run, archive, panel, [entry for entry in archived if entry.period >= since])
    # New periods are told wherever and however the last ones were, unless the user says otherwise.
    newest = max(archived, key=lambda entry: entry.updated, default=None)
    telling = telling or (_telling(newest) if newest else Telling())
    reporter = telling.reporter(panel)
    languages = languages or sorted({entry.lang for entry in archived}) or finished_languages()
    followed = {entry.place for entry in archived}
    ids = {entry.id for entry in archived}
    due = []
    for each in assign(reporter, places, None, languages):
        if places or not followed or each.place in followed:
            story = _story_on(reporter, each.place, None)
            missing = tuple(lang for lang in languages if f"{story}/{lang}" not in ids)
            due += [each._replace(languages=missing)] if missing else []
    run_batch(run, reporter, telling, due, archive)
    return True


def _first_period_changed(name: str, earlier: list[Kept], new: Snapshot) -> str:
    """A story hides all later figures, so those about periods before this cannot be affected."""
    changed = [change for old in earlier for change in changes(old.snapshot, new)]
    if added := sorted({change.period for change in changed if change.is_new}):
        logger.info("%s: new figures for %s", name, ", ".join(added[-3:]))
    if revised := [change.period for change in changed if not change.is_new]:
        logger.info("%s: %d revised cells, from %s on", name, len(revised), min(revised))
    is_settled = bool(earlier) and earlier[0].is_settled
    return min((change.period for change in changed), default="") if is_settled else ""


def _write_again(run: Run, archive: Archive, panel: Panel, archived: list[Entry]) -> None:
    groups: dict[Telling, dict[tuple[str, str], list[Entry]]] = defaultdict(dict)
    for entry in archived:
        groups[_telling(entry)].setdefault((entry.place, entry.period), []).append(entry)
    for telling, stories in groups.items():
        reporter, due = telling.reporter(panel), []
        for (place, period), versions in stories.items():
            if _story_on(reporter, place, period):
                due.append(Assignment(place, period, tuple(entry.lang for entry in versions)))
                continue
            with transaction(archive):
                for entry in versions:
                    run.note(withdraw(archive, entry.id, reporter))
        run_batch(run, reporter, telling, due, archive)


def _story_on(reporter: Reporter, place: str, period: str | None) -> str | None:
    """The id without its language, or None if the table has no figure to tell."""
    try:
        place = choose_place(reporter.figures, place)
        chosen = choose_period(reporter.figures, place, period)
    except (NoFiguresError, StoryWithheldError):
        return None
    return f"{reporter.panel.dataset.name}/{place}/{chosen}"


def _telling(entry: Entry) -> Telling:
    return msgspec.json.decode(entry.telling, type=Telling)
