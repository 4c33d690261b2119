"""What the evaluations of variation share."""

from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from statwire.generator.model.errors import StoryWithheldError

if TYPE_CHECKING:
    from statwire.generator.model.spans import Spans
    from statwire.variation.evaluation.figures import Judge
    from statwire.variation.freetext.varier import TextVariator


def both_systems(variator: "TextVariator") -> dict[str, "Judge"]:
    from statwire.variation.evaluation.paper import PaperRules

    paper = PaperRules.beside(variator.resources)
    return {"Ours": variator.verdicts, "The paper's rules": paper.verdicts}


def sample_drafts(lang: str, places: int, style: Path | None = None) -> dict[str, list["Spans"]]:
    """Stories of every built-in dataset by their ids, each with its headline first."""
    from statwire.generator import api
    from statwire.generator.data.definitions import built_in_definitions

    stories = {}
    for definition in built_in_definitions():
        reporter = api.load(definition.name, style=style)
        known = reporter.places()
        for place in Random(definition.name).sample(known, min(places, len(known))):
            with suppress(StoryWithheldError):
                report = reporter.report(place, lang=lang, variation=False)
                stories[report.id] = [sentence.spans for sentence in report.sentences]
    return stories
