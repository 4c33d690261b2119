"""What the data let a word imply: "only", "just", "well above"."""

from dataclasses import replace

import pytest

from statwire import StoryWithheldError
from statwire.generator.model.plan import Length
from statwire.generator.model.spans import Relation
from statwire.generator.pipeline import Reporter
from statwire.generator.publishing.check.checker import Checker
from support.stories import STUDIO, claims, everyone, panel, story

MAY = "2025-05"


def licences(table, kind, place="FI"):
    return set(claims(story(table, place), kind)[-1].details.get("licences", ()))


def moves(up, down):
    """The rest of the 27 are unchanged."""
    steps = [1] * up + [-1] * down + [0] * (27 - up - down)
    rows = everyone(MAY, lambda n: f"{3 + n / 10:.1f} {3 + (n + steps[n]) / 10:.1f}")
    return panel("unemployment", MAY, main=rows)


@pytest.mark.parametrize(
    ("up", "down", "is_few"),
    [(22, 5, True), (4, 16, True), (21, 6, False), (23, 2, False), (27, 0, False), (4, 1, False)],
)
def test_the_minority_is_few_if_it_is_outnumbered_four_to_one(up, down, is_few):
    assert ("few" in licences(moves(up, down), "direction_count")) is is_few


@pytest.mark.parametrize(("start", "is_few"), [("10.0", True), ("10.1", False), ("0.0", False)])
def test_an_earlier_figure_was_just_that_if_it_has_doubled(start, is_few):
    shares = panel("renewables", "2024", main={"FI": f"{start} {'15.0 ' * 9}20.0"})
    assert ("few" in licences(shares, "long_run")) is is_few


def test_the_final_check_refuses_a_minority_that_is_not_few():
    table = moves(15, 12)
    report = story(table, "FI")

    def licensed(sentence):
        (claim, *others) = sentence.claims
        if claim.kind == "direction_count":
            claim = replace(claim, details={**claim.details, "licences": ["few"]})
        return replace(sentence, claims=(claim, *others))

    paragraphs = tuple(tuple(map(licensed, paragraph)) for paragraph in report.paragraphs)
    with pytest.raises(StoryWithheldError, match="small enough"):
        Checker(table).check(replace(report, paragraphs=paragraphs), STUDIO.language("en"))


@pytest.mark.parametrize(
    ("young", "expected"), [("15.0", {"large"}), ("5.5", set()), ("3.9", {"small"})]
)
def test_a_group_is_far_from_the_overall_figure_by_the_spread_of_the_countries(young, expected):
    rows = everyone(MAY, lambda n: f"{3 + n / 10:.1f}", FI="3.8")
    table = panel("unemployment", MAY, main=rows, young={"FI": young})
    assert licences(table, "group") == expected


@pytest.mark.parametrize(("latest", "expected"), [("7.2", {"small"}), ("7.3", set())])
def test_with_no_past_only_the_least_move_is_small(latest, expected):
    assert licences(panel("unemployment", MAY, main={"FI": f"7.1 {latest}"}), "change") == expected


def test_the_lowest_are_the_counterpart_of_the_highest_and_no_contrast():
    plan = Reporter(moves(15, 12), STUDIO).planned("FI", None, Length.FULL).plan
    relations = [each.relation for each in plan.sentences if each.message.kind == "extremes"]
    assert relations == [None, Relation.COUNTERPART]
