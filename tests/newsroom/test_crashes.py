"""Real processes, killed or run side by side."""

import subprocess
import sys

import pytest

from statwire.generator.newsroom.archive import open_archive
from statwire.generator.newsroom.review import Action
from statwire.generator.newsroom.stories import Edit, as_published, entries
from support.newsroom import act, entry

REVISED = {"FI": "7.0 7.1 6.9 7.0", "SE": "8.0 8.3 8.1"}
EDIT = Edit("Ours", ["Our text."])
# Dies, as under SIGKILL, just before its nth write to the archive or to a file.
DOOMED = """
import os, sqlite3, sys
from statwire.generator.cli.main import main
left, connect, replace = [int(sys.argv[1])], sqlite3.connect, os.replace
def step(statement="COMMIT"):
    left[0] -= statement.startswith(("COMMIT", "INSERT", "UPDATE"))
    if left[0] == 0:
        os._exit(9)
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(step)
    return connection
sqlite3.connect, os.replace = traced, lambda *paths: (step(), replace(*paths))
main(sys.argv[2:])
"""


def start(arguments, steps=-1):
    command = [sys.executable, "-P", "-c", DOOMED, str(steps), *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def state(jobless):
    with open_archive() as archive:
        stories = [as_published(archive, each) for each in entries(archive)]
    for story in stories:
        assert jobless.output(story["id"])["headline"]["text"] == story["headline"]["text"]
    return sorted(
        (
            s["id"],
            s["headline"]["text"],
            s["newsroom"]["version"],
            len(s["newsroom"]["corrections"]),
        )
        for s in stories
    )


def killed_again_and_again(arguments):
    deaths = 0
    while (code := start(arguments, steps=1 + 3 * deaths).wait()) == 9:
        deaths += 1
    assert (code, deaths > 2) == (0, True)


def two_at_once(arguments):
    assert [each.wait() for each in (start(arguments), start(arguments))] == [0, 0]


def undisturbed(arguments):
    assert start(arguments).wait() == 0


def a_day(jobless, how):
    how((*jobless.batch_arguments(), "--lang", "en", "--place", "FI,SE"))
    act(Action.EDIT, EDIT)
    how(("watch", "--data", jobless.save(**REVISED), "--out", jobless.out, "--format", "json"))
    assert entry().edit == EDIT
    return state(jobless)


@pytest.mark.parametrize("how", [killed_again_and_again, two_at_once])
def test_the_day_ends_as_an_undisturbed_one_does(jobless, tmp_path, monkeypatch, how):
    disturbed = a_day(jobless, how)
    monkeypatch.setenv("STATWIRE_HOME", str(tmp_path / "another home"))
    assert disturbed == a_day(jobless, undisturbed)
    assert len(disturbed) == 3
