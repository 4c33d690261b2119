"""What every language builds on: layers, forms, frames, orthography and the sandbox."""

from decimal import Decimal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from statwire import Reporter, StatwireError
from statwire.generator.cli.main import cli
from statwire.generator.pipeline import Studio
from statwire.generator.previews.audit import audit_language
from statwire.generator.realisation.language import Language, language_codes
from statwire.generator.realisation.numbers import NumberStyle
from support.stories import STUDIO, panel

FIGURES = panel("unemployment", "2025-05", main={"FI": "7.1 7.3"})


def styled(folder, **files):
    (folder / "en").mkdir()
    for name, text in files.items():
        (folder / "en" / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return Reporter(FIGURES, Studio(style=folder)).report(variation=False)


@pytest.mark.parametrize("code", language_codes())
def test_the_language_can_say_everything(code):
    assert list(audit_language(STUDIO.language(code)).problems.values()) == []


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        ("-0.4", "percent", "−0.4%"),
        ("1.0", "percentage_point", "1.0 percentage points"),
        ("1", "year", "1 year"),
        ("12345.6", "number", "12,345.6"),
        ("2.261E+11", "euro", "€226.1 billion"),
        ("1.305E+7", "person", "13.05 million people"),
    ],
)
def test_numbers_take_their_scale_and_plural(value, unit, text):
    assert NumberStyle(STUDIO.language("en")).amount(Decimal(value), unit, "name") == text


@pytest.mark.parametrize(
    ("pieces", "finished"),
    [
        (
            [" ", "", ", ", "the rate ", " ", "rose", " ", ", ", ", then", " ."],
            "The rate rose, then.",
        ),
        (["that was a ", "increase"], "That was an increase"),
        (["a ", "euro area rate"], "A euro area rate"),
        (["“", "x"], "“X"),
        (["“eat a apple's core”", " isn't"], "“eat a apple's core” isn’t"),
    ],
)
def test_orthography_finishes_a_sentence_outside_its_quotations(pieces, finished):
    assert "".join(STUDIO.language("en").orthography(pieces)) == finished


@given(st.lists(st.sampled_from(["", " ", "a ", "de ", "el ", "le ", "o ", "1", ", ", "in", "("])))
def test_orthography_gives_a_piece_for_each_piece(pieces):
    for code in language_codes():
        finished = STUDIO.language(code).orthography(pieces)
        assert len(finished) == len(pieces)
        assert "  " not in "".join(finished)


def test_a_house_style_changes_numbers_terms_and_single_blocks(tmp_path):
    report = styled(
        tmp_path,
        language_toml='numbers.decimal = ","\nunits.percent.name = "{n} per cent"',
        terms_toml='[unemployment.main]\nsubject = "joblessness"',
        mine_j2="{% block lead %}{{ clause }}, we learn{% endblock %}",
    )
    assert report.body[0].text.startswith("Joblessness in Finland")
    assert report.body[0].text.endswith("7,1 per cent in April, we learn.")


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ subject.genitive }}", 'main.subject has no "genitive" form, which block change of'),
        ("{{ subject }} {{ now }} {{ figure }}", "leaves out the place"),
        ("{{ subjekt }}", "'subjekt' is undefined"),
        ("{{ word('soar', 'past') }}", r"has no \[soar\]. It has: rise"),
        ("{% if %}", "line 1"),
        ("{{ figure._style }}", "unsafe"),
        ("{{ say.__globals__ }}", "unsafe"),
        ("{% include '/etc/hostname' %}", "no loader"),
        ("{{ say('change') }}", "recursion"),
        ("{{ separator(1) }}", "has no attribute 'first'"),
        ("{% set a, b = 'x' %}", "not enough values"),
        ("{{ 9 ** 9999999999 }}", "cannot multiply"),
        ("{{ 'a' * 9999999999 }}", "cannot multiply"),
        ("{{ 'a'|center(9999999999) }}", "No filter named 'center'"),
        ("{{ 'a'.zfill(9999999999) }}", "unsafe"),
        ("{% macro a() %}{% endmacro %}", "no macros"),
        ("{% for a in 'ab' %}" * 3 + "{% endfor %}" * 3, "2 deep"),
        ("{% for a in 'ab' if n|d(0) < 50 %}{{ say('change', n=n|d(0) + 1) }}{% endfor %}", "500"),
        pytest.param("{{" + "(" * 500 + ")" * 500 + "}}", "not a template", id="nested"),
    ],
)
def test_a_faulty_template_stops_the_story_and_says_why(tmp_path, template, message):
    with pytest.raises(StatwireError, match=message):
        styled(tmp_path, mine_j2=f"{{% block change %}}{template}{{% endblock %}}")


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("terms_toml", "[unemployment.young]\nsubject = [1]", "terms of young: Expected"),
        ("language_toml", "terms.quoted.quantity.name = 1", r"\[terms.quoted\]: Expected"),
        ("language_toml", "terms.forms.of = 1", r"\[terms.forms\] must be a string"),
        ("language_toml", "orthography.a = {find = 'a{99999999999}', replace = ''}", "too large"),
    ],
)
def test_a_faulty_table_is_named_even_if_the_story_does_not_use_it(tmp_path, file, text, message):
    with pytest.raises(StatwireError, match=message):
        styled(tmp_path, **{file: text})


def test_templates_need_no_room_in_their_cache(tmp_path, monkeypatch):
    def refuse(**_):
        raise PermissionError

    # File modes do not stop root, who may be running the tests.
    monkeypatch.setattr("tempfile.NamedTemporaryFile", refuse)
    assert "7.3%" in styled(tmp_path).body[0].text


def test_a_language_folder_given_as_the_style_is_not_ignored(tmp_path):
    (tmp_path / "words.toml").touch()
    with pytest.raises(StatwireError, match=r"STYLE/en/words\.toml"):
        Language("en", tmp_path)


def test_a_new_language_stops_no_other_from_writing(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(cli, arguments, catch_exceptions=False)

    assert "exists already" in run("languages", "new", "en").stderr
    folder = Path(run("languages", "new", "it", "--like", "es").stdout.strip())
    assert not (folder / "verbs.toml").exists()
    out = tmp_path / "out"
    batch = run("batch", "debt", "--place", "FI", "--variation", "off", "--out", str(out))
    assert batch.exit_code == 0
    assert {path.stem for path in out.rglob("*.txt")} == set(language_codes()) - {"it"}


def test_a_new_language_writes_nothing_until_it_is_translated(home):
    def run(*arguments):
        return CliRunner().invoke(cli, arguments, catch_exceptions=False)

    assert run("languages", "new", "sv").exit_code == 0
    swedish = Language("sv")
    assert swedish.places.places["EL"] == {"name": "Grekland"}
    assert swedish.settings.numbers.decimal == ","
    assert "svenska (draft)" in run("languages", "list").stdout
    assert "still a draft" in run("report", "inflation", "--lang", "sv").stderr
    problems = run("languages", "check", "sv").stderr
    assert 'the place FI has no "adjective" form' in problems
    assert "change.j2 is not translated yet" in problems
    assert "exists already" in run("languages", "new", "sv").stderr


def test_checking_a_dataset_previews_hard_cases_about_no_real_country():
    result = CliRunner().invoke(cli, ["datasets", "check", "deficit", "--lang", "en"])
    assert result.exit_code == 0
    assert all(case in result.stdout for case in ("rank, tie", ", negative", ", gaps"))
    assert "Finland" not in result.stdout
