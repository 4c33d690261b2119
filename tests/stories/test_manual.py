"""The manual's examples, as printed."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import statwire
from statwire.generator.cli.main import cli
from statwire.generator.content.kinds import KINDS

ROOT = Path(__file__).parents[2]


def fenced(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))


@pytest.mark.parametrize("example", fenced("docs/python.md", "python"))
def test_a_python_example_prints_something(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out.strip()


def test_the_house_style_example_works(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "language.toml").write_text(fenced("docs/languages.md", "toml")[0])
    (tmp_path / "en" / "mine.j2").write_text(fenced("docs/languages.md", "jinja")[0])
    text = str(statwire.report("unemployment", style=tmp_path, variation=False))
    assert " per cent" in text
    assert "Seasonal swings" in text


def test_every_kind_of_statement_is_listed():
    page = (ROOT / "docs/reports.md").read_text(encoding="utf-8")
    assert [kind.kind for kind in KINDS if f"`{kind.kind}`" not in page] == []


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^):#]+)[#)]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_readme_opens_with_a_real_story():
    command, printed = fenced("README.md", "console")[0].split("\n", 1)
    result = CliRunner().invoke(cli, command.split()[2:])
    assert result.stdout.split() == printed.split()
