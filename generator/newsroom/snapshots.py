"""The figures that a dataset's stories were written from, edition by edition."""

import datetime
import sqlite3
import zlib
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

import msgspec

from statwire.generator.model.panel import Panel, Series
from statwire.generator.model.period import Frequency, Period
from statwire.generator.newsroom.archive import Archive, now, transaction

_NEWEST = "number = (SELECT max(number) FROM editions WHERE dataset = ?)"

# Geo code -> period -> value and flags, as "7.3 p".
Cells = dict[str, dict[str, str]]


class Snapshot(msgspec.Struct, frozen=True):
    code: str | None
    edition: datetime.date | None
    frequency: Frequency
    dimensions: list[str]
    main: str
    # By indicator name; a share's whole has "/whole" after it.
    series: dict[str, Cells]

    @property
    def digest(self) -> str:
        """The same for the same figures, whatever the file's format or date."""
        content = msgspec.json.encode((self.code, self.dimensions, self.series), order="sorted")
        return sha256(content).hexdigest()

    def figures(self) -> Iterator[tuple[str, str, float]]:
        """The main series' places, periods and values."""
        for place, row in self.series[self.main].items():
            for period, cell in row.items():
                if value := cell.partition(" ")[0]:
                    yield place, period, float(value)

    @property
    def latest(self) -> Period | None:
        newest = max((period for _, period, _ in self.figures()), default=None)
        return Period.parse(newest) if newest else None

    def is_older_than(self, other: "Snapshot") -> bool:
        if self.edition and other.edition and self.edition < other.edition:
            return True
        mine, theirs = self.latest, other.latest
        return bool(mine and theirs and mine.last_day < theirs.last_day)


class Kept(NamedTuple):
    snapshot: Snapshot
    is_settled: bool
    accepted: datetime.date


class Change(NamedTuple):
    place: str
    period: str
    is_new: bool


def snapshot_of(panel: Panel) -> Snapshot:
    main = panel.main
    wholes = {f"{name}/whole": series for name, series in panel.wholes.items()}
    return Snapshot(
        code=panel.source.code,
        edition=panel.source.edition,
        frequency=main.frequency,
        # Only some of Eurostat's formats have the frequency as a dimension.
        dimensions=sorted(name for name, _ in main.key if name != "freq"),
        main=panel.dataset.main.name,
        series={name: _cells(series) for name, series in {**panel.series, **wholes}.items()},
    )


def _cells(series: Series) -> Cells:
    return {
        place: {
            str(period): f"{value.rstrip('0').rstrip('.') if '.' in value else value} {flags}"
            for period, (value, flags) in row.items()
        }
        for place, row in series.rows.items()
        if row
    }


def changes(old: Snapshot, new: Snapshot) -> Iterator[Change]:
    """Each cell that was added, altered or withdrawn."""
    for name in old.series.keys() | new.series.keys():
        before, after = old.series.get(name, {}), new.series.get(name, {})
        for place in before.keys() | after.keys():
            was, now_is = before.get(place, {}), after.get(place, {})
            for period in {period for period, _ in was.items() ^ now_is.items()}:
                yield Change(place, period, is_new=was.get(period, " ").startswith(" "))


def keep_snapshot(
    archive: Archive, dataset: str, snapshot: Snapshot, *, even_if_older: bool = False
) -> None:
    """Make it the newest edition. An older one would correct stories back to their old figures."""
    digest = snapshot.digest
    with transaction(archive):
        if _newest_digest(archive, dataset) == digest:
            return
        if not even_if_older and _is_behind(archive, dataset, snapshot):
            # Any new story written from it has yet to be held against the newest.
            archive.execute("UPDATE editions SET settled = 0 WHERE dataset = ?", (dataset,))
            return
        archive.execute(
            "INSERT INTO editions (dataset, kept, accepted, digest, settled, snapshot)"
            " VALUES (?,?,?,?,0,?)",
            (dataset, now(), now(), digest, zlib.compress(msgspec.json.encode(snapshot), 1)),
        )


def is_current(archive: Archive, panel: Panel) -> bool:
    """Whether it has the newest edition's figures. A sample is current only until there is one."""
    newest = _newest_digest(archive, panel.dataset.name)
    return newest is None or newest == _digest_of(panel)


def was_replaced(archive: Archive, dataset: str, snapshot: Snapshot) -> bool:
    """Whether the archive has had these very figures, under this very date, and moved on."""
    digest = snapshot.digest
    rows = archive.execute(
        "SELECT snapshot FROM editions WHERE dataset = ? AND digest = ?", (dataset, digest)
    ).fetchall()
    return _newest_digest(archive, dataset) != digest and any(
        _unpacked(row).edition == snapshot.edition for row in rows
    )


def settle(archive: Archive, dataset: str) -> None:
    """Record that every archived story agrees with the newest edition."""
    archive.execute(f"UPDATE editions SET settled = 1 WHERE {_NEWEST}", (dataset,))


def accept_again(archive: Archive, dataset: str) -> None:
    archive.execute(f"UPDATE editions SET accepted = ? WHERE {_NEWEST}", (now(), dataset))


def snapshots_in_use(archive: Archive, dataset: str) -> list[Kept]:
    """The last settled edition and any after it, oldest first. With none settled, the newest."""
    rows = archive.execute(
        "SELECT * FROM editions WHERE dataset = :dataset AND number >= coalesce("
        " (SELECT max(number) FROM editions WHERE dataset = :dataset AND settled),"
        " (SELECT max(number) FROM editions WHERE dataset = :dataset)) ORDER BY number",
        {"dataset": dataset},
    )
    return [
        Kept(
            _unpacked(row),
            bool(row["settled"]),
            datetime.datetime.fromisoformat(row["accepted"]).date(),
        )
        for row in rows
    ]


def _is_behind(archive: Archive, dataset: str, new: Snapshot) -> bool:
    row = archive.execute(f"SELECT snapshot FROM editions WHERE {_NEWEST}", (dataset,)).fetchone()
    return bool(row) and (new.is_older_than(_unpacked(row)) or was_replaced(archive, dataset, new))


def _newest_digest(archive: Archive, dataset: str) -> str | None:
    row = archive.execute(f"SELECT digest FROM editions WHERE {_NEWEST}", (dataset,)).fetchone()
    return row["digest"] if row else None


@lru_cache(1)
def _digest_of(panel: Panel) -> str:
    return snapshot_of(panel).digest


def _unpacked(row: sqlite3.Row) -> Snapshot:
    return msgspec.json.decode(zlib.decompress(row["snapshot"]), type=Snapshot)
