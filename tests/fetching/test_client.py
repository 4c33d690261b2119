import gzip
import threading
from dataclasses import replace

import pytest

from statwire.generator.data.service import clock, transfer
from statwire.generator.data.service.client import connect
from statwire.generator.data.service.faults import (
    NothingFoundError,
    OutageError,
    ServiceError,
    TooBigError,
)
from statwire.generator.data.service.settings import DEFAULT_URL, choose_base_url
from statwire.generator.model.errors import StatwireError
from support.eurostat_server import HANG_UP, EurostatServer, Reply, fault, queued, web_page

pytestmark = pytest.mark.usefixtures("publish")

DATA = "sdmx/2.1/data/jobs/M.PC.F.FI?format=TSV&compressed=true"
TSV = (
    b"freq,unit,sex,geo\\TIME_PERIOD\t2024-11 \t2024-12 \t2025-01 \r\n"
    b"M,PC,F,FI\t6.5 \t6.6 \t6.7 \r\n"
)
PACKED = gzip.compress(TSV)
OUTAGES = {
    "hang-up": (HANG_UP, "connection failed"),
    "500": (Reply(b"oops", 500), "HTTP 500"),
    "503 page": (web_page(503), "HTTP 503"),
    "429": (Reply(status=429), "HTTP 429"),
    "page under 200": (web_page(), "web page"),
    "gzipped page": (Reply(gzip.compress(web_page().body)), "web page"),
    "fault 500 under 200": (fault(500, "INTERNAL"), "fault 500: INTERNAL"),
    "empty": (Reply(), "empty reply"),
    "short of its length": (Reply(TSV, cut_at=TSV.index(b"\n") + 1), "cut off"),
    "plain, no length": (Reply(TSV, states_length=False, cut_at=-4), "cut off"),
    "gzip, no length": (Reply(PACKED, states_length=False, cut_at=-9), "cut off"),
    "declared gzip": (Reply(PACKED[:-9], headers={"Content-Encoding": "gzip"}), "cut off"),
    "half a fault": (Reply(fault(100, "NO_RESULTS").body[:-9]), "broken XML"),
}


def get(path=DATA, **options):
    with connect(**options) as client:
        return client.get(path)


@pytest.mark.parametrize(
    "reply",
    [
        Reply(TSV),
        Reply(TSV, states_length=False),
        Reply(PACKED, states_length=False),
        Reply(PACKED, headers={"Content-Encoding": "gzip"}),
        Reply(gzip.compress(PACKED), headers={"Content-Encoding": "gzip"}),
    ],
)
def test_every_packing_gives_the_same_body(server, waits, reply):
    server.intercept("/data/", reply)
    assert get() == TSV
    assert waits == []


@pytest.mark.parametrize("name", OUTAGES)
def test_a_passing_failure_is_retried(server, waits, name):
    server.intercept("/data/", OUTAGES[name][0])
    assert get() == TSV
    assert waits == [1]


@pytest.mark.parametrize("name", OUTAGES)
def test_a_lasting_failure_is_named_after_four_tries(server, waits, name):
    reply, cause = OUTAGES[name]
    server.intercept("/data/", reply, forever=True)
    with pytest.raises(OutageError, match=cause):
        get()
    assert waits == [1, 3, 9]
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (fault(100, "NO_RESULTS"), NothingFoundError, "NO_RESULTS"),
        (fault(100, "NO_RESULTS", 400), NothingFoundError, "NO_RESULTS"),
        (web_page(404), NothingFoundError, "HTTP 404"),
        (fault(413, "EXTRACTION_TOO_BIG"), TooBigError, "EXTRACTION_TOO_BIG"),
        (Reply(status=413), TooBigError, "HTTP 413"),
        (fault(140, "bad syntax", 400), ServiceError, "fault 140: bad syntax"),
        (fault(150, "bad\n\x9bvalue"), ServiceError, "fault 150: bad value"),
        (web_page(403), ServiceError, "HTTP 403"),
        (Reply(b'{"error":{"status":"400","label":"no"}}'), ServiceError, "400: no"),
        (Reply(b'{"error":[{"status":404,"label":"gone"}]}'), NothingFoundError, "gone"),
    ],
)
def test_a_refusal_is_not_repeated(server, reply, kind, cause):
    server.intercept("/data/", reply)
    with pytest.raises(kind, match=cause) as caught:
        get()
    assert caught.type is kind
    assert len(server.requests) == 1


def test_retry_after_is_obeyed_within_the_deadline(server, waits):
    server.intercept("/data/", *[Reply(status=429, headers={"Retry-After": "45"})] * 2)
    with pytest.raises(OutageError, match="429"):
        get(deadline=60)
    assert waits == [45]


def test_the_queue_is_polled_ever_less_often(server, waits, caplog):
    server.intercept("/data/jobs", queued(polls=6))
    assert get() == TSV
    assert waits == [1, 2, 4, 8, 16, 30, 30]
    assert len(server.asked("/data/jobs")) == 1
    assert "queued" in caplog.text


def test_the_queue_has_a_deadline(server, waits):
    server.intercept("/data/jobs", queued(polls=1000))
    with pytest.raises(ServiceError, match=r"still in Eurostat's queue after 100 s.*--deadline"):
        get(deadline=100)
    assert sum(waits) == 100


def test_an_outage_while_queueing_keeps_the_place(server):
    server.intercept("/data/jobs", queued())
    server.intercept("/async/", web_page(503))
    assert get() == TSV
    assert len(server.asked("/data/jobs")) == 1


@pytest.mark.parametrize(
    ("outcome", "submissions"), [("EXPIRED", 2), ("UNKNOWN_REQUEST", 2), ("ERROR", 1)]
)
def test_a_lost_request_is_submitted_once_more(server, outcome, submissions):
    server.intercept("/data/jobs", queued(outcome=outcome), forever=True)
    with pytest.raises(ServiceError, match=outcome):
        get()
    assert len(server.asked("/data/jobs")) == submissions


def test_a_queue_without_an_id_is_asked_the_same_again(server, waits):
    notice = Reply(b'{"warning":{"status":413,"label":"ASYNCHRONOUS_RESPONSE. Later."}}')
    server.intercept("/data/", notice, replace(notice, status=413))
    assert get() == TSV
    assert waits == [1, 2]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(b"1" * 2000),
        Reply(b"1" * 2000, states_length=False),
        Reply(gzip.compress(b"1" * 2000)),
    ],
)
def test_size_is_limited_before_and_after_unpacking(server, monkeypatch, reply):
    monkeypatch.setattr(transfer, "MAX_BYTES", 1000)
    server.intercept("/data/", reply)
    with pytest.raises(TooBigError, match="over the limit"):
        get()


def test_a_slow_download_shows_progress_and_meets_the_deadline(server, monkeypatch, caplog):
    monkeypatch.setattr(clock, "now", iter(range(10_000)).__next__)
    server.intercept("/data/", Reply(b"1" * 2**21))
    with pytest.raises(OutageError, match="too slow"):
        get(deadline=20)
    assert "kB (" in caplog.text


def test_redirects_are_followed_on_the_same_host_only(server):
    server.intercept("/moved", Reply(status=302, headers={"Location": f"{server.url}/{DATA}"}))
    assert get("moved") == TSV
    with EurostatServer() as other:
        server.intercept("/data/", Reply(status=302, headers={"Location": other.url}), forever=True)
        with pytest.raises(OutageError, match="another host"):
            get()
        assert other.requests == []


def test_a_second_client_waits_its_turn(server):
    errors = []

    def second():
        with pytest.raises(StatwireError) as caught:
            get(deadline=0.01)
        errors.append(str(caught.value))

    with connect():
        thread = threading.Thread(target=second)
        thread.start()
        thread.join()
    assert "still busy" in errors[0]
    assert server.requests == []
    assert get() == TSV


def test_a_password_in_the_base_url_is_not_shown(server, caplog):
    server.intercept("/", HANG_UP, forever=True)
    with pytest.raises(OutageError) as caught:
        get(base_url=server.url.replace("//", "//desk:secret@"))
    assert "secret" not in f"{caught.value}{caplog.text}"


def test_the_argument_beats_the_environment_which_beats_the_default(server, monkeypatch):
    assert choose_base_url(f"{server.url}/mirror/") == f"{server.url}/mirror"
    assert choose_base_url() == server.url
    monkeypatch.delenv("STATWIRE_EUROSTAT_URL")
    assert choose_base_url() == DEFAULT_URL


@pytest.mark.parametrize("url", ["mirror", "file:///tmp", "http://", "http://[", "http://a:b"])
def test_a_base_url_must_be_a_web_address(url):
    with pytest.raises(StatwireError, match="not a base URL"):
        choose_base_url(url)
