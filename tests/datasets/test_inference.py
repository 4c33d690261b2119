import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.generator.data.indicators import decimals_for
from statwire.generator.data.loading import load_panel
from statwire.generator.data.units import kind_of_unit
from statwire.generator.data.updating import update
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import Series
from statwire.generator.model.period import Frequency, Period
from support.eurostat_server import api_tsv

YEARS = ("2023", "2024")


def series_of(values):
    row = {Period.of(Frequency.YEAR, 2000 + i): (value, "") for i, value in enumerate(values)}
    return Series((), Frequency.YEAR, {"FI": row})


@pytest.mark.parametrize(
    ("unit", "kind"),
    [
        ("PC_POP", ("share", "percent", 1, "ranks", None)),
        ("Prozent der Haushalte", ("share", "percent", 1, "ranks", None)),
        ("RCH_A", ("rate", "percent", 1, "ranks", "year")),
        ("Taux de variation mensuel", ("rate", "percent", 1, "ranks", "previous")),
        ("PCH_SM_2Y", ("other", "percent", 1, "ranks", None)),
        ("RCH_Q", ("other", "percent", 1, "ranks", None)),
        ("PC_PNT", ("other", "percentage_point", 1, "none", None)),
        ("I21", ("index", "point", 1, "none", None)),
        ("Index, 1999=100", ("index", "point", 1, "none", None)),
        ("THS_PER", ("count", "person", 1000, "sizes", None)),
        ("Million tonnes", ("count", "tonne", 10**6, "sizes", None)),
        ("Millionen Euro", ("money", "euro", 10**6, "sizes", None)),
        ("EUR", ("money", "euro", 1, "none", None)),
        ("PPS_HAB", ("money", "pps", 1, "ranks", None)),
        ("PPS", ("money", "pps", 1, "ranks", None)),
        ("NAC", ("other", "number", 1, "none", None)),
        ("Euro per kilogram", ("other", "number", 1, "none", None)),
        ("YR", ("duration", "year", 1, "ranks", None)),
        ("XYZ", ("other", "number", 1, "none", None)),
    ],
)
def test_the_unit_gives_the_kind_of_measure(sdmx, unit, kind):
    main = load_panel(data=sdmx("abc_01", "unit", [(unit,)])).dataset.main
    assert (main.measure, main.unit, main.multiplier, main.comparison, main.span) == kind


def test_a_change_in_persons_is_no_percentage():
    assert kind_of_unit(None, "Change on previous year, persons", Frequency.YEAR).unit == "number"


@pytest.mark.parametrize(
    ("unit", "cells", "measure"),
    [
        ("NR", ["12", "14"], "count"),
        ("NR", ["1.46", "1.32"], "other"),
        ("NR", ["12", "-14"], "other"),
        ("PC", ["1.2", "-0.4"], "other"),
    ],
)
def test_figures_that_cannot_be_a_count_or_a_share_are_not_told_as_one(tsv, unit, cells, measure):
    assert load_panel(data=tsv("unit", {unit: cells})).dataset.main.measure == measure


@pytest.mark.parametrize(
    ("values", "decimals"),
    [
        (["7", "7.1"], 1),
        (["18.19", "24.2"], 2),
        (["29.62", "31.367"], 1),
        (["4854.08685", "4700.1"], 0),
        (["0.0004", "0.0031"], 4),
        (["52.125", "48.3", "0.004"], 3),
        (["0", ""], 0),
    ],
)
def test_precision_comes_from_the_data(values, decimals):
    assert decimals_for(series_of(values)) == decimals


@given(st.lists(st.decimals("0.000001", 10**6, places=6), min_size=1, max_size=8))
def test_no_figure_is_rounded_to_zero(values):
    decimals = decimals_for(series_of([f"{value:f}" for value in values]))
    assert min(values).scaleb(decimals) * 2 >= 1


@pytest.mark.parametrize(
    ("dimensions", "key", "periods", "seasonal"),
    [
        ("unit", "PC", ("2024-11", "2024-12"), True),
        ("unit,s_adj", "PC,NSA", ("2024-11", "2024-12"), True),
        ("unit,s_adj", "PC,CA", ("2024-11", "2024-12"), True),
        ("unit,s_adj", "PC,SCA", ("2024-11", "2024-12"), False),
        ("unit", "RCH_A", ("2024-11", "2024-12"), False),
        ("unit", "PC", YEARS, False),
    ],
)
def test_a_series_is_seasonal_unless_known_not_to_be(tsv, dimensions, key, periods, seasonal):
    assert load_panel(data=tsv(dimensions, [key], periods)).dataset.main.seasonal is seasonal


def test_totals_and_adjusted_figures_are_taken_and_the_sexes_set_beside_them(tsv):
    keys = ["PC,NSA,T,TOTAL", "PC,SA,F,TOTAL", "PC,SA,M,TOTAL", "PC,SA,T,Y15", "PC,SA,T,TOTAL"]
    panel = load_panel(data=tsv("unit,s_adj,sex,age", keys))
    told = {name: ",".join(v for _, v in series.key) for name, series in panel.series.items()}
    assert told == {"main": keys[4], "women": keys[1], "men": keys[2]}


def test_without_a_total_the_choices_are_listed_with_a_selection_that_works(sdmx):
    keys = [("Rye", "Tonne"), ("Oats, hulled", "Hectare"), ("Rye", "Hectare")]
    path = sdmx("abc_01", "crop,unit", keys, YEARS)
    with pytest.raises(StatwireError) as raised:
        load_panel(data=path)
    message = str(raised.value)
    assert 'crop: "Rye", "Oats, hulled"\n  unit: T (Tonne), HA (Hectare)' in message
    options = shlex.split(message.rpartition("add ")[2])[1::2]
    panel = load_panel(data=path, select=dict(option.split("=") for option in options))
    assert panel.source.selection == (("crop", "Rye"), ("unit", "Tonne"))


def test_a_lone_series_names_what_narrows_it(sdmx):
    path = sdmx("abc_01", "crop,sex,unit", [("Rye", "Total", "Tonnes per capita")], YEARS)
    dataset = load_panel(data=path).dataset
    assert (dataset.title, dataset.unit_label) == ("Rye: Tonnes per capita", "Tonnes per capita")


@pytest.mark.parametrize(
    ("published", "told"),
    [
        (
            "Population on 1 January by broad age group, sex and NUTS 3 region",
            "Population on 1 January",
        ),
        ("Unemployment by sex and age - monthly data", "Unemployment"),
        ("HICP - monthly data (index) (1996-2025)", "HICP"),
        ("HVPI - Jährliche Daten (Durchschnittsindex und Veränderungsrate)", "HVPI"),
        ("Deaths by suicide", "Deaths by suicide"),
        ("Employment by sex, age and citizenship", "Employment by sex, age and citizenship"),
    ],
)
def test_a_title_loses_only_what_describes_the_tables_layout(server, published, told):
    table = api_tsv("freq,unit,geo", YEARS, {"A,NR,FI": ["1", "2"]})
    server.publish("abc_01", table, title=published)
    assert load_panel(data=update("abc_01").edition.path).dataset.title == told


def test_codes_make_no_title_and_the_user_is_told_to_give_one(tsv, caplog):
    caplog.set_level("INFO", "statwire")
    path = tsv("crop,unit", ["C1200,T"], YEARS)
    assert load_panel(data=path).dataset.title == ""
    assert "--title" in caplog.text
    assert load_panel(data=path, title=" Rye\nharvest ").dataset.main.title == "Rye harvest"


def test_levels_that_do_not_compare_are_ranked_by_their_growth(tsv):
    main, growth = load_panel(data=tsv("unit", ["I15"], YEARS)).dataset.indicators
    assert (main.comparison, growth.role, growth.derivation) == ("none", "comparable", "growth")


@pytest.mark.parametrize(
    ("options", "dataset", "indicator"),
    [
        ({}, "renewables", "main"),
        ({"select": {"nrg_bal": "REN_TRA"}}, "renewables", "transport"),
        ({"select": {"nrg_bal": "OTHER"}}, "nrg_ind_ren", "main"),
        ({"title": "Green energy"}, "nrg_ind_ren", "main"),
    ],
)
def test_a_built_in_lends_its_words_to_its_own_series(sdmx, options, dataset, indicator):
    keys = [("REN", "PC"), ("REN_TRA", "PC"), ("OTHER", "PC")]
    told = load_panel(data=sdmx("nrg_ind_ren", "nrg_bal,unit", keys, YEARS), **options).dataset
    assert (told.name, told.main.name) == (dataset, indicator)


def test_a_table_that_two_built_ins_share_names_both(sdmx):
    keys = [("PC_GDP", "S13", "GD"), ("PC_GDP", "S13", "B9")]
    path = sdmx("gov_10dd_edpt1", "unit,sector,na_item", keys, YEARS)
    with pytest.raises(StatwireError, match=r"(?s)--select na_item=GD.*debt or deficit"):
        load_panel(data=path)
    assert load_panel(data=path, select={"na_item": "B9"}).dataset.name == "deficit"


@pytest.mark.parametrize("periods", [("2022", "2024"), ("2023-W05", "2024-W05")])
def test_growth_needs_the_year_before_and_settled_figures(tsv, periods):
    assert list(load_panel(data=tsv("unit", ["I15"], periods)).series) == ["main"]


@pytest.mark.parametrize(
    ("unit", "place", "cells", "first"),
    [
        ("NAC", "LT", ["16000", "16500", "5000", "5500"], "2015"),
        ("NAC", "LT", ["4600", "4800", "5000", "5500"], "2013"),
        ("EUR", "LT", ["16000", "16500", "5000", "5500"], "2013"),
        ("NAC", "PL", ["16000", "16500", "5000", "5500"], "2013"),
        ("NAC", "FI", ["16000", "16500", "5000", "5500"], "2013"),
    ],
)
def test_an_old_currency_is_never_compared_with_the_euro(tmp_path, unit, place, cells, first):
    path = tmp_path / "figures.tsv"
    years = ["2013", "2014", "2015", "2016"]
    path.write_text(api_tsv("unit,geo", years, {f"{unit},{place}": cells}))
    assert str(min(load_panel(data=path).series["main"].rows[place])) == first


def test_a_codelist_names_the_regions(tsv, tmp_path):
    codelist = tmp_path / "geo.tsv"
    codelist.write_text("FI1B\tHelsinki-Uusimaa (NUTS 2021)\n")
    panel = load_panel(data=tsv("unit", ["PC"]), codelist=codelist)
    assert panel.place_names["FI1B"] == "Helsinki-Uusimaa"


def test_a_retired_table_is_known_without_a_definition(sdmx):
    panel = load_panel(data=sdmx("prc_hicp_mmor", "unit,coicop", [("RCH_M", "CP00")]))
    assert panel.source.retired_for == "prc_hicp_minr"


@pytest.mark.parametrize(
    ("heading", "unit", "multiplier"),
    [
        ("Cyclists (%)", "percent", 1),
        ("Sales [in million euro]", "euro", 10**6),
        ("Price (euro per litre)", "number", 1),
        ("Cyclists", "number", 1),
    ],
)
def test_a_heading_gives_the_unit_only_if_it_names_one(tmp_path, heading, unit, multiplier):
    path = tmp_path / "own.csv"
    path.write_text(f"country,year,{heading}\nFinland,2023,4\nFinland,2024,5\n")
    main = load_panel(data=path).dataset.main
    assert (main.unit, main.multiplier) == (unit, multiplier)


def test_a_users_own_figures_are_not_credited_to_eurostat(tmp_path):
    path = tmp_path / "une_rt_m.csv"
    path.write_text("country,year,value\nFinland,2023,4\nFinland,2024,5\n")
    source = load_panel(data=path).source
    assert (source.from_eurostat, source.code) == (False, None)
