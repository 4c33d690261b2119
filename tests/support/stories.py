"""Stories from a few invented figures, written out in the test that needs them."""

import re
from dataclasses import replace

from statwire.generator.data.definitions import find_definition
from statwire.generator.model.dataset import Role
from statwire.generator.model.panel import Panel, Series, Source
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members
from statwire.generator.model.plan import Length
from statwire.generator.pipeline import Reporter, Studio
from statwire.generator.previews.subjects import declared
from statwire.generator.realisation.realiser import Story

STUDIO = Studio()
_CELL = re.compile(r"(-?[\d.]+|:)(\D*)")


def panel(dataset, end, source=None, **series):
    """A built-in dataset over rows that end in one period, oldest figure first.

    panel("unemployment", "2025-05", main={"FI": "7.1 7.3p", "SE": ": 8.0"}), where ":" is missing.
    """
    last = Period.parse(end)
    whole, _ = declared(find_definition(dataset))
    indicators = tuple(each for each in whole.indicators if each.name in series)
    assert len(indicators) == len(series) and indicators[0].role is Role.MAIN
    return Panel(
        dataset=replace(whole, indicators=indicators, seasonally_adjusted=False),
        series={
            name: Series(
                (("series", name),),
                last.frequency,
                {place: _row(cells, last) for place, cells in rows.items()},
            )
            for name, rows in series.items()
        },
        source=source or Source(code="example"),
    )


def everyone(period, figures, **exceptions):
    """A row for each member state: `figures(n)` for the nth in alphabetical order."""
    states = sorted(members(Bloc.EU, Period.parse(period)))
    return {state: figures(n) for n, state in enumerate(states)} | exceptions


def story(panel, place=None, lang="en", **options):
    return Reporter(panel, STUDIO).report(place, lang=lang, **{"variation": False, **options})


def kinds(report):
    return [claim.kind for sentence in report.body for claim in sentence.claims]


def claims(report, kind):
    return [claim for sentence in report.body for claim in sentence.claims if claim.kind == kind]


def frames(panel, place, kind, lang="en"):
    """Every wording of the sentences that state a kind. The kind "headline" gives the headlines."""
    return set(map(STUDIO.language(lang).spelled, drafts(panel, place, kind, lang)))


def drafts(panel, place, kind, lang):
    """The same as spans."""
    reporter = Reporter(panel, STUDIO)
    realiser = reporter.realiser(lang)
    plan = reporter.planned(place, None, Length.FULL).plan
    found = set()
    for lot in range(40):
        telling = Story(realiser, plan)
        telling._lot = lot
        told = [("headline",), *([m.kind for m in s.messages] for s in plan.sentences[1:])]
        spans = [telling.headline(), *map(telling.sentence, plan.sentences[1:])]
        found |= {each for stated, each in zip(told, spans, strict=True) if kind in stated}
    assert found, f"the story has no {kind}"
    return found


def _row(cells, last):
    parsed = [_CELL.fullmatch(cell).groups() for cell in cells.split()]
    return {
        last.shifted(-back): (value.strip(":"), flags)
        for back, (value, flags) in enumerate(reversed(parsed))
        if value != ":" or flags
    }
