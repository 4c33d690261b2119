"""The real downloads. docs/measurements.md has the whole sweep."""

from statistics import mean, median

import pytest

import statwire
from statwire.generator.evaluation.sweep import sweep
from statwire.generator.realisation.language import language_codes
from support.shared_tables import BUILT_IN, UNDEFINED, eurostat_file


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_member_state_with_a_figure_gets_a_full_story(name):
    reporter = statwire.load(name, eurostat_file(BUILT_IN[name][0]))
    tallies = sweep(reporter, language_codes(), [False], periods=2)
    assert [failure for tally in tallies.values() for failure in tally.failures] == []
    assert median(tallies["en", False].kinds_per_story) >= 8
    assert mean(tallies["en", False].repeats) <= 0.03


@pytest.mark.parametrize(("file", "select", "title"), UNDEFINED, ids=[row[0] for row in UNDEFINED])
def test_every_download_gives_a_story_without_a_definition(file, select, title):
    reporter = statwire.load(data=eurostat_file(file), select=select, title=title)
    place = next(place for place in reporter.places() if place not in ("EU", "EA"))
    for lang in language_codes():
        assert reporter.report(place, lang=lang, variation=False).body[0].claims


@pytest.mark.parametrize(("lang", "figure"), [("en", "0.9%"), ("fi", "0,9")])
def test_finland_leads_with_its_annual_rate(lang, figure):
    data = eurostat_file("ei_cphi_m.tsv.gz")
    report = statwire.report("inflation", data, place="FI", lang=lang, variation=False)
    assert str(report.period) == "2021-02"
    assert figure in report.body[0].text


def test_one_early_country_does_not_set_the_overviews_period():
    reporter = statwire.load("unemployment", eurostat_file("une_rt_m_2025_linear.csv.gz"))
    overview, ireland = (reporter.report(place, variation=False) for place in (None, "IE"))
    assert overview.period.shifted(1) == ireland.period
    assert overview.body[0].claims[0].kind == "range"
