import sqlite3
from datetime import date, timedelta

import pytest

from statwire import StatwireError
from statwire.generator.newsroom import watch
from statwire.generator.newsroom.archive import open_archive
from statwire.generator.newsroom.review import Action, ConflictError, log
from statwire.generator.newsroom.stories import Edit, entries
from statwire.generator.realisation.language import language_codes
from support.newsroom import LATEST, act, entry, published, run, story_id

EDIT = Edit("Our own headline", ["Our own <b>lead</b>."])


@pytest.fixture
def day(jobless):
    assert jobless.batch("--lang", "en", "--place", "FI,SE").exit_code == 0
    return jobless


def corrections(story=None):
    return [each["text"] for each in published(story)["newsroom"]["corrections"]]


def test_a_whole_day_against_a_loopback_eurostat(server, waits, jobless):
    server.publish("une_rt_m", jobless.table(), updated=str(date.today() - timedelta(days=1)))
    assert run("fetch", "unemployment").exit_code == 0
    output = ("--out", jobless.out, "--format", "json")
    assert run("batch", "unemployment", *output, "--variation", "off").exit_code == 0
    act(Action.APPROVE, story=story_id(lang="fi"))
    act(Action.EDIT, EDIT)
    quiet = run("watch", *output)
    assert (quiet.exit_code, quiet.output) == (0, "")

    server.publish("une_rt_m", jobless.table(FI="7.0 7.1 6.9"), updated=str(date.today()))
    result = run("watch", *output)

    assert result.exit_code == 0
    assert f"{story_id()}: the headline is no longer true: Our own headline" in result.stdout
    for lang in language_codes():
        (note,) = corrections(story_id(lang=lang))
        assert "6.9" in note.replace(",", ".")
        assert "7.3" in note.replace(",", ".")
    assert entry(story_id(lang="fi")).status == "pending"
    assert (entry().edit, entry().edit_is_outdated) == (EDIT, True)
    assert jobless.output()["headline"]["text"] == EDIT.headline
    assert run("watch", *output).output == ""


def test_the_same_figures_in_another_spelling_change_nothing(day):
    assert day.watch(FI="7 7.10 7.3").output == ""
    assert entry().revision == 1


def test_a_new_period_gives_new_stories_where_the_last_ones_were_told(day):
    assert day.watch(FI="7.0 7.1 7.3 7.4", DE="3.0 3.1 3.0 2.9").exit_code == 0
    with open_archive() as archive:
        ids = {each.id for each in entries(archive)}
    assert ids == {story_id(), story_id("SE"), story_id(period=LATEST.shifted(1))}
    assert entry().version == 1


def test_a_revised_earlier_figure_is_corrected_while_the_headline_stands(day):
    day.watch(FI="7.0 7.2 7.3")
    assert "was 7.2%, not 7.1%." in corrections()[0]
    assert entry().untrue_headline is None


def test_another_countrys_revision_corrects_the_stories_that_rest_on_it(day):
    day.watch(EE="6.0 6.2 7.9")
    assert len(corrections()) == 1


def test_a_late_country_or_a_lifted_flag_is_an_update_and_no_correction(jobless):
    jobless.batch("--lang", "en", "--place", "FI", FI="7.0 7.1 7.3p", DE="3.0 3.1")
    jobless.watch()
    assert (entry().version, corrections()) == (2, [])


def test_a_withdrawn_figure_takes_its_story_out(day):
    day.watch("--out", day.out, "--format", "json", FI="7.0 7.1")
    assert entry().status == "held"
    assert "withdrawn" in corrections()[0]
    assert not (day.out / f"{story_id()}.json").exists()


def test_a_batch_on_revised_figures_leaves_the_rest_for_watch(day):
    day.batch("--lang", "en", "--place", "FI", FI="7.0 7.1 7.5", SE="8.0 8.0 8.4")
    assert (len(corrections()), len(corrections(story_id("SE")))) == (1, 0)
    day.watch(FI="7.0 7.1 7.5", SE="8.0 8.0 8.4")
    assert (len(corrections()), len(corrections(story_id("SE")))) == (1, 1)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ({"SE": None, "EE": None}, "coverage has collapsed"),
        ({"FI": "7 7", "SE": "8 8", "EE": "6 6", "DE": "3 3"}, "older than"),
        ({"FI": "70 71 73", "SE": "80 80 81", "EE": "60 62 61", "DE": "30 31 30"}, "new unit"),
    ],
)
def test_a_doubtful_edition_holds_the_run_until_it_is_accepted(day, rows, reason):
    result = day.watch(**rows)
    assert (result.exit_code, entry().revision) == (1, 1)
    assert reason in result.stderr
    assert day.watch("--accept", **rows).exit_code == 0
    assert entry().revision == 2


def test_a_new_dimension_holds_the_run(day):
    table = day.path.read_text().replace("geo\\", "area,geo\\").replace(",T,", ",T,TOTAL,")
    day.path.write_text(table)
    assert "structure has changed" in run("watch", "--data", day.path).stderr


def test_a_table_that_stops_being_updated_holds_the_run_once_it_is_overdue(day, monkeypatch):
    class NextYear(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(days=365)

    monkeypatch.setattr(watch, "date", NextYear)
    assert "may be retired" in day.watch().stderr


def test_old_figures_are_news_only_if_a_person_says_so(jobless):
    old = {"first": LATEST.shifted(-40)}
    options = ("--variation", "off", "--lang", "en")
    assert "The run is held" in jobless.watch(*options, **old).stderr
    assert jobless.watch(*options, "--accept", **old).exit_code == 0
    assert "Correction" in jobless.watch(**old, FI="7.0 7.1 7.4").stdout


def test_two_editors_cannot_overwrite_each_other(day):
    act(Action.EDIT, EDIT, revision=1)
    with pytest.raises(ConflictError, match="first editor"):
        act(Action.EDIT, Edit("Another", ["text."]), revision=1, editor="second editor")
    assert entry().edit == EDIT


def test_nobody_approves_a_text_that_they_have_not_seen(day):
    day.watch(FI="7.0 7.1 7.4")
    with pytest.raises(ConflictError):
        act(Action.APPROVE, revision=1)


def test_an_edit_keeps_the_evidence_of_untouched_sentences_and_survives_a_batch(day):
    lead = published()["paragraphs"][0][0]
    act(Action.EDIT, Edit("Ours", [f"{lead['text']} We asked why."]))
    day.batch("--lang", "en", "--place", "FI", "--length", "brief")
    kept, added = day.output()["paragraphs"][0]
    assert (len(kept["claims"]), added["claims"]) == (len(lead["claims"]), [])


def test_a_reverted_edit_stays_in_the_log_and_a_held_story_out_of_the_output(day):
    for action, edit in ((Action.EDIT, EDIT), (Action.REVERT, None), (Action.HOLD, None)):
        act(action, edit)
    with open_archive() as archive:
        lines = log(archive, story_id())
    assert [line.action for line in lines] == ["hold", "revert", "edit", "new"]
    assert EDIT.headline in lines[2].detail
    day.batch("--lang", "en", "--place", "FI")
    assert not (day.out / f"{story_id()}.json").exists()


def test_an_archive_that_cannot_be_read_is_left_alone(day, home):
    path = home / "archive.sqlite"
    with sqlite3.connect(path) as archive:
        archive.execute("PRAGMA user_version = 99")
    with pytest.raises(StatwireError, match="newer Statwire"):
        entry()
    path.write_bytes(b"not a database" * 100)
    assert "left as it is" in day.watch().stderr
    assert path.read_bytes() == b"not a database" * 100
