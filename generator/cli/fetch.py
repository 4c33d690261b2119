"""`statwire fetch`"""

import logging

import click

from statwire.generator.cli.options import base_url_option
from statwire.generator.data.service.settings import DEADLINE_SECONDS
from statwire.generator.model.errors import StatwireError

log = logging.getLogger("statwire")


@click.command("fetch")
@click.argument("subject", metavar="DATASET|CODE")
@click.option(
    "--select",
    multiple=True,
    metavar="DIM=CODE",
    help="Take this code or label of a dimension. Repeat it, or join codes with +, for several.",
)
@base_url_option
@click.option(
    "--deadline",
    type=click.IntRange(1, 86_400),
    default=DEADLINE_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="Give up after this long, time in Eurostat's queue included.",
)
def command(subject: str, select: tuple[str, ...], base_url: str | None, deadline: int) -> None:
    """Download a dataset or table from Eurostat, and print the path of its newest edition."""
    selection = _parse_selection(select)

    from statwire.generator.data.updating import update

    result = update(subject.strip(), selection, base_url=base_url, deadline=deadline)
    log.info(
        "%s: %s edition of %s, with figures up to %s",
        result.name,
        "new" if result.is_new else "unchanged since the",
        result.edition.date,
        result.edition.latest,
    )
    click.echo(result.edition.path)


def _parse_selection(options: tuple[str, ...]) -> dict[str, list[str]]:
    selection: dict[str, list[str]] = {}
    for option in options:
        dimension, _, value = (part.strip() for part in option.partition("="))
        if not dimension or not value:
            raise StatwireError(f"--select takes DIM=CODE, such as sex=T, and not {option!r}.")
        # Codes have no spaces, so a label keeps its own commas and plus signs.
        values = [value] if " " in value else value.replace(",", "+").split("+")
        selection.setdefault(dimension.lower(), []).extend(values)
    return selection
