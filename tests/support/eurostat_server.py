"""A loopback stand-in for Eurostat's SDMX 2.1 API, with its queue and its ways of failing.

    with EurostatServer() as server:
        server.publish("une_rt_m", tsv_text, title="Unemployment", updated="2025-03-04")
        server.intercept("/data/", queued(polls=2))
        fetch("une_rt_m", "une_rt_m", base_url=server.url)

Import the `server` fixture for one that STATWIRE_EUROSTAT_URL points at, and `waits` to make
the client's pauses take no time.
"""

import gzip
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

import pytest

from statwire.generator.data.service import clock

BASE = "/eurostat/api/dissemination"
SOAP = "http://schemas.xmlsoap.org/soap/envelope/"
SCHEMAS = "http://www.sdmx.org/resources/sdmxml/schemas/v2_1"


@dataclass(frozen=True)
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    # Eurostat often ends a body just by closing the connection.
    states_length: bool = True
    # How many bytes are sent before the connection drops.
    cut_at: int | None = None


@dataclass(frozen=True)
class Queued:
    polls: int
    outcome: str


HANG_UP = Reply(status=0)


def queued(polls=1, outcome="AVAILABLE"):
    """Queue the request; its status is PROCESSING for that many polls, then the outcome."""
    return Queued(polls, outcome)


def fault(code, text, status=200):
    body = f"<faultcode>{code}</faultcode><faultstring>{escape(text)}</faultstring>"
    return Reply(f'<S:Fault xmlns:S="{SOAP}">{body}</S:Fault>'.encode(), status)


def web_page(status=200):
    return Reply(b"<!DOCTYPE html>\n<html><body><h1>Back soon</h1></body></html>\n", status)


def api_tsv(dimensions, periods, rows):
    """A table as the API writes it. `rows` maps "M,PC,FI" to its cells, such as "7.1 p"."""
    lines = {f"{dimensions}\\TIME_PERIOD": periods, **rows}
    return "".join(
        "\t".join([key, *(cell if " " in cell else f"{cell} " for cell in cells)]) + "\r\n"
        for key, cells in lines.items()
    )


@dataclass
class PublishedTable:
    code: str
    lines: list
    titles: dict
    updated: str | None
    labels: dict

    @property
    def dimensions(self):
        return self.lines[0].split("\\")[0].split(",")

    @property
    def periods(self):
        return self.lines[0].split()[1:]

    def codes(self, dimension):
        slot = self.dimensions.index(dimension)
        return list(dict.fromkeys(_key_of(line)[slot] for line in self.lines[1:]))

    @property
    def annotations(self):
        stamp = self.updated and f"{self.updated}T11:00:00+0100"
        dates = {"UPDATE_DATA": stamp, "UPDATE_STRUCTURE": stamp} if stamp else {}
        return dates | {
            "OBS_PERIOD_OVERALL_OLDEST": self.periods[0],
            "OBS_PERIOD_OVERALL_LATEST": self.periods[-1],
        }


class EurostatServer:
    def __init__(self):
        self.tables = {}
        # The path and query of each request, as sent, after the base.
        self.requests = []
        self.max_cells = 5_000_000
        self._interceptions = []
        self._queue = {}
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.eurostat = self
        self.url = f"http://127.0.0.1:{self._http.server_port}{BASE}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def publish(self, code, tsv, *, title="A table", updated="2025-03-04", labels=None):
        """Add or overwrite a table. `title` is English, or a mapping by language."""
        titles = {"en": title} if isinstance(title, str) else title
        self.tables[code] = PublishedTable(code, tsv.splitlines(), titles, updated, labels or {})

    def intercept(self, fragment, *replies, forever=False):
        """Answer the next requests whose path holds the fragment with these replies.

        A reply may be `queued(...)`, or a function of the normal reply.
        """
        self._interceptions.append((fragment, list(replies), forever))

    def recover(self):
        self._interceptions.clear()

    def asked(self, fragment):
        return [request for request in self.requests if fragment in request]

    def answer(self, request):
        self.requests.append(request)
        normal = self._route(request)
        for fragment, replies, forever in self._interceptions:
            if fragment in request and replies:
                reply = replies[0] if forever else replies.pop(0)
                if isinstance(reply, Queued):
                    return self._enqueue(reply, normal)
                return reply(normal) if callable(reply) else reply
        return normal

    def _route(self, request):
        address = urlsplit(request)
        options = dict(parse_qsl(address.query))
        match [unquote(part) for part in address.path.split("/")[1:]]:
            case ["1.0", "async", "status", ticket]:
                return self._status(ticket)
            case ["1.0", "async", "data", ticket] if ticket in self._queue:
                states, reply = self._queue[ticket]
                return reply if states == ["AVAILABLE"] else fault(100, "DATA_NOT_YET_AVAILABLE")
            case ["sdmx", "2.1", "dataflow", "all"]:
                reply = self._catalogue(options.get("lang", "en"))
            case ["sdmx", "2.1", "codelist", "ESTAT", name, "latest"]:
                reply = self._codelist(name.lower())
            case ["sdmx", "2.1", "data", code, *key] if code.lower() in self.tables:
                reply = self._data(self.tables[code.lower()], "/".join(key), options)
            case ["sdmx", "2.1", kind, "ESTAT", code, *_] if code.lower() in self.tables:
                reply = _structure(kind, self.tables[code.lower()])
            case _:
                reply = fault(100, "ERR_NOT_FOUND: nothing is available there", 404)
        if reply.status == 200 and options.get("compressed") == "true":
            return Reply(gzip.compress(reply.body), states_length=False)
        return reply

    def _data(self, table, key, options):
        slots = key.split(".") if key else [""] * len(table.dimensions)
        if options.get("format") != "TSV" or len(slots) != len(table.dimensions):
            return fault(140, "INVALID_QUERY: wrong format or number of key slots", 400)
        cells, allowed = len(table.periods), []
        for dimension, slot in zip(table.dimensions, slots, strict=True):
            known = table.codes(dimension)
            allowed.append(set(slot.split("+") if slot else known))
            if not allowed[-1] <= set(known):
                return fault(150, f"INVALID_QUERY_DIMENSION_VALUE: {dimension}={slot}", 400)
            cells *= len(allowed[-1])
        if cells > self.max_cells:
            return fault(413, f"EXTRACTION_TOO_BIG: about {cells} rows", 413)
        header, *lines = table.lines
        lines = [line for line in lines if all(map(set.__contains__, allowed, _key_of(line)))]
        return _crlf([header, *lines]) if lines else fault(100, "NO_RESULTS", 400)

    def _codelist(self, dimension):
        labels = {"UNUSED": "A code that no table uses"}
        for table in self.tables.values():
            if dimension in table.dimensions:
                labels = {code: f"Label of {code}" for code in table.codes(dimension)} | labels
                labels |= table.labels.get(dimension, {})
        return _crlf(f"{code}\t{label}" for code, label in labels.items())

    def _catalogue(self, lang):
        items = [
            {
                "class": "dataset",
                "label": table.titles.get(lang, table.titles["en"]),
                "extension": {
                    "id": table.code.upper(),
                    "annotation": [
                        {"type": kind, "date" if kind.startswith("UPDATE") else "title": value}
                        for kind, value in table.annotations.items()
                    ],
                },
            }
            for table in self.tables.values()
        ]
        return Reply(json.dumps({"link": {"item": items}}).encode())

    def _enqueue(self, plan, reply):
        ticket = f"ticket-{len(self._queue) + 1}"
        self._queue[ticket] = (["PROCESSING"] * plan.polls + [plan.outcome], reply)
        return _envelope(
            '<a:syncResponse xmlns:a="http://estat.ec.europa.eu/disschain/soap/extraction">'
            f"<queued><id>{ticket}</id><status>SUBMITTED</status></queued></a:syncResponse>"
        )

    def _status(self, ticket):
        states, _ = self._queue.get(ticket, (["UNKNOWN_REQUEST"], None))
        state = states.pop(0) if len(states) > 1 else states[0]
        return _envelope(
            '<a:asyncResponse xmlns:a="http://estat.ec.europa.eu/disschain/soap/asynchronous" '
            'xmlns:b="http://estat.ec.europa.eu/disschain/asynchronous"><b:status>'
            f"<b:key>{ticket}</b:key><b:status>{state}</b:status></b:status></a:asyncResponse>"
        )


def _structure(kind, table):
    name = table.code.upper()
    annotations = "".join(
        f"<c:Annotation><c:AnnotationTitle>{value}</c:AnnotationTitle>"
        f"<c:AnnotationType>{kind}</c:AnnotationType></c:Annotation>"
        for kind, value in table.annotations.items()
    )
    names = "".join(
        f'<c:Name xml:lang="{lang}">{escape(title)}</c:Name>'
        for lang, title in sorted(table.titles.items())
    )
    dimensions = "".join(
        f'<s:Dimension id="{each}" position="{position}"><s:LocalRepresentation><s:Enumeration>'
        f'<Ref id="{each.upper()}"/></s:Enumeration></s:LocalRepresentation></s:Dimension>'
        for position, each in enumerate(table.dimensions, start=1)
    )
    values = {each: table.codes(each) for each in table.dimensions} | {"TIME_PERIOD": table.periods}
    cube = "".join(
        f'<c:KeyValue id="{each}">{"".join(f"<c:Value>{code}</c:Value>" for code in codes)}'
        "</c:KeyValue>"
        for each, codes in values.items()
    )
    content = {
        "dataflow": f'<s:Dataflows><s:Dataflow id="{name}"><c:Annotations>{annotations}'
        f'</c:Annotations>{names}<s:Structure><Ref id="{name}"/></s:Structure>'
        "</s:Dataflow></s:Dataflows>",
        "datastructure": f'<s:DataStructures><s:DataStructure id="{name}">'
        f"<s:DataStructureComponents><s:DimensionList>{dimensions}"
        '<s:TimeDimension id="TIME_PERIOD"/></s:DimensionList></s:DataStructureComponents>'
        "</s:DataStructure></s:DataStructures>",
        "contentconstraint": f'<s:Constraints><s:ContentConstraint id="{name}"><s:CubeRegion>'
        f"{cube}</s:CubeRegion></s:ContentConstraint></s:Constraints>",
    }[kind]
    return Reply(
        f'<?xml version="1.0" encoding="UTF-8"?><m:Structure xmlns:m="{SCHEMAS}/message" '
        f'xmlns:s="{SCHEMAS}/structure" xmlns:c="{SCHEMAS}/common">'
        f"<m:Structures>{content}</m:Structures></m:Structure>".encode()
    )


def _key_of(line):
    return line.partition("\t")[0].split(",")


def _crlf(lines):
    return Reply("".join(f"{line}\r\n" for line in lines).encode())


def _envelope(content):
    return Reply(f'<e:Envelope xmlns:e="{SOAP}"><e:Body>{content}</e:Body></e:Envelope>'.encode())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        reply = self.server.eurostat.answer(self.path.removeprefix(BASE))
        if reply is HANG_UP:
            return
        self.send_response(reply.status)
        length = {"Content-Length": str(len(reply.body))} if reply.states_length else {}
        for name, value in (length | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body[: reply.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, no_real_eurostat):
    with EurostatServer() as running:
        monkeypatch.setenv("STATWIRE_EUROSTAT_URL", running.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield running


@pytest.fixture
def waits(monkeypatch):
    """The client's pauses, in seconds. They move its clock and take no time."""
    taken = []
    monkeypatch.setattr(clock, "pause", taken.append)
    monkeypatch.setattr(clock, "now", lambda: sum(taken))
    return taken
