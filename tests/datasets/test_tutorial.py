"""The tutorial in docs/datasets.md, run as it is written."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from statwire.generator.cli.main import cli
from support import ROOT

STEP = re.compile(r"^cat > (\S+) <<'EOF'\n(.*?)^EOF$|^statwire ([^\n]+)", re.M | re.S)


def test_the_tutorial_ends_with_a_story_in_the_datasets_own_words():
    page = (ROOT / "docs/datasets.md").read_text(encoding="utf-8")
    tutorial = page.partition("## Tutorial")[2].partition("\n## ")[0]
    stories = []
    for file, content, command in STEP.findall(tutorial):
        if file:
            Path(file).write_text(content, encoding="utf-8")
            continue
        result = CliRunner().invoke(cli, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        if command.startswith("report"):
            stories.append(result.stdout)
    quoted, worded = stories
    assert "“Firms buying cloud services”" in quoted
    assert "55.62%" in quoted
    assert re.search(r"now says `(.+?)`", tutorial)[1] in worded.lower()
    assert "“" not in worded
