import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from statwire.generator.cli import datasets_search
from statwire.generator.cli.main import cli
from statwire.generator.data.editions import newest_edition
from statwire.generator.data.loading import load_panel
from statwire.generator.model.errors import StatwireError
from support import shared_file
from support.editions import all_editions
from support.eurostat_server import HANG_UP, api_tsv

pytestmark = pytest.mark.usefixtures("publish")

DIMENSIONS = "freq,s_adj,age,unit,sex,geo"
MAIN = {"M,SA,TOTAL,PC_ACT,T,FI": ["7.2", "7.4"]}
OTHERS = {
    "M,SA,Y_LT25,PC_ACT,T,FI": ["17.0", "17.3"],
    "M,SA,TOTAL,THS_PER,T,FI": ["204", "209"],
    "M,NSA,TOTAL,PC_ACT,T,FI": ["7.0", "8.1"],
}


def run(*arguments):
    return CliRunner().invoke(cli, ["fetch", *arguments], catch_exceptions=False)


def publish_unemployment(server, rows):
    server.publish("une_rt_m", api_tsv(DIMENSIONS, ["2024-12", "2025-01"], rows))


def test_stdout_has_only_the_path_and_stderr_the_progress(server, tmp_path):
    program = "from statwire.generator.cli.main import main; main()"
    arguments = ["fetch", "JOBS", "--base-url", f"{server.url}/"]
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == f"{newest_edition('jobs').path}\n"
    assert "Downloading jobs (the whole table)" in done.stderr
    assert "jobs: new edition of 2025-03-04, with figures up to 2025-01" in done.stderr


def test_a_second_fetch_says_that_nothing_changed(caplog):
    assert run("jobs").stdout == run("jobs").stdout
    assert "unchanged since the edition of 2025-03-04" in caplog.text


@pytest.mark.parametrize(
    "options", [["sex=F+T"], ["Sex = t,f"], ["sex=Females", "sex=T"], ["sex=F", "SEX=Total"]]
)
def test_ways_to_select_two_codes(options):
    run("jobs", *(f"--select={option}" for option in options))
    assert newest_edition("jobs").selection == {"sex": ["F", "T"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["jobs", "--select", "sex"], "--select takes DIM=CODE"),
        (["jobs", "--select", "sex="], "--select takes DIM=CODE"),
        (["jobs", "--base-url", "mirror"], "not a base URL"),
        (["inflaton"], "The datasets are: debt,"),
        (["no/such.toml"], "no definition at"),
        (["two words"], "no dataset 'two words'"),
        (["unemployment"], "Eurostat has no table une_rt_m"),
    ],
)
def test_bad_input_gets_a_message(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_dataset_gets_its_own_series_and_keeps_them_through_an_outage(server, caplog):
    publish_unemployment(server, MAIN | OTHERS)
    assert run("unemployment").exit_code == 0
    assert newest_edition("unemployment").labels["s_adj"].keys() == {"SA"}
    assert "Left out, as une_rt_m has no such sex" in caplog.text
    server.intercept("/", HANG_UP, forever=True)
    assert "stays in use" in run("unemployment").stderr
    source = load_panel("unemployment").source
    assert (source.is_sample, str(source.edition)) == (False, "2025-03-04")


def test_an_edition_without_the_main_series_is_refused(server):
    publish_unemployment(server, MAIN | OTHERS)
    run("unemployment")
    publish_unemployment(server, OTHERS)
    assert "was not kept" in run("unemployment").stderr
    assert len(all_editions("unemployment")) == 1


@pytest.mark.parametrize(
    ("dataset", "code", "file"),
    [
        ("renewables", "nrg_ind_ren", "estat_nrg_ind_ren.tsv"),
        ("minimum-wage", "earn_mw_cur", "estat_earn_mw_cur.tsv"),
        ("debt", "gov_10dd_edpt1", "estat_gov_10dd_edpt1.tsv"),
        ("deficit", "gov_10dd_edpt1", "estat_gov_10dd_edpt1.tsv"),
    ],
)
def test_the_part_fetched_gives_the_same_series_as_the_whole_file(server, dataset, code, file):
    path = shared_file(f"eurostat/{file}")
    server.publish(code, path.read_text())
    assert Path(run(dataset).stdout.strip()).is_file()
    fetched, whole = load_panel(dataset), load_panel(dataset, path)
    assert not fetched.source.is_sample
    assert {name: each.rows for name, each in fetched.series.items()} == {
        name: each.rows for name, each in whole.series.items()
    }


def search(*arguments):
    return CliRunner().invoke(datasets_search.command, arguments, catch_exceptions=False)


def test_search_lists_codes_titles_and_notes(server, publish):
    publish(code="une_rt_m", title="Jobless people")
    publish(code="jobs_h", title="Jobless rate (1983-2020)")
    dates = "2024-11 to 2025-01; updated 2025-03-04"
    assert search("jobless").stdout.splitlines() == [
        f"une_rt_m  Jobless people  [{dates}; dataset: unemployment]",
        f"jobs      Jobless rate  [{dates}]",
        f"jobs_h    Jobless rate (1983-2020)  [{dates}; retired]",
    ]


def test_search_in_another_language_with_a_limit(publish, caplog):
    for code in "ab":
        publish(code=code, title={"en": "Jobless rate", "fr": "Taux de chômage"})
    assert search("chomage", "--lang", "FR", "--limit", "1").stdout.startswith("a  Taux de chômage")
    assert "1 more match" in caplog.text


def test_a_search_that_finds_nothing():
    with pytest.raises(StatwireError, match="No table matches 'ripe bananas'"):
        search("ripe", "bananas")
