"""statwire datasets check"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

import click

from statwire.generator.cli.options import languages_option, style_option
from statwire.generator.data.definitions import find_definition
from statwire.generator.data.loading import default_supply, load_panel
from statwire.generator.model.errors import StatwireError

if TYPE_CHECKING:
    from statwire.generator.previews.telling import Preview

logger = logging.getLogger("statwire")


@click.command("check")
@click.argument("dataset")
@click.option("--data", metavar="FILE", help="A table to hold the definition against.")
@languages_option
@style_option
def command(dataset: str, data: str | None, languages: list[str], style: Path | None) -> None:
    """Validate a definition, and preview each kind of statement on invented figures."""
    from statwire.generator.pipeline import Reporter, Studio
    from statwire.generator.previews import audit, subjects
    from statwire.generator.previews.telling import tell
    from statwire.generator.realisation.language import language_codes

    definition = find_definition(dataset)
    studio = Studio(style=style)
    chosen = [studio.language(code) for code in languages or language_codes(style)]
    if data or default_supply(definition):
        reporter = Reporter(load_panel(dataset, data), studio)
        found = [indicator.name for indicator in reporter.panel.dataset.indicators]
        logger.info("The table holds %s, for %d places.", ", ".join(found), len(reporter.places()))
        if lacking := [name for name in definition.declared.indicators if name not in found]:
            logger.info("It has no series for: %s.", ", ".join(lacking))
    else:
        logger.info("There are no figures yet, so only the definition itself is checked.")
    stories = audit.stories_of(definition)
    problems: list[str] = []
    for language in (each for each in chosen if not each.settings.draft):
        click.echo(f"\n== {language.code}: invented figures about invented places ==")
        rehearsal = tell(stories, language)
        # The first of each case is about the dataset's own subject.
        cases = {_case(preview): preview for preview in reversed(rehearsal.previews)}
        for (block, *marks), preview in sorted(cases.items()):
            click.echo(f"{', '.join([block, *marks])}: {preview.text}")
        problems += rehearsal.problems.values()
        if not rehearsal.problems and (
            names := list(audit.without_terms(subjects.declared(definition)[0], language))
        ):
            logger.info(
                "%s has no terms, and quotes the title, for: %s.", language.code, ", ".join(names)
            )
    if problems:
        raise StatwireError(
            "\n".join([f"{definition.name} needs {len(problems)} fixes:", *problems])
        )
    logger.info("%s is sound.", definition.name)


def _case(preview: "Preview") -> tuple[str, ...]:
    details = dict(preview.plan.message.details())
    ties = details.get("ties")
    marks = {
        "tie": details.get("tied_with")
        or (isinstance(ties, tuple) and any(len(t.places) > 1 for t in ties)),
        "negative": any(figure.value < 0 for figure in preview.plan.message.shown),
        "gaps": not getattr(details.get("field"), "complete", True),
    }
    return (preview.block, *(mark for mark, holds in marks.items() if holds))
