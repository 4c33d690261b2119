import re
from fractions import Fraction

import pytest

from statwire import load
from statwire.generator.publishing.document import displayed, sentences_of
from statwire.generator.publishing.site.calculation import steps
from statwire.generator.publishing.site.story import article, display_of
from support.site import jobless_panel, regions_panel, told

SIGNS = str.maketrans({"−": "-", "÷": "/", "×": "*", ",": None})


def working(document, kind):
    sentence = next(s for s in sentences_of(document)[1:] if s["claims"][-1]["kind"] == kind)
    return steps(sentence["claims"], display_of(document))


def value(sum):
    exact = re.sub(r"[\d.]+", r"Fraction('\g<0>')", sum.translate(SIGNS))
    return eval(exact, {"Fraction": Fraction})


def test_a_gap_is_worked_out_from_the_rounded_figures():
    assert working(told(jobless_panel(FI="7 7 7 7.26")), "gap") == [
        ("Finland 2025-05", "7.26 ≈ 7.3"),
        ("Finland 2025-05 minus EU 2025-05", "7.3 − 5.9 = 1.4"),
    ]


def test_a_rank_is_counted_in_the_storys_language():
    rank, field = working(told(jobless_panel(FI="7 7 7 24.9"), lang="fi"), "rank")
    assert rank == ("Sijoitus, Suomi 2025-05: 1 + suurempien lukujen määrä", "1 + 2 = 3")
    assert field.sum == "27"


def test_flags_are_explained():
    assert "<i>p</i> provisoire" in article(told(jobless_panel(FI="7 7 7 7.3p"), lang="fr"))


def test_a_regions_page_does_not_grow_with_the_number_of_regions():
    few, many = (article(told(regions_panel(count), "DE050")) for count in (100, 1500))
    assert len(many) < len(few) * 1.1
    assert re.search(r"not listed here: 1,4\d\d", many)


@pytest.mark.parametrize("dataset", ["gdp", "unemployment", "income", "deficit", "health-spending"])
def test_every_sum_shown_adds_up(dataset):
    reporter, checked = load(dataset), 0
    for place in reporter.places()[:12]:
        document = displayed(reporter.report(place, variation=False))
        display = display_of(document)
        for step in (s for each in sentences_of(document) for s in steps(each["claims"], display)):
            if equation := re.fullmatch("(.+) ([=≈]) (.+)", step.sum):
                left, sign, right = equation.groups()
                digits = right.partition(".")[2]
                # Millions keep three or four digits.
                last = abs(value(right)) / 100 if abs(value(right)) >= 10**6 else 10 ** -len(digits)
                assert abs(value(left) - value(right)) <= (last / 2 if sign == "≈" else 0), step
                checked += 1
    assert checked > 30
