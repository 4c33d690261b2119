"""`statwire datasets search`"""

import logging

import click

from statwire.generator.cli.options import base_url_option
from statwire.generator.model.errors import StatwireError

log = logging.getLogger("statwire")


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--lang", default="en", show_default=True, help="Language of the titles: en, de, fr.")
@click.option(
    "--limit", type=click.IntRange(min=1), default=20, show_default=True, help="Tables to list."
)
@click.option("--refresh", is_flag=True, help="Download the catalogue even if today's is saved.")
@base_url_option
def command(
    words: tuple[str, ...], lang: str, limit: int, refresh: bool, base_url: str | None
) -> None:
    """Find tables in Eurostat's catalogue by words of their title or code."""
    from statwire.generator.data.definitions import all_definitions
    from statwire.generator.data.service.catalogue import load_catalogue
    from statwire.generator.data.service.search import search
    from statwire.generator.data.staleness import is_retired

    query = " ".join(words)
    datasets: dict[str, list[str]] = {}
    for definition in all_definitions():
        if definition.codes:
            datasets.setdefault(definition.code, []).append(definition.name)
    entries = load_catalogue(lang.lower(), base_url=base_url, refresh=refresh)
    found = search(entries, query, datasets)
    if not found:
        raise StatwireError(
            f"No table matches {query!r}. Try fewer or other words, in the language of --lang."
        )

    width = max(len(entry.code) for entry in found[:limit])
    for entry in found[:limit]:
        notes = (
            entry.first and entry.last and f"{entry.first} to {entry.last}",
            entry.updated and f"updated {entry.updated}",
            is_retired(entry.code, entry.title) and "retired",
            entry.code in datasets and f"dataset: {', '.join(datasets[entry.code])}",
        )
        details = "; ".join(note for note in notes if note)
        click.echo(f"{entry.code:{width}}  {entry.title}" + (f"  [{details}]" if details else ""))
    if len(found) > limit:
        log.info("%d more match. Add a word, or raise --limit.", len(found) - limit)
