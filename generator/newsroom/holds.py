"""Reasons to let a person look at a new edition before any story is written from it."""

from collections.abc import Iterator
from datetime import date

from statwire.generator.data.staleness import staleness
from statwire.generator.newsroom.snapshots import Kept, Snapshot

_LEAST_KEPT = 0.75
# Revisions are small, so figures that move this much are on another base or in another unit.
_RESCALED = 0.2


def reasons_to_hold(dataset: str, last: Kept | None, new: Snapshot, today: date) -> list[str]:
    reasons = list(_why_unlike(last.snapshot, new)) if last else []
    # A table that was old when a person took it has not gone stale since.
    if last is None or not _why_stale(dataset, last.snapshot, last.accepted):
        reasons += filter(None, [_why_stale(dataset, new, today)])
    return reasons


def _why_stale(dataset: str, snapshot: Snapshot, today: date) -> str | None:
    return staleness(snapshot.code or dataset, None, snapshot.latest, today)


def _why_unlike(old: Snapshot, new: Snapshot) -> Iterator[str]:
    for what, before, after in (
        ("code", old.code, new.code or old.code),
        ("frequency", old.frequency, new.frequency),
        ("dimensions", ", ".join(old.dimensions), ", ".join(new.dimensions)),
    ):
        if before and before != after:
            yield f"The table's structure has changed: its {what} went from {before} to {after}."
    if lost := sorted(old.series.keys() - new.series.keys()):
        yield f"The table's structure has changed: it no longer has {', '.join(lost)}."
    if old.frequency is new.frequency:
        yield from _coverage(old, new)


def _coverage(old: Snapshot, new: Snapshot) -> Iterator[str]:
    before, after = ({(p, t): value for p, t, value in each.figures()} for each in (old, new))
    if new.is_older_than(old):
        yield f"It is older than the archive's edition, which has figures up to {old.latest}."
    latest = str(old.latest)
    recent = [key for key in before if key[1] == latest]
    for what, keys in (("figures", list(before)), (f"figures for {latest}", recent)):
        kept = sum(key in after for key in keys)
        if kept < _LEAST_KEPT * len(keys):
            yield f"Its coverage has collapsed: {kept} of the {len(keys)} {what} are left."
            return
    shared = before.keys() & after.keys()
    moved = sum(abs(after[key] - before[key]) > _RESCALED * abs(before[key]) for key in shared)
    if moved > _LEAST_KEPT * len(shared):
        yield f"{moved} of its {len(shared)} earlier figures moved by over a fifth: a new unit?"
