"""From a plan to spans, through one language's templates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any
from zlib import crc32

from jinja2.runtime import LoopContext

from statwire.generator.model.constituents import Constituent, seamed
from statwire.generator.model.dataset import Role
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.figures import Status
from statwire.generator.model.message import Message, Topic
from statwire.generator.model.panel import Panel
from statwire.generator.model.period import Frequency
from statwire.generator.model.places import Bloc
from statwire.generator.model.plan import Mention, Plan, SentencePlan
from statwire.generator.model.spans import Fact, FactRole, Spans, Text, Word
from statwire.generator.realisation.bounds import MOST_BLOCKS
from statwire.generator.realisation.language import SETTINGS, Language
from statwire.generator.realisation.numbers import Count
from statwire.generator.realisation.periods import Years
from statwire.generator.realisation.places import Place
from statwire.generator.realisation.terms import Phrase, Terms, quoted
from statwire.generator.realisation.views import Styles, Viewer
from statwire.generator.realisation.wording import (
    NOTHING,
    Features,
    Forms,
    InForm,
    Printed,
    Wording,
    features_of,
)
from statwire.generator.realisation.words import Slots

_FULL_STOP = Text(".")
_NAMING = (FactRole.TERM, FactRole.QUOTATION)


class Realiser:
    """Tells one panel's stories in one language. Keep it: it remembers the words it has formed."""

    def __init__(self, language: Language, panel: Panel, *, anonymous: bool = False) -> None:
        self.language, self.panel = language, panel
        self.styles = Styles(language, panel, anonymous)
        self.slots = Slots(language)
        pronoun = language.settings.pronoun
        self.pronoun = pronoun and Forms(pronoun, {}, language.origin(SETTINGS), "[pronoun]")

    def realise(self, plan: Plan) -> tuple[Spans, ...]:
        """The headline, then each sentence. A note that the language has no terms for is empty."""
        story = Story(self, plan)
        return (story.headline(), *map(story.sentence, plan.sentences[1:]))


class Pronoun(Wording):
    def __init__(self, forms: Forms, antecedent: Wording) -> None:
        self._phrase, self.features = Phrase(forms), antecedent.features

    def _print(self, form: str, features: Features) -> Printed:
        return self._phrase._print(form, self.features)


class Story:
    """One telling. It knows which years have been named and which frames have been used."""

    def __init__(self, realiser: Realiser, plan: Plan) -> None:
        self._realiser, self._plan = realiser, plan
        content = plan.content
        self._years = Years(content.period.year)
        # Frames follow from the story, not the seed, so that its plain wording is always the same.
        self._lot = crc32(f"{content.dataset.name}/{content.place}/{content.period}".encode())
        self._uses: Counter[str] = Counter()
        # A frame such as "prices fell" gives a pronoun for the rate nothing to refer to.
        self._just_named = False

    def headline(self) -> Spans:
        headline = self._plan.headline
        message = headline.message
        is_plain = headline.status is Status.UNRELIABLE or not message.has_headline
        return self._say(f"{'topic' if is_plain else message.kind}_headline", message, headline)

    def sentence(self, plan: SentencePlan) -> Spans:
        is_lead = plan is self._plan.paragraphs[0][0]
        if plan.after is None:
            # The lead names the year, whatever the headline said.
            self._years.new_paragraph(forget=is_lead)
        spans = self._say(plan.message.kind, plan.message, plan)
        if is_lead:
            tail = plan.tail and self._say(f"{plan.tail.kind}_tail", plan.tail, plan)
            spans = self._say("lead", plan.message, plan, {"clause": spans, "closing": tail})
        terms: Terms = self._realiser.styles.terms(plan.message.about.indicator, plan.side)
        self._just_named = terms.is_named_in(spans)
        if plan.message.looks_back:
            self._years.look_back(getattr(plan.message, "before", plan.message.about).period.year)
        self._require_names(plan, spans)
        last = next((span.text.rstrip() for span in reversed(spans) if span.text.strip()), "")
        if not last and plan.message.topic is Topic.NOTES:
            return ()
        return spans if last.endswith(".") else (*spans, _FULL_STOP)

    def _say(
        self, block: str, message: Message, plan: SentencePlan, more: Mapping[str, Any] = {}
    ) -> Spans:
        templates, slots = self._realiser.language.templates, self._realiser.slots
        is_clause = message is plan.message and plan.relation
        licences = message.licences | {plan.relation} if is_clause else message.licences

        def word(sense: str, form: str, agree: object = None, frame: str | None = None) -> Word:
            return slots.word(sense, form, features_of(agree) + features_of(frame), licences)

        said = count()

        def say(block: str, /, **values: Any) -> Spans:
            if next(said) > MOST_BLOCKS:
                raise RecursionError(f"a sentence may say {MOST_BLOCKS} blocks; end the recursion")
            return templates.render(block, variables | values if values else variables)

        variables = self._variables(message, plan)
        variables |= {"word": word, "gap": lambda name: slots.gap(name, licences), "say": say}
        return say(block, **more)

    def _variables(self, message: Message, plan: SentencePlan) -> dict[str, Any]:
        """docs/languages.md lists these."""
        realiser, styles, about = self._realiser, self._realiser.styles, message.about
        viewer = Viewer(styles, about, plan.side, self._years)
        terms: Terms = styles.terms(about.indicator, plan.side)
        place, period = Place(styles.places, about.place, about.period), viewer.time(about.period)
        is_first, is_named = plan.mention is Mention.FULL, plan.mention is Mention.NAME
        subject = terms.full if is_first else terms.subject if is_named else terms.short
        may_stand_for = plan.mention is Mention.PRONOUN and self._just_named and realiser.pronoun
        # "Slowed" is said only of positive rates.
        has_own_verbs = plan.side or all(figure.value > 0 for figure in message.signed)
        unit_label = styles.dataset.unit_label if about.indicator.role is Role.MAIN else None
        return {
            "place": place,
            "period": period,
            "here": InForm(place, "in") if plan.names_place else NOTHING,
            "now": InForm(period, "in") if plan.names_period else NOTHING,
            "eu": Place(styles.places, Bloc.EU.value, about.period),
            "frequency": Phrase(styles.periods.unit(about.period.frequency)),
            "annual": about.period.frequency is Frequency.YEAR,
            "terms": terms,
            "subject": subject,
            "it": Pronoun(may_stand_for, subject) if may_stand_for else subject,
            "title": terms.title or terms.subject,
            "noun": terms.noun,
            "quantity": terms.full_quantity if is_first else terms.quantity,
            "basis": terms.basis if is_first else NOTHING,
            "rise": terms.up if has_own_verbs else "rise",
            "fall": terms.down if has_own_verbs else "fall",
            "grow": terms.quantity_up,
            "shrink": terms.quantity_down,
            "rate_span": viewer.view("span", about.indicator.span),
            "must_name": is_first or is_named,
            "measure": about.indicator.measure.value,
            "role": about.indicator.role.value,
            "by_quantity": styles.dataset.leads_with_quantity and about.indicator.role is Role.MAIN,
            "calculated": about.indicator.derivation is not None,
            "unit_label": quoted(realiser.language, unit_label) if unit_label else NOTHING,
            "from_eurostat": realiser.panel.source.from_eurostat,
            "lead": plan is self._plan.paragraphs[0][0],
            "has_tail": plan.tail is not None,
            "after": plan.after and plan.after.kind,
            "is_new": plan.is_new,
            "knows_field": plan.knows_field,
            "restates": plan.restates,
            "converted": plan.converted,
            "mark": plan.status and plan.status.value,
            "side": plan.side and plan.side.value,
            "numeral": lambda number: Count(styles.numbers, number),
            "separator": self._separator,
            "pick": self._pick,
            "free": self._free,
        } | {name: viewer.view(name, detail) for name, detail in message.details()}

    def _separator(self, loop: LoopContext) -> Text | str:
        return "" if loop.first else self._realiser.styles.places.separators[loop.last]

    def _free(self, *parts: tuple[Spans, bool]) -> Spans:
        fronting = self._realiser.language.settings.fronting
        return seamed([Constituent(*part) for part in parts], fronting)

    def _pick(self, key: str, conditions: Sequence[object]) -> int:
        """Each time a choice comes round again, its next frame is used."""
        open_frames = [number for number, holds in enumerate(conditions) if holds]
        if not open_frames:
            raise TypeError("no frame of a {% choose %} applies")
        self._uses[key] += 1
        # CRCs of like keys share their low bits.
        lot = crc32(key.encode(), self._lot) * 2654435761 >> 16
        return open_frames[(lot + self._uses[key]) % len(open_frames)]

    def _require_names(self, plan: SentencePlan, spans: Spans) -> None:
        """A sentence that leaves these out would seem to be about the one before it."""
        message = plan.message
        if message.topic is Topic.NOTES or message.follows:
            return
        stated = {span.value for span in spans if isinstance(span, Fact)}
        due = {
            "the place (`here`)": plan.names_place
            and hasattr(message, "figure")
            and not (plan.after and hasattr(message, "others"))
            and message.about.place not in stated,
            "the period (`now`)": plan.names_period
            and not message.looks_back
            and str(message.about.period) not in stated,
            "the measure (`subject`)": plan.mention in (Mention.FULL, Mention.NAME)
            and not any(isinstance(span, Fact) and span.role in _NAMING for span in spans),
        }
        if left_out := [what for what, is_left_out in due.items() if is_left_out]:
            template = self._realiser.language.templates.blocks[message.kind]
            raise StatwireError(
                f"{template.name}: a frame of block {message.kind} leaves out "
                f"{' and '.join(left_out)}, which the sentence must name."
            )
