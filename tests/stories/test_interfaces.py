"""The command, the script and the Python functions, from the offline samples."""

import json
import subprocess
import sys
from pathlib import Path

import pandas
import pytest
from click.testing import CliRunner

import statwire
from statwire.generator.cli.main import cli
from statwire.generator.data.definitions import built_in_definitions
from statwire.generator.realisation.language import language_codes

SCRIPT = Path(__file__).parents[2] / "run_report.py"
TABLE = {"country": ["Finland", "Finland"], "year": [2023, 2024], "value": [10.5, 12.25]}


def run(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


@pytest.mark.parametrize("name", [definition.name for definition in built_in_definitions()])
def test_every_dataset_works_offline_in_every_language(name):
    reporter = statwire.load(name)
    for lang in language_codes():
        for place in (None, "ES"):
            report = reporter.report(place, lang=lang, variation=False)
            assert report.source.is_sample
            assert len(report.body) >= 4
            assert str(report.period.year) in report.notice or report.source.edition


def test_a_path_and_a_data_frame_give_the_same_story(tmp_path):
    frame, path = pandas.DataFrame(TABLE), tmp_path / "own.csv"
    frame.to_csv(path, index=False)
    options = {"title": "Bicycles", "variation": False}
    stories = [statwire.report(frame, **options), statwire.report(path, **options)]
    stories.append(statwire.report(data=str(path), period=2024, **options))
    assert len({str(each) for each in stories}) == 1
    assert "12.25" in stories[0].body[0].text


def test_the_story_goes_to_standard_output_and_the_explanation_does_not():
    result = run("report", "renewables", "--variation", "off", "--format", "json", "--explain")
    assert json.loads(result.stdout)["place"] == "EU"
    assert "unusualness" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["weather"], "inflation"),
        ([], "Name a dataset"),
        (["inflation", "--edition", "March"], "not a date"),
        (["inflation", "--style", "nowhere"], "no style folder"),
        (["inflation", "--data", __file__], "test_interfaces.py"),
    ],
)
def test_bad_input_gets_a_message_and_no_half_story(arguments, message):
    result = run("report", *arguments, "--variation", "off")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_the_script_is_the_report_command_and_needs_no_torch_without_variation():
    arguments = ["inflation", "--place", "FI", "--variation", "off"]
    command = [sys.executable, "-X", "importtime", SCRIPT, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout == run("report", *arguments).stdout
    assert "jinja2" in result.stderr
    assert "torch" not in result.stderr


def test_without_its_model_a_story_keeps_the_template_wording(tmp_path):
    report = statwire.report("inflation", place="FI", model=str(tmp_path))
    assert statwire.as_dict(report)["variation"]["applied"] is False
    assert str(report) == str(statwire.report("inflation", place="FI", variation=False))


@pytest.mark.model
@pytest.mark.parametrize("lang", ["en", "fi"])
def test_seeds_change_the_wording_and_never_the_claims(lang):
    reporter = statwire.load("inflation")
    stories = [reporter.report("FI", lang=lang, seed=seed) for seed in range(3)]
    edits = [[edit for sentence in each.sentences for edit in sentence.edits] for each in stories]
    assert len({str(each) for each in stories}) > 1
    assert min(map(len, edits)) >= 3
    assert {edit.operation for each in edits for edit in each} == {"lexicalize", "relexicalize"}
    for each in stories[1:]:
        assert [(s.plain, s.claims) for s in each.sentences] == [
            (s.plain, s.claims) for s in stories[0].sentences
        ]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = run("languages", "new", "sv", "--out", str(tmp_path / "file" / "style"))
    assert result.exit_code == 1
    assert "style: Not a directory" in result.stderr


def test_a_title_in_another_encoding_is_refused(tmp_path):
    pandas.DataFrame(TABLE).to_csv(tmp_path / "own.csv", index=False)
    options = "--title", "Ty\udcf6", "--variation", "OFF"
    for command in (["report"], ["batch", "--out", str(tmp_path / "out")]):
        assert "terminal's encoding" in run(*command, str(tmp_path / "own.csv"), *options).stderr


def test_a_batch_names_an_unknown_place_once_for_all_languages(tmp_path):
    result = run("batch", "debt", "--place", "XX", "--variation", "off", "--out", str(tmp_path))
    assert result.stderr.count("Unknown place") == 1
