"""SDMX-CSV 1.0 and 2.0, with codes, labels or both."""

import re
from collections.abc import Sequence

from statwire.generator.data.formats.collecting import Collector
from statwire.generator.data.formats.dates import read_date
from statwire.generator.data.formats.grid import Grid, Raw, captions, slug, text
from statwire.generator.data.formats.layout import Layout, table_code
from statwire.generator.data.table import Table
from statwire.generator.model.errors import StatwireError

_FLAGS = ("obs_flag", "obs_status")
_FLOWS = ("dataflow", "structure_id")
_NO_DIMENSIONS = frozenset(
    (*_FLAGS, *_FLOWS, "conf_status", "obs_value", "last_update", "structure", "structure_name")
) | {"action", "series_key", "obs_key"}
_FLOW = re.compile(r"(?:(\w[\w.]*):)?([\w$@.-]+)(?:\([^)]*\))?(?:: ?(.+))?")
_CODE_AND_LABEL = re.compile(r"([A-Za-z0-9_@$.-]+): ?(.+)", re.S)


def read(grid: Grid, index: int) -> Table | None:
    names = [slug(caption.partition(":")[0]) for caption in captions(grid.head[index][1])]
    if "obs_value" not in names or "time_period" not in names:
        return None
    label_columns = _label_columns(names)
    labels = set(label_columns.values())
    if "structure_name" in names and not labels:
        # The pairs have been moved apart. Only the headings of labels are in mixed case.
        header = [text(cell) for cell in grid.head[index][1]]
        labels = {at for at, each in enumerate(header) if not (each.islower() or each.isupper())}
        labels -= {names.index(name) for name in ("obs_value", "time_period")}
    names = ["" if at in labels else name for at, name in enumerate(names)]
    column = {name: at for at, name in enumerate(names) if name}
    value = column["obs_value"]
    # Attributes follow the value, unless someone has moved the columns about.
    end = value if value > max(column["time_period"], column.get("geo", 0)) else len(names)
    layout = Layout.of(grid.name, ["" if name in _NO_DIMENSIONS else name for name in names[:end]])
    collector = Collector(grid.name, layout.dimensions, f"{grid.name}, {grid.counts}")
    flag = next((column[name] for name in _FLAGS if name in column), None)
    confidentiality = column.get("conf_status")
    flow = next((column[name] for name in _FLOWS if name in column), None)
    dimensions = (*layout.dimensions, "geo")
    sample = [row for row in grid.sample(index) if len(row) >= len(names)]
    joined = {at for at in layout.positions if _joins_labels(sample, at, layout.positions[-1])}

    def codes_of(row: Sequence[Raw]) -> tuple[Raw, ...]:
        codes = []
        for dimension, at in zip(dimensions, layout.positions, strict=True):
            code, label = text(row[at]), text(row[label_columns[at]]) if at in label_columns else ""
            if at in joined and (both := _CODE_AND_LABEL.fullmatch(code)):
                code, label = both[1], both[2]
            if label:
                collector.labels.setdefault(dimension, {})[code] = label
            codes.append(code)
        return tuple(codes)

    owners: dict[tuple[Raw, ...], tuple[Raw, ...]] = {}
    for line, row in grid.body(index, max(layout.time, *layout.positions, value - 1) + 1):
        written = layout.owner(row)
        if written not in owners:
            owners[written] = codes_of(row)
            _note_source(collector, row, column, flow, grid.at(line))
        flags = _code(row[flag]) if flag is not None and row[flag] else ""
        if confidentiality is not None and row[confidentiality]:
            flags = f"{flags}@{_code(row[confidentiality])}"
        elif flags and "@" not in flags:
            flags += "@"
        period = _code(row[layout.time]) if joined else row[layout.time]
        collector.add(owners[written], period, row[value], flags, line)
    return collector.table()


def _label_columns(names: Sequence[str]) -> dict[int, int]:
    """With labels of their own, the columns come in pairs that hold TIME_PERIOD and OBS_VALUE."""
    time, value = names.index("time_period"), names.index("obs_value")
    if value != time + 2 or value + 1 == len(names) or names[time + 1] in ("geo", *_NO_DIMENSIONS):
        return {}
    first = max((at + 1 for at in range(time) if names[at] in _NO_DIMENSIONS), default=time % 2)
    return {at: at + 1 for at in range(first, len(names) - 1) if (at - time) % 2 == 0}


def _joins_labels(sample: Sequence[Sequence[Raw]], at: int, geo: int) -> bool:
    """Whether cells read `FI:Finland`. A label may hold a colon too, but no country's does."""
    return bool(sample) and all(
        _CODE_AND_LABEL.fullmatch(text(row[column])) for row in sample for column in (at, geo)
    )


def _code(cell: Raw) -> str:
    both = _CODE_AND_LABEL.fullmatch(text(cell))
    return both[1] if both else text(cell)


def _note_source(
    collector: Collector, row: Sequence[Raw], column: dict[str, int], flow: int | None, where: str
) -> None:
    if flow is not None and (match := _FLOW.fullmatch(text(row[flow]))):
        code = table_code(match[2])
        if collector.code not in (None, code):
            raise StatwireError(
                f"{where} is from the table {code}, but earlier lines are from {collector.code}. "
                "Keep one table in a file."
            )
        collector.code = code
        collector.title = match[3]
        collector.from_eurostat = (match[1] or "ESTAT").upper() == "ESTAT"
    if "structure_name" in column:
        collector.title = text(row[column["structure_name"]]) or None
    if "last_update" in column and (day := read_date(text(row[column["last_update"]]))):
        collector.edition = max(day, collector.edition or day)
