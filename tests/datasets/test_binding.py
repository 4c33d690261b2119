from datetime import date

import pytest

from statwire.generator.data.definitions import find_definition
from statwire.generator.data.loading import load_panel
from statwire.generator.data.reading import read_table
from statwire.generator.model.dataset import Derivation, Role, Unit
from statwire.generator.model.errors import StatwireError
from support.shared_tables import BUILT_IN

JOBS = "s_adj,age,unit,sex"
RATE = "SA,TOTAL,PC_ACT,T"
QUARTERS = ("2024-Q3", "2024-Q4")
YEARS = ("2023", "2024")


def bound(panel):
    return {name: ",".join(v for _, v in series.key) for name, series in panel.series.items()}


def test_each_indicator_gets_its_own_series_and_the_rest_are_left_out(tsv):
    keys = ["NSA,TOTAL,PC_ACT,T", "SA,Y25-74,PC_ACT,T", "SA,Y_LT25,PC_ACT,F", "SA,TOTAL,THS_PER,M"]
    panel = load_panel("unemployment", tsv(JOBS, [*keys, "SA,TOTAL,PC_ACT,F", RATE]))
    assert bound(panel) == {"main": RATE, "women": "SA,TOTAL,PC_ACT,F"}
    assert panel.dataset.seasonally_adjusted
    assert panel.source.code == "une_rt_m"


@pytest.mark.parametrize(
    "labels",
    [
        "Seasonally adjusted data, not calendar adjusted data|Total|Less than 25 years"
        "|Percentage of population in the labour force",
        "Saisonbereinigte Daten, nicht kalenderbereinigte Daten|Insgesamt|Weniger als 25 Jahre"
        "|Anteil der Erwerbspersonen",
        "Données désaisonnalisées, données non corrigées des effets de calendrier|Total"
        "|Moins de 25 ans|Pourcentage de la population active",
        "SEASONALLY ADJUSTED DATA,  NOT CALENDAR ADJUSTED DATA|total|less than 25 years"
        "|Percentage of active population",
    ],
)
def test_labels_stand_for_codes(sdmx, labels):
    adjusted, total, young, unit = labels.split("|")
    keys = [(adjusted, young, unit, total), (adjusted, total, unit, total)]
    panel = load_panel("unemployment", sdmx("une_rt_m", JOBS, keys))
    ages = {name: dict(series.key)["age"] for name, series in panel.series.items()}
    assert ages == {"main": total, "young": young}
    assert panel.source.edition == date(2025, 1, 15)


@pytest.mark.parametrize(
    ("dataset", "dimensions", "key", "periods"),
    [
        ("unemployment", JOBS, "NSA,TOTAL,PC_ACT,T", None),
        ("unemployment", JOBS, "TC,TOTAL,PC_ACT,T", None),
        ("unemployment", JOBS, "SA,Y25-74,PC_ACT,T", None),
        ("unemployment", JOBS, "SA,TOTAL,THS_PER,T", None),
        ("unemployment", JOBS, "SA,TOTAL,PC_ACT,F", None),
        ("unemployment", JOBS, RATE, QUARTERS),
        ("unemployment", f"{JOBS},citizen", f"{RATE},FOR", None),
        ("unemployment", "age,unit,sex", "TOTAL,PC_ACT,T", None),
        ("inflation", "unit,coicop", "RCH_M,CP00", None),
        ("inflation", "unit,coicop18", "RCH_MV12MAVR,TOTAL", None),
        ("inflation", "unit,coicop18", "RCH_A,CP01", None),
        ("inflation", "unit,nace_r2", "RCH_A,TOTAL", None),
        ("gdp", "unit,s_adj,na_item", "CP_MEUR,SCA,B1GQ", QUARTERS),
        ("gdp", "unit,s_adj,na_item", "CLV20_MEUR,NSA,B1GQ", QUARTERS),
        ("gdp", "unit,s_adj,na_item", "CLV_PCH_PRE_HAB,SCA,B1GQ", QUARTERS),
        ("income", "age,sex,statinfo,unit", "TOTAL,T,MEAN_EI,EUR", YEARS),
        ("income", "age,sex,statinfo,unit", "TOTAL,T,MED_EI,NAC", YEARS),
        ("debt", "unit,sector,na_item", "PC_GDP,S1311,GD", YEARS),
        ("house-prices", "purchase,unit", "DW_NEW,RCH_A", QUARTERS),
        ("life-expectancy", "unit,sex,age", "YR,T,Y1", YEARS),
    ],
)
def test_a_near_miss_is_never_taken_for_the_main_series(tsv, dataset, dimensions, key, periods):
    path = tsv(dimensions, [key], periods or ("2024-11", "2024-12"))
    with pytest.raises(StatwireError, match=r"lacks the main series|does not look like"):
        load_panel(dataset, path)


def test_a_label_is_not_the_code_that_has_its_letters(sdmx):
    # "Food" is CP011, while FOOD takes in alcohol and tobacco.
    keys = [("Annual rate of change", item) for item in ("All-items HICP", "Food", "Energy")]
    path = sdmx("prc_hicp_manr", "unit,coicop", keys)
    assert list(load_panel("inflation", path).series) == ["main", "energy"]
    assert load_panel("inflation", path, select={"coicop": "Food"}).dataset.name == "prc_hicp_manr"


def test_another_table_with_the_same_dimensions_is_refused_by_its_code(sdmx):
    path = sdmx("prc_hicp_cann", "unit,coicop", [("RCH_A", "CP00")])
    with pytest.raises(StatwireError, match="holds the table prc_hicp_cann"):
        load_panel("inflation", path)


@pytest.mark.parametrize("name", ["estat_prc_hicp_cann.tsv", "prc_hicp_cann__custom_1_tabular.tsv"])
def test_or_by_the_name_of_its_download(tsv, name):
    path = tsv("unit,coicop", ["RCH_A,CP00"], name=name)
    with pytest.raises(StatwireError, match=r"named after the table prc_hicp_cann.*--code"):
        load_panel("inflation", path)
    assert load_panel("inflation", path, code="PRC_HICP_MANR").source.code == "prc_hicp_manr"


@pytest.mark.parametrize("name", ["estat_une_rt_m_copy.tsv", "estat_jobs.tsv", "my_jobs_2025.tsv"])
def test_a_name_of_the_users_own_does_not_matter(tsv, name):
    assert load_panel("unemployment", tsv(JOBS, [RATE], name=name)).source.code == "une_rt_m"


@pytest.mark.parametrize(
    ("dimensions", "keys", "code", "retired_for"),
    [
        ("unit,coicop18", ["RCH_A,TOTAL", "RCH_A,NRG"], "prc_hicp_minr", None),
        ("unit,coicop", ["RCH_A,CP00", "RCH_A,NRG"], "prc_hicp_manr", "prc_hicp_minr"),
        ("unit,coicop", ["I15,CP00", "I15,NRG"], "prc_hicp_midx", "prc_hicp_minr"),
        ("unit,s_adj,indic", ["RT12,NSA,CP-HI00", "RT12,NSA,CP-HIE"], "ei_cphi_m", None),
        ("unit,indic", ["RT12,TOTAL", "RT12,CP-HIE"], "ei_cphi_m", None),
    ],
)
def test_each_price_table_is_recognised_and_known_if_retired(
    tsv, dimensions, keys, code, retired_for
):
    panel = load_panel("inflation", tsv(dimensions, keys))
    assert [bound(panel)["main"], bound(panel)["energy"]] == keys
    assert (panel.source.code, panel.source.retired_for) == (code, retired_for)


def test_a_retired_table_is_known_even_without_its_main_series(tsv):
    panel = load_panel("inflation", tsv("unit,coicop", ["RCH_A,NRG"]), select={"coicop": "NRG"})
    assert (panel.dataset.main.name, panel.source.retired_for) == ("energy", "prc_hicp_minr")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_spreadsheets_names_for_dimensions_and_values_bind_the_same_series(sdmx, name):
    sample, vocabulary = load_panel(name), find_definition(name).vocabulary
    dimensions = [dimension for dimension, _ in sample.series["main"].key]
    shared = ("freq", "unit", "currency", "s_adj", "sex", "age")
    names = ",".join(each if each in shared else f"label_of_{each}" for each in dimensions)

    def labelled(series):
        return tuple(vocabulary.entry(*pair)[1] for pair in series.key)

    keys = dict.fromkeys(map(labelled, [*sample.series.values(), *sample.wholes.values()]))
    period = str(max(sample.series["main"].rows["FI"]))
    panel = load_panel(name, sdmx(sample.source.code, names, keys, [period]))
    assert {each: tuple(v for _, v in series.key) for each, series in panel.series.items()} == {
        each: labelled(series) for each, series in sample.series.items()
    }


def test_a_frame_binds_as_its_file_does():
    frame = read_table(find_definition("renewables").path.with_name("sample.tsv")).tidy()
    assert bound(load_panel("renewables", frame)) == bound(load_panel("renewables"))


def test_an_older_edition_with_another_name_for_a_dimension(tsv):
    keys = ["TOTAL,T,MEI_E,EUR", "TOTAL,T,MED_E,EUR"]
    panel = load_panel("income", tsv("age,sex,indic_il,unit", keys, YEARS))
    assert bound(panel) == {"mean": keys[0], "main": keys[1]}


@pytest.mark.parametrize(
    ("units", "taken", "derivation"),
    [
        (["I25", "RCH_A"], "RCH_A", None),
        (["I96", "I25", "I05"], "I25", Derivation.GROWTH),
        (["Index, 1996=100", "Index, 2035=100"], "Index, 2035=100", Derivation.GROWTH),
    ],
)
def test_a_published_rate_comes_first_and_then_the_newest_index(sdmx, units, taken, derivation):
    path = sdmx("prc_hicp_minr", "unit,coicop18", [(unit, "TOTAL") for unit in units])
    panel = load_panel("inflation", path)
    assert (bound(panel)["main"], panel.dataset.main.derivation) == (f"{taken},TOTAL", derivation)


def test_a_part_and_its_whole_are_in_one_currency(tsv):
    keys = ["PC_GDP,S13,GD", "MIO_EUR,S13,GD_F4", "MIO_NAC,S13,GD_F4", "MIO_NAC,S13,GD"]
    panel = load_panel("debt", tsv("unit,sector,na_item", keys, YEARS))
    assert bound(panel)["loans"] == "MIO_NAC,S13,GD_F4"
    assert dict(panel.wholes["loans"].key)["unit"] == "MIO_NAC"


@pytest.mark.parametrize(
    ("select", "told", "key"),
    [
        ({"sex": "T"}, "main", RATE),
        ({"sex": "F"}, "women", "SA,TOTAL,PC_ACT,F"),
        ({"Sex": "females"}, "women", "SA,TOTAL,PC_ACT,F"),
        ({"age": "Less than 25 years"}, "young", "SA,Y_LT25,PC_ACT,T"),
        ({"unit": "ths_per"}, "people", "SA,TOTAL,THS_PER,T"),
    ],
)
def test_select_makes_a_declared_indicator_the_subject(select, told, key):
    panel = load_panel("unemployment", select=select)
    main = panel.dataset.main
    assert (main.name, main.role, bound(panel)[told]) == (told, Role.MAIN, f"M,{key}")
    assert main.title == panel.dataset.title
    assert bool(panel.dataset.thresholds) == (told == "main")


def test_the_sum_behind_a_share_keeps_its_parts():
    panel = load_panel("debt", select={"unit": "MIO_EUR"})
    assert list(panel.series) == ["total", "securities", "loans", "deposits"]
    assert panel.dataset.main.name == "total"


def test_selecting_what_the_main_series_has_anyway_changes_nothing():
    assert bound(load_panel("gdp", select={"s_adj": "SCA"})) == bound(load_panel("gdp"))


def test_selecting_a_level_tells_it_in_its_own_unit_and_not_as_the_rate_made_from_it():
    main = load_panel("gdp", select={"unit": "CLV20_MEUR"}).dataset.main
    assert (main.unit, main.multiplier, main.derivation) == (Unit.EURO, 10**6, None)


def test_any_other_selection_is_told_without_the_datasets_words(tsv):
    path = tsv(JOBS, [RATE, "SA,Y_LT25,PC_ACT,T", "SA,Y_LT25,PC_ACT,F"])
    panel = load_panel("unemployment", path, select={"age": "Y_LT25", "sex": "F"})
    assert bound(panel) == {"main": "SA,Y_LT25,PC_ACT,F"}
    assert (panel.dataset.name, panel.dataset.terms) == ("une_rt_m", {})
    assert "Less than 25 years" in panel.dataset.title
    assert "Females" in panel.dataset.title


@pytest.mark.parametrize(
    ("select", "message"),
    [
        ({"sex": "X"}, r"no sex=X. It has:\n  sex: F \(Females\), M \(Males\), T \(Total\)"),
        ({"geo": "FI"}, "no dimension 'geo'.*s_adj, age, unit, sex.*--place"),
        ({"sex": "F", "age": "Y_LT25"}, "no figures for"),
        ({"freq": "Q"}, "no figures by quarter"),
    ],
)
def test_a_bad_selection_lists_the_choices(select, message):
    with pytest.raises(StatwireError, match=message):
        load_panel("unemployment", select=select)


def test_a_file_without_the_main_series_suggests_a_selection_that_works(tsv):
    path = tsv(JOBS, ["SA,Y25-74,PC_ACT,T", "SA,Y_LT25,PC_ACT,T"])
    with pytest.raises(StatwireError, match=r"add e\.g\. --select age=Y_LT25$"):
        load_panel("unemployment", path)
    assert load_panel("unemployment", path, select={"age": "Y_LT25"}).dataset.main.name == "young"
