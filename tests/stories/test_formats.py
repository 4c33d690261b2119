import json
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from statwire import as_dict, explain, render
from statwire.generator.model.panel import Source
from support.stories import panel, story

HOSTILE = '<script>alert("x")</script> *[a](b)* {{ 7*7 }} {name} it\'s a  apple'


def titled(title):
    plain = panel("unemployment", "2025-05", main={"FI": "7.1 7.3"})
    return story(replace(plain, dataset=replace(plain.dataset, title=title, terms={})))


def test_json_follows_the_interface():
    report = story(panel("unemployment", "2025-05", main={"FI": "7.0 7.30p"}))
    document = json.loads(render(report, "json"))
    assert document == as_dict(report)
    assert document["id"] == "unemployment/FI/2025-05/en"
    assert document["source"]["code"] == "example"
    lead = document["paragraphs"][0][0]
    assert lead["text"] == lead["plain"]
    assert lead["claims"][0]["kind"] == "level"
    assert lead["claims"][0]["evidence"] == [
        {"series": {"series": "main"}, "geo": "FI", "period": "2025-05", "value": 7.3, "flags": "p"}
    ]


def test_a_title_is_quoted_as_it_is():
    assert f"“{' '.join(HOSTILE.split())}”" in titled(HOSTILE).body[0].text


def test_a_title_stays_text_in_html():
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(render(titled(HOSTILE), "html"))
    assert tags.count("script") == 1  # the page's own


def test_a_title_stays_text_in_markdown():
    assert r"\<script\>" in render(titled(HOSTILE), "md")
    assert r"\*\[a\](b)\*" in render(titled(HOSTILE), "md")


@pytest.mark.parametrize("format", ["text", "md", "html", "json", "ninjs"])
@pytest.mark.parametrize(
    ("source", "said"),
    [
        (Source(code="une"), "Source: Eurostat (une), figures up to May 2025."),
        (Source(is_sample=True), "short offline excerpt"),
        (Source(retired_for="newer"), "has replaced it with newer"),
        (Source(), "written automatically"),
        (Source(), "Eurostat is not responsible"),
    ],
)
def test_every_format_carries_the_notice(format, source, said):
    assert said in render(story(panel("unemployment", "2025-05", source, main={"FI": "7"})), format)


def test_a_users_own_figures_are_not_credited_to_eurostat():
    own = panel("unemployment", "2025-05", Source(from_eurostat=False), main={"FI": "7.1 7.3"})
    assert "Eurostat" not in str(story(own))


def test_the_explanation_gives_scores_and_reasons():
    text = explain(story(panel("unemployment", "2025-05", main={"FI": "7.1 7.3b"})))
    assert "yes  level" in text
    assert "change: break in series in 2025-05" in text
