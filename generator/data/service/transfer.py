"""One HTTP request, and its body whole or not at all."""

import gzip
import io
import logging
import zlib
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from statwire.generator.data.service import clock
from statwire.generator.data.service.faults import (
    OutageError,
    ServiceError,
    TooBigError,
    printable,
    raise_for_fault,
)

log = logging.getLogger("statwire")

# Before and after unpacking. The largest extraction that Eurostat allows has 5 million cells.
MAX_BYTES = 256 * 2**20
_CONNECT_SECONDS = 15
_SILENCE_SECONDS = 120
_PROGRESS_SECONDS = 2
_GZIP = b"\x1f\x8b"
_CUT_OFF = "the download was cut off"


class BusyError(OutageError):
    """An outage whose reply says how many seconds to stay away."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class Session(requests.Session):
    """Follows a redirect only to the same scheme, host and port."""

    def get_redirect_target(self, resp: requests.Response) -> str | None:
        target = super().get_redirect_target(resp)
        stays = target and urlsplit(urljoin(resp.url, target))[:2] == urlsplit(resp.url)[:2]
        return target if stays else None


def transfer(session: Session, url: str, deadline: float) -> bytes:
    """The unpacked body of a reply that is not a fault."""
    left = max(deadline - clock.now(), 1)
    timeout = (min(_CONNECT_SECONDS, left), min(_SILENCE_SECONDS, left))
    headers = {"Accept-Encoding": "gzip", "User-Agent": "statwire"}
    try:
        with session.get(url, headers=headers, stream=True, timeout=timeout) as response:
            body = _receive(response, deadline)
    except requests.exceptions.SSLError as error:
        raise ServiceError(
            "The secure connection to Eurostat failed. If your network uses certificates of "
            f"its own, name their file in REQUESTS_CA_BUNDLE. ({error})"
        ) from error
    except (requests.Timeout, urllib3.exceptions.TimeoutError) as error:
        raise OutageError("it did not answer in time") from error
    except requests.TooManyRedirects as error:
        raise OutageError("it redirects in a circle") from error
    except requests.RequestException as error:
        raise OutageError("the connection failed") from error
    except urllib3.exceptions.HTTPError as error:
        raise OutageError(_CUT_OFF) from error

    if response.is_redirect:
        # During maintenance every address leads to an apology on another host.
        target = printable(response.headers["Location"])
        raise OutageError(f"it redirects to another host, {target}, which is not followed")
    wait = response.headers.get("Retry-After", "")
    if response.status_code in (429, 503) and wait.isdecimal():
        raise BusyError(f"HTTP {response.status_code}", float(wait))

    has_known_end = (
        body.startswith(_GZIP) or response.raw.chunked or "Content-Length" in response.headers
    )
    # Eurostat gzips files without saying so, and a proxy may gzip them again.
    body = _unpack(_unpack(body))
    raise_for_fault(response.status_code, body)
    if not has_known_end and not body.endswith((b"\n", b">", b"}")):
        raise OutageError(_CUT_OFF)
    return body


def _receive(response: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    length = response.headers.get("Content-Length", "")
    total = int(length) if length.isdecimal() else 0
    _check_size(total)
    reported = clock.now()
    # read1 returns whatever has come, so a trickle cannot outlast the deadline.
    while chunk := response.raw.read1(2**16, decode_content=False):
        body += chunk
        _check_size(len(body))
        if clock.now() > deadline and len(body) != total:
            raise OutageError("the download was too slow")
        if clock.now() - reported >= _PROGRESS_SECONDS:
            reported = clock.now()
            share = f" ({len(body) / total:.0%})" if total else ""
            log.info("Received %s kB%s", f"{len(body) // 1000:,}", share)
    return bytes(body)


def _unpack(body: bytes) -> bytes:
    if not body.startswith(_GZIP):
        return body
    try:
        with gzip.open(io.BytesIO(body)) as file:
            unpacked = file.read(MAX_BYTES + 1)
    except (EOFError, OSError, zlib.error) as error:
        raise OutageError(f"{_CUT_OFF} or damaged") from error
    _check_size(len(unpacked))
    return unpacked


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooBigError(f"The download is over the limit of {MAX_BYTES >> 20} MB.")
