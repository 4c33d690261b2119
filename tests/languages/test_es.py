"""Spanish articles, contractions, agreement and numbers. In the tables, _ is a no-break space."""

import re
from decimal import Decimal

import pytest

from statwire.generator.realisation.numbers import Count, NumberStyle
from statwire.variation.evaluation.traps import parse_sentence
from support.stories import STUDIO, everyone, frames, panel, story
from support.variation import single_edits, variator

SPANISH = STUDIO.language("es")
NUMBERS = NumberStyle(SPANISH)


def shown(text):
    return text.replace("\u00a0", "_")


def told(table, place, kind):
    return {shown(sentence) for sentence in frames(table, place, kind, "es")}


def all_match(sentences, pattern):
    assert not [sentence for sentence in sentences if not re.search(pattern, sentence)]


def ranked(dataset, period, **exceptions):
    """The member states at 11.0, 12.0 and so on: Austria is lowest and Slovakia highest."""
    return panel(dataset, period, main=everyone(period, lambda n: f"{11 + n}.0", **exceptions))


@pytest.mark.parametrize(
    ("value", "unit", "form", "expected"),
    [
        ("7.3", "percent", "at", "el 7,3_%"),
        ("-0.4", "percent", "at", "el −0,4_%"),
        ("4.2", "percent", "by", "un 4,2_%"),
        ("1381", "euro", "at", "1381 euros"),
        ("22630", "euro", "that", "los 22_630 euros"),
        ("1", "euro", "name", "1 euro"),
        ("1.5E+6", "euro", "name", "1,5 millones de euros"),
        ("2.5E+9", "euro", "name", "2500 millones de euros"),
        ("4.708E+11", "euro", "name", "470_800 millones de euros"),
        ("2.5E+12", "euro", "name", "2,5 billones de euros"),
        ("287000", "person", "that", "las 287_000 personas"),
        ("3.48E+6", "person", "that", "los 3,48 millones de personas"),
    ],
)
def test_figures(value, unit, form, expected):
    assert shown(NUMBERS.amount(Decimal(value), unit, form)) == expected


@pytest.mark.parametrize(
    ("number", "form", "gender", "expected"),
    [
        (3, "ordinal", None, "tercer"),
        (3, "ordinal_alone", None, "tercero"),
        (3, "ordinal", "feminine", "tercera"),
        (13, "ordinal", None, "decimotercer"),
        (21, "ordinal", None, "vigesimoprimer"),
        (24, "ordinal", "feminine", "24.ª"),
        (1, "name", "feminine", "una"),
    ],
)
def test_numerals_agree(number, form, gender, expected):
    assert Count(NUMBERS, number)(form, gender).text == expected


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["subió a ", "el 7,3 %"], "Subió al 7,3 %"),
        (["fue de", " ", "el 7,3 %"], "Fue del 7,3 %"),
        (["desde ", "el 7,3 %", " hasta ", "el 8 %"], "Desde el 7,3 % hasta el 8 %"),
        (["el dato ", "de el Reino Unido"], "El dato del Reino Unido"),
        (["el dato ", "de El Hierro"], "El dato de El Hierro"),
        (["España", " y ", "Italia"], "España e Italia"),
        (["Bretagne", " y ", "Île-de-France"], "Bretagne e Île-de-France"),
        (["Kriti", " y ", "Ionia Nisia"], "Kriti y Ionia Nisia"),
        (["Grecia", " y ", "Hungría"], "Grecia y Hungría"),
        (
            ["el indicador ", "«Pan y ingresos de el año»"],
            "El indicador «Pan y ingresos de el año»",
        ),
        (["subió ", "1,0 punto porcentual"], "Subió 1,0 puntos porcentuales"),
        (["son ", "1,00 millón de euros"], "Son 1,00 millones de euros"),
    ],
)
def test_orthography(pieces, expected):
    assert "".join(SPANISH.orthography(pieces)) == expected


@pytest.mark.parametrize(
    ("dataset", "period", "place", "figures", "kind", "pattern"),
    [
        (
            "unemployment",
            "2025-05",
            "FI",
            "7.1 7.3",
            "change",
            r" el 7,3_%.* [ad]e?l 7,1_% de abril",
        ),
        (
            "inflation",
            "2025-05",
            "ES",
            "2.9 2.1",
            "headline",
            r"se modera al 2,1_% en mayo de 2025$",
        ),
        ("inflation", "2025-05", "ES", "-0.9 -0.2", "headline", r"España sube al −0,2_% en mayo"),
        (
            "inflation",
            "2025-05",
            "ES",
            "-0.9 -0.2",
            "growth",
            r"precios de consumo fueron .*más bajos",
        ),
        (
            "gdp",
            "2025-Q3",
            "NL",
            "0.2 -0.3",
            "growth",
            r"de los Países Bajos se contrajo un 0,3_% en el tercer",
        ),
        ("gdp", "2025-Q3", "NL", "0.2 -0.3", "sign_change", r"(un aumento|una subida) del 0,2_%"),
        (
            "deficit",
            "2024",
            "PT",
            "0.5 -1.2",
            "level",
            r"^El déficit público de Portugal se situó en el 1,2_% del PIB",
        ),
        (
            "deficit",
            "2024",
            "NL",
            "0.5 -1.2 -1.4",
            "sign_streak",
            r"Países Bajos (registraron|encadenaron) .*déficit",
        ),
        (
            "debt",
            "2024",
            "IT",
            "131.0 134.0",
            "headline",
            r"^La deuda pública de Italia sube al 134,0_% del PIB en 2024$",
        ),
        # With no figure beside it, the headline must say that this is a ratio.
        (
            "debt",
            "2024",
            "IT",
            "131 135 134 133 132",
            "headline",
            r"^La deuda pública .* del PIB|^La ratio de deuda pública de Italia",
        ),
    ],
)
def test_one_place(dataset, period, place, figures, kind, pattern):
    all_match(told(panel(dataset, period, main={place: figures}), place, kind), pattern)


@pytest.mark.parametrize(
    ("dataset", "period", "place", "pattern"),
    [
        ("unemployment", "2025-05", "SE", r"(la tercera( tasa)? más alta|el tercero más alto)"),
        ("unemployment", "2025-05", "BE", r"(la segunda( tasa)? más baja|el segundo más bajo)"),
        (
            "health-spending",
            "2023",
            "SE",
            r"(el tercero más alto|la tercera ratio más alta) de la UE",
        ),
    ],
)
def test_ranks_agree(dataset, period, place, pattern):
    all_match(told(ranked(dataset, period), place, "rank"), pattern)


def test_an_incomplete_field_is_not_called_the_eu():
    table = ranked("unemployment", "2025-05", EL=":")
    all_match(told(table, "SK", "rank"), r"más alt[ao] entre los 26 países de la UE con datos")


def test_a_tie_is_listed_with_e_before_i():
    table = ranked("unemployment", "2025-05", ES="50.0", IT="50.0")
    highest = [sentence for sentence in told(table, "FI", "extremes") if "50,0" in sentence]
    assert highest
    all_match(highest, r"España e Italia \(50,0_% en ambos casos\)")


def test_a_neighbour_has_its_gender():
    table = ranked("unemployment", "2025-05", FR="1.0", PT="20.5")
    all_match(told(table, "ES", "peers"), r"[Ee]n el vecino Portugal")


def test_the_notice_says_that_eurostat_did_not_translate():
    report = story(panel("unemployment", "2025-05", main={"ES": "10.9 10.8"}), "ES", "es")
    assert "traducción y adaptación al español no realizada por Eurostat" in str(report)


@pytest.mark.parametrize(
    ("dataset", "period", "benchmark"),
    [("unemployment", "2025-05", "la media de la UE"), ("income", "2024", "l dato de la UE")],
)
def test_only_a_rate_has_an_average(dataset, period, benchmark):
    figures = {"ES": "9.0", "EU27_2020": "7.0"}
    series = {"main": figures, "pps": figures} if dataset == "income" else {"main": figures}
    all_match(told(panel(dataset, period, **series), "ES", "gap"), benchmark)


def test_a_list_of_extremes_names_the_measure_by_its_plural():
    sentences = told(ranked("unemployment", "2025-05"), "FI", "extremes")
    highest = [sentence for sentence in sentences if "Eslovaquia" in sentence]
    assert highest
    all_match(highest, r"las tasas de paro más altas")


def test_a_converted_sum_says_so():
    table = panel("debt", "2024", main={"HU": "73.0"}, total={"HU": "144000 146000"})
    all_match(told(table, "HU", "count"), r"de Hungría equivalió a 146_000 millones de euros")


def test_interanual_stays_beside_its_figure():
    table = panel(
        "inflation", "2025-05", main={"ES": "2.0"}, food={"ES": "-1.0"}, energy={"ES": "-3.0"}
    )
    all_match(told(table, "ES", "components"), r"un 1,0_% interanual, y los de la energía, un 3,0")


def test_a_headline_tells_growth_by_what_grew():
    table = panel("gdp", "2025-Q3", main={"ES": "1.0 0.2 0.3 0.1 0.4 0.2 0.3 0.2 0.9"})
    all_match(told(table, "ES", "headline"), r"^La economía de España crece un 0,9_%, su ritmo más")


def test_an_earlier_surplus_is_called_one():
    table = panel("deficit", "2024", main={"FI": "4.2" + " -2.0" * 9 + " -1.0"})
    assert told(table, "FI", "long_run") == {
        "En 2014, Finlandia tenía un superávit del 4,2_% del PIB."
    }


@pytest.mark.parametrize("kind", ["rank_change", "gap_move"])
def test_a_month_a_year_ago_is_dated(kind):
    rows = {"FI": "7.1 " * 12 + "7.9", "EU27_2020": "6.0 " * 13}
    if kind == "rank_change":
        rows = everyone("2025-05", lambda n: f"{3 + n / 5:.1f} " * 13, **rows)
    all_match(told(panel("unemployment", "2025-05", main=rows), "FI", kind), "mayo de 2024")


@pytest.mark.parametrize(
    ("sentence", "word", "fits"),
    [
        ("La inflación [subió|rise.past.bare] en 10 países.", "creció", False),
        ("El déficit [aumentó|widen.past.bare] en 10 países.", "creció", True),
        ("Los precios [subieron|rise.past.plural.by] un 0,1 %.", "se elevaron", False),
        ("Fue inferior, con una [diferencia|gap_noun.singular] de 0,2 puntos.", "brecha", False),
        ("Eso supone una [diferencia|gap_noun.singular] de 110 euros.", "brecha", True),
        ("La [caída|fall_noun.singular.feminine] había sido del 2,9 %.", "reducción", False),
        ("Hungría [registró|record.past] la octava proporción más alta.", "anotó", False),
        ("Hungría [registró|record.past] la mayor subida.", "anotó", True),
        ("La tasa [registró|record.past] su nivel más alto.", "tuvo", False),
        ("Hungría [registró|record.past] la mayor subida.", "tuvo", False),
        ("Tras un [descenso|fall_noun.singular.masculine] de 295 euros.", "retroceso", False),
        ("[|opening+contrast] la tasa quedó por debajo.", "en cambio,", False),
        ("[|opening+contrast] entre los jóvenes, quedó por debajo.", "en cambio,", True),
        ("[|opening+counterpart] Malta registró la tasa más baja.", "en cambio,", True),
        ("[|opening+counterpart] Malta registró la más baja.", "en sentido contrario,", False),
        ("La tasa subió en 23 y bajó [|amount+few] en dos.", "apenas", False),
        ("En 2014, la cuota era de [|amount+few] el 4,5 %.", "apenas", True),
        ("La tasa [se situó|lie.past.level] en su nivel más alto.", "quedó", False),
        (
            "Las tasas más altas [se registraron|occur.past.plural] en Malta.",
            "se produjeron",
            False,
        ),
        ("Subió hasta 9 euros, [frente a|against.base.start] los 8 de 2023.", "desde", True),
    ],
)
def test_variation_keeps_a_word_to_its_own_idiom(sentence, word, fits):
    verdicts = variator("es").verdicts(parse_sentence(sentence), 1)
    assert (word in {verdict.word for verdict in verdicts if verdict.accepted}) is fits


def variants(table, place, kind):
    return set(map(shown, single_edits(table, place, kind, "es")))


def test_the_few_that_moved_against_the_rest_are_solo_so_many():
    rows = everyone("2025-05", lambda n: "5.0 5.1", NL="5.0 4.9", FI="5.0 4.9")
    table = panel("unemployment", "2025-05", main=rows | {"EU27_2020": "5.0 5.1"})
    only = {text for text in variants(table, "EU", "direction_count") if "solo" in text}
    assert only
    all_match(only, r"subió en 25 [^,]+ y bajó (tan )?solo en dos\.$")


def test_only_the_second_of_two_lists_is_set_against_the_other():
    lists = variants(ranked("unemployment", "2025-05"), "FI", "extremes")
    assert {text for text in lists if "cambio" in text} == {
        "En cambio, Austria (11,0_%), Bélgica (12,0_%) y Bulgaria (13,0_%) "
        "registraron las tasas más bajas."
    }


def test_apenas_stands_before_a_small_gap():
    table = ranked("unemployment", "2025-05", FI="20.1", EU27_2020="20.0")
    slight = {text for text in variants(table, "FI", "gap") if "apenas" in text}
    assert slight
    all_match(slight, r"(se situó|quedó|diferencia de) apenas 0,1 puntos porcentuales")


def test_solo_parts_a_contraction():
    table = panel("renewables", "2024", main={"FI": "4.5 " + "9.0 8.0 " * 4 + "9.5 13.1"})
    earlier = variants(table, "FI", "long_run")
    assert {
        "En 2014, la cuota era del 4,5_%.",
        "En 2014, la cuota era de solo el 4,5_%.",
    } <= earlier


@pytest.mark.parametrize(("total", "fits"), [("144000 146000", True), ("146000 144000", False)])
def test_only_a_total_that_rose_ascendio(total, fits):
    table = panel("debt", "2024", main={"FI": "73.0"}, total={"FI": total})
    assert any("ascendió a 14" in text for text in variants(table, "FI", "count")) is fits
