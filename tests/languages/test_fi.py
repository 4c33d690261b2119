"""Finnish cases, agreement and word order, on invented figures."""

import re
from decimal import Decimal

import pytest

from statwire.generator.realisation.numbers import NumberStyle
from support.stories import STUDIO, everyone, frames, panel, story

NUMBERS = NumberStyle(STUDIO.language("fi"))


def plain(text):
    return text.replace("\u00a0", " ")


def told(table, place, kind):
    return {plain(text) for text in frames(table, place, kind, "fi")}


def jobless(**rows):
    field = everyone("2025-05", lambda n: f"{3 + n / 10:.1f} {3.1 + n / 10:.1f}", **rows)
    return panel("unemployment", "2025-05", main=field | {"EU27_2020": "5.0 5.0"})


@pytest.mark.parametrize(
    ("value", "unit", "form", "expected"),
    [
        ("3.7", "percent", "name", "3,7 prosenttia"),
        ("1", "percent", "name", "1 prosentti"),
        ("1.0", "percent", "name", "1,0 prosenttia"),
        ("-0.3", "percent", "elative", "−0,3 prosentista"),
        ("3.7", "percent", "illative", "3,7 prosenttiin"),
        ("3.7", "percent", "short", "3,7 %"),
        ("0.3", "percentage_point", "adessive", "0,3 prosenttiyksiköllä"),
        ("81.7", "year", "illative", "81,7 vuoteen"),
        ("1139", "euro", "elative", "1 139 eurosta"),
        ("1.5e6", "euro", "name", "1,5 miljoonaa euroa"),
        ("1e9", "euro", "name", "1 miljardi euroa"),
        ("2.5e9", "euro", "illative", "2,5 miljardiin euroon"),
        ("2.5e12", "euro", "genitive", "2,5 biljoonan euron"),
        ("5.3", "number", "illative", "tasolle 5,3"),
        ("1.5e6", "number", "illative", "1,5 miljoonaan"),
    ],
)
def test_scales_and_units_take_the_case(value, unit, form, expected):
    assert plain(NUMBERS.amount(Decimal(value), unit, form)) == expected


@pytest.mark.parametrize(
    ("count", "form", "expected"),
    [
        (5, "inessive", "viidessä"),
        (8, "elative", "kahdeksasta"),
        (14, "inessive", "14"),
        (11, "inessive_alone", "11:ssä"),
        (12, "inessive_alone", "12:ssa"),
        (20, "inessive_alone", "20:ssä"),
        (26, "inessive_alone", "26:ssa"),
        (3, "ordinal_partitive", "kolmatta"),
        (7, "ordinal_partitive", "seitsemättä"),
        (12, "ordinal", "12."),
        (1, "ordinal_translative", ""),
        (3, "ordinal_translative", "kolmanneksi"),
        (12, "ordinal_translative", "12:nneksi"),
    ],
)
def test_numerals_inflect(count, form, expected):
    assert NUMBERS.count(count, form, ()).text == expected


@pytest.mark.parametrize(
    ("place", "genitive", "location"),
    [
        ("FI", "Suomen", "Suomessa"),
        ("EL", "Kreikan", "Kreikassa"),
        ("AT", "Itävallan", "Itävallassa"),
        ("CZ", "Tšekin", "Tšekissä"),
        ("NL", "Alankomaiden", "Alankomaissa"),
        ("CY", "Kyproksen", "Kyproksella"),
        ("LU", "Luxemburgin", "Luxemburgissa"),
    ],
)
def test_a_place_owns_the_measure_or_follows_the_verb(place, genitive, location):
    debt = panel("debt", "2024", main={place: "71.0 72.5"})
    renewables = panel("renewables", "2024", main={place: "21.0 20.5"})
    assert told(debt, place, "headline") == {
        f"{genitive} julkinen velkasuhde nousi 72,5 prosenttiin bkt:stä vuonna 2024"
    }
    assert told(renewables, place, "headline") == {
        f"Uusiutuvan energian osuus laski {location} 20,5 prosenttiin vuonna 2024"
    }


@pytest.mark.parametrize(
    ("dataset", "period", "figures", "expected"),
    [
        ("inflation", "2025-05", "2.4 2.1", "Suomen inflaatio hidastui 2,1 prosenttiin"),
        ("inflation", "2025-05", "2.1 2.4", "Suomen inflaatio kiihtyi 2,4 prosenttiin"),
        ("inflation", "2025-05", "-0.2 -0.4", "Suomen inflaatio laski −0,4 prosenttiin"),
        ("gdp", "2025-Q3", "0.2 -0.3", "Suomen talous supistui 0,3 prosenttia heinä–syyskuussa"),
        ("house-prices", "2025-Q1", "1.0 3.7", "Asuntojen hinnat nousivat Suomessa 3,7 prosenttia"),
        ("deficit", "2024", "-1.0 -2.0", "alijäämäsuhde kasvoi 2,0 prosenttiin bkt:stä"),
    ],
)
def test_the_verb_fits_the_measure_and_its_sign(dataset, period, figures, expected):
    (headline,) = told(panel(dataset, period, main={"FI": figures}), "FI", "headline")
    assert expected in headline


@pytest.mark.parametrize(
    ("place", "rows", "kind", "shared"),
    [
        ("FI", {"FI": "9.0 9.1", "ES": "9.9 10.0"}, "rank", "toiseksi korkein"),
        ("FI", {"FI": "9.0 9.1", "NL": "9.0 9.1"}, "rank", "samalla sijalla oli Alankomaat."),
        (
            "FI",
            {"FI": "9.0 9.1", "SE": "9.0 9.1", "ES": "9.0 9.1"},
            "rank",
            "samalla sijalla olivat Espanja ja Ruotsi.",
        ),
        ("FI", {"MT": "4.0 3.9"}, "direction_count", "maassa ja laski yhdessä."),
        ("FI", {"MT": "4.0 3.9"}, "only", "Maltalla"),
        ("FI", {"EL": ": :", "MT": "4.0 3.9"}, "direction_count", "25:ssä vertailun 26"),
        ("FI", {"EL": ": :", "EE": ": :"}, "coverage", "aineistosta Kreikan ja Viron osalta."),
    ],
)
def test_comparisons_agree(place, rows, kind, shared):
    assert all(shared in text for text in told(jobless(**rows), place, kind))


def test_an_incomplete_field_is_not_called_the_eu():
    for text in told(jobless(FI="9.0 9.1", EL=": :"), "FI", "rank"):
        assert "26 EU-maasta" in text and "EU:n" not in text


@pytest.mark.parametrize(
    ("dataset", "period", "rising"),
    [("debt", "2024", 70), ("life-expectancy", "2024", 70), ("unemployment", "2025-01", 4)],
)
def test_a_year_never_meets_a_figure_and_no_sentence_opens_with_a_digit(dataset, period, rising):
    rows = everyone(period, lambda n: " ".join(f"{rising + n / 5 + t / 10:.1f}" for t in range(14)))
    table = panel(dataset, period, main=rows | {"EU27_2020": rows["FR"]})
    for place in ("FI", "SE", "EU"):
        for sentence in story(table, place, "fi").body:
            assert not re.search(r"^\d|\d −?\d", sentence.text)
