import csv
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from statwire import render
from support.browser import PHONE, overflows, tab
from support.site import HOSTILE, hostile_panel, jobless_panel, publish, told
from support.stories import story

FIGURES = jobless_panel(FI="7.0 7.1 7.1 7.3p")
STORY = "unemployment/FI/2025-05"


@pytest.fixture
def site(tmp_path):
    stories = [told(FIGURES, place, lang) for place in ("FI", "EU") for lang in ("en", "fi", "de")]
    return publish(tmp_path / "news" / "two words", *stories)


@pytest.fixture
def served(site, tmp_path):
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    Thread(target=server.serve_forever, daemon=True).start()
    with server:
        yield f"http://127.0.0.1:{server.server_port}/news/two%20words/"
        server.shutdown()


def test_a_reader_finds_a_story_switches_language_and_takes_its_data(page, served):
    page.goto(served)
    page.get_by_role("navigation", name="Countries").get_by_role("link", name="Finland").click()
    page.locator(".teaser a").click()
    page.get_by_role("link", name="Suomi").click()
    expect(page).to_have_url(f"{served}{STORY}/fi.html")
    expect(page.get_by_role("img", name="Viivakaavio")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").first.click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[4][:5] == ["FI", "Suomi", "2025-05", "7.3", "p"]


def test_mouse_and_keyboard_open_one_sentences_evidence(page, site):
    page.goto((site / STORY / "en.html").as_uri())
    shown = page.locator(".evidence:visible")
    expect(shown).to_have_count(0)
    page.locator(".text .sentence").first.click()
    expect(shown.locator(".own")).to_have_text("7.3 p")
    expect(shown).to_contain_text("p provisional")
    expect(shown).to_contain_text("7.3 − 7.1 = 0.2")
    gap = page.get_by_role("button", name="1.4 p")
    gap.press("Enter")
    expect(shown).to_contain_text("7.3 − 5.9 = 1.4")
    page.keyboard.press("Escape")
    expect(shown).to_have_count(0)
    expect(gap).to_be_focused()


def test_every_page_fits_a_phone_and_a_tap_opens_the_evidence(browser, site):
    publish(site, told(hostile_panel(), "DE001", "de"))
    with tab(browser, PHONE, has_touch=True) as page:
        for path in (*site.glob("de/**/*.html"), *site.rglob("de.html")):
            page.goto(path.as_uri())
            assert not overflows(page), path
        page.goto((site / STORY / "de.html").as_uri())
        page.locator(".text .sentence").nth(1).tap()
        expect(page.locator(".evidence:visible")).to_be_in_viewport()
        assert not overflows(page)
        page.get_by_role("button", name="Schließen").tap()
        expect(page.locator(".evidence:visible")).to_have_count(0)


def test_the_words_that_variation_changed_are_marked(page, tmp_path):
    document = told(FIGURES)
    lead = document["paragraphs"][0][0]
    edit = {"original": "", "chosen": "Notably", "alternatives": [], "at": [0, 7]}
    lead |= {"text": f"Notably, {lead['text']}", "edits": [edit]}
    page.goto((publish(tmp_path / "site", document) / STORY / "en.html").as_uri())
    page.get_by_role("button", name="Notably").click()
    expect(page.locator(".evidence:visible mark")).to_have_text("Notably")
    expect(page.locator(".evidence:visible dd").first).to_have_text(lead["plain"])


def test_one_report_is_a_whole_page_in_one_file(page, tmp_path):
    report, asked = story(hostile_panel(), "DE001"), []
    path = tmp_path / "story.html"
    path.write_text(render(report, "html"), encoding="utf-8")
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path.as_uri())
    page.locator("h1 .sentence").click()
    expect(page.locator(".evidence:visible")).to_contain_text(HOSTILE[:-1])
    expect(page.get_by_role("img")).to_have_count(2)
    assert asked == [path.as_uri()]
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").last.click()
    assert download.value.suggested_filename == "DE001-2025-05-ranking.csv"
