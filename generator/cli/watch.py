"""statwire watch"""

import logging
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from statwire.generator import api
from statwire.generator.cli import runs
from statwire.generator.cli.options import base_url_option, languages_option, places_option
from statwire.generator.cli.story_options import format_option, story_options
from statwire.generator.data.definitions import find_definition
from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import Archive, open_archive
from statwire.generator.newsroom.batch import Run, turn_at_dataset
from statwire.generator.newsroom.output import Output, open_output
from statwire.generator.newsroom.snapshots import settle
from statwire.generator.newsroom.stories import as_published, entries
from statwire.generator.newsroom.watch import held_if_restructured, watch_dataset
from statwire.generator.newsroom.writing import Telling


@click.command("watch")
@click.argument("datasets", metavar="[DATASET]...", nargs=-1)
@places_option
@languages_option
@story_options
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Publish here.")
@format_option
@click.option("--accept", is_flag=True, help="Go on although the table is changed or stale.")
@base_url_option
@click.pass_context
def command(
    context: click.Context,
    /,
    datasets: tuple[str, ...],
    places: list[str],
    languages: list[str],
    out: Path | None,
    format_name: str,
    accept: bool,
    base_url: str | None,
    **options: Any,
) -> None:
    """Fetch each dataset, write its new stories and correct its old ones.

    It follows the datasets, places, languages and options of the archive's stories, unless you
    give others. --data takes a file as the new edition. It is silent when nothing has changed.
    """
    for name in ("period", "select", "title"):
        if options.pop(name):
            raise StatwireError(f"watch follows a dataset's own series, so it takes no --{name}.")
    is_given = any(
        context.get_parameter_source(name) is not ParameterSource.DEFAULT
        for name in Telling.__struct_fields__
    )
    telling = runs.take_telling(options)
    languages = runs.known_languages(languages, telling)
    run = Run()
    with open_archive() as archive:
        for dataset in datasets or _followed(archive, has_data=bool(options["data"])):
            failures = len(run.failures)
            try:
                name = find_definition(dataset).name
                with turn_at_dataset(name), held_if_restructured(archive, name):
                    data = options["data"] or _fetched(dataset, base_url)
                    if watch_dataset(
                        run,
                        archive,
                        api.load(dataset, **{**options, "data": data}).panel,
                        places=places,
                        languages=languages,
                        telling=telling if is_given else None,
                        accept=accept,
                    ):
                        if out:
                            _publish(archive, open_output(out, format_name))
                        # An edition with a failure stays unsettled, so the next run tries again.
                        if len(run.failures) == failures:
                            settle(archive, name)
            except StatwireError as error:
                run.failures.append(f"{dataset}: {error}")
    runs.conclude(run)


def _followed(archive: Archive, *, has_data: bool) -> list[str]:
    names = sorted({entry.dataset for entry in entries(archive)})
    if not names or (has_data and len(names) > 1):
        raise StatwireError("Name the dataset to watch. `statwire datasets list` shows them.")
    return names


def _fetched(dataset: str, base_url: str | None) -> Path | None:
    from statwire.generator.data.updating import update

    if not find_definition(dataset).codes:  # a user's own figures, in the file that it names
        return None
    # Cron mails whatever is printed, and what matters is reported at the end.
    logger = logging.getLogger("statwire")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        return update(dataset, base_url=base_url).edition.path
    finally:
        logger.setLevel(level)


def _publish(archive: Archive, output: Output) -> None:
    for entry in entries(archive):
        output.add(as_published(archive, entry))
    output.finish()
