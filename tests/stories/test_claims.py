"""What a story may claim, and what it must not."""

from decimal import Decimal

import pytest

from statwire import StatwireError, StoryWithheldError
from support.stories import claims, everyone, frames, kinds, panel, story

MAY = "2025-05"


def jobless(figures, **others):
    return panel("unemployment", MAY, main={"FI": figures, **others})


def members(**exceptions):
    """Rates from 3.0 to 5.6, all different."""
    rows = everyone(MAY, lambda n: f"{3 + n / 10:.1f} {3 + n / 10:.1f}", **exceptions)
    return panel("unemployment", MAY, main=rows)


def suppressed(report):
    return {(each.kind, each.reason) for each in report.suppressed}


@pytest.mark.parametrize(
    ("figures", "kind", "direction"),
    [
        ("7.1 7.3", "change", "up"),
        ("7.3 7.1", "change", "down"),
        ("7.26 7.34", "unchanged", "flat"),
        ("7.24 7.25", "change", "up"),
    ],
)
def test_direction_is_decided_on_the_displayed_values(figures, kind, direction):
    (claim,) = claims(story(jobless(figures)), kind)
    assert claim.details["direction"] == direction


@pytest.mark.parametrize(("value", "shown"), [("7.25", "7.3%"), ("-0.04", "0.0%"), ("7", "7.0%")])
def test_figures_are_rounded_once_and_keep_their_precision(value, shown):
    assert f" {shown} " in story(panel("inflation", MAY, main={"FI": value})).body[0].text


@pytest.mark.parametrize(
    ("figures", "reason"),
    [
        ("7.1 7.3b", "break in series in 2025-05"),
        ("7.0 : 7.3", "no figure for 2025-04"),
        ("7.1d 7.3", "the definition changed in 2025-05"),
    ],
)
def test_no_change_is_told_across_a_break_or_a_gap(figures, reason):
    report = story(jobless(figures))
    assert "change" not in kinds(report)
    assert ("change", reason) in suppressed(report)


def test_a_yearly_change_that_equals_the_latest_one_is_told_once():
    report = story(panel("minimum-wage", "2024-S2", main={"EL": "910 910 968"}))
    assert sum("910" in sentence.text for sentence in report.body) == 1


def test_a_neighbour_is_not_told_again_after_a_tie():
    report = story(members(FI="4.2 4.2", SE="4.2 4.2", EE="4.5 4.5"), "FI")
    (peers,) = claims(report, "peers")
    assert [other["place"] for other in peers.details["others"]] == ["EE"]


@pytest.mark.parametrize(("flag", "is_told"), [("", True), ("d", False), ("u", False)])
def test_a_country_outside_the_eu_needs_a_comparable_figure_to_have_peers(flag, is_told):
    assert ("peers" in kinds(story(members(NO=f"9.0{flag} 9.0{flag}"), "NO"))) is is_told


def test_a_country_with_figures_only_by_sex_withholds_no_story():
    rates = everyone(MAY, lambda n: f"{3 + n / 10:.1f}")
    table = panel(
        "unemployment", MAY, main=rates | {"AT": ":"}, women=dict.fromkeys(rates, "5.0"), men=rates
    )
    told = kinds(story(table, "FI"))
    assert "gender_gap" in told and "two_measures" not in told


def test_a_move_from_an_unreliable_figure_is_left_out_of_the_largest():
    rows = everyone(MAY, lambda n: f"3.0 {3.1 + n / 10:.1f}", BG="1.0u 9.0")
    (movers,) = claims(story(panel("unemployment", MAY, main=rows), "EU"), "movers")
    assert movers.details["field"]["excluded"] == ["BG"]


def test_a_zero_that_is_not_applicable_is_no_absence():
    rows = everyone("2026-S1", lambda n: f"{1000 + n}", FI=":m", SE=":m", DK="0z")
    absences = claims(story(panel("minimum-wage", "2026-S1", main=rows), "FI"), "absence")
    assert [claim.details["places"] for claim in absences] == [["FI"], ["SE"]]


def test_a_deficit_is_not_ranked_among_surpluses():
    rows = everyone("2024", lambda n: f"{1.05 - n / 2:.1f}", FI="-1.2")
    assert "rank" not in kinds(story(panel("deficit", "2024", main=rows), "FI"))


def test_a_story_without_a_figure_takes_no_mark_from_another_country():
    rows = everyone("2026-S1", lambda n: f"{1000 + n}e", FI=":m")
    assert "status" not in kinds(
        story(panel("minimum-wage", "2026-S1", main=rows), "FI", length="alert")
    )


def test_a_streak_counts_changes_and_a_flat_month_ends_it():
    (streak,) = claims(story(jobless("6.0 6.5 6.5 6.6 6.7 6.8")), "streak")
    assert (streak.details["count"], streak.details["at_least"]) == (3, False)


def test_since_names_the_last_period_as_high_or_higher():
    (since,) = claims(story(jobless("9.0 8.0 7 7 7 7 7 7 7.5 8.0")), "since")
    assert since.details["last"]["period"] == "2024-09"


def test_a_record_names_the_first_period_held_after_the_last_break():
    figures = "9.9 9.9 5.0b " + "5.0 " * 12 + "6.0"
    assert all(
        "highest" in text and "since at least April 2024" in text
        for text in frames(jobless(figures), "FI", "record")
    )


def test_an_unreliable_figure_reaches_neither_headline_nor_record():
    report = story(jobless("5.0 " * 14 + "9.0u"))
    assert "9.0" not in report.headline.text
    assert "record" not in kinds(report)
    assert "low reliability" in str(report)


@pytest.mark.parametrize("flag", ["f", "C", "x"])
def test_a_forecast_a_secret_or_an_unknown_flag_is_never_told(flag):
    assert str(story(jobless(f"7.1 7.3{flag}")).period) == "2025-04"
    with pytest.raises(StoryWithheldError, match=flag):
        story(jobless(f"7.1 7.3{flag}"), period=MAY)


@pytest.mark.parametrize("length", ["alert", "brief", "full"])
@pytest.mark.parametrize(
    ("figures", "mark"), [("7.1 7.3p", "provisional"), ("7.1e 7.3", "estimate")]
)
def test_a_marked_figure_is_marked_at_every_length(length, figures, mark):
    assert mark in " ".join(s.text for s in story(jobless(figures), length=length).body)


def test_ties_share_a_rank_counted_from_the_nearer_end():
    (rank,) = claims(story(members(FI="5.5 5.5"), "FI"), "rank")
    told = {key: rank.details[key] for key in ("rank", "from", "of", "tied_with")}
    assert told == {"rank": 2, "from": "top", "of": 27, "tied_with": ["SI"]}


def test_aggregates_non_members_and_old_territories_are_never_ranked():
    outsiders = dict.fromkeys(["EU27_2020", "EA20", "NO", "UK", "DE_TOT", "FX", "FI1B"], "20 20")
    (rank,) = claims(story(members(FI="9.0 9.0", **outsiders), "FI"), "rank")
    assert (rank.details["rank"], rank.details["of"]) == (1, 27)


def test_the_united_kingdom_counts_while_it_was_a_member():
    rows = everyone("2019-05", lambda n: f"{3 + n / 10:.1f}")
    (rank,) = claims(story(panel("unemployment", "2019-05", main=rows), "UK"), "rank")
    assert rank.details["of"] == 28


def test_an_incomplete_field_is_never_called_the_eu():
    report = story(members(FI="9.0 9.0", EL="12.0 :"), "FI")
    assert "in the EU" not in str(report)
    assert "the 26 EU countries with data" in str(report)
    assert "do not cover Greece" in str(report)


def test_a_rank_that_hangs_on_an_incomparable_figure_is_dropped():
    report = story(members(FI="9.0 9.0", ES="11.0d 11.0d"), "FI")
    assert "rank" not in kinds(report)
    assert "Spain (11.0%) is left out" in str(report)


def test_no_eu_average_is_computed():
    assert "gap" not in kinds(story(members(), "FI"))
    assert kinds(story(members()))[0] == "range"


def test_a_later_euro_area_does_not_reach_an_earlier_year():
    rows = everyone("2024", lambda n: f"{20 + n}", EU27_2020="25.2", EA20="24.2", EA21="47.4")
    report = story(panel("renewables", "2024", main=rows))
    assert "24.2%" in str(report)
    assert "47.4" not in str(report)


def test_a_tie_at_the_cut_off_is_listed_whole():
    report = story(members(AT="5.4 5.4", BE="5.4 5.4"), "FI")
    highest = claims(report, "extremes")[0].details["ties"]
    assert [tie["places"] for tie in highest] == [["SK"], ["SI"], ["AT", "BE", "SE"]]


@pytest.mark.parametrize(("figures", "fell"), [("900 0", 2), ("900 -5", 1), ("0 900", 1)])
def test_a_sum_may_fall_to_zero_but_has_no_percentage_through_or_from_it(figures, fell):
    rows = everyone("2025-S1", lambda n: f"1000 {1010 + n}", AT=figures, BE="1000 990")
    (count,) = claims(story(panel("minimum-wage", "2025-S1", main=rows)), "direction_count")
    assert {"direction": "down", "count": fell} in count.details["tallies"]


def test_a_second_fall_to_zero_is_not_the_largest():
    figures = " ".join(map(str, [*range(50, 33, -1), 9, 1, 0, 900, 899, 898, 0]))
    assert "largest_move" not in kinds(
        story(panel("minimum-wage", "2025-S1", main={"FI": figures}))
    )


def test_a_move_from_an_unreliable_figure_is_not_named_as_the_largest():
    def largest(first):
        rows = everyone(MAY, lambda n: f"3.0 {3.1 + n / 10:.1f}", AT=f"{first} 9.0")
        (movers,) = claims(story(panel("unemployment", MAY, main=rows)), "movers")
        return movers.details["ties"][0]["places"]

    assert "AT" in largest("3.0")
    assert "AT" not in largest("3.0u")


def test_a_definition_that_changed_and_changed_back_leaves_the_place_out_of_a_count():
    rows = everyone("2025-S1", lambda n: f"1000 1000 {1010 + n}", AT="900 900d 950")
    figures = panel("minimum-wage", "2025-S1", main=rows)
    (count,) = claims(story(figures), "direction_count")
    assert count.details["tallies"] == [{"direction": "up", "count": 26}]


def test_direction_counts_add_up_and_leave_out_empty_groups():
    (count,) = claims(story(members(AT="2.0 3.0", BE="2.0 3.1")), "direction_count")
    assert count.details["tallies"] == [
        {"direction": "flat", "count": 25},
        {"direction": "up", "count": 2},
    ]


@pytest.mark.parametrize(
    ("figures", "said", "never"),
    [
        ("2.5 2.1", "slow", "prices"),
        ("-2.0 -1.0", "ris", "accelerat"),
        ("-1.0 -2.0", "fall", "slow"),
    ],
)
def test_inflation_slows_only_while_prices_rise(figures, said, never):
    headlines = frames(panel("inflation", MAY, main={"FI": figures}), "FI", "headline")
    assert all(said in text and never not in text for text in headlines)


def test_a_shrinking_deficit_narrows_and_shows_no_minus():
    (headline,) = frames(panel("deficit", "2024", main={"FI": "-2.4 -1.9"}), "FI", "headline")
    assert headline == "Finnish government deficit narrows to 1.9% of GDP in 2024"


def test_a_swing_from_deficit_to_surplus_names_both():
    report = story(panel("deficit", "2024", main={"FI": "-0.4 0.5"}))
    assert report.body[0].text.startswith("The government surplus in Finland was 0.5% of GDP")
    assert report.body[1].text == "That followed a deficit of 0.4% in 2023."


def test_a_change_in_euros_says_so_where_the_currency_is_another():
    wages = panel("minimum-wage", "2025-S1", main={"HU": "700 690", "ES": "1300 1400"})
    assert all(" euro" in text for text in frames(wages, "HU", "change"))
    assert not any(" euro" in text for text in frames(wages, "ES", "change"))


def test_a_wage_that_cannot_exist_is_told_as_such():
    wages = panel("minimum-wage", "2025-S1", main={"FI": ":m :m", "ES": "1300 1400"})
    assert story(wages, "FI").body[0].text.startswith("Finland had no national minimum wage")


def test_even_an_alert_says_which_year_incomes_refer_to():
    assert "year before" in str(story(panel("income", "2024", main={"FI": "9 10"}), length="alert"))


def test_a_country_whose_figure_is_a_forecast_is_not_called_missing():
    report = story(members(EL="3.0 3.0f"), "FI")
    assert "coverage" not in kinds(report)
    assert "the 26 EU countries compared" in str(report)


def test_no_fall_is_the_only_one_while_a_country_is_left_out():
    assert "only" in kinds(story(members(AT="3.5 3.0")))
    assert "only" not in kinds(story(members(AT="3.5 3.0", EE="9.0 3.0b")))


def test_evidence_keeps_the_values_and_flags_of_the_file():
    (level,) = claims(story(jobless("7.1 7.34p")), "level")
    assert [(cell.value, cell.flags) for cell in level.evidence] == [(Decimal("7.34"), "p")]


def test_a_chosen_period_hides_all_later_figures():
    report = story(jobless("7.1 7.3 9.9"), period="2025-04")
    assert "9.9" not in str(report)
    assert "May" not in str(report)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"place": "Narnia"}, "Unknown place 'Narnia'. Places with figures: EU, FI, SE"),
        ({"place": "DE"}, "no figures for DE"),
        ({"place": "FI", "period": "soon"}, "Periods with figures: 2025-04 to 2025-05"),
        ({"place": "FI", "period": "2020-01"}, "no figure for FI in 2020-01"),
        ({"lang": "tlh"}, "Choose from: .*en"),
        ({"length": "epic"}, "alert, brief, full"),
    ],
)
def test_a_bad_choice_lists_the_valid_ones(options, message):
    with pytest.raises(StatwireError, match=message):
        story(jobless("7.1 7.3", SE="8.0 8.1"), **options)


def test_a_peak_is_not_told_beside_an_older_figure_that_was_higher():
    figures = " ".join(["20.0"] * 50 + ["9.0"] * 50 + ["12.0"] + ["10.0"] * 19 + ["10.1"])
    assert len({"from_peak", "long_run"}.intersection(kinds(story(jobless(figures))))) == 1


@pytest.mark.parametrize(("latest", "is_small"), [("80.2", True), ("80.4", False)])
def test_only_a_month_or_two_of_life_expectancy_is_a_slight_change(latest, is_small):
    figures = " ".join(f"{75 + n / 2:.1f}" for n in range(11))
    (change,) = claims(
        story(panel("life-expectancy", "2024", main={"FI": f"{figures} {latest}"})), "change"
    )
    assert ("small" in change.details["licences"]) is is_small


@pytest.mark.parametrize(("oldest", "is_told"), [("-0.2", True), ("1.9", False)])
def test_a_deficit_does_not_cross_the_eu_figure_since_a_surplus(oldest, is_told):
    rows = {"ES": f"{oldest} -5.0 -5.0 -5.0 -3.3", "EU27_2020": "-0.5 -3.0 -3.0 -3.0 -3.4"}
    assert ("crossing" in kinds(story(panel("deficit", "2024", main=rows), "ES"))) is is_told


@pytest.mark.parametrize(("latest", "ends"), [("9.9", ["top"]), ("10.1", ["bottom"])])
def test_a_rise_is_not_followed_by_a_fall_from_a_peak(latest, ends):
    figures = f"9.0 8.5 8.0 9.0 12.0 11.0 10.5 10.0 {latest}"
    assert [claim.details["end"] for claim in claims(story(jobless(figures)), "from_peak")] == ends


@pytest.mark.parametrize(("faller", "is_named"), [("EL", True), ("HU", False)])
def test_a_fall_that_may_be_the_exchange_rates_names_no_country(faller, is_named):
    rows = everyone("2024-S2", lambda n: f"{900 + n} {900 + n}", **{faller: "700 680"})
    assert ("only" in kinds(story(panel("minimum-wage", "2024-S2", main=rows), "MT"))) is is_named


def test_the_only_fall_in_a_balance_is_not_told():
    rows = everyone("2021", lambda n: f"-9.0 {-8 + n / 10:.1f}", LV="-4.0 -7.0")
    assert "only" not in kinds(story(panel("deficit", "2021", main=rows), "LV"))


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "fall in the ratio"), ("es", "descenso de la ratio"), ("pt", "descida do rácio")],
)
def test_the_largest_fall_in_a_debt_ratio_is_the_ratios(lang, words):
    ratios = "70 69 71 70 72 71 73 72 74 73 75 74 76 75 77 75"
    assert words in story(panel("debt", "2024", main={"BE": ratios}), lang=lang).body[0].text
