"""The site's Jinja templates and static files."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

PAGES, STATIC = Path(__file__).with_name("pages"), Path(__file__).with_name("static")
# No escape makes these legal in XML, and a feed with one is refused whole.
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def fill(template: str, /, **values: Any) -> Markup:
    return Markup(_ILLEGAL.sub("", _environment().get_template(template).render(values)))


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(PAGES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
