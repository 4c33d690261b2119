"""The built-in datasets, their samples and the real downloads."""

from decimal import Decimal

import pytest

from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.data.loading import load_panel
from statwire.generator.data.reading import read_table
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members
from support.shared_tables import BUILT_IN, UNDEFINED, WITHOUT_MAIN, eurostat_file

DEFINITIONS = {definition.name: definition for definition in built_in_definitions()}


def cells(series):
    return {
        (place, period): (value and Decimal(value), flags)
        for place, row in series.rows.items()
        for period, (value, flags) in row.items()
    }


def test_every_built_in_has_real_files_to_be_checked_on():
    assert set(DEFINITIONS) == set(BUILT_IN)


def test_the_samples_stay_a_small_quotation():
    tables = [read_table(each.path.with_name("sample.tsv")) for each in DEFINITIONS.values()]
    assert sum(len(cells(table.series(key))) for table in tables for key in table.keys) < 5000


@pytest.mark.parametrize("name", DEFINITIONS)
def test_a_sample_has_every_indicator_and_the_member_states(name):
    panel = load_panel(name)
    assert panel.source.is_sample
    assert list(panel.series) == list(DEFINITIONS[name].declared.indicators)
    missing = members(Bloc.EU, Period.parse("2024")) - set(panel.series["main"].rows)
    assert missing == ({"EL"} if name == "house-prices" else set())


@pytest.mark.parametrize("name", DEFINITIONS)
def test_a_sample_only_quotes_published_figures(name):
    sample, real = load_panel(name), load_panel(name, eurostat_file(BUILT_IN[name][0]))
    assert (sample.source.code, sample.source.edition) == (real.source.code, real.source.edition)
    for quoted, published in ((sample.series, real.series), (sample.wholes, real.wholes)):
        for indicator, series in quoted.items():
            assert cells(series).items() <= cells(published[indicator]).items()


@pytest.mark.parametrize(
    "dimension",
    ["age", "coicop", "icha11_hc", "na_item", "purchase", "s_adj", "sector", "sex", "unit"],
)
def test_our_labels_find_the_codes_that_eurostats_lists_give_them(dimension):
    path = eurostat_file(f"codelists/two-column/ESTAT_{dimension.upper()}.tsv")
    published = dict(line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
    for definition in DEFINITIONS.values():
        needed = {
            code
            for table in definition.declared.tables
            for name in definition.declared.indicators
            for recipe in table.recipes(name)
            for code in recipe.selection.get(dimension, ())
            if code in published
        }
        found = {
            (label, entry[0])
            for code, label in published.items()
            if needed and (entry := definition.vocabulary.entry(dimension, label))
            if entry[0] in needed
        }
        assert found == {(published[code], code) for code in needed}


def test_five_member_states_have_no_minimum_wage_and_the_sample_says_so():
    series = load_panel("minimum-wage").series["main"]
    latest = Period.parse("2026-S1")
    without = {place for place, row in series.rows.items() if row[latest] == ("", "m")}
    assert without == {"AT", "DK", "FI", "IT", "SE"}


@pytest.mark.parametrize(
    ("name", "file"), [(name, file) for name, files in BUILT_IN.items() for file in files[1:]]
)
def test_other_downloads_agree_with_the_first_but_for_revisions(name, file):
    first, other = (load_panel(name, eurostat_file(each)) for each in (BUILT_IN[name][0], file))
    assert other.source.code in DEFINITIONS[name].codes
    if name == "gdp":
        # One is in euros and the other an index, so only their growth compares.
        assert first.dataset.main.derivation == other.dataset.main.derivation == "growth"
        return
    indicator = "index" if other.dataset.main.derivation else "main"
    ours, theirs = cells(first.series[indicator]), cells(other.series[indicator])
    gaps = sorted(
        abs(ours[at][0] - theirs[at][0])
        for at in ours.keys() & theirs.keys()
        if "" not in (ours[at][0], theirs[at][0])
    )
    if file == "prc_hicp_manr_linear.csv":
        assert not gaps  # It starts after the first one ends.
    else:
        assert gaps[len(gaps) // 2] < Decimal("0.5")


@pytest.mark.parametrize(("name", "file", "select", "told"), WITHOUT_MAIN)
def test_a_download_without_the_main_series_tells_another(name, file, select, told):
    assert load_panel(name, eurostat_file(file), select=select).dataset.main.name == told


@pytest.mark.parametrize(("file", "select", "title"), UNDEFINED, ids=[row[0] for row in UNDEFINED])
def test_every_download_loads_with_at_most_a_selection_and_a_title(file, select, title):
    panel = load_panel(data=eurostat_file(file), select=select, title=title)
    assert panel.dataset.title
    assert panel.dataset.main.measure != "other" or panel.dataset.unit_label
