"""What a language or a dataset lacks."""

from collections.abc import Iterator
from functools import cache

from statwire.generator.content.kinds import KINDS
from statwire.generator.content.kinds.breakdown import FRACTIONS
from statwire.generator.data.definitions import Definition, built_in_definitions
from statwire.generator.model.dataset import Dataset
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.places import COUNTRIES, Bloc
from statwire.generator.model.spans import Spans, Word
from statwire.generator.previews import subjects
from statwire.generator.previews.telling import Invented, Rehearsal, invent, tell
from statwire.generator.publishing.labels import site_problems
from statwire.generator.realisation.language import SETTINGS, Language
from statwire.generator.realisation.places import LATER_EU, PlaceStyle
from statwire.generator.realisation.terms import Terms

BLOCKS = (
    *dict.fromkeys(kind.kind for kind in KINDS),
    *dict.fromkeys(f"{kind.kind}_tail" for kind in KINDS if kind.has_tail),
    *dict.fromkeys(f"{kind.kind}_headline" for kind in KINDS if kind.has_headline),
    "topic_headline",
    "lead",
    "source",
    "correction",
    "revision",
    "correction_end",
    "withdrawal",
)
_STORIES, _SIDE_STORIES = 90, 9


def stories_of(definition: Definition) -> list[Invented]:
    subject = subjects.declared(definition)
    others = (each for other in subjects.promoted(subject) for each in invent(other, _SIDE_STORIES))
    return [*invent(subject, _STORIES), *others]


@cache
def stories_of_every_kind() -> list[Invented]:
    definitions = list(built_in_definitions())
    bare = (subjects.untranslated(subjects.declared(definition)) for definition in definitions)
    return [
        *(each for definition in definitions for each in stories_of(definition)),
        *(each for subject in subjects.undefined() for each in invent(subject, _STORIES // 3)),
        *(each for subject in bare for each in invent(subject, _SIDE_STORIES)),
    ]


def preview_drafts(language: Language) -> list[Spans]:
    """A sentence for each frame, dataset and set of words: all that variation can meet."""
    drafts = {}
    for preview in tell(stories_of_every_kind(), language, anonymous=False).previews:
        words = tuple((s.sense, s.form, s.features) for s in preview.spans if isinstance(s, Word))
        drafts[preview.frame, preview.plan.message.about.indicator.title, words] = preview.spans
    return list(drafts.values())


def audit_language(language: Language) -> Rehearsal:
    rehearsal = tell(stories_of_every_kind(), language)
    for block in BLOCKS:
        if block not in language.templates.blocks:
            rehearsal.note(language.templates.lacks(block))
    places = PlaceStyle(language, {}, anonymous=False)
    for key in (*Bloc, LATER_EU, *sorted(COUNTRIES)):
        for form, features in sorted(rehearsal.place_forms):
            try:
                places.forms(key).text(form, features)
            except StatwireError as error:
                rehearsal.note(error)
    if missing := [each for each in FRACTIONS if each not in language.settings.fractions]:
        origin = language.origin(SETTINGS)
        rehearsal.note(StatwireError(f"{origin}: [fractions] lacks {', '.join(missing)}."))
    for problem in site_problems(language):
        rehearsal.note(problem)
    return rehearsal


def without_terms(dataset: Dataset, language: Language) -> Iterator[str]:
    """The indicators that go by their quoted title in this language."""
    for indicator in dataset.indicators:
        if Terms(language, dataset, indicator, None).is_quoted:
            yield indicator.name
