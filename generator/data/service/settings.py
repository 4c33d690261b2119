"""Where Eurostat is, and how long to wait for it."""

import os
from urllib.parse import urlsplit

from statwire.generator.model.errors import StatwireError

URL_VARIABLE = "STATWIRE_EUROSTAT_URL"
DEFAULT_URL = "https://ec.europa.eu/eurostat/api/dissemination"
DEADLINE_SECONDS = 1800


def choose_base_url(chosen: str | None = None) -> str:
    """The argument, else the environment's setting, else Eurostat itself; no final slash."""
    url = (chosen or os.environ.get(URL_VARIABLE) or DEFAULT_URL).strip().rstrip("/")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or any(mark in url for mark in "?# "):
        raise StatwireError(
            f"{url!r} is not a base URL. Set --base-url or {URL_VARIABLE} to an address "
            f"such as {DEFAULT_URL}."
        )
    return url
