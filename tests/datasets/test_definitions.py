from datetime import date
from pathlib import Path

import pytest

from statwire.generator.data.definitions import all_definitions, find_definition
from statwire.generator.data.loading import load_panel
from statwire.generator.data.updating import update
from statwire.generator.model.errors import StatwireError
from support.eurostat_server import api_tsv

DEFINITION = """title = "Bicycles"
[indicators.main]
measure = "share"
unit = "percent"
[[tables]]
code = "abc_01"
select = { unit = "PC" }
"""


def write(path, text=DEFINITION):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("file", "given"),
    [
        ("bikes/dataset.toml", "bikes"),
        ("bikes/dataset.toml", "./bikes/dataset.toml"),
        ("bikes.toml", "bikes.toml"),
        ("home/datasets/bikes/dataset.toml", "Bikes"),
    ],
)
def test_a_definition_loads_from_a_path_or_the_users_folder(file, given):
    path = write(file)
    definition = find_definition(given)
    assert (definition.name, definition.path) == ("bikes", path.resolve())


def test_a_definition_loads_from_an_installed_package(monkeypatch, tmp_path):
    write("site/bike_data/__init__.py", "")
    write("site/bike_data/dataset.toml")
    write("site/bike_data-1.dist-info/METADATA", "Name: bike-data\nVersion: 1\n")
    points = "[statwire.datasets]\nbikes = bike_data\nbroken = no_such_package\n"
    write("site/bike_data-1.dist-info/entry_points.txt", points)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert find_definition("bikes").title == "Bicycles"
    assert {"bikes", "broken"} & {each.name for each in all_definitions()} == {"bikes"}


def test_the_users_own_comes_before_a_built_in(home):
    write(home / "datasets/inflation/dataset.toml")
    assert find_definition("inflation").title == "Bicycles"


def test_an_unknown_name_lists_the_datasets():
    with pytest.raises(StatwireError, match=r"no dataset 'inflaton'.*income, inflation, life"):
        load_panel("inflaton")


def test_terms_are_inline_or_beside_it_and_read_only_when_asked_for():
    write("bikes/dataset.toml", DEFINITION + '[terms.en.main]\nsubject = "cycling"\n')
    write("bikes/pt-BR.toml", '[main]\nsubject = "o ciclismo"\n')
    write("bikes/fi.toml", "not TOML")
    terms = find_definition("bikes").terms
    assert list(terms) == ["en", "fi", "pt-BR"]
    assert [terms[lang]["main"]["subject"] for lang in ("en", "pt-BR")] == ["cycling", "o ciclismo"]
    with pytest.raises(StatwireError, match=r"fi\.toml is not TOML"):
        terms["fi"]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"Bicycles"', "Bicycles", "not TOML in UTF-8.*line 1"),
        ("title", "titel", "unknown field `titel`.*The keys there are: title, "),
        ('"share"', '"ratio"', "Choose from: share, rate, "),
        ('"share"', '"rate"', 'needs span = "year" or "previous"'),
        ("indicators.main", "indicators.bikes", r"needs \[indicators.main\]"),
        ('"PC"', "[]", "length >= 1"),
        ('"PC" }', '"PC" }\nseries.men = { sex = "M" }', r"no \[indicators.men\]"),
        ('"PC" }', '"PC" }\nseries.main = { derive = "growth" }', 'needs measure = "rate"'),
        ('"Bicycles"', '"' + "x" * 2**20 + '"', "over 1 MB"),
        ('"Bicycles"', "[" * 5000, "not TOML"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named_with_its_file(right, wrong, message):
    write("bikes.toml", DEFINITION.replace(right, wrong))
    with pytest.raises(StatwireError, match=f"bikes.toml.*{message}"):
        find_definition("bikes.toml")


def test_a_dataset_without_figures_says_how_to_get_them():
    write("bikes.toml")
    with pytest.raises(StatwireError, match=r"--data FILE or run `statwire fetch bikes\.toml`"):
        load_panel("bikes.toml")


@pytest.fixture
def wages(server):
    rows = {"S,EUR,BE": ["2000", "2100"], "S,PPS,BE": ["1700", "1750"]}
    table = api_tsv("freq,currency,geo", ["2030-S1", "2030-S2"], rows)
    server.publish("earn_mw_cur", table, updated="2030-07-31")


@pytest.mark.usefixtures("wages")
@pytest.mark.parametrize(
    ("subject", "select", "is_sample"),
    [
        ("minimum-wage", {}, False),
        ("earn_mw_cur", {}, False),
        ("earn_mw_cur", {"currency": ["PPS"]}, True),
    ],
)
def test_a_fetch_replaces_the_sample_unless_it_took_other_series(subject, select, is_sample):
    update(subject, select)
    assert load_panel("minimum-wage").source.is_sample is is_sample


@pytest.mark.usefixtures("wages")
def test_a_fetched_file_keeps_its_code_and_date():
    source = load_panel(data=update("earn_mw_cur").edition.path).source
    assert (source.code, source.edition) == ("earn_mw_cur", date(2030, 7, 31))
