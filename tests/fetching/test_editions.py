import json
import os
import re
import tempfile
from datetime import date
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from statwire.generator.data.editions import (
    Edition,
    draft_folder,
    edition_at,
    keep,
    newest_edition,
)
from statwire.generator.data.staleness import staleness
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.period import Period
from support.editions import all_editions

FIRST_FORMAT = {
    "format": 1,
    "file": "jobs.tsv",
    "code": "jobs",
    "date": "2025-03-04",
    "title": "Jobs",
    "labels": {"geo": {"FI": "Finland"}},
    "selection": {"sex": ["T"]},
    "digest": "ab",
    "fetched": "2025-03-04T10:01:00Z",
    "latest": "2025-01",
}


def add(name, text="figures"):
    with draft_folder(name) as folder:
        (folder / "jobs.tsv").write_text(text)
        return keep(name, Edition("jobs", folder / "jobs.tsv", date(2025, 3, 4), "Jobs", {}))


def test_editions_come_back_in_order():
    kept = [add("jobs", str(n)) for n in range(11)]
    assert all_editions("jobs") == kept
    assert newest_edition("JOBS").path.read_text() == "10"
    assert kept[-1].number == 11


def test_a_data_file_leads_back_to_its_own_edition(tmp_path):
    first, _ = add("jobs"), add("jobs")
    assert edition_at(str(first.path)) == first
    assert edition_at(first.path.with_name("mine.csv")) is None
    assert edition_at(tmp_path / "2025" / "jobs.tsv") is None


def test_looking_creates_nothing(home):
    assert newest_edition("jobs") is None
    assert not home.exists()


def test_the_draft_of_a_killed_process_is_ignored_and_cleared(home):
    first = add("jobs")
    draft = home / "editions" / "jobs" / "draft"
    draft.mkdir()
    (draft / "half.tsv").write_text("fig")
    assert newest_edition("jobs") == first
    assert {path.name for path in add("jobs").path.parent.iterdir()} == {"edition.json", "jobs.tsv"}


def test_the_first_format_stays_readable():
    add("jobs").path.with_name("edition.json").write_text(json.dumps(FIRST_FORMAT))
    edition = newest_edition("jobs")
    assert (edition.date, edition.labels["geo"]["FI"]) == (date(2025, 3, 4), "Finland")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ('{"format": 2}', "newer Statwire"),
        ("{", "damaged"),
        (json.dumps(FIRST_FORMAT | {"file": "gone.tsv"}), "damaged"),
    ],
)
def test_an_unreadable_edition_is_not_passed_over(record, cause):
    add("jobs")
    add("jobs").path.with_name("edition.json").write_text(record)
    with pytest.raises(StatwireError, match=cause):
        newest_edition("jobs")


def test_a_home_that_cannot_be_written_is_named(home):
    home.write_text("a file")
    with pytest.raises(StatwireError, match="Set STATWIRE_HOME"):
        add("jobs")


@given(st.text())
@example("..")
@example("../../jobs")
@example("/jobs")
@example("ä" * 300)
def test_any_name_stays_inside_the_editions_folder(name):
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, STATWIRE_HOME=home):
        kept = add(name)
        assert kept.path.resolve().parents[2] == Path(home).resolve() / "editions"
        assert newest_edition(name) == kept


@pytest.mark.parametrize(
    ("code", "title", "latest", "notice"),
    [
        ("jobs", "Jobs", "2026-07", None),
        ("jobs", "Jobs", "2026-Q1", None),
        ("jobs", "Jobs (from 2008)", "2023", None),
        ("jobs", "Jobs (2015-2100)", "2100", None),
        (
            "jobs",
            "Jobs",
            "2025-12",
            "may be retired, or seldom updated: its figures end in 2025-12",
        ),
        ("jobs", "Jobs", "2021", "may be retired"),
        ("jobs", "Jobs (1996-2025)", "2025", "closed series"),
        ("jobs", "Jobs (until 2025)", "2025", "closed series"),
        ("prc_hicp_aind", "Prices", "2025", "is retired.* Fetch prc_hicp_ainr"),
    ],
)
def test_staleness(code, title, latest, notice):
    found = staleness(code, title, latest and Period.parse(latest), date(2026, 9, 30))
    assert re.search(notice, found) if notice else found is None
