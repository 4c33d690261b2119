"""What every request must pass before the desk reads any of its body."""

import hmac
import re
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from statwire.generator.newsroom.desk import limits
from statwire.generator.newsroom.desk.refusals import TOO_LARGE, refusal

COOKIE = "statwire_pass"
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d+)?")
_HEADERS = {
    # Charts and the API's manual carry their own styles.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True, slots=True)
class Access:
    token: str | None = None
    # The names that the desk answers to, besides loopback's and the address that was reached.
    hosts: tuple[str, ...] = ()

    @property
    def cookie(self) -> str:
        """What a browser keeps once it has given the token."""
        return hmac.new((self.token or "").encode(), COOKIE.encode(), "sha256").hexdigest()

    def is_token(self, given: str) -> bool:
        return self.token is not None and _same(given.strip(), self.token)

    def admits(self, request: Request) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        return (
            self.token is None
            or (scheme.lower() == "bearer" and self.is_token(given))
            or _same(request.cookies.get(COOKIE, ""), self.cookie)
        )


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        is_upload = scope["path"] in ("/uploads", "/api/uploads")
        limit = limits.UPLOAD_BYTES if is_upload else limits.BODY_BYTES
        # The middleware counts a body that comes in chunks, with no length stated.
        app = self._refusal(Request(scope), limit) or RequestBodyLimitMiddleware(self._app, limit)
        return await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request, limit: int) -> Response | None:
        path = request.scope["path"]
        if not self._is_own_host(request):
            message = "The desk does not answer to that host name. Start it with --allow-host NAME."
            return refusal(request, HTTPStatus.BAD_REQUEST, message)
        if request.method not in ("GET", "HEAD") and _is_cross_site(request):
            return refusal(request, HTTPStatus.FORBIDDEN, "Another site cannot write to the desk.")
        if not (path == "/login" or path.startswith("/static/") or self._access.admits(request)):
            return _ask_for_token(request)
        if int(request.headers.get("content-length", 0)) > limit:
            return refusal(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        return None

    def _is_own_host(self, request: Request) -> bool:
        """A site that points its own name at this address would otherwise count as the desk."""
        host = _HOST.fullmatch(request.headers.get("host", "").lower())
        own = (*_LOOPBACK_NAMES, *self._access.hosts, request.scope["server"][0])
        return host is not None and (host[1] or host[2]) in own


def _is_cross_site(request: Request) -> bool:
    """Browsers send one header or both. Other clients send neither, and carry no one's cookie."""
    headers = request.headers
    own = (f"{scheme}://{headers['host']}".lower() for scheme in ("http", "https"))
    return headers.get("sec-fetch-site", "none") not in ("same-origin", "none") or (
        "origin" in headers and headers["origin"].lower() not in own
    )


def _ask_for_token(request: Request) -> Response:
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        wanted = request.url.replace(scheme="", netloc="")
        return RedirectResponse(f"/login?{urlencode({'then': wanted})}", HTTPStatus.SEE_OTHER)
    message = "This desk needs its token: sign in, or send `Authorization: Bearer TOKEN`."
    response = refusal(request, HTTPStatus.UNAUTHORIZED, message)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
