import csv
import gzip
import json
from importlib import import_module

import pytest

from statwire.generator.data.service import package
from statwire.generator.data.service.catalogue import Entry, load_catalogue
from statwire.generator.data.service.client import connect
from statwire.generator.data.service.search import search
from statwire.generator.model.errors import StatwireError
from support import shared_file
from support.eurostat_server import HANG_UP, Reply, fault, web_page

pytestmark = pytest.mark.usefixtures("publish")

JOBS = Entry("jobs", "Jobless rate", "2025-03-04", "2024-11", "2025-01")
ENTRIES = [
    Entry("old_a", "Unemployment (1983-2020)", "2025-01-01"),
    Entry("old_b", "Unemployment", "2012-01-01"),
    Entry("pov_a", "Poverty by unemployment", "2025-01-01"),
    Entry("une_m", "Unemployment by sex and age - monthly data", "2025-01-01"),
    Entry("une_m_x", "Unemployment by sex", "2025-01-01"),
    Entry("emp_a", "Employment rates by sex, age and citizenship", "2025-01-01"),
    Entry("prc_a", "Verbraucherpreisindex, jährlich (C++)", "2025-01-01"),
]


@pytest.mark.parametrize(
    ("query", "codes"),
    [
        ("unemployment", "une_m_x une_m pov_a old_b old_a"),
        ("MONTHLY unemploy", "une_m"),
        ("employment sex", "emp_a une_m_x une_m"),
        ("employments rate", "emp_a"),
        ("UNE_M", "une_m une_m_x"),
        ("preis jahrlich", "prc_a"),
        ("(c++", "prc_a emp_a"),
        (".*", ""),
        ("unemployment bananas", ""),
    ],
)
def test_ranking(query, codes):
    assert [entry.code for entry in search(ENTRIES, query, {})] == codes.split()


@pytest.mark.parametrize("query", ["unemployment", "jobless"])
def test_a_datasets_table_comes_first_and_is_found_by_its_name(query):
    assert search(ENTRIES, query, {"une_m": ["jobless"]})[0].code == "une_m"


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("minimum wage", "earn_mw_cur"),
        ("house price index quarterly", "prc_hpi_q"),
        ("unemployment monthly", "une_rt_m"),
        ("life expectancy", "demo_mlexpec"),
    ],
)
def test_the_real_catalogue_puts_the_usual_table_in_the_first_five(query, code):
    with gzip.open(shared_file("eurostat/api/table_of_contents_en.txt.gz"), "rt") as file:
        rows = [row for row in csv.reader(file, delimiter="\t") if row[2] in ("dataset", "table")]
    entries = {row[1]: Entry(row[1], row[0].strip(), row[3][-4:]) for row in rows}
    assert code in [entry.code for entry in search(list(entries.values()), query, {})[:5]]


def test_the_catalogue_is_downloaded_once_a_day_and_language(server, publish, home):
    publish(title={"en": "Jobless rate", "de": "Erwerbslosenquote"})
    publish(code="jobs$dv_1")
    assert load_catalogue() == load_catalogue() == [JOBS]
    assert load_catalogue("de")[0].title == "Erwerbslosenquote"
    assert len(server.requests) == 2
    path = home / "cache" / "catalogue-1-en.json"
    for content in json.dumps({"saved": "2020-01-01T00:00:00Z", "entries": []}), "{":
        path.write_text(content)
        assert load_catalogue() == [JOBS]
    assert len(server.requests) == 4


FAILURES = [
    (HANG_UP, "connection failed"),
    (web_page(), "web page"),
    (fault(140, "INVALID"), "INVALID"),
    (Reply(b'{"link": 1}'), "the catalogue could not be read"),
    (Reply(b'{"link": {"item": []}}'), "empty catalogue"),
]


@pytest.mark.parametrize(("reply", "cause"), FAILURES)
def test_a_failure_is_named_and_the_package_prints_nothing(server, capsys, reply, cause):
    server.intercept("/", reply, forever=True)
    with pytest.raises(StatwireError, match=cause):
        load_catalogue()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("reply", "cause"), FAILURES)
def test_the_saved_catalogue_serves_at_once_in_an_outage(server, waits, caplog, reply, cause):
    load_catalogue()
    server.intercept("/", reply, forever=True)
    assert load_catalogue(refresh=True) == [JOBS]
    assert cause in caplog.text
    assert waits == []


def test_a_language_that_eurostat_lacks():
    with pytest.raises(StatwireError, match="Choose from: en, de, fr"):
        load_catalogue("fi&x=../")


def test_the_packages_search_of_other_agencies_stays_on_our_server(server, capsys):
    addresses = getattr(import_module("eurostat.eurostat"), "__Uri__")  # noqa: B009
    before = dict(addresses.BASE_URL), dict(addresses.BASE_ASYNC_URL)
    with connect() as client, pytest.raises(StatwireError, match="labels of sex"):
        package.read_labels(client, "nope", "sex")
    agencies = [request.split("/")[4] for request in server.requests]
    assert agencies == ["ESTAT", "ESTAT", "COMP", "EMPL", "GROW"]
    assert capsys.readouterr().out == ""
    assert before == (addresses.BASE_URL, addresses.BASE_ASYNC_URL)
