"""Telling invented stories sentence by sentence, so that one fault does not hide the next."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random

from statwire.generator.content.determine import determine_content
from statwire.generator.content.figures import Figures
from statwire.generator.content.setting import places_with_stories
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import Panel
from statwire.generator.model.plan import Plan, SentencePlan
from statwire.generator.model.spans import Fact, Spans
from statwire.generator.planning.document import plan_document
from statwire.generator.previews.invented import LAST_YEAR, invented_panel
from statwire.generator.previews.subjects import Subject
from statwire.generator.realisation.language import Language
from statwire.generator.realisation.notice import source_notice
from statwire.generator.realisation.realiser import Realiser, Story
from statwire.generator.realisation.wording import Features, MissingFormError

Invented = tuple[Panel, list[Plan]]
_TABLES = 3


@dataclass(frozen=True, slots=True)
class Preview:
    # The template block: "rank", "since_headline".
    block: str
    plan: SentencePlan
    spans: Spans
    text: str

    @property
    def frame(self) -> tuple[str, ...]:
        """Its wording, whatever the facts."""
        pieces = (span.role if isinstance(span, Fact) else span.text.strip() for span in self.spans)
        return tuple(filter(None, pieces))


@dataclass(slots=True)
class Rehearsal:
    previews: list[Preview] = field(default_factory=list)
    notices: set[str] = field(default_factory=set)
    # One message for each fault, by what is at fault.
    problems: dict[str, str] = field(default_factory=dict)
    place_forms: set[tuple[str, Features]] = field(default_factory=set)

    def note(self, error: StatwireError) -> None:
        key = error.lack if isinstance(error, MissingFormError) else str(error)
        self.problems.setdefault(key, str(error))


def invent(subject: Subject, stories: int) -> Iterator[Invented]:
    for seed in range(_TABLES):
        panel = invented_panel(*subject, seed)
        figures, random = Figures(panel), Random(seed)
        places = places_with_stories(figures)
        periods = sorted(panel.main.rows["FI11"])
        recent = [period for period in periods[-3:] if period.year >= LAST_YEAR - 1]
        plans = []
        for number in range(stories // _TABLES):
            place = random.choice(places) if number % 8 else places[0]
            with suppress(StatwireError):  # the table's gaps leave some places without a story
                content = determine_content(figures, place, str(random.choice(recent)))
                plans.append(plan_document(content))
        yield panel, plans


def tell(invented: Iterable[Invented], language: Language, *, anonymous: bool = True) -> Rehearsal:
    """Real countries get no invented figures, unless the result is only for a model to score."""
    rehearsal = Rehearsal()
    for panel, plans in invented:
        realiser = Realiser(language, panel, anonymous=anonymous)
        for plan in plans:
            _tell_story(Story(realiser, plan), plan, language, rehearsal)
        try:
            rehearsal.notices.update(source_notice(realiser, p.content.period) for p in plans[:1])
        except StatwireError as error:
            rehearsal.note(error)
        rehearsal.place_forms |= realiser.styles.places.asked
    return rehearsal


def _tell_story(story: Story, plan: Plan, language: Language, rehearsal: Rehearsal) -> None:
    for sentence in plan.sentences:
        is_headline = sentence is plan.headline
        say = story.headline if is_headline else partial(story.sentence, sentence)
        try:
            spans = say()
        except StatwireError as error:
            rehearsal.note(error)
            continue
        kind = (sentence.tail or sentence.message).kind
        suffix = "_headline" if is_headline else "_tail" if sentence.tail else ""
        if text := language.spelled(spans):
            rehearsal.previews.append(Preview(kind + suffix, sentence, spans, text))
