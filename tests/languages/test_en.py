"""English names, dates and qualifiers, in whole sentences."""

import re

import pytest

from support.stories import everyone, frames, panel, story
from support.variation import outcomes, variator

_SOURCE = re.compile(r", (according to|Eurostat figures show).*(?=\.$)")


def said(table, place, kind):
    """Every frame, with plain spaces and without the lead's source."""
    return {
        _SOURCE.sub("", text.replace("\N{NO-BREAK SPACE}", " "))
        for text in frames(table, place, kind)
    }


def jobless(**rows):
    return panel("unemployment", "2025-05", main=rows)


def test_a_lead_has_several_shapes_and_one_date():
    assert said(jobless(FI="7.1 7.3"), "FI", "change") == {
        f"{subject} {told}."
        for subject in ("The unemployment rate in Finland", "Finland’s unemployment rate")
        for told in (
            "rose to 7.3% in May 2025 from 7.1% in April",
            "rose in May 2025, to 7.3% from 7.1% a month earlier",
            "was 7.3% in May 2025, up from 7.1% a month earlier",
        )
    }


@pytest.mark.parametrize(
    ("place", "owner"),
    [("NL", "The Netherlands’"), ("CY", "Cyprus’s"), ("UK", "The United Kingdom’s")],
)
def test_a_place_owns_its_figure(place, owner):
    assert f"{owner} unemployment rate was 7.3% in May 2025." in said(
        jobless(**{place: "7.3"}), place, "level"
    )


def test_only_a_name_without_an_article_follows_an_adjective():
    prices = panel("house-prices", "2025-Q2", main={"FI": "1.2"})
    assert "Finnish house prices rose by 1.2% year on year in the second quarter of 2025." in said(
        prices, "FI", "growth"
    )
    assert not any("Finnish" in text for text in said(jobless(FI="7.3"), "FI", "level"))


def test_a_change_in_another_currency_opens_with_the_euro():
    wages = panel("minimum-wage", "2025-S1", main={"HU": "700 690"})
    assert {text.split(",")[0] for text in said(wages, "HU", "change")} == {
        "In euro terms",
        "Measured in euros",
        "Expressed in euros",
    }


def test_a_wage_ranked_in_purchasing_power_says_so():
    def rows(first):
        return everyone("2025-S1", lambda n: f"{first + 10 * n}")

    wages = panel("minimum-wage", "2025-S1", main=rows(1100), pps=rows(1200))
    assert (
        "Adjusted for national price levels, the minimum wage in Spain was 1,290 PPS "
        "(purchasing power standards)."
    ) in said(wages, "ES", "level")
    assert all(text.startswith("On that measure, ") for text in said(wages, "ES", "rank"))


def deficits():
    rows = everyone("2024", lambda n: f"{-1 - n / 10:.1f} {-1.5 - n / 10:.1f}", AT="-1.0 -0.5")
    return panel("deficit", "2024", main=rows)


def test_a_deficit_is_never_ranked_as_a_sum_of_money():
    assert all(re.search("GDP|ratio", text) for text in said(deficits(), "SI", "rank"))


def test_a_balance_is_compared_and_neither_rises_nor_falls():
    assert said(deficits(), "SI", "direction_count") == {
        "As a share of GDP, the government balance was lower than a year earlier "
        f"in 26 {countries} and higher in one."
        for countries in ("member states", "of the 27 EU countries")
    }


def test_a_debt_headline_says_ratio_unless_it_says_of_gdp():
    debt = panel("debt", "2024", main={"FI": "70 71 72 73 74 75 74 73 72 71 70 74 76.0"})
    headlines = said(debt, "FI", "headline")
    assert len(headlines) > 1
    assert all(("ratio" in text) != ("of GDP" in text) for text in headlines)


def test_ten_years_are_a_decade():
    incomes = panel("income", "2024", main={"FI": "20000 " + "21000 " * 9 + "22000"})
    assert all("decade" in text for text in said(incomes, "FI", "long_run"))


def test_a_neighbour_keeps_its_article():
    rows = everyone("2025-05", lambda n: f"{3 + n / 10:.1f}", FR="9.0", DE="9.1", LU="9.2")
    told = said(jobless(**rows), "BE", "peers")
    assert any("n the neighbouring Netherlands" in text for text in told)
    assert not any("neighbouring the" in text for text in told)


def test_a_missing_country_is_dated_before_it_is_named():
    rows = everyone("2025-05", lambda n: f"{3 + n / 10:.1f}", EL=":")
    assert "The data for May do not cover Greece." in str(story(jobless(**rows), "FI"))


def test_two_ties_in_a_list_are_joined_by_and():
    rows = everyone("2025-05", lambda n: f"{3 + n / 10:.1f}", FR="9.2", DE="9.2", ES="9", IT="9")
    told = said(jobless(**rows), "BE", "extremes")
    listing = [text for text in told if "France" in text]
    assert listing
    assert all("(both 9.2%), and Italy and Spain (both 9.0%)" in text for text in listing)


def test_the_distance_from_a_peak_names_its_subject_after_a_run_of_falls():
    debt = panel("debt", "2024", main={"FI": "30 31 33 35 44 49 48 47 46 45 43"})
    assert not any(text.startswith("It ") for text in said(debt, "FI", "from_peak"))


@pytest.mark.parametrize(
    ("sentence", "word", "fits"),
    [
        ("Malta [recorded|record.past] the largest rise.", "posted", True),
        ("Malta [recorded|record.past] the third-highest wage.", "posted", False),
        ("It was below the 78.9 years [recorded|record.participle] in 2020.", "posted", False),
        ("It [fell|fall.past.bare] for the fourth year.", "went down", False),
        ("Curative care [made up|make_up.past] half.", "represented", False),
        ("It was the highest [level|reading.singular] since 2004.", "reading", False),
        ("It was the highest [level|reading.singular.within_year] since May.", "reading", True),
        ("It saw the [largest|largest.base] rise.", "biggest", True),
        ("It saw the [largest|largest.base] rise.", "big", False),
        ("GDP [grew|grow.past.by] by 0.3%.", "increased", True),
        ("Maltese economy [grows|grow.present.by] 0.3%", "increases", False),
        ("It accelerated [|manner+small] to 3%.", "slightly", False),
        ("It rose in 22 and fell in [|amount+few] five.", "only", True),
        ("It rose in 15 and fell in [|amount] twelve.", "only", False),
        ("GDP in Malta [shrank|shrink.past.by] by 0.3%.", "fell", False),
        ("Real GDP [shrank|shrink.past.by] by 0.3%.", "fell", True),
    ],
)
def test_variation_keeps_a_word_to_its_own_idiom(sentence, word, fits):
    accepted = {each for each, guard in outcomes(variator(), sentence).items() if not guard}
    assert (word in accepted) is fits


def test_a_fall_in_the_debt_ratio_is_not_credited_to_the_debt():
    ratios = panel("debt", "2024", main={"FI": "70 71 72 71 72 73 74 75 76 75.5"})
    (lead, *_) = said(ratios, "FI", "turning_point")
    assert "the first fall in the ratio since 2018" in lead


def test_years_of_life_do_not_run_into_a_year_earlier():
    lives = panel("life-expectancy", "2024", main={"FI": "81.6 82.5"})
    texts = said(lives, "FI", "change")
    assert any(text.endswith("from 81.6 years the year before.") for text in texts)
    assert not any("years a year" in text for text in texts)
