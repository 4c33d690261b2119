"""Asking Eurostat politely: one request at a time, pauses between tries, and a deadline."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

from statwire.generator.data.service import clock
from statwire.generator.data.service.faults import OutageError, ServiceError, Ticket, ticket_in
from statwire.generator.data.service.settings import DEADLINE_SECONDS, choose_base_url
from statwire.generator.data.service.transfer import BusyError, Session, transfer
from statwire.generator.data.storage import turn_at

log = logging.getLogger("statwire")

RETRY_PAUSES = (1, 3, 9)
_LONGEST_POLL_PAUSE = 30
_WAITING = ("SUBMITTED", "PROCESSING")
_LOST = ("EXPIRED", "UNKNOWN_REQUEST")


class Client:
    def __init__(
        self, session: Session, base_url: str, seconds: float, retry_pauses: Sequence[float]
    ) -> None:
        self.base_url = base_url
        self._session = session
        self._seconds = seconds
        self._deadline = clock.now() + seconds
        self._retry_pauses = retry_pauses
        self._latest: dict[str, bytes] = {}

    def get(self, path: str) -> bytes:
        """The body at a path under the base URL, after any wait in Eurostat's queue."""
        reply = self._get_through_queue(path)
        if isinstance(reply, Ticket) and reply.state in _LOST:
            reply = self._get_through_queue(path)
        if isinstance(reply, Ticket):
            raise ServiceError(
                f"Eurostat's queue ended the request with {reply.state}. Try again later."
            )
        self._latest[path] = reply
        return reply

    def recall(self, path: str) -> bytes:
        """As `get`, but without asking again for what this client already has."""
        return self._latest.get(path) or self.get(path)

    def _get_through_queue(self, path: str) -> bytes | Ticket:
        body = self._get_with_retries(path)
        pause = 1
        while ticket := ticket_in(body):
            queue_id = quote(ticket.id or "", safe="")
            if ticket.state == "AVAILABLE" and queue_id:
                body = self._get_with_retries(f"1.0/async/data/{queue_id}")
                return ticket_in(body) or body
            if ticket.state not in _WAITING:
                return ticket
            left = self._deadline - clock.now()
            if left <= 0:
                raise ServiceError(
                    f"The request was still in Eurostat's queue after {self._seconds:g} s. "
                    "Try again later, allow longer with --deadline, or ask for less with --select."
                )
            log.info("Eurostat has queued the request; asking again in %.0f s", min(pause, left))
            clock.pause(min(pause, left))
            pause = min(2 * pause, _LONGEST_POLL_PAUSE)
            body = self._get_with_retries(f"1.0/async/status/{queue_id}" if queue_id else path)
        return body

    def _get_with_retries(self, path: str) -> bytes:
        pauses = iter(self._retry_pauses)
        while True:
            try:
                return transfer(self._session, f"{self.base_url}/{path}", self._deadline)
            except OutageError as error:
                pause = next(pauses, None)
                if pause is not None and isinstance(error, BusyError):
                    pause = max(pause, error.seconds)
                if pause is None or clock.now() + pause > self._deadline:
                    # Not the whole address, which may hold a mirror's password.
                    host = urlsplit(self.base_url).netloc.rpartition("@")[2]
                    raise OutageError(
                        f"Eurostat is not available at {host}: {error}. Try again later."
                    ) from error
                log.info("No usable reply from Eurostat (%s); trying again in %g s", error, pause)
                clock.pause(pause)


@contextmanager
def connect(
    base_url: str | None = None,
    deadline: float = DEADLINE_SECONDS,
    retry_pauses: Sequence[float] = RETRY_PAUSES,
) -> Iterator[Client]:
    """Eurostat queues clients that ask in parallel, so commands that share a home take turns."""
    url = choose_base_url(base_url)
    with turn_at("Eurostat", deadline), Session() as session:
        yield Client(session, url, deadline, retry_pauses)
