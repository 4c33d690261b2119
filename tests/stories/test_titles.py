"""A table with no definition goes by its title."""

import pytest

import statwire
from statwire.generator.cli.main import cli


def lead(tmp_path, title, unit, lang="en"):
    table = tmp_path / "table.tsv"
    table.write_text(f"freq,unit,geo\\TIME_PERIOD\t2024\nA,{unit},FI\t12\n")
    return statwire.report(data=table, title=title, lang=lang, variation=False).body[0].text


@pytest.mark.parametrize(
    ("title", "unit", "opening"),
    [
        ("Job vacancy rate", "PC", "The job vacancy rate in Finland was 12%"),
        ("NEET rate", "PC", "The NEET rate in Finland was 12%"),
        ("Share of cyclists", "PC", "The share of cyclists in Finland was 12%"),
        ("Road deaths", "NR", "Road deaths in Finland were 12 "),
        ("GDP per head", "EUR_HAB", "GDP per head in Finland was €12"),
        ("Labour cost index", "I20", "The labour cost index in Finland was 12 points"),
    ],
)
def test_a_plain_english_title_is_the_subject(tmp_path, title, unit, opening):
    assert lead(tmp_path, title, unit).startswith(opening)


@pytest.mark.parametrize(
    ("title", "unit"),
    [
        # "Real GDP was 12%" would pass a growth rate off as a level.
        ("Real GDP", "PCH_PRE"),
        ("Road deaths", "PC"),
        ("Firms buying cloud services", "PC"),
        ("Job Vacancy Rate", "PC"),
        ("Exports to Germany", "MIO_EUR"),
        ("<b>Job</b> vacancy rate", "PC"),
    ],
)
def test_any_other_title_is_quoted(tmp_path, title, unit):
    assert f"“{title}”" in lead(tmp_path, title, unit)


def test_other_languages_quote_it(tmp_path):
    assert "„Job vacancy rate“" in lead(tmp_path, "Job vacancy rate", "PC", "de")


def test_a_new_language_does_not_inherit_the_english_rules(tmp_path):
    cli(["languages", "new", "sv", "--out", str(tmp_path)], standalone_mode=False)
    settings = (tmp_path / "sv" / "language.toml").read_text(encoding="utf-8")
    assert "[terms.quoted]" in settings
    assert "{lower}" not in settings


def test_each_series_of_a_table_has_ids_of_its_own(tmp_path):
    table = tmp_path / "table.tsv"
    table.write_text("freq,unit,geo\\TIME_PERIOD\t2024\nA,PC,FI\t12\nA,NR,FI\t340\n")
    ids = [
        statwire.report(data=table, select={"unit": unit}, title=title, variation=False).id
        for unit, title in [("PC", "Cats"), ("NR", "Cats"), ("NR", "Dogs"), ("NR", "Dogs")]
    ]
    assert len(set(ids)) == 3
    assert ids[2] == ids[3]
