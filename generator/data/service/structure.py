"""What Eurostat says about a table: its title and date, its dimensions, and the codes it has."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from statwire.generator.data.service.client import Client
from statwire.generator.data.service.faults import NothingFoundError, ServiceError, printable

SDMX = "sdmx/2.1"
# SDMX's own rule for an id. It leaves out the dot and the plus sign, which shape a key.
IDENTIFIER = re.compile(r"[A-Za-z0-9_@$-]{1,100}")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class Dataflow:
    title: str | None
    updated: datetime | None
    structure_id: str


@dataclass(frozen=True)
class Structure:
    code: str
    # In lower case and in the order of a key's slots; time has no slot.
    dimensions: tuple[str, ...]
    # By dimension. Empty if the service does not list them.
    codes: Mapping[str, tuple[str, ...]]


def read_dataflow(client: Client, code: str) -> Dataflow:
    return parse_dataflow(client.get(f"{SDMX}/dataflow/ESTAT/{escape(code)}/latest"))


def read_structure(client: Client, code: str, dataflow: Dataflow) -> Structure:
    path = f"{SDMX}/datastructure/ESTAT/{escape(dataflow.structure_id)}/latest"
    dimensions = parse_dimensions(client.get(path))
    try:
        codes = parse_constraint(client.get(f"{SDMX}/contentconstraint/ESTAT/{escape(code)}"))
    except NothingFoundError:
        codes = {}
    return Structure(code, dimensions, codes)


def parse_dataflow(body: bytes) -> Dataflow:
    flow = _find(body, "{*}Dataflow")[0]
    reference = flow.find("{*}Structure/{*}Ref")
    names = {name.get(_LANGUAGE): name.text for name in flow.findall("{*}Name")}
    annotations = {
        each.findtext("{*}AnnotationType"): each.findtext("{*}AnnotationTitle")
        for each in flow.findall("{*}Annotations/{*}Annotation")
    }
    try:
        updated = datetime.fromisoformat(annotations.get("UPDATE_DATA") or "")
    except ValueError:
        updated = None
    return Dataflow(
        title=printable(names.get("en") or "", limit=1000) or None,
        updated=updated,
        structure_id=(flow if reference is None else reference).get("id", ""),
    )


def parse_dimensions(body: bytes) -> tuple[str, ...]:
    dimensions = _find(body, "{*}DimensionList/{*}Dimension")
    # Padded, so that position 10 follows position 9.
    dimensions.sort(key=lambda each: each.get("position", "").zfill(4))
    return tuple(each.get("id", "").lower() for each in dimensions)


def parse_constraint(body: bytes) -> dict[str, tuple[str, ...]]:
    return {
        key.get("id", "").lower(): tuple(value.text or "" for value in key.findall("{*}Value"))
        for key in _find(body, "{*}CubeRegion/{*}KeyValue")
    }


def escape(identifier: str) -> str:
    return quote(identifier, safe="$@")


def _find(body: bytes, path: str) -> list[Element]:
    try:
        found = ElementTree.fromstring(body).findall(f".//{path}")
    except ElementTree.ParseError:
        found = []
    if not found:
        raise ServiceError(
            f"The reply is not an SDMX description of a table: it has no {path.split('}')[-1]}. "
            "Check that the base URL is that of Eurostat's dissemination API."
        )
    return found
