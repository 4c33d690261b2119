"""The check can fail: it catches every fault that is put into a sound story."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from statwire.generator.content.kinds import KINDS
from statwire.generator.data.definitions import find_definition
from statwire.generator.model.errors import StatwireError, StoryWithheldError
from statwire.generator.model.plan import Length
from statwire.generator.model.spans import Fact
from statwire.generator.pipeline import Reporter
from statwire.generator.previews.invented import invented_panel
from statwire.generator.previews.subjects import declared
from statwire.generator.publishing.check.checker import Checker
from statwire.generator.publishing.check.rules import RULES
from statwire.generator.realisation.language import language_codes
from support.faults import faults_in_claims, faults_in_words
from support.shared_tables import BUILT_IN
from support.stories import STUDIO

ALL_KINDS = {kind.kind for kind in KINDS}
# These state the dataset's own sentences, and no figure.
WORDS_ONLY = {"definition", "caveat", "adjustment"}
FAULTS = {
    "wrong number",
    "wrong place",
    "wrong period",
    "wrong rank",
    "swapped places",
    "swapped figures",
    "flipped direction",
    "percent for points",
}
TELLINGS_OF_A_KIND = 4


@cache
def stories():
    """(reporter, place, period) of invented stories that tell every kind several times over."""
    random, told, chosen = Random(0), Counter(), []
    for seed in range(3):
        for name in BUILT_IN:
            panel = invented_panel(*declared(find_definition(name)), seed)
            reporter = Reporter(panel, STUDIO)
            periods = sorted(panel.series["main"].rows["FI11"])[-3:]
            for place in [None, *random.sample(reporter.places(), 12)]:
                period = str(random.choice(periods))
                try:
                    claims = reporter.planned(place, period, Length.FULL).claims
                except StatwireError:
                    continue
                kinds = {claim.kind for sentence in claims for claim in sentence}
                if any(told[kind] < TELLINGS_OF_A_KIND for kind in kinds):
                    told.update(kinds)
                    chosen.append((reporter, place, period))
    return chosen


def is_withheld(checker, story, language):
    try:
        checker.check(story, language)
    except StoryWithheldError:
        return True
    return False


def seed_faults(lang, faults_of, frame_of):
    """Each distinct frame gets every fault that fits it. Returns the tally, and those missed."""
    language, seeded, missed, frames = STUDIO.language(lang), Counter(), [], set()
    for reporter, place, period in stories():
        report = reporter.report(place, period, lang, variation=False)
        checker = Checker(reporter.panel)
        for number, sentence in enumerate(report.sentences):
            if frame_of(sentence) in frames:
                continue
            frames.add(frame_of(sentence))
            for where, fault, kind, story in faults_of(report, number, reporter.realiser(lang)):
                seeded[where, fault, kind] += 1
                if not is_withheld(checker, story, language):
                    missed.append((where, fault, sentence.text, story.sentences[number].text))
    print(lang, dict(sum((Counter({key[0]: n}) for key, n in seeded.items()), Counter())))
    return seeded, missed


def test_every_kind_has_a_rule():
    assert set(RULES) == ALL_KINDS


def test_seeded_faults_in_claims_are_all_caught():
    def shape(sentence):
        claim = sentence.claims[-1]
        return claim.kind, *(bool(detail) for detail in claim.details.values())

    seeded, missed = seed_faults("en", faults_in_claims, shape)
    assert missed == []
    assert {fault for _, fault, _ in seeded} == FAULTS
    assert {kind for _, _, kind in seeded} >= ALL_KINDS - WORDS_ONLY


@pytest.mark.parametrize("lang", language_codes())
def test_seeded_faults_in_the_draft_and_in_the_text_are_all_caught(lang):
    def frame(sentence):
        words = (span.text.strip() for span in sentence.spans if not isinstance(span, Fact))
        return sentence.claims[-1].kind, frozenset(words)

    seeded, missed = seed_faults(lang, faults_in_words, frame)
    assert missed == []
    for place in ("draft", "text"):
        assert {fault for where, fault, _ in seeded if where == place} == FAULTS | {"raw code"}
        assert {kind for where, _, kind in seeded if where == place} >= ALL_KINDS - WORDS_ONLY
