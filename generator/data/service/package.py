"""The catalogue and labels, through the `eurostat` package.

The package has no base URL setting, retries without pausing, and prints or swallows its errors.
So while it runs, its addresses are ours and its requests go through our client.
"""

import gzip
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from statwire.generator.data.codelists import parse_codelist
from statwire.generator.data.service.client import Client
from statwire.generator.data.service.faults import ServiceError, printable
from statwire.generator.data.service.structure import SDMX, escape

# The package's settings belong to the whole process.
_BORROWING = threading.Lock()


def read_labels(client: Client, code: str, dimension: str) -> dict[str, str]:
    """The English label of every code in the dimension's codelist."""
    with _package(client, f"the labels of {dimension}") as package:
        rows = package.get_dic(escape(code), dimension)
        labels = parse_codelist("\t".join(row) for row in rows)
    return {each: printable(label, limit=1000) for each, label in labels.items()}


def read_contents(client: Client, lang: str) -> list[dict[str, str]]:
    """A row for each table, under the package's column names."""
    with _package(client, "the catalogue") as package:
        header, *rows = package.get_toc(agency="EUROSTAT", lang=lang)
        return [
            {
                name: printable(cell or "", limit=1000)
                for name, cell in zip(header, row, strict=True)
            }
            for row in rows
        ]


@contextmanager
def _package(client: Client, subject: str) -> Iterator[Any]:
    package = import_module("eurostat.eurostat")
    addresses = getattr(package, "__Uri__")  # noqa: B009
    base = f"{client.base_url}/"

    def respond(url: str, **_: object) -> SimpleNamespace:
        body = client.recall(url.removeprefix(base))
        if "compressed=true" in url:
            # It reads only gzip, and with any other line ending it finds no rows.
            body = gzip.compress(b"\r\n".join([*body.splitlines(), b""]), compresslevel=0)
        return SimpleNamespace(ok=True, content=body)

    with (
        _BORROWING,
        # After a failed look-up it tries the four other agencies, so all five are set.
        patch.dict(addresses.BASE_URL, dict.fromkeys(addresses.BASE_URL, f"{base}{SDMX}/")),
        patch.dict(
            addresses.BASE_ASYNC_URL, dict.fromkeys(addresses.BASE_ASYNC_URL, f"{base}1.0/async/")
        ),
        patch.object(package, "__get_resp__", respond),
        redirect_stdout(io.StringIO()),
    ):
        try:
            yield package
        except ServiceError:
            raise
        except Exception as error:
            # It checks nothing, so an odd reply can surface as any exception at all.
            raise ServiceError(
                f"Eurostat's reply with {subject} could not be read "
                f"({type(error).__name__}: {printable(str(error))}). Try again later."
            ) from error
