"""What new figures mean for a story that is already out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from statwire.generator.model.dataset import Role
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.figures import Figure
from statwire.generator.model.period import Period
from statwire.generator.model.plan import Length, Plan
from statwire.generator.pipeline import Reporter
from statwire.generator.planning.document import headline_on
from statwire.generator.publishing.document import Document, plain_text, sentences_of
from statwire.generator.realisation.correction import correction_note
from statwire.generator.realisation.realiser import Story

# The fields of a claim whose figures a sentence may print.
_PRINTED = ("figure", "before", "other", "others", "overall", "peak", "women", "men", "second")
_NUMBER = re.compile(r"\d+(?:[.,\u00a0\u202f]\d+)*")


class Verdict(NamedTuple):
    correction: str | None = None
    headline_holds: bool = True


def judge(
    old: Document, new: Document | None, reporter: Reporter, *, is_edited: bool = False
) -> Verdict:
    """A late country or a lifted flag updates a story; only a revised figure corrects it."""
    revised = list(dict.fromkeys(_revised_figures(old, reporter)))
    holds = new is not None and (_is_still_claimed(old, new) or _headline_holds(old, reporter))
    is_affected = new is None or plain_text(old) != plain_text(new)
    if not (revised or (is_affected and _rests_on_revised_cells(old, reporter))):
        return Verdict(None, holds)
    realiser = reporter.realiser(old["lang"])
    note = correction_note(realiser, revised, withdrawn=new is None, is_updated=not is_edited)
    return Verdict(note, holds)


def _claims(document: Document) -> Iterator[dict[str, Any]]:
    return (claim for sentence in sentences_of(document)[1:] for claim in sentence["claims"])


def _revised_figures(old: Document, reporter: Reporter) -> Iterator[tuple[Figure, Decimal]]:
    """Each figure as it now is, with the value that the story gave."""
    indicators = {each.name: each for each in reporter.panel.dataset.indicators}
    for told in _printed(old):
        indicator = indicators.get(told["indicator"])
        if indicator and indicator.role is not Role.LEVEL:
            figure = reporter.figures.at(indicator, told["place"], Period.parse(told["period"]))
            if figure and figure.value != told["value"]:
                yield figure, Decimal(told["value"])


def _printed(story: Document) -> Iterator[dict[str, Any]]:
    """A note says that a figure was published, so one that a claim only rests on is left out."""
    for sentence in sentences_of(story)[1:]:
        numbers = set(map(_digits, _NUMBER.findall(sentence["text"])))
        cited = (figure for claim in sentence["claims"] for figure in _figures_in(claim))
        yield from (
            figure for figure in cited if _digits(f"{Decimal(figure['value']):f}") in numbers
        )


def _digits(number: str) -> str:
    """The same for 2300000, "2.3" million and "2 300" thousand."""
    return re.sub(r"\D", "", number).strip("0")


def _figures_in(claim: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for name in _PRINTED:
        detail = claim.get(name) or []
        yield from detail if isinstance(detail, list) else [detail]
    if claim["kind"] in ("extremes", "range"):
        for tie in claim.get("ties") or (claim["low"], claim["high"]):
            yield from ({**claim, "place": place, "value": tie["value"]} for place in tie["places"])


def _rests_on_revised_cells(old: Document, reporter: Reporter) -> bool:
    panel = reporter.panel
    by_key = {frozenset(s.key): s for s in (*panel.series.values(), *panel.wholes.values())}
    for cited in (cell for claim in _claims(old) for cell in claim["evidence"]):
        if series := by_key.get(frozenset(cited["series"].items())):
            cell = series.cell(cited["geo"], Period.parse(cited["period"]))
            if (cell.value if cell else None) != cited["value"]:
                return True
    return False


def _is_still_claimed(old: Document, new: Document) -> bool:
    """Other wording, from a house style or a later Statwire, makes no headline untrue."""
    made = [{**c, "evidence": None} for sentence in sentences_of(new) for c in sentence["claims"]]
    return all({**claim, "evidence": None} in made for claim in old["headline"]["claims"])


def _headline_holds(old: Document, reporter: Reporter) -> bool:
    """Whether any statement that is valid now gives the very same headline."""
    plan = reporter.planned(old["place"], old["period"], Length.FULL).plan
    realiser, lead = reporter.realiser(old["lang"]), plan.paragraphs[0][0]
    kind = old["headline"]["claims"][-1]["kind"]
    for message in (message for message in plan.content.values if message.kind == kind):
        with suppress(StatwireError):
            headline = headline_on(message, lead, plan.content)
            spans = Story(realiser, Plan(plan.content, headline, plan.paragraphs)).headline()
            if realiser.language.spelled(spans) == old["headline"]["plain"]:
                return True
    return False
