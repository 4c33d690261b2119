"""statwire serve"""

import logging
import socket
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import click

from statwire.generator.cli.options import existing_file, model_option, scorer_option, style_option
from statwire.generator.cli.story_options import format_option
from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.desk import limits

TOKEN_VARIABLE = "STATWIRE_TOKEN"
_FOLDER = click.Path(file_okay=False, path_type=Path)
_GRACE_SECONDS = 5
# Longer than a proxy keeps an idle connection, so that it never sends on one being closed.
_IDLE_SECONDS = 75


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--token", envvar=TOKEN_VARIABLE, show_envvar=True, help="What users must give.")
@click.option("--allow-host", "names", metavar="NAME", multiple=True, help="A name to answer to.")
@click.option("--out", type=_FOLDER, help="Publish the archive here after each review.")
@format_option
@style_option
@model_option
@scorer_option
@click.option("--codelist", type=existing_file, help="Eurostat's GEO codelist, to name regions.")
def command(
    host: str,
    port: int,
    token: str | None,
    names: tuple[str, ...],
    out: Path | None,
    format_name: str,
    **resources: Any,
) -> None:
    """Start the desk: a playground, the review queue and a JSON API."""
    import uvicorn

    from statwire.generator.newsroom.desk.app import create_app
    from statwire.generator.newsroom.desk.desk import Desk
    from statwire.generator.newsroom.desk.guard import Access
    from statwire.generator.newsroom.desk.publisher import Publisher

    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        # A name to answer to means a proxy, which lets others in as an open address does.
        _check_token(token, is_needed=bool(names) or not ip_address(address[0]).is_loopback)
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        raise StatwireError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from error
    with listener:
        # asyncio does this only for the sockets that it opens itself.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        desk = Desk(publisher=Publisher(out, format_name) if out else None, **resources)
        desk.languages()  # a faulty house style should stop the start, not the first page
        config = uvicorn.Config(
            create_app(desk, Access(token, tuple(name.lower() for name in (host, *names)))),
            log_level=logging.WARNING,
            ws="none",
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        shown = f"[{host}]" if ":" in host else host
        click.echo(f"The desk is at http://{shown}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _check_token(token: str | None, *, is_needed: bool) -> None:
    if token is None and not is_needed:
        return
    if not (token and len(token) >= limits.SHORTEST_TOKEN and token.isascii() and " " not in token):
        why = "Others could reach the desk there, so it needs a token. " if token is None else ""
        raise StatwireError(
            f"{why}Set {TOKEN_VARIABLE} or --token to {limits.SHORTEST_TOKEN} or more ASCII "
            "characters without spaces, such as those from `openssl rand -hex 16`."
        )
