"""Notes and flags that would be false, and older figures that would pass for a revision."""

from datetime import date

import pytest

from statwire import Reporter, StatwireError
from statwire.generator.newsroom.review import Action
from statwire.generator.newsroom.revisions import judge
from statwire.generator.newsroom.stories import Edit
from statwire.generator.publishing.document import displayed
from statwire.generator.realisation.language import language_codes
from support.newsroom import LATEST, act, entry, published, run, story_id
from support.stories import panel, story

EDIT = Edit("Ours", ["It was 7.3%."])
REVISED = {"FI": "7.0 7.1 6.9"}
ONE_STORY = ("--lang", "en", "--place", "FI")


def notes(story=None):
    return [each["text"] for each in published(story)["newsroom"]["corrections"]]


def test_only_a_text_that_was_updated_is_said_to_be(jobless):
    jobless.batch("--place", "FI")
    for lang in language_codes():
        act(Action.EDIT, EDIT, story_id(lang=lang))
    jobless.watch(**REVISED)
    jobless.watch()
    for lang in language_codes():
        act(Action.REVERT, story=story_id(lang=lang))
    jobless.watch(**REVISED)
    for lang in language_codes():
        edited, _, updated = notes(story_id(lang=lang))
        assert updated.startswith(f"{edited} ")
    assert notes()[2].removeprefix(notes()[0]) == " The story has been updated."


def test_a_note_does_not_say_that_an_unprinted_figure_was_published(jobless, tmp_path):
    (tmp_path / "style/en").mkdir(parents=True)
    terse = "{% block change %}{{ subject }} {{ here }} was {{ figure }} {{ now }}{% endblock %}"
    (tmp_path / "style/en/terse.j2").write_text(terse)
    jobless.batch(*ONE_STORY, "--length", "alert", "--style", tmp_path / "style")
    assert "7.1" not in jobless.output()["paragraphs"][0][0]["text"]
    jobless.watch(FI="7.0 7.5 7.3")
    (note,) = notes()
    assert "7.1" not in note


def test_a_note_names_the_euro_area_for_a_month_before_it_grew():
    old, new = (
        panel("unemployment", "2023-01", main={"EU27_2020": "6.1 6.0", "EA20": f"{december} 6.6"})
        for december in ("6.8", "6.9")
    )
    verdict = judge(displayed(story(old, "EU")), displayed(story(new, "EU")), Reporter(new))
    assert "in the euro area in December 2022 was 6.9%, not 6.8%" in verdict.correction


def test_a_withdrawn_story_cannot_be_approved_until_its_figure_is_back(jobless):
    jobless.batch(*ONE_STORY)
    jobless.watch(FI="7.0 7.1")
    with pytest.raises(StatwireError, match="stays held"):
        act(Action.APPROVE)
    jobless.watch()
    assert (act(Action.APPROVE).status, notes()) == ("approved", [])


def test_a_house_style_makes_no_headline_untrue(jobless, tmp_path):
    (tmp_path / "style/en").mkdir(parents=True)
    (tmp_path / "style/en/places.toml").write_text(
        '[places.FI]\nname = "Suomi"\nadjective = "Suomi"'
    )
    jobless.batch(*ONE_STORY)
    before = entry().headline
    assert jobless.batch(*ONE_STORY, "--style", tmp_path / "style").exit_code == 0
    assert entry().headline != before
    assert (entry().untrue_headline, notes()) == (None, [])


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        pytest.param(REVISED, {}, id="replaced"),
        pytest.param({"FI": "7.0 7.1 6.9 7.0"}, {"FI": "7.0 7.1 7.5"}, id="ends earlier"),
    ],
)
def test_a_batch_on_older_figures_corrects_nothing(jobless, newer, older):
    jobless.batch(*ONE_STORY)
    jobless.watch(**newer)
    standing = entry()
    assert jobless.batch(*ONE_STORY, **older).exit_code == 0
    assert entry() == standing
    assert jobless.output()["headline"]["text"] == standing.headline


def test_a_story_first_written_from_older_figures_is_corrected_by_the_next_watch(jobless):
    jobless.batch(*ONE_STORY)
    jobless.watch(SE="8.0 8.0 8.4")
    jobless.batch("--lang", "en", "--place", "SE")
    jobless.watch(SE="8.0 8.0 8.4")
    assert "8.4" in notes(story_id("SE"))[0]


def test_a_fetched_edition_does_not_undo_the_file_that_replaced_it(server, waits, jobless):
    server.publish("une_rt_m", jobless.table(), updated=str(date.today()))
    run("fetch", "unemployment")
    batch = ("batch", "unemployment", *ONE_STORY, "--variation", "off", "--format", "json")
    run(*batch, "--out", jobless.out)
    jobless.watch(**REVISED)
    assert "a later file has replaced" in run("watch").stderr
    run(*batch, "--out", jobless.out)
    assert len(jobless.output()["newsroom"]["corrections"]) == 1
    assert "6.9" in jobless.output()["headline"]["text"]


def test_a_download_that_lost_its_series_holds_the_run(server, waits, jobless):
    server.publish("une_rt_m", jobless.table(), updated=str(LATEST.last_day))
    run("watch", "unemployment", *ONE_STORY, "--variation", "off")
    first, *rows = jobless.table().replace("geo\\", "area,geo\\").splitlines(keepends=True)
    split = [row.replace(",T,", f",T,{area},") for row in rows for area in ("CITY", "RURAL")]
    server.publish("une_rt_m", "".join([first, *split]), updated=str(date.today()))
    result = run("watch")
    assert "The run is held. The table's structure has changed." in result.stderr
    assert (result.exit_code, entry().revision) == (1, 1)


def test_an_edit_loses_what_no_feed_could_carry_and_keeps_no_break_spaces(jobless):
    jobless.batch(*ONE_STORY)
    edit = act(Action.EDIT, Edit("A\x00B\ud800", ["7,3\u00a0%\x0b\r\nmore", " "])).edit
    assert edit == Edit("A B", ["7,3\u00a0% more"])
