"""What a reply means. The HTTP status alone does not say: faults come under 200 as well."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

from statwire.generator.model.errors import StatwireError

_HEAD = 2000
_HTML = re.compile(rb"<!doctype html|<(html|head|body)[\s>]", re.IGNORECASE)
_SOAP = re.compile(rb"<(\w+:)?(Fault|Envelope)[\s>]")
_JSON_NOTICE = re.compile(rb'\{\s*"(error|warning)"\s*:')


class ServiceError(StatwireError):
    """Eurostat did not give what was asked for."""


class OutageError(ServiceError):
    """A failure that may pass, so the request is worth repeating."""


class NothingFoundError(ServiceError):
    """No such table, or no figures for the selection."""


class TooBigError(ServiceError):
    """Only a narrower request can succeed."""


class Ticket(NamedTuple):
    """A place in Eurostat's queue. Without an id, the request itself is to be repeated."""

    id: str | None
    state: str


def raise_for_fault(status: int, body: bytes) -> None:
    if ticket_in(body):
        return
    code, text = _fault_in(body) or (str(status), "")
    if code == "200":
        if body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and _HTML.search(body[:_HEAD]):
            raise OutageError("it sent a web page in place of data")
        if not body:
            raise OutageError("it sent an empty reply")
        return
    said = f"fault {code}: {text}" if text else f"HTTP {status}"
    if code in ("100", "404"):
        raise NothingFoundError(f"Eurostat found nothing ({said}).")
    if code == "413":
        raise TooBigError(f"Eurostat refused the request as too big ({said}).")
    if code in ("408", "429") or code.startswith("5") or status >= 500:
        raise OutageError(said)
    raise ServiceError(f"Eurostat refused the request ({said}).")


def ticket_in(body: bytes) -> Ticket | None:
    """The queue's answer, to a request for data or for that request's status."""
    if _JSON_NOTICE.match(body.lstrip()) and b"ASYNCHRONOUS_RESPONSE" in body[:_HEAD]:
        return Ticket(None, "SUBMITTED")
    fields = _soap_fields(body)
    if "status" not in fields:
        return None
    return Ticket(fields.get("id") or fields.get("key"), fields["status"])


def printable(text: str, limit: int = 300) -> str:
    """Someone else's words on one line, without the characters that steer a terminal."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())[:limit]


def _fault_in(body: bytes) -> tuple[str, str] | None:
    if _JSON_NOTICE.match(body.lstrip()):
        # The guide shows an object and the service sends a list; both have these two members.
        text = body[:_HEAD].decode(errors="replace")
        status = re.search(r'"status"\s*:\s*"?(\d+)', text)
        label = re.search(r'"label"\s*:\s*"((?:[^"\\]|\\.)*)', text)
        return status[1] if status else "?", printable(label[1] if label else text)
    fields = _soap_fields(body)
    if "faultcode" not in fields:
        return None
    return fields["faultcode"], fields.get("faultstring", "no reason given")


def _soap_fields(body: bytes) -> dict[str, str]:
    """The text of each element by its local name, since the namespaces vary between replies."""
    if not _SOAP.search(body[:_HEAD]):
        return {}
    try:
        elements = ElementTree.fromstring(body).iter()
    except ElementTree.ParseError as error:
        raise OutageError("it sent a broken XML message") from error
    fields = ((each.tag.rpartition("}")[2], printable(each.text or "")) for each in elements)
    return {name: text for name, text in fields if text}
