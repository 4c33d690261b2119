"""What `batch` and `watch` share: their options, progress and closing account."""

import logging
import sys
from pathlib import Path
from typing import Any

import click

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.plan import Length
from statwire.generator.newsroom.batch import Run
from statwire.generator.newsroom.writing import Telling
from statwire.generator.pipeline import shared_studio

logger = logging.getLogger("statwire")

_PROGRESS_STEPS = 4


def take_telling(options: dict[str, Any]) -> Telling:
    """Removes its options, leaving those that choose the figures."""
    values = {name: options.pop(name) for name in Telling.__struct_fields__}
    # The archive keeps these for later runs, which may start in another folder.
    for name in ("style", "model", "scorer"):
        if given := values[name]:
            values[name] = str(Path(given).resolve() if Path(given).exists() else given)
    return Telling(**{**values, "length": Length(values["length"])})


def known_languages(asked: list[str], telling: Telling) -> list[str]:
    studio = shared_studio(telling.style, telling.model, telling.scorer, telling.vectors)
    return [studio.language(code).code for code in asked]


def show_progress(dataset: str, done: int, total: int) -> None:
    line = f"{dataset}: {done} of {total} places"
    if sys.stderr.isatty():
        click.echo(f"\r{line}", err=True, nl=done == total)
    elif done * _PROGRESS_STEPS // total > (done - 1) * _PROGRESS_STEPS // total:
        logger.info(line)


def conclude(run: Run) -> None:
    for filed in run.flagged:
        if filed.correction:
            click.echo(f"{filed.story}: {filed.correction}")
        if filed.untrue_headline:
            click.echo(f"{filed.story}: the headline is no longer true: {filed.untrue_headline}")
    if outcomes := +run.outcomes:
        logger.info("Stories: %s", ", ".join(f"{n} {what}" for what, n in outcomes.items()))
    if run.failures:
        raise StatwireError("\n".join([f"{len(run.failures)} failed:", *run.failures]))
