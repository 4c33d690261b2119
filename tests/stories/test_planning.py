"""A story's shape, over invented tables."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire import Reporter, StatwireError
from statwire.generator.content.kinds import KINDS
from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.model.spans import Fact, FactRole
from statwire.generator.previews.audit import stories_of_every_kind
from statwire.generator.previews.invented import invented_panel
from statwire.generator.previews.subjects import declared
from statwire.generator.realisation.language import language_codes
from support.stories import STUDIO, kinds

SUBJECTS = {definition.name: declared(definition) for definition in built_in_definitions()}
LISTS = {"extremes", "movers", "exclusion"}
stories = given(st.sampled_from(sorted(SUBJECTS)), st.integers(0, 2), st.integers(0, 38))


@cache
def reporter(name, seed):
    return Reporter(invented_panel(*SUBJECTS[name], seed), STUDIO)


def told(name, seed, number, lang="en", length="full"):
    places = reporter(name, seed).places()
    place = places[number % len(places)]
    return reporter(name, seed).report(place, lang=lang, length=length, variation=False)


@stories
def test_every_language_tells_the_same_facts(name, seed, number):
    english = told(name, seed, number)
    for lang in language_codes():
        other = told(name, seed, number, lang)
        assert [s.claims for s in other.sentences] == [s.claims for s in english.sentences]


@stories
def test_a_sentence_holds_three_figures_at_most_and_opens_with_a_word(name, seed, number):
    for lang in language_codes():
        for sentence in told(name, seed, number, lang).body:
            figures = [
                s for s in sentence.spans if isinstance(s, Fact) and s.role is FactRole.FIGURE
            ]
            assert len(figures) <= 3 or sentence.claims[-1].kind in LISTS, sentence.text
            assert not sentence.text[0].isdigit(), sentence.text
            assert not sentence.text[0].islower(), sentence.text


@stories
def test_a_shorter_story_keeps_the_lead(name, seed, number):
    alert, brief, full = (told(name, seed, number, length=n) for n in ("alert", "brief", "full"))
    assert alert.body[0].text == brief.body[0].text == full.body[0].text
    assert len(alert.body) <= len(brief.body) <= len(full.body)


@stories
def test_no_sentence_is_told_twice_and_the_headline_claims_only_what_the_body_does(
    name, seed, number
):
    report = told(name, seed, number)
    assert len({sentence.text for sentence in report.sentences}) == len(report.sentences)
    assert {claim.kind for claim in report.headline.claims} <= set(kinds(report))


def test_the_previews_reach_every_kind_of_statement():
    reached = {
        message.kind
        for _, plans in stories_of_every_kind()
        for plan in plans
        for sentence in plan.sentences
        for message in sentence.messages
    }
    assert reached == {kind.kind for kind in KINDS}


def test_a_story_does_not_depend_on_those_written_before_it():
    panel = invented_panel(*SUBJECTS["inflation"], 0)
    busy = Reporter(panel, STUDIO)
    for place in ("EU", "SE", "NL"):
        busy.report(place, variation=False)
    with pytest.raises(StatwireError):
        busy.report("nowhere")
    assert str(busy.report("FI", variation=False)) == str(
        Reporter(panel).report("FI", variation=False)
    )
