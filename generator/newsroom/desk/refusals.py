"""Errors as the desk tells them: JSON under /api, a page elsewhere, and never a server path."""

import re
import tempfile
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from statwire.generator.data.formats.limits import MEGABYTE
from statwire.generator.model.errors import NoFiguresError, StatwireError
from statwire.generator.model.folders import bundled, home
from statwire.generator.newsroom.archive import ArchiveError
from statwire.generator.newsroom.desk import limits
from statwire.generator.newsroom.desk.rendering import page
from statwire.generator.newsroom.review import ConflictError
from statwire.generator.newsroom.stories import UnknownStoryError

# The folders of an absolute path, but not of an address or a story's id.
_FOLDERS = re.compile(r"(?<![\w:/.%)-])(?:[A-Za-z]:\\|/)(?:[^\s/\\]+[/\\])+")
TOO_LARGE = (
    f"The request is too large. A file may have {limits.UPLOAD_BYTES // MEGABYTE} MB, and anything "
    f"else {limits.BODY_BYTES // MEGABYTE} MB. Gzip the file, or download fewer series."
)


class MissingError(StatwireError):
    pass


class TooLargeError(StatwireError):
    pass


_STATUSES = (
    ((MissingError, NoFiguresError, UnknownStoryError), HTTPStatus.NOT_FOUND),
    (ConflictError, HTTPStatus.CONFLICT),
    (TooLargeError, HTTPStatus.REQUEST_ENTITY_TOO_LARGE),
    (ArchiveError, HTTPStatus.SERVICE_UNAVAILABLE),
    (StatwireError, HTTPStatus.UNPROCESSABLE_ENTITY),
)


def status_of(error: StatwireError) -> int:
    return next(status for kinds, status in _STATUSES if isinstance(error, kinds))


def without_paths(message: object) -> str:
    """Only a file's own name is left."""
    text = str(message)
    if not _FOLDERS.search(text):
        return text
    # These may have spaces in them, which end a path for the pattern.
    for root in (home().resolve(), home(), bundled("").resolve(), tempfile.gettempdir()):
        text = re.sub(rf"(?<![\w/]){re.escape(str(root))}(?=[/\\.,:\s]|$)", "/…", text)
    return _FOLDERS.sub("", text)


def refusal(request: Request, status: int, message: str) -> Response:
    if request.scope["path"].startswith(("/api/", "/openapi")):
        return JSONResponse({"detail": message}, status)
    return page("refusal", status, title=HTTPStatus(status).phrase, message=message)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(StatwireError)
    async def ours(request: Request, error: StatwireError) -> Response:
        return refusal(request, status_of(error), without_paths(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        # What was sent is not echoed: it may be huge, or not even text.
        faults = (
            f"{'.'.join(map(str, each['loc'][1:] or each['loc']))[:60]}: {each['msg']}."
            for each in error.errors()[:5]
        )
        return refusal(request, HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(faults))

    @app.exception_handler(HTTPException)
    async def the_frameworks(request: Request, error: HTTPException) -> Response:
        is_large = error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        response = refusal(request, error.status_code, TOO_LARGE if is_large else error.detail)
        response.headers.update(error.headers or {})
        return response
