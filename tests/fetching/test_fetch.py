import gzip
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from statwire.generator.data.editions import newest_edition
from statwire.generator.data.fetching import fetch
from statwire.generator.data.reading import read_table
from statwire.generator.model.errors import StatwireError
from support import shared_file
from support.editions import all_editions
from support.eurostat_server import HANG_UP, Reply, fault, queued, web_page

pytestmark = pytest.mark.usefixtures("publish")

HEADER = b"freq,unit,sex,geo\\TIME_PERIOD\t2024-12 \t2025-01 \r\n"
REVISED = {"M,PC,T,FI": ["7.1", "7.2", "7.5"]}


def text_of(edition):
    return gzip.decompress(edition.path.read_bytes()).decode()


def test_an_edition_has_its_figures_date_title_and_labels():
    edition = fetch("work", "JOBS", {"sex": ["T"], "unit": ["PC"]})
    assert edition == newest_edition("work")
    assert (edition.code, edition.date, edition.title) == ("jobs", date(2025, 3, 4), "Jobless rate")
    assert edition.latest == "2025-01"
    assert edition.labels == {
        "freq": {"M": "Label of M"},
        "unit": {"PC": "Label of PC"},
        "sex": {"T": "Total"},
        "geo": {"FI": "Finland", "SE": "Sweden"},
    }
    assert read_table(edition.path).keys == ((("freq", "M"), ("unit", "PC"), ("sex", "T")),)


@pytest.mark.parametrize(
    ("wanted", "select", "key"),
    [
        ({}, {}, ""),
        ({"sex": ["T", "F"], "unit": ["PC"]}, {}, "/.PC.F+T."),
        ({"sex": ["T", "NOT_THERE"]}, {}, "/..T."),
        ({}, {"GEO": ["fi", "sweden"]}, "/...FI+SE"),
        ({"sex": ["T"]}, {"sex": ["Females"], "freq": ["M"]}, "/M..F+T."),
    ],
)
def test_one_request_asks_for_just_the_series_needed(server, wanted, select, key):
    fetch("work", "jobs", wanted, select=select)
    assert server.asked("/data/") == [f"/sdmx/2.1/data/jobs{key}?format=TSV&compressed=true"]


@pytest.mark.parametrize(
    ("code", "wanted", "select", "message"),
    [
        ("nope", {}, {}, "no table nope.*datasets search"),
        ("prc_hicp_manr", {}, {}, "replaced by prc_hicp_minr"),
        ("../jobs", {}, {}, "not a table code"),
        ("jobs?format=XML", {}, {}, "not a table code"),
        ("jobs", {"age": ["Y15"]}, {}, "no dimension 'age'.*freq, unit, sex, geo"),
        ("jobs", {"sex": ["X", "Y"]}, {}, "no sex 'X' or 'Y'"),
        ("jobs", {}, {"sex": ["T", "X"]}, r"no sex 'X'.*T \(Total\), F \(Females\)"),
        ("jobs", {}, {"sex": [""]}, "no sex ''"),
        ("jobs", {}, {"sex": ["T+F"]}, "no sex 'T"),
    ],
)
def test_a_wrong_request_is_explained_and_downloads_nothing(server, code, wanted, select, message):
    with pytest.raises(StatwireError, match=message):
        fetch("work", code, wanted, select=select)
    assert server.asked("/data/") == []


def test_without_a_list_of_codes_user_text_still_cannot_shape_the_url(server):
    server.intercept("/contentconstraint/", fault(100, "ERR_NOT_FOUND", 404), forever=True)
    assert fetch("work", "jobs", select={"sex": ["F"]}).selection == {"sex": ["F"]}
    with pytest.raises(StatwireError, match="no sex"):
        fetch("work", "jobs", select={"sex": ["F.FI?format=XML#"]})
    assert len(server.asked("/data/")) == 1


def test_codes_that_never_meet():
    with pytest.raises(StatwireError, match="no figures for sex=F, geo=SE together"):
        fetch("work", "jobs", {"sex": ["F"], "geo": ["SE"]})


def test_the_advice_on_too_big_a_request_works(server):
    server.max_cells = 20
    with pytest.raises(StatwireError, match=r"too big.*with --select sex=T \(one of 3\) or"):
        fetch("work", "jobs")
    assert fetch("work", "jobs", select={"sex": ["T"]}).number == 1


def test_unchanged_figures_make_no_edition(server, publish):
    first = fetch("work", "jobs")
    publish(updated="2025-03-05")
    header, *rows = server.tables["jobs"].lines
    server.tables["jobs"].lines = [header, *reversed(rows)]
    server.requests.clear()
    assert fetch("work", "jobs") == first
    assert all_editions("work") == [first]
    assert server.asked("/codelist/") == []


def test_editions_of_one_day_are_all_kept_and_a_reversal_counts(publish):
    fetch("work", "jobs")
    publish(REVISED)
    fetch("work", "jobs")
    publish()
    fetch("work", "jobs")
    assert ["7.5" in text_of(edition) for edition in all_editions("work")] == [False, True, False]


def test_a_release_during_the_download_is_not_misdated(server, publish):
    def release(reply):
        publish(REVISED, updated="2025-04-01")
        return reply

    server.intercept("/data/", release)
    edition = fetch("work", "jobs")
    assert edition.date == date(2025, 4, 1)
    assert "7.5" in text_of(edition)


def test_an_undated_table_takes_the_day_fetched(publish):
    publish(updated=None)
    edition = fetch("work", "jobs")
    assert edition.date == edition.fetched.date()


def test_a_queued_download_arrives(server):
    server.intercept("/data/jobs", queued(polls=3))
    assert "7.4 p" in text_of(fetch("work", "jobs"))


@pytest.mark.parametrize(
    ("fragment", "reply"),
    [
        ("/", HANG_UP),
        ("/", web_page()),
        ("/", web_page(503)),
        ("/data/", fault(100, "NO_RESULTS")),
        ("/data/", queued(outcome="ERROR")),
        ("/data/", Reply(b"Service unavailable\n")),
        ("/data/", Reply(HEADER)),
        ("/data/", Reply(HEADER + b"M,PC,T,FI\t: \t: \r\n")),
        ("/data/", Reply(HEADER + b"M,PC,T,FI\t7.2 \t7.4 \r\nM,PC,T,SE\t8.")),
        ("/data/", Reply(HEADER + b"M,PC,T,FI\t7.2 \t7,4,1 \r\n")),
        ("/data/", Reply(HEADER.replace(b"sex", b"age") + b"M,PC,T,FI\t7.2 \t7.4 \r\n")),
        ("/data/", Reply(b"place,period,value\nFI,2025,1\n")),
    ],
)
def test_no_failure_touches_the_last_edition(server, home, fragment, reply):
    first = fetch("work", "jobs")
    files = {path: path.read_bytes() for path in home.rglob("*.*") if path.suffix != ".lock"}
    server.intercept(fragment, reply, forever=True)
    with pytest.raises(StatwireError, match="The edition of 2025-03-04 stays in use"):
        fetch("work", "jobs")
    assert all_editions("work") == [first]
    assert files == {
        path: path.read_bytes() for path in home.rglob("*.*") if path.suffix != ".lock"
    }


def test_a_check_can_refuse_an_edition():
    def check(edition):
        raise StatwireError(f"Only {len(edition.labels['geo'])} places.")

    with pytest.raises(StatwireError, match=r"not kept\. Only 2 places"):
        fetch("work", "jobs", check=check)
    assert newest_edition("work") is None


def test_missing_labels_cost_no_figures_and_are_filled_in_later(server, waits):
    server.intercept("/codelist/", web_page(503), forever=True)
    assert fetch("work", "jobs").labels == {}
    assert waits == [1, 3, 9]
    server.recover()
    fetch("work", "jobs")
    assert [edition.labels["geo"]["FI"] for edition in all_editions("work")] == ["Finland"]


def test_the_last_labels_serve_when_fresh_ones_fail(server, publish):
    first = fetch("work", "jobs")
    publish(REVISED)
    server.intercept("/codelist/", Reply(b"\xff\xfe\n"), forever=True)
    second = fetch("work", "jobs")
    assert (second.number, second.labels) == (2, first.labels)


def test_a_retired_table_is_said_to_be_every_time(publish, caplog):
    publish(code="prc_hicp_manr")
    for _ in range(2):
        fetch("prices", "prc_hicp_manr")
    assert caplog.text.count("is retired and its figures end in 2025-01. Fetch prc_hicp_minr") == 2


def test_two_at_once_take_turns_and_make_one_edition(server):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(fetch, ["work"] * 2, ["jobs"] * 2)
    assert all_editions("work") == [first] == [second]
    kinds = [request.split("/")[3] for request in server.requests]
    assert kinds[-5:] == ["dataflow", "datastructure", "contentconstraint", "data", "dataflow"]


def test_a_real_table_arrives_unaltered(server):
    original = shared_file("eurostat/estat_nrg_ind_ren.tsv").read_text()
    server.publish("nrg_ind_ren", original)
    assert text_of(fetch("nrg_ind_ren", "nrg_ind_ren")).splitlines() == original.splitlines()
