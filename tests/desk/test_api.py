import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import product
from threading import Event

import statwire
from statwire.generator.newsroom.desk import schemas
from statwire.generator.pipeline import Studio
from statwire.generator.publishing.formats import FORMATS, render
from support.newsroom import LATEST, entry, run, story_id

EDIT = {"headline": "Ours", "paragraphs": ["Our text."]}


def test_every_format_is_what_the_command_prints(desk):
    for name in FORMATS:
        options = ("--place", "FI", "--length", "brief", "--variation", "off", "--format", name)
        reply = desk.report(place="FI", length="brief", format=name)
        assert f"{reply.text}\n" == run("report", "unemployment", *options).stdout
    schemas.Report.model_validate_json(desk.report().text)


def test_sixteen_clients_get_what_one_writer_gives(desk, scorer):
    asked = list(product(("debt", "gdp"), ("EU", "FI", "IT", "PL"), ("en", "de"), (False, True)))

    def served(order):
        dataset, place, lang, variation = order
        return desk.report(dataset, place=place, lang=lang, variation=variation).text

    with ThreadPoolExecutor(16) as clients:
        replies = list(clients.map(served, asked * 2))
    reporters = {name: statwire.load(name, scorer=scorer) for name in ("debt", "gdp")}
    alone = [
        render(reporters[dataset].report(place, lang=lang, variation=variation), "json")
        for dataset, place, lang, variation in asked
    ]
    assert replies == alone * 2
    assert len(set(alone)) == len(asked)


def test_all_else_answers_while_a_model_loads(start, monkeypatch):
    is_loading, may_finish, load = Event(), Event(), Studio._variator

    def slowly(studio, language):
        is_loading.set()
        may_finish.wait(60)
        return load(studio, language)

    monkeypatch.setattr(Studio, "_variator", slowly)
    desk = start()
    with ThreadPoolExecutor(50) as clients:
        varied = [clients.submit(desk.report, variation="on", length="alert") for _ in range(50)]
        assert is_loading.wait(60)
        assert all(each.ok for each in (desk.report(), desk.get("/"), desk.get("/queue")))
        assert not any(each.done() for each in varied)
        may_finish.set()
    assert all(each.result().ok for each in varied)


def test_the_lists(desk):
    datasets = {each["name"]: each for each in desk.get("/api/datasets").json()}
    assert (datasets["unemployment"]["code"], datasets["debt"]["sample"]) == ("une_rt_m", True)
    assert {"code": "fi", "name": "Suomi"} in desk.get("/api/languages").json()
    places = desk.get("/api/places", dataset="debt", lang="de").json()
    assert places[0]["code"] == "EU"
    assert {"code": "NL", "name": "Niederlande", "kind": "country"} in places


def test_the_manual_types_every_reply(desk):
    paths = desk.get("/openapi.json").json()["paths"]
    named = {path.split("/")[2] for path in paths}
    assert named >= {"reports", "datasets", "languages", "places", "queue"}
    for operation in (each for path in paths.values() for each in path.values()):
        for reply in operation["responses"].values():
            assert "$ref" in json.dumps(reply["content"]["application/json"])


def test_bad_requests_name_the_cause(desk):
    for query, status, cause in (
        ({"dataset": "nothing"}, 404, "Choose from: debt"),
        ({"dataset": None}, 422, "Name a dataset"),
        ({"place": "XX"}, 404, "Places with figures"),
        ({"period": "1066"}, 404, "Periods with figures"),
        ({"period": "0000"}, 404, "Unknown period"),
        ({"lang": "tlh"}, 422, "Choose from: de"),
        ({"length": "epic"}, 422, "length: "),
        ({"select": ["sex=F", "sex=M"]}, 422, "only once"),
        ({"upload": "gone"}, 404, "Upload the file again"),
    ):
        reply = desk.report(**query)
        assert (reply.status_code, cause in reply.json()["detail"]) == (status, True), query


def test_a_new_edition_is_served_without_a_restart(desk, server, waits, jobless):
    assert desk.report(place="FI").json()["source"]["sample"]
    for row, figure in (("7.0 7.1 7.3", "7.3%"), ("7.0 7.1 6.9", "6.9%")):
        server.publish("une_rt_m", jobless.table(FI=row), updated=str(date.today()))
        assert run("fetch", "unemployment").exit_code == 0
        assert figure in desk.report(place="FI").json()["headline"]["text"]


def test_a_new_dataset_and_its_changed_file_are_served_too(desk, home, tmp_path):
    desk.get("/api/datasets")
    table = tmp_path / "bikes.csv"
    table.write_text("geo,period,value\nFI,2023,11\nFI,2024,12\n")
    new = run("datasets", "new", table, "--title", "Bikes", "--out", home / "datasets/bikes")
    assert new.exit_code == 0
    assert "12" in desk.report("bikes").json()["headline"]["text"]
    (own,) = [*(home / "datasets/bikes").glob("*.csv")] or [table]
    own.write_text("geo,period,value\nFI,2023,11\nFI,2024,13\n")
    assert "13" in desk.report("bikes").json()["headline"]["text"]


def test_an_upload_gives_what_the_file_gives_the_command(desk, jobless):
    upload = desk.upload(jobless.save().read_bytes()).json()
    assert upload["dimensions"]["sex"] == [{"value": "T", "label": "Total"}]
    printed = run("report", "--data", jobless.path, "--variation", "off", "--format", "json")
    assert desk.report(None, upload=upload["id"]).json() == json.loads(printed.stdout)


def test_the_queue(desk, jobless):
    jobless.batch("--lang", "en", FI="7.0 7.1 9.9")
    queue = desk.get("/api/queue").json()
    values = [each["news_value"] for each in queue]
    assert values == sorted(values, reverse=True) != sorted(values)
    path, act = f"/api/queue/{story_id()}", {"revision": 1, "editor": "first editor"}

    assert desk.post(path, json=act | {"action": "approve", "edit": EDIT}).status_code == 422
    assert desk.post(path, json=act | {"action": "edit", "edit": EDIT}).json()["revision"] == 2
    late = desk.post(path, json=act | {"action": "hold", "editor": "second editor"})
    assert (late.status_code, entry().status) == (409, "pending")
    assert desk.post(path, json=act | {"action": "hold", "revision": 2}).ok

    found = schemas.QueuedStory.model_validate_json(desk.get(path).text)
    assert (found.story.headline.text, found.story.period) == ("Ours", str(LATEST))
    assert [line.action for line in found.log] == ["hold", "edit", "new"]
    assert [line["action"] for line in desk.get("/api/log").json()] == ["hold", "edit"]
    assert [each["id"] for each in desk.get("/api/queue", status="held").json()] == [story_id()]
    assert desk.get("/api/queue/no/such/story/en").status_code == 404


def test_of_many_editors_at_once_only_one_is_saved(desk, jobless):
    jobless.batch("--lang", "en", "--place", "FI")

    def edit(name):
        act = {"action": "edit", "revision": 1, "editor": name, "edit": EDIT | {"headline": name}}
        return desk.post(f"/api/queue/{story_id()}", json=act).status_code

    with ThreadPoolExecutor(8) as editors:
        statuses = dict(zip("ABCDEFGH", editors.map(edit, "ABCDEFGH"), strict=True))
    assert statuses.pop(entry().edit.headline) == 200
    assert set(statuses.values()) == {409}
