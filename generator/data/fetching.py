"""Downloading a table, or the part that a dataset needs, as a new edition."""

import gzip
import hashlib
import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from types import MappingProxyType

from statwire.generator.data import editions
from statwire.generator.data.editions import Edition
from statwire.generator.data.known_tables import SUCCESSORS
from statwire.generator.data.reading import read_table
from statwire.generator.data.service.client import Client, connect
from statwire.generator.data.service.faults import (
    NothingFoundError,
    OutageError,
    ServiceError,
    TooBigError,
)
from statwire.generator.data.service.package import read_labels
from statwire.generator.data.service.selection import (
    LabelSource,
    Selection,
    choose,
    data_path,
    how_to_narrow,
)
from statwire.generator.data.service.settings import DEADLINE_SECONDS
from statwire.generator.data.service.structure import (
    IDENTIFIER,
    Dataflow,
    Structure,
    read_dataflow,
    read_structure,
)
from statwire.generator.data.staleness import staleness
from statwire.generator.data.storage import write_atomically
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.period import Period

log = logging.getLogger("statwire")

EVERYTHING: Selection = MappingProxyType({})
_SEARCH_HINT = "Find a table's code with `statwire datasets search WORDS`."


class UnknownTableError(StatwireError):
    """The text is not the code of a table that Eurostat has."""


def fetch(
    name: str,
    code: str,
    wanted: Selection = EVERYTHING,
    *,
    select: Selection = EVERYTHING,
    base_url: str | None = None,
    deadline: float = DEADLINE_SECONDS,
    check: Callable[[Edition], object] | None = None,
) -> Edition:
    """The newest edition under `name` once the table is downloaded; the same one if unchanged.

    Codes in `wanted` that the table lacks are left out, while those in `select` must exist.
    `check` sees a new edition before it is kept, and refuses it by raising StatwireError.
    """
    code = code.strip().lower()
    if not IDENTIFIER.fullmatch(code):
        raise UnknownTableError(f"{code!r} is not a table code. {_SEARCH_HINT}")
    try:
        with connect(base_url, deadline) as client:
            log.info("Looking up %s", code)
            dataflow = _look_up(client, code)
            structure = read_structure(client, code, dataflow)
            labels_of = _label_source(client, code)
            selection = choose(structure, wanted, select, labels_of)
            content, dataflow = _download(client, structure, selection, dataflow)
            now = datetime.now(UTC)
            with editions.draft_folder(name) as folder:
                draft = Edition(
                    code=code,
                    path=folder / f"{code}.tsv.gz",
                    date=(dataflow.updated or now).date(),
                    title=dataflow.title,
                    labels={},
                    selection=selection,
                    digest=_digest(content),
                    fetched=now,
                )
                edition = _keep_if_new(name, draft, content, structure, labels_of, check)
    except ServiceError as error:
        if last := editions.newest_edition(name):
            raise type(error)(f"{error} The edition of {last.date} stays in use.") from error
        raise
    latest = Period.parse(edition.latest) if edition.latest else None
    if notice := staleness(edition.code, edition.title, latest, date.today()):
        log.warning("%s", notice)
    return edition


def _look_up(client: Client, code: str) -> Dataflow:
    try:
        return read_dataflow(client, code)
    except NothingFoundError as error:
        hint = f"It was replaced by {SUCCESSORS[code]}." if SUCCESSORS.get(code) else _SEARCH_HINT
        raise UnknownTableError(f"Eurostat has no table {code}. {hint}") from error


def _download(
    client: Client, structure: Structure, selection: Selection, dataflow: Dataflow
) -> tuple[bytes, Dataflow]:
    """The figures, and the description that was current when they came."""
    chosen = ", ".join(f"{name}={'+'.join(codes)}" for name, codes in selection.items())
    log.info("Downloading %s (%s)", structure.code, chosen or "the whole table")
    path = data_path(structure, selection)
    try:
        content = client.get(path)
        # Jobs run at the hour of release, and new figures must not get the old date.
        afterwards = _look_up(client, structure.code)
        if afterwards.updated != dataflow.updated:
            log.info("Eurostat updated the table meanwhile; downloading it again")
            content = client.get(path)
    except TooBigError as error:
        raise TooBigError(f"{error} {how_to_narrow(structure, selection)}") from error
    except NothingFoundError as error:
        raise NothingFoundError(
            f"{error} The table {structure.code} has no figures "
            + (f"for {chosen} together; choose other codes." if chosen else "now; try again later.")
        ) from error
    log.info("Received %s kB of figures", f"{max(len(content) // 1000, 1):,}")
    return content, afterwards


def _digest(content: bytes) -> str:
    # The order of rows and the line ending are not news.
    return hashlib.sha256(b"\n".join(sorted(content.splitlines()))).hexdigest()


def _keep_if_new(
    name: str,
    draft: Edition,
    content: bytes,
    structure: Structure,
    labels_of: LabelSource,
    check: Callable[[Edition], object] | None,
) -> Edition:
    last = editions.newest_edition(name)
    if last and last.code != draft.code:
        last = None
    unchanged = last if last and last.digest == draft.digest else None
    if unchanged and set(unchanged.labels) >= set(structure.dimensions):
        return unchanged

    write_atomically(draft.path, gzip.compress(content, compresslevel=6, mtime=0))
    used, latest = _survey(draft.path, structure)
    labels = {}
    for dimension, codes in used.items():
        known = {**(last.labels.get(dimension, {}) if last else {}), **labels_of(dimension)}
        if known:
            labels[dimension] = {code: known[code] for code in sorted(codes) if code in known}
    if unchanged:
        # Its labels could not be had at the time.
        unchanged = replace(unchanged, labels=labels)
        editions.write_record(unchanged)
        return unchanged

    draft = replace(draft, labels=labels, latest=str(latest))
    try:
        if check:
            check(draft)
    except StatwireError as error:
        raise ServiceError(f"The download was not kept. {error}") from error
    return editions.keep(name, draft)


def _survey(path: Path, structure: Structure) -> tuple[Mapping[str, set[str]], Period]:
    """Read every cell, for the codes in use and the last period, and to refuse a bad file."""
    used: dict[str, set[str]] = {dimension: set() for dimension in structure.dimensions}
    periods: set[Period] = set()
    try:
        table = read_table(path)
        if not table.from_eurostat or not set(table.dimensions) <= set(used):
            raise StatwireError(f"It does not have the dimensions of {structure.code}.")
        for key in table.keys:
            for dimension, code in key:
                used[dimension].add(code)
            # Not `series`, which would keep millions of cells in memory.
            for place, row in table.parse(key).items():
                used.get("geo", set()).add(place)
                periods.update(period for period, (value, _) in row.items() if value)
        if not periods:
            raise StatwireError("It holds no figures.")
    except StatwireError as error:
        cause = str(error).replace(str(path), path.name)
        raise ServiceError(f"The download could not be read and was not kept. {cause}") from error
    return used, max(periods, key=lambda period: (period.last_day, period.first_day))


def _label_source(client: Client, code: str) -> LabelSource:
    """Labels by dimension, asked for once. Figures are worth keeping even without them."""
    is_down = False

    @cache
    def labels_of(dimension: str) -> Mapping[str, str]:
        nonlocal is_down
        if is_down:
            return {}
        try:
            return read_labels(client, code, dimension)
        except ServiceError as error:
            is_down = isinstance(error, OutageError)
            log.warning("Going on without fresh labels for %s. %s", dimension, error)
            return {}

    return labels_of
