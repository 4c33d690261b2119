"""statwire batch"""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from statwire.generator import api
from statwire.generator.cli import runs
from statwire.generator.cli.options import languages_option, places_option
from statwire.generator.cli.story_options import format_option, story_options
from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import open_archive
from statwire.generator.newsroom.batch import Run, assign, run_batch, turn_at_dataset
from statwire.generator.newsroom.output import open_output
from statwire.generator.newsroom.snapshots import (
    keep_snapshot,
    settle,
    snapshot_of,
    snapshots_in_use,
)
from statwire.generator.newsroom.stories import entries
from statwire.generator.newsroom.writing import Telling, workers
from statwire.generator.realisation.language import finished_languages


@click.command("batch")
@click.argument("datasets", metavar="[DATASET]...", nargs=-1)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@places_option
@languages_option
@story_options
@format_option
@click.option("--workers", "count", type=click.IntRange(1, 64), default=1, help="Local processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--archive/--no-archive", default=True, help="File the stories for desk and watch.")
def command(
    datasets: tuple[str, ...],
    out: Path,
    places: list[str],
    languages: list[str],
    format_name: str,
    count: int,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Write every place and language, by default of every built-in dataset.

    As HTML it is a news site. A failure stops nothing else, and is listed at the end.
    """
    telling = runs.take_telling(options)
    style = Path(telling.style) if telling.style else None
    languages = runs.known_languages(languages or finished_languages(style), telling)
    every = [None] if options["data"] else [each.name for each in built_in_definitions()]
    output = open_output(out, format_name)
    with workers(count, scheduler) as executor:
        run = Run(output, executor, runs.show_progress, is_data_given=bool(options["data"]))
        for dataset in datasets or every:
            try:
                _batch(run, dataset, places, languages, telling, **options)
            except StatwireError as error:
                run.failures.append(f"{dataset or options['data']}: {error}")
    output.finish()
    if run.outcomes.total():
        click.echo(out)
    elif not run.failures:
        raise StatwireError("No place has a figure for that period, so nothing was written.")
    runs.conclude(run)


def _batch(
    run: Run,
    dataset: str | None,
    places: list[str],
    languages: list[str],
    telling: Telling,
    *,
    period: str | None,
    archive: bool,
    **source: Any,
) -> None:
    panel = api.load(dataset, **source).panel
    reporter, name = telling.reporter(panel), panel.dataset.name
    assignments = assign(reporter, places, period, languages)
    # `watch` can follow only a dataset's own series.
    if not (archive and panel.name == name) or source["select"] or source["title"]:
        run_batch(run, reporter, telling, assignments, None)
        return
    with ExitStack() as stack:
        stack.enter_context(turn_at_dataset(name))
        opened = stack.enter_context(open_archive())
        is_first = not entries(opened, dataset=name, limit=1) and not snapshots_in_use(opened, name)
        if not panel.source.is_sample:
            keep_snapshot(opened, name, snapshot_of(panel))
        run_batch(run, reporter, telling, assignments, opened)
        # Otherwise stories that this run left alone may still rest on older figures.
        if is_first:
            settle(opened, name)
