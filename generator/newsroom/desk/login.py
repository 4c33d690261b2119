"""Trading the token for a cookie, since a browser's pages cannot send it as a header."""

import re
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from statwire.generator.newsroom.desk.guard import COOKIE, Access
from statwire.generator.newsroom.desk.rendering import page

_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


def login_pages(access: Access) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/login")
    def ask(then: str = "/") -> Response:
        return page("login", then=then, is_wrong=False)

    @router.post("/login")
    def admit(request: Request, token: Annotated[str, Form()] = "", then: str = "/") -> Response:
        if not access.is_token(token):
            return page("login", HTTPStatus.UNAUTHORIZED, then=then, is_wrong=True)
        response = RedirectResponse(
            then if _OWN_PAGE.fullmatch(then) else "/", HTTPStatus.SEE_OTHER
        )
        is_secure = request.url.scheme == "https"
        response.set_cookie(COOKIE, access.cookie, httponly=True, samesite="lax", secure=is_secure)
        return response

    return router
