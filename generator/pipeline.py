"""Table → messages → plan → draft → varied draft → checked report."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from statwire.generator.content.determine import determine_content
from statwire.generator.content.figures import Figures
from statwire.generator.content.setting import places_with_stories
from statwire.generator.model.constituents import Reordering
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.folders import home
from statwire.generator.model.panel import Panel
from statwire.generator.model.plan import Length, Plan
from statwire.generator.model.report import Candidate, Claim, Report, Sentence
from statwire.generator.model.spans import Edit, Spans, Variation, VariationRecord
from statwire.generator.planning.claims import claims_of
from statwire.generator.planning.document import plan_document
from statwire.generator.publishing.check.checker import Checker
from statwire.generator.publishing.displaying import Displays
from statwire.generator.realisation.language import SETTINGS, Language
from statwire.generator.realisation.notice import source_notice
from statwire.generator.realisation.realiser import Realiser

if TYPE_CHECKING:
    from statwire.variation.stage import Variator

_SWITCHED_OFF = VariationRecord(applied=False, note="Variation was switched off.")
# Enough for one story in every language, or a desk's busiest few.
_PLANS_KEPT = 64


class Studio:
    """The languages and their models. Keep it: it is what makes later stories fast."""

    def __init__(
        self,
        *,
        style: Path | None = None,
        model: str | None = None,
        scorer: str | None = None,
        vectors: bool = False,
    ) -> None:
        self._model, self._scorer, self._vectors = model, scorer, vectors
        self.language = cache(lambda code: Language(code, style))
        self.variator = cache(self._variator)

    def _variator(self, language: Language) -> "Variator":
        from statwire.variation.factored.scorer import choose_scorers
        from statwire.variation.stage import Variator

        scorer, order_scorer = choose_scorers(self._scorer, language.lineage)
        if scorer and self._model:
            raise StatwireError("--model names a masked model, so it cannot go with this --scorer.")
        return Variator(
            language.code,
            language.folders,
            language.orthography,
            model=self._model,
            scorer=scorer,
            order_scorer=order_scorer,
            vectors=self._vectors,
        )


def shared_studio(
    style: str | None, model: str | None, scorer: str | None, vectors: bool
) -> Studio:
    """Later calls reuse the languages and the model, unless the user's folder has moved."""
    return _studio(home(), Path(style).resolve() if style else None, model, scorer, vectors)


@lru_cache(maxsize=4)
def _studio(
    home: Path, style: Path | None, model: str | None, scorer: str | None, vectors: bool
) -> Studio:
    return Studio(style=style, model=model, scorer=scorer, vectors=vectors)


class Planned(NamedTuple):
    """What a story's languages share."""

    plan: Plan
    claims: tuple[tuple[Claim, ...], ...]
    candidates: tuple[Candidate, ...]


class Reporter:
    """Writes any number of stories from one panel."""

    def __init__(self, panel: Panel, studio: Studio | None = None) -> None:
        self.panel = panel
        self.studio = studio or Studio()
        self.figures = Figures(panel)
        self._checker = Checker(panel)
        self.planned = lru_cache(_PLANS_KEPT)(self._planned)
        self.realiser = cache(lambda lang: Realiser(self.studio.language(lang), panel))
        self._displays = Displays(self.figures, self.realiser)

    def places(self) -> list[str]:
        return places_with_stories(self.figures)

    def report(
        self,
        place: str | None = None,
        period: str | int | None = None,
        lang: str = "en",
        *,
        length: Length | str = Length.FULL,
        variation: bool = True,
        seed: int = 0,
    ) -> Report:
        if length not in tuple(Length):
            raise StatwireError(f"Unknown length {length!r}. Choose from: {list_choices(Length)}.")
        realiser = self.realiser(lang)
        language = realiser.language
        if language.settings.draft:
            raise StatwireError(
                f"{language.code} is still a draft. Once `statwire languages check "
                f"{language.code}` passes, remove `draft = true` from {language.origin(SETTINGS)}."
            )
        plan, claims, candidates = self.planned(
            place, None if period is None else str(period), Length(length)
        )
        content = plan.content
        draft = realiser.realise(plan)
        story = f"{self.panel.name}/{content.place}/{content.period}/{language.code}"
        variator = self.studio.variator(language) if variation else None
        orders, varied = _varied(draft, variator, f"{story}/{seed}")
        sentences = _finished(language, draft, orders, varied.edits, claims)
        headline = next(sentences)
        paragraphs = (
            tuple(sentence for sentence in islice(sentences, len(part)) if sentence.text)
            for part in plan.paragraphs
        )
        report = Report(
            dataset=self.panel.name,
            place=content.place,
            period=content.period,
            lang=language.code,
            headline=headline,
            paragraphs=tuple(filter(None, paragraphs)),
            source=self.panel.source,
            notice=source_notice(realiser, content.period),
            suppressed=content.suppressed,
            candidates=candidates,
            variation=varied.record,
            display=self._displays,
        )
        self._checker.check(report, language)
        return report

    def _planned(self, place: str | None, period: str | None, length: Length) -> Planned:
        plan = plan_document(determine_content(self.figures, place, period), length)
        told = {message for sentence in plan.sentences for message in sentence.messages}
        candidates = tuple(
            Candidate(m.kind, m.about.indicator.name, m.about.place, value, told=m in told)
            for m, value in plan.content.values.items()
        )
        return Planned(plan, tuple(map(claims_of, plan.sentences)), candidates)


def _varied(
    draft: Sequence[Spans], variator: "Variator | None", seed: str
) -> tuple[Sequence[Reordering | None], Variation]:
    unmoved = [None] * len(draft)
    if variator is None:
        return unmoved, Variation(((),) * len(draft), _SWITCHED_OFF)
    orders = variator.reorder(draft, seed)
    moved = [order.spans if order else spans for spans, order in zip(draft, orders, strict=True)]
    varied = variator.vary(moved, seed)
    return orders if varied.record.applied else unmoved, varied


def _finished(
    language: Language,
    draft: Sequence[Spans],
    orders: Sequence[Reordering | None],
    edits: Sequence[tuple[Edit, ...]],
    claims: Sequence[tuple[Claim, ...]],
) -> Iterator[Sentence]:
    for spans, order, own_edits, own_claims in zip(draft, orders, edits, claims, strict=True):
        words = [span.text for span in spans]
        plain = pieces = language.orthography(words)
        if order:
            spans, words = order.spans, [span.text for span in order.spans]
        if own_edits or order:
            for edit in own_edits:
                words[edit.index] = edit.chosen
            pieces = language.orthography(words)
        text = "".join(pieces)
        yield Sentence(text, "".join(plain), own_edits, own_claims, spans, tuple(pieces), order)
