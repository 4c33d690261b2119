"""JSON-stat 2.0, as Eurostat's statistics API sends it."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from statwire.generator.data.formats import limits
from statwire.generator.data.formats.collecting import Collector
from statwire.generator.data.formats.dates import read_date
from statwire.generator.data.formats.grid import Raw
from statwire.generator.data.formats.layout import Layout, table_code
from statwire.generator.data.formats.replies import refuse_json_notice
from statwire.generator.data.table import Table
from statwire.generator.model.errors import StatwireError


def read(name: str, content: str) -> Table:
    document = _load(name, content)
    refuse_json_notice(name, document)
    if not isinstance(document, dict) or not {"id", "size", "dimension", "value"} <= set(document):
        raise StatwireError(
            f"{name} is JSON, but not a JSON-stat 2.0 dataset: it needs id, size, dimension and "
            "value. Download the data with format=JSON, or give a CSV file."
        )
    try:
        collector = _collect(name, document)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise StatwireError(
            f"{name} is damaged JSON-stat ({str(error)[:80]}). Download it again."
        ) from error
    return collector.table()


def _load(name: str, content: str) -> object:
    try:
        # Decimals stay text, so that they keep their digits.
        document = json.loads(content, parse_float=str, parse_constant=str)
        if re.search(r"\\u[dD]", content):
            # Half a surrogate pair is valid JSON, but cannot be printed.
            json.dumps(document, ensure_ascii=False).encode()
        return document
    except json.JSONDecodeError as error:
        raise StatwireError(
            f"{name}, line {error.lineno} is cut short or is not valid JSON ({error.msg}: column "
            f"{error.colno}). The file is truncated or damaged; download it again."
        ) from error
    except (RecursionError, ValueError) as error:
        raise StatwireError(
            f"{name} nests too deeply, or has a broken number or character. Download it again."
        ) from error


def _collect(name: str, document: dict[str, Any]) -> Collector:
    ids, sizes = document["id"], document["size"]
    limits.check_dimensions(name, len(ids) - 2)
    categories = [document["dimension"][each]["category"] for each in ids]
    codes = [_codes(category) for category in categories]
    if [len(each) for each in codes] != sizes:
        raise ValueError("size does not match the dimensions")
    roles = document.get("role") or {}
    renamed = {roles[role][0]: role for role in ("geo", "time") if roles.get(role)}
    names = [renamed.get(each, each.lower()) for each in ids]
    layout = Layout.of(name, names)
    collector = Collector(name, layout.dimensions, f"{name}, value")
    for dimension, at in zip((*layout.dimensions, "geo"), layout.positions, strict=True):
        labels = categories[at].get("label") or {}
        collector.labels[dimension] = {code: label.strip() for code, label in labels.items()}
    _note_source(collector, document)

    total = math.prod(sizes)
    values = _by_position(document["value"], total)
    status = document.get("status") or {}
    if isinstance(status, str) or (isinstance(status, list) and len(status) == 1):
        flags = dict.fromkeys(values, _raw(status if isinstance(status, str) else status[0]))
    else:
        flags = _by_position(status, total)
    limits.check_cells(name, len(values))
    strides = [math.prod(sizes[at + 1 :]) for at in range(len(sizes))]
    axes = list(zip(codes, strides, sizes, strict=True))
    for position in sorted(values.keys() | flags.keys()):
        key = [each[position // stride % size] for each, stride, size in axes]
        value, flag = values.get(position, ""), flags.get(position, "")
        collector.add(layout.owner(key), key[layout.time], value, flag, position)
    return collector


def _codes(category: dict[str, Any]) -> list[str]:
    """A dimension with one category may leave out its index."""
    index = category["index"] if "index" in category else list(category["label"])
    if isinstance(index, list):
        return [str(code) for code in index]
    if sorted(index.values()) != list(range(len(index))):
        raise ValueError("a dimension's index has gaps")
    return sorted(index, key=index.__getitem__)


def _by_position(cells: Any, total: int) -> dict[int, Raw]:
    if isinstance(cells, list) and len(cells) != total:
        raise ValueError(f"{len(cells)} values for {total} cells")
    pairs: Iterable[Any] = enumerate(cells) if isinstance(cells, list) else cells.items()
    found = {int(position): _raw(cell) for position, cell in pairs if cell is not None}
    if found and not 0 <= min(found) <= max(found) < total:
        raise ValueError("a value lies outside the table")
    return found


def _raw(cell: object) -> Raw:
    return cell if type(cell) is int else str(cell)


def _note_source(collector: Collector, document: dict[str, Any]) -> None:
    extension = document.get("extension") or {}
    source = str(document.get("source") or extension.get("agencyId"))
    collector.from_eurostat = source.lower() in ("estat", "eurostat")
    code = extension.get("id") or extension.get("datasetId")
    collector.code = table_code(code) if code and collector.from_eurostat else None
    collector.title = (document.get("label") or "").strip() or None
    collector.edition = read_date((document.get("updated") or "")[:10])
