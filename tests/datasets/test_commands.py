from pathlib import Path

import pytest
from click.testing import CliRunner

from statwire.generator.cli.main import cli
from statwire.generator.data.loading import load_panel
from statwire.generator.data.updating import update
from support.eurostat_server import api_tsv

YEARS = ("2023", "2024")


def run(*arguments):
    return CliRunner().invoke(cli, ["datasets", *map(str, arguments)], catch_exceptions=False)


def essence(panel):
    indicators = [repr(indicator) for indicator in panel.dataset.indicators]
    keys = {name: series.key for name, series in panel.series.items()}
    return indicators, keys, panel.dataset.unit_label, panel.source.code, panel.source.edition


def test_list_shows_each_dataset_and_survives_a_broken_one(home, caplog):
    broken = home / "datasets/broken/dataset.toml"
    broken.parent.mkdir(parents=True)
    broken.write_text("title = ")
    rows = {line.split()[0]: line.split()[1:3] for line in run("list").stdout.splitlines()}
    assert rows["inflation"] == ["prc_hicp_minr", "sample"]
    assert "broken" not in rows
    assert str(broken) in caplog.text


@pytest.mark.parametrize(
    ("dimensions", "keys"),
    [
        ("sex,unit", [("Total", "Percentage"), ("Females", "Percentage"), ("Males", "Percentage")]),
        ("crop,unit", [('Rye "A" \\ #1', "Thousand tonnes")]),
        ("unit", [("Gigawatt-hour",)]),
        ("s_adj,unit", [("NSA", "PCH_PRE"), ("SCA", "PCH_PRE")]),
    ],
)
def test_a_new_definition_tells_what_the_file_alone_would(sdmx, dimensions, keys):
    path = sdmx("abc_01", dimensions, keys, ("2024-Q3", "2024-Q4"))
    title = 'A "title"\x7f'
    assert run("new", path, "--title", title).stdout == f"{Path('abc_01/dataset.toml')}\n"
    assert essence(load_panel("abc_01")) == essence(load_panel(data=path, title=title))


def test_a_definition_moves_with_its_file(tsv, tmp_path):
    (tmp_path / "here").mkdir()
    run("new", tsv("unit", ["PC"], name="here/bikes.tsv"), "--out", "here/bikes")
    (tmp_path / "here").rename("there")
    assert list(load_panel("there/bikes").series["main"].rows) == ["FI"]


@pytest.mark.parametrize("name", ["abc_01", "bikes"])
@pytest.mark.parametrize("select", [{}, {"sex": ["T"]}])
def test_a_new_definition_for_a_fetched_table_works_at_once(server, name, select):
    table = api_tsv("freq,sex,unit,geo", YEARS, {f"A,{s},PC,FI": ["1", "2"] for s in "TF"})
    server.publish("abc_01", table, title="Bicycles")
    edition = update("abc_01", select).edition
    run("new", "ABC_01", "--name", name)
    panel = load_panel(name)
    assert (panel.dataset.title, panel.source.edition) == ("Bicycles", edition.date)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["abc_01"], "Run `statwire fetch abc_01` first"),
        (["figures.tsv"], "For example, add --select unit=PC"),
        (["figures.tsv", "--select", "unit"], "DIM=CODE"),
        (["figures.tsv", "--select", "unit=PC", "--select", "UNIT=NR"], "only once"),
        (["figures.tsv", "--name", "../up"], "cannot name a dataset"),
        (["figures.tsv", "--select", "unit=PC", "--out", "mine.toml"], "already exists"),
    ],
)
def test_new_refuses_with_the_way_out_and_writes_nothing(tsv, tmp_path, arguments, message):
    tsv("unit", ["PC", "NR"])
    Path("mine.toml").write_text("# mine")
    result = run("new", *arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert [path.read_text() for path in tmp_path.rglob("*.toml")] == ["# mine"]
