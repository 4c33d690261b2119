import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from xml.etree.ElementTree import parse

import feedparser
import pytest

from statwire import StatwireError, load
from statwire.generator.newsroom import output, website
from statwire.generator.newsroom.review import Action
from statwire.generator.newsroom.stories import Edit
from statwire.generator.pipeline import Reporter
from statwire.generator.publishing.document import displayed
from statwire.generator.publishing.labels import site_problems
from statwire.generator.realisation.language import Language, language_codes
from support.newsroom import LATEST, act, run, story_id
from support.site import (
    HOSTILE,
    broken_links,
    elements,
    files,
    headlines,
    hostile_panel,
    jobless_panel,
    publish,
    read,
    regions_panel,
    told,
)
from support.stories import STUDIO, panel

AS_SITE = ("--format", "html", "--lang", "en,fi")


def worth(document, news_value):
    return {**document, "news_value": news_value}


def alone(dataset, place, end="2024"):
    return told(panel(dataset, end, main={place: "50 51 52"}), place)


def test_a_batch_makes_a_site_whose_links_all_stay_inside_it(jobless):
    assert jobless.batch(*AS_SITE).exit_code == 0
    assert list(broken_links(jobless.out)) == []
    stories = {story_id(place, "fi") for place in ("EU", "DE", "EE", "FI", "SE")}
    assert set(headlines(jobless.out / "fi/index.html")) == stories
    assert set(headlines(jobless.out / "fi/topics/unemployment.html")) == stories
    assert headlines(jobless.out / "en/places/SE.html") == [story_id("SE")]
    assert headlines(jobless.out / "index.html") == headlines(jobless.out / "en/index.html")
    assert "Eurostat is not responsible" in read(jobless.out / "index.html")


def test_the_front_page_leads_with_the_best_and_mixes_topics(tmp_path):
    debts = [worth(alone("debt", place), 3 - n / 10) for n, place in enumerate(("IT", "FI", "SE"))]
    publish(tmp_path, worth(alone("renewables", "DE"), 2), *debts)
    assert headlines(tmp_path / "index.html") == [
        f"{story}/2024/en" for story in ("debt/IT", "renewables/DE", "debt/FI", "debt/SE")
    ]


def test_old_figures_do_not_lead_and_an_overtaken_story_leaves_the_front_page(tmp_path):
    old = [worth(alone("debt", place, "2015"), 3) for place in ("FI", "SE")]
    publish(tmp_path, *old, worth(alone("debt", "FI"), 1))
    assert headlines(tmp_path / "index.html") == ["debt/FI/2024/en", "debt/SE/2015/en"]
    assert headlines(tmp_path / "en/places/FI.html") == ["debt/FI/2024/en", "debt/FI/2015/en"]


def test_runs_add_up_to_the_same_bytes_in_any_order(tmp_path):
    stories = [told(jobless_panel()), alone("debt", "SE"), told(jobless_panel(), lang="de")]
    for each in stories:
        publish(tmp_path / "one by one", each)
    assert files(tmp_path / "one by one") == files(publish(tmp_path / "at once", *stories[::-1]))


def test_another_process_writes_the_same_bytes(jobless, tmp_path):
    jobless.batch(*AS_SITE, "--place", "FI")
    first = files(jobless.out)
    shutil.rmtree(jobless.out)
    arguments = (*jobless.batch_arguments(), *AS_SITE, "--place", "FI")
    program = "from statwire.generator.cli.main import main; main()"
    subprocess.run([sys.executable, "-P", "-c", program, *arguments], check=True)
    assert files(jobless.out) == first


def test_watch_adds_new_stories_and_shows_corrections(jobless):
    publish(jobless.out, alone("debt", "SE"))
    jobless.batch(*AS_SITE, "--place", "FI")
    jobless.watch("--out", jobless.out, "--format", "html", FI="7.0 7.1 6.9 6.8")
    newest = story_id(period=LATEST.shifted(1))
    assert headlines(jobless.out / "en/places/FI.html") == [newest, story_id()]
    assert headlines(jobless.out / "en/topics/debt.html") == ["debt/SE/2024/en"]
    assert headlines(jobless.out / "fi/corrections.html") == [story_id(lang="fi")]
    assert 'class="correction"' in read(jobless.out / f"{story_id()}.html")
    feed = feedparser.parse(jobless.out / "en/feed.xml")
    corrected = next(each for each in feed.entries if each.id == f"urn:statwire:{story_id()}")
    assert not feed.bozo
    assert corrected.content[0].value.startswith("<p>Correction")
    assert "Eurostat is not responsible" in corrected.content[0].value


@pytest.mark.parametrize("places", ["FI", "FI,SE"])
def test_a_held_story_leaves_no_trace(jobless, places):
    jobless.batch(*AS_SITE, "--place", places)
    act(Action.HOLD)
    jobless.batch(*AS_SITE, "--place", "FI")
    left = files(jobless.out)
    assert not [path for path, content in left.items() if story_id() in f"{path}{content}"]
    assert f"{story_id(lang='fi')}.html" in left
    assert list(broken_links(jobless.out)) == []


def test_an_edit_stays_text_and_has_no_evidence(jobless):
    jobless.batch(*AS_SITE, "--place", "FI")
    act(Action.EDIT, Edit(HOSTILE, [HOSTILE]))
    jobless.batch(*AS_SITE, "--place", "FI")
    assert "An editor wrote this" in read(jobless.out / f"{story_id()}.html")
    assert_only_text(jobless.out, HOSTILE[:-1])


def test_titles_labels_and_names_stay_text(tmp_path):
    site = publish(tmp_path / "site", told(hostile_panel(), "DE001"))
    assert {path.name for path in tmp_path.iterdir()} == {"site", "home"}
    assert list(broken_links(site)) == []
    assert_only_text(site, HOSTILE[:-1])


def assert_only_text(site, words):
    for page in site.rglob("*.html"):
        tags = [tag for tag, _ in elements(read(page))]
        assert (tags.count("img"), tags.count("script"), tags.count("title")) == (0, 1, 1)
    assert words in parse(site / "en/feed.xml").find("{*}entry/{*}title").text


def test_regions_are_listed_under_their_country_a_page_at_a_time(tmp_path):
    reporter = Reporter(regions_panel(70), STUDIO)
    reports = (reporter.report(p, length="alert", variation=False) for p in reporter.places())
    publish(tmp_path, *map(displayed, reports))
    first, second = (headlines(tmp_path / f"en/places/{name}.html") for name in ("DE", "DE.2"))
    assert first[0] == "unemployment/DE/2025-05/en"
    assert len({*first, *second}) == len(first + second) == 71
    assert list(broken_links(tmp_path)) == []


def test_a_run_killed_at_any_write_leaves_a_working_site_and_a_rerun_finishes(
    tmp_path, monkeypatch
):
    kept, held = told(jobless_panel()), told(jobless_panel(), "SE")
    later = [{**held, "newsroom": {"status": "held"}}, told(jobless_panel(), lang="fi")]
    start = publish(tmp_path / "start", kept, held)
    due = files(publish(shutil.copytree(start, tmp_path / "undisturbed"), *later))
    write = output.write_atomically
    for allowed in count():
        site, writes = shutil.copytree(start, tmp_path / str(allowed)), iter(range(allowed))
        with monkeypatch.context() as patch:
            patch.setattr(output, "write_atomically", lambda *a, w=writes: (next(w), write(*a)))
            try:
                publish(site, *later)
                break
            except (StopIteration, RuntimeError):
                assert kept["id"] in headlines(site / "index.html")
        assert files(publish(site, *later)) == due
    assert allowed > 8


def test_runs_at_once_lose_nothing(tmp_path):
    stories = [told(jobless_panel(), place) for place in ("FI", "SE", "DE", "EU")]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda each: publish(tmp_path / "racing", each), stories))
    assert files(tmp_path / "racing") == files(publish(tmp_path / "calm", *stories))


def test_a_page_that_cannot_be_drawn_stops_no_other(jobless, monkeypatch):
    draw = website.body_of
    monkeypatch.setattr(website, "body_of", lambda s: draw({} if s["place"] == "FI" else s))
    result = jobless.batch(*AS_SITE, "--place", "FI,SE")
    assert (result.exit_code, headlines(jobless.out / "index.html")) == (1, [story_id("SE")])
    assert f"{story_id()}: internal error" in result.stderr


def test_someone_elses_site_is_not_overwritten(jobless):
    jobless.out.mkdir()
    (jobless.out / "index.html").write_text("Mine")
    result = jobless.batch(*AS_SITE)
    assert (result.exit_code, files(jobless.out)) == (1, {"index.html": b"Mine"})
    assert "did not write" in result.stderr


def test_a_damaged_record_is_named_and_publishing_the_story_again_mends_it(tmp_path):
    story = alone("debt", "FI")
    whole = files(publish(tmp_path / "site", story))
    (tmp_path / "site/.statwire/stories/debt/FI/2024/en.z").write_bytes(b"?")
    with pytest.raises(StatwireError, match=r"en\.z cannot be read"):
        publish(tmp_path / "site")
    assert files(publish(tmp_path / "site", story)) == whole


def test_a_house_style_renames_the_site(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/site.toml").write_text('name = "Figures & Co"')
    story = displayed(load("debt", style=tmp_path).report("FI", variation=False))
    assert "<title>Figures &amp; Co</title>" in read(publish(tmp_path / "s", story) / "index.html")


@pytest.mark.parametrize("code", language_codes())
def test_every_language_has_the_sites_words(code):
    assert list(site_problems(Language(code))) == []


def test_a_new_language_gets_the_words_and_its_check_names_faults(home):
    run("languages", "new", "sv")
    words = home / "languages/sv/site.toml"
    words.write_text(read(words).replace("tagline =", "motto =").replace("Q{number}", "K"), "utf-8")
    problems = " ".join(map(str, site_problems(Language("sv"))))
    assert all(part in problems for part in ("lacks tagline", "uses motto", "quarter must use"))


def test_the_demo_builds_a_site_and_files_nothing(home, monkeypatch):
    write = Reporter.report
    monkeypatch.setattr(Reporter, "report", lambda *a, **k: write(*a, **k | {"variation": False}))
    assert run("demo").stdout.rstrip().endswith(str(home.resolve() / "demo/index.html"))
    assert len(headlines(home / "demo/fi/index.html")) > 20
    assert not (home / "archive.sqlite").exists()
