import gzip
import io
import socket
import tempfile
import zipfile
from http.client import HTTPConnection
from pathlib import Path

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from statwire.generator.model.folders import bundled
from statwire.generator.newsroom.desk import limits
from statwire.generator.newsroom.desk.guard import Access
from statwire.generator.newsroom.desk.refusals import without_paths
from statwire.generator.newsroom.desk.uploads import _plain_name
from support.newsroom import entry, run, story_id

TOKEN = "a-token-for-these-tests"
HOLD = {"action": "hold", "revision": 1, "editor": "first editor"}


@pytest.mark.parametrize(
    "options",
    [("--host", "0.0.0.0"), ("--allow-host", "desk.test"), ("--host", "0.0.0.0", "--token", "x")],
)
def test_an_open_desk_does_not_start_without_a_sound_token(options, monkeypatch):
    monkeypatch.delenv("STATWIRE_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    result = run("serve", *options)
    assert (result.exit_code, "STATWIRE_TOKEN" in result.stderr) == (1, True)


def test_a_port_in_use_is_named(desk):
    assert f"port {desk.port}" in run("serve", "--port", desk.port).stderr


def test_nothing_but_the_way_in_is_served_without_the_token(start):
    desk = start(Access(TOKEN))
    for path in ("/", "/queue", "/log", "/docs", "/openapi.json", "/api/datasets", "/varied"):
        for given_token in ("", "Bearer wrong", "Bearer é", f"Basic {TOKEN}"):
            assert desk.get(path, {"Authorization": given_token}).status_code == 401
    assert desk.upload(b"").status_code == 401
    assert desk.get("/api/datasets", {"Authorization": f"Bearer {TOKEN}"}).ok


def test_signing_in_leads_only_to_the_desk_and_keeps_the_token_out_of_the_cookie(start):
    desk = start(Access(TOKEN))
    for then, led in (("/log", "/log"), ("//elsewhere.test", "/"), ("/\\elsewhere.test", "/")):
        options = {"params": {"then": then}, "data": {"token": TOKEN}, "allow_redirects": False}
        reply = desk.post("/login", **options)
        assert reply.headers["location"] == led
    assert TOKEN not in reply.headers["set-cookie"]
    assert "HttpOnly" in reply.headers["set-cookie"]


def test_only_the_desks_own_names_are_answered(start):
    desk = start(Access(hosts=("desk.test",)))
    for host in ("localhost:1", "[::1]:8000", "DESK.test"):
        assert desk.get("/api/languages", {"Host": host}).ok
    for host in ("elsewhere.test", "localhost.elsewhere.test", "a@localhost", ""):
        assert desk.get("/api/languages", {"Host": host}).status_code == 400


def test_another_site_cannot_write(desk, jobless):
    jobless.batch("--lang", "en", "--place", "FI")
    for headers in (
        {"Origin": "https://elsewhere.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        replies = (
            desk.post(f"/api/queue/{story_id()}", json=HOLD, headers=headers),
            desk.post(f"/queue/{story_id()}", data=HOLD, headers=headers),
            desk.post("/uploads", files={"file": b"x"}, headers=headers),
        )
        assert [each.status_code for each in replies] == [403] * 3
    assert entry().revision == 1
    assert desk.post(f"/api/queue/{story_id()}", json=HOLD, headers={"Origin": desk.url}).ok


def test_a_stated_length_over_the_limit_is_refused_before_the_body_is_sent(desk):
    for path, limit in (("/api/uploads", limits.UPLOAD_BYTES), ("/queue/x", limits.BODY_BYTES)):
        connection = HTTPConnection("127.0.0.1", desk.port, timeout=60)
        connection.request("POST", path, headers={"Content-Length": limit + 1})
        reply = connection.getresponse()
        assert (reply.status, b"may have 32 MB" in reply.read()) == (413, True)
        connection.close()


def test_a_body_in_chunks_is_counted(desk, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10_000)
    whole = requests.Request("POST", desk.url, files={"file": b"x" * 10_001}).prepare()
    headers = {"Content-Type": whole.headers["Content-Type"]}
    reply = desk.post("/api/uploads", data=iter([whole.body]), headers=headers)
    assert (reply.status_code, "too large" in reply.json()["detail"]) == (413, True)


def test_a_file_that_unpacks_to_too_much_is_refused(desk, jobless, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    swollen, workbook = b"0" * 10_001, io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", swollen)
    for packed in (gzip.compress(swollen), workbook.getvalue()):
        for content in (packed, gzip.compress(packed)):
            assert desk.upload(content).status_code == 413
    assert desk.upload(gzip.compress(jobless.save().read_bytes())).ok


def test_only_the_last_uploads_are_kept(start, jobless, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(limits, "UPLOADS_KEPT", 2)
    desk, table = start(), jobless.save().read_bytes()
    first, *_ = (desk.upload(content).json().get("id") for content in (table, b"\0", table, table))
    assert desk.report(upload=first).status_code == 404
    assert len(list(tmp_path.glob("statwire-*/*"))) == 2


def test_a_request_cannot_name_a_path_or_a_model(desk, jobless, monkeypatch):
    monkeypatch.chdir(bundled(""))
    definition = bundled("datasets") / "debt"
    for dataset in (definition, definition / "dataset.toml", "datasets/debt", "debt/../gdp"):
        assert "no such dataset" in desk.report(str(dataset)[-100:]).json()["detail"]
    assert desk.report(lang="../templates/en").status_code == 422
    assert desk.report(upload=str(jobless.save())[-100:]).status_code == 404
    for option in ("data", "model", "scorer", "style", "codelist"):
        assert "not permitted" in desk.report(**{option: str(jobless.path)}).json()["detail"]


@given(st.text(st.sampled_from("./\\\0\n:<é漢 a")) | st.text())
def test_any_file_name_is_one_short_name(name):
    plain = _plain_name(name * 20)
    assert Path(plain).name == plain.strip(".") == plain != ""
    assert plain.isprintable()
    assert len(plain.encode()) < 255


def test_errors_name_files_but_not_where_they_are(start, home, jobless, tmp_path):
    desk = start()
    (home / "archive.sqlite").parent.mkdir(exist_ok=True)
    (home / "archive.sqlite").write_bytes(b"not a database" * 100)
    upload = desk.upload(jobless.save().read_bytes(), "../../mine.tsv").json()["id"]
    assert desk.upload(b"", "a/empty.csv").json()["detail"].startswith("empty.csv is empty")
    assert desk.report("debt", upload=upload).json()["detail"].startswith("mine.tsv does not")
    broken = desk.get("/api/queue")
    assert broken.status_code == 503
    assert broken.json()["detail"].startswith("The archive archive.sqlite cannot")
    assert str(tmp_path.parent) not in desk.get("/queue").text


def test_only_paths_are_taken_out_of_a_message(monkeypatch):
    monkeypatch.setenv("STATWIRE_HOME", "/srv/news room/home")
    assert without_paths("In /srv/news room/home/a/b.tsv or /opt/c.toml.") == "In b.tsv or c.toml."
    innocent = "debt/FI/2024/en, EUR/kWh/year, https://ec.europa.eu/eurostat/api, (a)/b/c"
    assert without_paths(innocent) == innocent
