import json

import pytest
from jsonschema import Draft202012Validator

from statwire import render
from statwire.generator.model.panel import Source
from statwire.generator.newsroom.review import Action
from statwire.generator.newsroom.stories import Edit
from support.newsroom import act, story_id
from support.site import HOSTILE, hostile_panel, jobless_panel
from support.stories import panel, story

TEXT = {"type": "string"}
URI = {"type": "string", "pattern": r"^[a-z]+:[A-Za-z0-9%._~:/#-]+$"}
TIME = {"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)$"}


def only(*required, **properties):
    closed = {"type": "object", "additionalProperties": False}
    return {**closed, "properties": properties, "required": list(required)}


def each(*required, **properties):
    return {"type": "array", "items": only(*required, **properties)}


# What IPTC's ninjs-schema_3.1.json demands of the properties that Statwire uses.
WORDS = each("value", role=TEXT, contentType=TEXT, value=TEXT)
CONCEPTS = each(name=TEXT, rel=TEXT, uri=URI, literal=TEXT)
NINJS = only(
    "uri",
    uri=URI,
    standard=only(name=TEXT, version=TEXT, schema=URI),
    type={"const": "text"},
    representationType={"enum": ["full", "partial"]},
    pubStatus={"enum": ["usable", "withheld", "canceled"]},
    firstCreated=TIME,
    versionCreated=TIME,
    headlines=WORDS,
    descriptions=WORDS,
    bodies=WORDS,
    places=CONCEPTS,
    subjects=CONCEPTS,
    infoSources=each(name=TEXT, role=TEXT, uri=URI, literal=TEXT),
    altIds=each(role=TEXT, value=TEXT),
    digitalSourceType=only(name=TEXT, uri=URI, literal=TEXT),
    **dict.fromkeys(("version", "language", "edNote", "by", "slugline"), TEXT),
)


def valid(text):
    item = json.loads(text)
    Draft202012Validator(NINJS).validate(item)
    return item


def wired(jobless):
    return valid((jobless.out / f"{story_id()}.ninjs.json").read_bytes())


def test_a_report_is_a_usable_first_version_with_no_time_of_day():
    report = story(jobless_panel(), "FI", "fi")
    item = valid(render(report, "ninjs"))
    assert item["uri"] == "urn:statwire:unemployment/FI/2025-05/fi"
    assert (item["version"], item["pubStatus"], item["language"]) == ("1", "usable", "fi")
    assert item["digitalSourceType"]["uri"].endswith("/digitalsourcetype/dataDrivenMedia")
    assert f"{item['headlines'][0]['value']}\n\n{item['bodies'][0]['value']}" == str(report)
    assert "versionCreated" not in item


def test_a_users_own_figures_are_not_credited_to_eurostat():
    own = panel("unemployment", "2025-05", Source(from_eurostat=False), main={"FI": "7.1 7.3"})
    assert "Eurostat" not in render(story(own), "ninjs")


def test_names_and_titles_stay_text():
    text, html = valid(render(story(hostile_panel(), "DE001"), "ninjs"))["bodies"]
    assert HOSTILE in text["value"]
    assert "<img" not in html["value"]


def test_a_correction_keeps_the_id_and_raises_the_version(jobless):
    jobless.batch("--format", "ninjs", "--lang", "en")
    first = wired(jobless)
    jobless.watch("--out", jobless.out, "--format", "ninjs", FI="7.0 7.1 6.9")
    second = wired(jobless)
    assert (second["uri"], second["version"]) == (first["uri"], "2")
    assert "6.9%" in second["edNote"]
    assert all(second["edNote"] in body["value"] for body in second["bodies"])
    assert second["firstCreated"] <= second["versionCreated"]


@pytest.mark.parametrize(
    ("figures", "status"), [("7.0 7.1 7.3", "withheld"), ("7.0 7.1", "canceled")]
)
def test_a_story_that_has_gone_out_is_recalled_without_its_text(jobless, figures, status):
    jobless.batch("--format", "ninjs", "--lang", "en")
    act(Action.EDIT, Edit("Ours", ["Our text."]))
    act(Action.HOLD)
    jobless.watch("--out", jobless.out, "--format", "ninjs", FI=figures, SE="8.0 8.0 8.4")
    item = wired(jobless)
    assert item["pubStatus"] == status
    assert int(item["version"]) > 2
    assert "Our" not in str(item)
