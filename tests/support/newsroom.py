"""An invented, current unemployment table, and the commands of a release day."""

import json
from datetime import date

from click.testing import CliRunner

from statwire.generator.cli.main import cli
from statwire.generator.model.period import Frequency, Period
from statwire.generator.newsroom.archive import open_archive
from statwire.generator.newsroom.review import review
from statwire.generator.newsroom.stories import as_published, entry_of
from support.eurostat_server import api_tsv

# `watch` reads the clock, so the table must end lately.
LATEST = Period.of(Frequency.MONTH, date.today().year, date.today().month).shifted(-2)
ROWS = {"FI": "7.0 7.1 7.3", "SE": "8.0 8.0 8.1", "EE": "6.0 6.2 6.1", "DE": "3.0 3.1 3.0"}


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def story_id(place="FI", lang="en", period=LATEST):
    return f"unemployment/{place}/{period}/{lang}"


def entry(story=None):
    with open_archive() as archive:
        return entry_of(archive, story or story_id())


def published(story=None):
    with open_archive() as archive:
        return as_published(archive, entry(story))


def act(action, edit=None, story=None, revision=None, editor="first editor"):
    found = entry(story)
    with open_archive() as archive:
        return review(archive, found.id, revision or found.revision, editor, action, edit)


class Jobless:
    def __init__(self, folder):
        self.path, self.out = folder / "une_rt_m.tsv", folder / "out"

    def table(self, first=None, **rows):
        """Rows start two months before LATEST, unless `first` says otherwise. None drops one."""
        cells = {place: row.split() for place, row in (ROWS | rows).items() if row}
        length = max(map(len, cells.values()))
        periods = [str((first or LATEST.shifted(-2)).shifted(n)) for n in range(length)]
        padded = {
            f"M,SA,TOTAL,PC_ACT,T,{place}": [cell.replace("p", " p") for cell in row]
            + [":"] * (length - len(row))
            for place, row in cells.items()
        }
        return api_tsv("freq,s_adj,age,unit,sex,geo", periods, padded)

    def save(self, first=None, **rows):
        table = self.table(first, **rows)
        self.path.write_bytes(table if isinstance(table, bytes) else table.encode())
        return self.path

    def batch(self, *options, first=None, **rows):
        return run(*self.batch_arguments(first, **rows), *options)

    def batch_arguments(self, first=None, **rows):
        source = ("unemployment", "--data", self.save(first, **rows))
        return ("batch", *source, "--out", self.out, "--format", "json", "--variation", "off")

    def watch(self, *options, first=None, **rows):
        return run("watch", "unemployment", "--data", self.save(first, **rows), *options)

    def output(self, story=None):
        return json.loads((self.out / f"{story or story_id()}.json").read_text(encoding="utf-8"))
