"""The desk's pages. Everything put into one is escaped."""

from datetime import datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined


def link(path: str, **parameters: Any) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value}, doseq=True)
    return f"{path}?{query}" if query else path


_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.globals["link"] = link
_PAGES.filters["moment"] = lambda time: f"{datetime.fromisoformat(time):%d %b %Y, %H:%M} UTC"


def page(name: str, status: int = HTTPStatus.OK, /, **variables: Any) -> HTMLResponse:
    return HTMLResponse(_PAGES.get_template(f"{name}.html").render(variables), status)
