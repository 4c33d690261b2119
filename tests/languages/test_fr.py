"""French elision, contraction, agreement and numbers.

In expected text, _ is a no-break space and ~ a narrow one.
"""

import re
from datetime import date
from decimal import Decimal

import pytest

from statwire.generator.model.panel import Source
from statwire.generator.realisation.numbers import NumberStyle
from statwire.variation.lexicon import load_lexicon
from support.stories import STUDIO, everyone, frames, panel, story
from support.variation import outcomes, single_edits, variator

FRENCH = STUDIO.language("fr")
NUMBERS = NumberStyle(FRENCH)


def shown(text):
    return text.replace("\u00a0", "_").replace("\u202f", "~").replace("’", "'")


def told(table, place, kind):
    return {shown(sentence) for sentence in frames(table, place, kind, "fr")}


def all_match(sentences, pattern):
    assert not [sentence for sentence in sentences if not re.search(pattern, sentence)]


def ranked(dataset, period, **exceptions):
    """The member states at 11.0, 12.0 and so on: Austria is lowest and Slovakia highest."""
    return panel(dataset, period, main=everyone(period, lambda n: f"{11 + n}.0", **exceptions))


@pytest.mark.parametrize(
    ("value", "unit", "expected"),
    [
        ("-0.4", "percent", "−0,4~%"),
        ("0.3", "percentage_point", "0,3_point de pourcentage"),
        ("1.9", "percentage_point", "1,9_point de pourcentage"),
        ("2.0", "percentage_point", "2,0_points de pourcentage"),
        ("1.6", "year", "1,6_an"),
        ("83.1", "year", "83,1_ans"),
        ("1381", "euro", "1~381_euros"),
        ("1.5E+6", "euro", "1,5_million d'euros"),
        ("2.5E+9", "euro", "2,5_milliards d'euros"),
        ("3.31E+12", "euro", "3~310_milliards d'euros"),
        ("1.99E+6", "person", "1,99_million de personnes"),
        ("2.19E+6", "number", "2,19_millions"),
    ],
)
def test_figures(value, unit, expected):
    assert shown(NUMBERS.amount(Decimal(value), unit, "name")) == expected


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["la ", "augmentation"], "L'augmentation"),
        (["la ", "hausse"], "La hausse"),
        (["le ", "huitième"], "Le huitième"),
        (["celui de ", "avril"], "Celui d'avril"),
        (["celui de ", "le premier trimestre"], "Celui du premier trimestre"),
        (["près de ", "les deux tiers"], "Près des deux tiers"),
        (["plus de ", "un quart"], "Plus d'un quart"),
        (["par rapport à", " ", "le mois précédent"], "Par rapport au mois précédent"),
        (["plus bas que ", "aux Pays-Bas"], "Plus bas qu'aux Pays-Bas"),
        (["la Tchéquie ", "a"], "La Tchéquie a"),
        (["de la région Principado de Asturias"], "De la région Principado de Asturias"),
        (["pour ", "«\u00a0Taux de emploi: de le\u00a0»"], "Pour «_Taux de emploi: de le_»"),
        (["zone euro", ": oui; non"], "Zone euro_: oui~; non"),
    ],
)
def test_elision_contraction_and_spacing(pieces, expected):
    assert shown("".join(FRENCH.orthography(pieces))) == expected


@pytest.mark.parametrize(
    ("place", "where", "headline"),
    [
        ("IT", "en Italie", "Italie"),
        ("PT", "au Portugal", "Portugal"),
        ("NL", "aux Pays-Bas", "Pays-Bas"),
        ("MT", "à Malte", "Malte"),
    ],
)
def test_countries_take_their_own_preposition(place, where, headline):
    table = panel("unemployment", "2025-05", main={place: "7.1 7.3"})
    all_match(told(table, place, "change"), f"{where} .*, contre 7,1~% en avril")
    all_match(told(table, place, "headline"), f"^{headline}_: le taux de chômage ")


@pytest.mark.parametrize(
    ("dataset", "period", "row", "kind", "pattern"),
    [
        ("inflation", "2025-05", "2.0 2.0", "unchanged", "s'est (maintenue|établie)|restée stable"),
        ("inflation", "2025-05", "2.4 2.0", "change", "a ralenti|s'est établie à 2,0~%"),
        ("inflation", "2025-05", "-0.1 -0.4", "change", "a baissé|s'est établie à −0,4~%"),
        ("deficit", "2024", "-4.4 -5.0", "change", "s'est (creusé|établi) à 5,0~% du PIB"),
        ("deficit", "2024", "1.0 2.0", "change", "(a progressé|s'est établi) à 2,0~% du PIB"),
        ("debt", "2024", "75.0 72.0", "change", "[Ll]e poids de la dette publique"),
        ("house-prices", "2025-Q3", "1.0 0.0", "growth", "sont restés stables sur un an"),
        ("house-prices", "2025-Q3", "-1.0 -2.0", "growth", "ont baissé de 2,0~% sur un an"),
        (
            "gdp",
            "2025-Q3",
            "0.9 0.4",
            "growth",
            "trimestre 2025 par rapport au trimestre précédent",
        ),
        ("gdp", "2025-Q3", "0.9 0.4", "pace", "(au|du) deuxième trimestre"),
        ("unemployment", "2025-05", "5.9 5.0 5.1 5.2 5.3", "streak", "troisième .*consécuti(f|ve)"),
        ("renewables", "2024", "9.0 5.0 6.0 7.0 8.0", "streak", "troisième \\w+ consécutive"),
    ],
)
def test_verbs_and_their_agreement(dataset, period, row, kind, pattern):
    all_match(told(panel(dataset, period, main={"FR": row}), "FR", kind), pattern)


@pytest.mark.parametrize(
    ("dataset", "period", "place", "pattern"),
    [
        ("unemployment", "2025-05", "SI", "le deuxième (taux le )?plus élevé\\b"),
        ("unemployment", "2025-05", "AT", "le (taux le )?plus bas\\b"),
        ("renewables", "2024", "BG", "la troisième (part la )?plus basse"),
        ("life-expectancy", "2024", "SK", "(l'espérance de vie|était) la plus élevée"),
    ],
)
def test_ranks_agree(dataset, period, place, pattern):
    all_match(told(ranked(dataset, period), place, "rank"), pattern)


@pytest.mark.parametrize(
    ("tied", "pattern"),
    [
        (("ES", "SE"), "(en |[Ll]')Espagne et (en|la) Suède \\(50,0~% chacune\\)"),
        (("ES", "PT"), "(en |[Ll]')Espagne et (au|le) Portugal \\(50,0~% chacun\\)"),
    ],
)
def test_a_tie_is_feminine_only_if_all_its_places_are(tied, pattern):
    table = ranked("unemployment", "2025-05", **dict.fromkeys(tied, "50.0"))
    all_match({each for each in told(table, "FR", "extremes") if "50,0" in each} or {""}, pattern)


@pytest.mark.parametrize(
    ("falls", "expected"),
    [
        (["EL"], "Seule la Grèce a enregistré une baisse."),
        (["PT"], "Seul le Portugal a enregistré une baisse."),
        (["NL"], "Seuls les Pays-Bas ont enregistré une baisse."),
        (["EL", "IT"], "Seules la Grèce et l'Italie ont enregistré une baisse."),
        (["EL", "PT"], "Seuls la Grèce et le Portugal ont enregistré une baisse."),
    ],
)
def test_seul_agrees_with_its_places(falls, expected):
    rows = everyone("2025-05", lambda n: f"5.0 {6 + n}.0", **dict.fromkeys(falls, "5.0 4.0"))
    assert expected in told(panel("unemployment", "2025-05", main=rows), falls[0], "only")


def test_a_move_in_a_list_has_a_sign():
    rows = everyone("2025-05", lambda n: "5.0 5.1", NL="5.0 4.2", FI="5.0 4.4", DK="5.0 4.9")
    moves = told(panel("unemployment", "2025-05", main=rows | {"SE": "5.0 6.2"}), "EU", "movers")
    all_match(moves, r"Suède \(\+1,2_point|Pays-Bas \(−0,8_point")


def test_a_level_is_not_equated_with_a_move():
    table = panel("unemployment", "2025-05", main={"FR": "5.9 5.0 5.1 5.2 5.3 5.4 5.5 5.6 5.4"})
    all_match(told(table, "FR", "turning_point"), "5,4~%, enregistrant sa première baisse depuis")


def test_a_headline_does_not_put_rising_prices_at_a_low():
    table = panel("house-prices", "2025-Q1", main={"FR": "1.0 " + "6.0 5.0 " * 8 + "3.0"})
    assert told(table, "FR", "headline") == {
        "France_: les prix des logements augmentent de 3,0~% sur un an, "
        "le rythme le plus faible depuis le quatrième trimestre 2020"
    }


def test_it_is_inflation_that_slows_not_the_rate():
    table = panel("inflation", "2025-05", main={"EU27_2020": "2.4 2.5", "EA20": "2.2 1.9"})
    assert (
        "En revanche, dans la zone euro, l'inflation a ralenti, à 1,9~%, contre 2,2~% en avril."
        in told(table, "EU", "change")
    )


def test_a_deficit_headline_says_once_that_it_is_a_ratio():
    assert told(panel("deficit", "2024", main={"FR": "-5.4 -5.8"}), "FR", "headline") == {
        "France_: le déficit public se creuse à 5,8~% du PIB en 2024"
    }


def test_an_earlier_surplus_is_called_one():
    table = panel("deficit", "2024", main={"FR": "1.9 " + "-2.0 -2.5 " * 5})
    assert told(table, "FR", "long_run") == {
        "En 2014, la France affichait un excédent de 1,9~% du PIB."
    }


def test_a_group_stands_beside_its_own_figure():
    table = panel("unemployment", "2025-05", main={"FR": "7.3"}, young={"FR": "12.0"})
    all_match(
        told(table, "FR", "group"), r"(\(12,0~%\) était|à 12,0~% en mai,) (supérieur|au-dessus)"
    )


def test_the_source_says_that_eurostat_did_not_translate():
    source = Source(code="une_rt_m", edition=date(2025, 7, 1))
    table = panel("unemployment", "2025-05", source, main={"FR": "7.1 7.3"})
    text = shown(str(story(table, "FR", "fr")))
    assert "Source_: Eurostat (une_rt_m), édition du 1er juillet 2025." in text
    assert "traduction et adaptation en français n'émane pas d'Eurostat" in text


def test_a_replacement_agrees_wherever_the_word_it_replaces_does():
    """A missing feminine would fall back on the masculine without a word of warning."""
    for name, sense in load_lexicon(FRENCH.folders).senses.items():
        agreeing = {key for key in FRENCH.words[name] if "." in key}
        for lemma, entry in sense.words.items():
            own = {key for key in agreeing if key.split(".")[0] in entry.forms}
            # "Plus faible" has no feminine of its own.
            needed = {key for key in own if not lemma.endswith("faible") or "feminine" not in key}
            assert needed <= set(entry.forms), (name, lemma)


def test_an_earlier_rank_is_in_a_country_not_the_country_s_share():
    rows = everyone("2024", lambda n: f"{11 + n}.0 {11 + n}.0", FI="35.5 50.0")
    sentences = told(panel("renewables", "2024", main=rows), "FI", "rank_change")
    assert len(sentences) == 2
    all_match(sentences, "la Finlande avait|la part en Finlande était")


def test_a_growing_deficit_is_no_progress():
    table = panel("deficit", "2024", main={"FR": "-9.9 " + "-2.0 -2.5 " * 4 + "-7.0"})
    all_match(told(table, "FR", "change_size"), "la hausse est de 4,5|^C'est 4,5")


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("Le taux a [|manner+small] baissé.", {"légèrement"}),
        ("[|opening+transition] dans la zone euro, le taux a baissé.", set()),
        ("[|opening+contrast] le taux a baissé.", {"en revanche,", "toutefois,", "cependant,"}),
        ("[|opening+counterpart] Malte affichait le taux le plus bas.", {"à l’inverse,"}),
        ("Il était [|degree+small] en dessous du niveau.", {"légèrement", "un peu", "juste"}),
        ("Il était [|degree+small] inférieur au niveau.", {"légèrement"}),
        ("La hausse [est de|come_to.present] 2 points.", set()),
        ("La hausse [est de|come_to.present+large] 2 points.", {"atteint"}),
        ("Il a baissé pour [s’établir à|end_at.base.downward] 2 %.", set()),
        ("Il [était de|be_at.imperfect.rate] −0,4 %.", {"s’établissait à", "se situait à"}),
        ("La variation [s’échelonnait|range.imperfect.rate] de 1 % à 2 %.", {"allait"}),
        ("C’est le taux le [plus bas|lowest.base].", {"plus faible"}),
        ("Le taux était [plus bas|lower.base] en Italie.", {"plus faible"}),
        ("France : première [baisse|fall_noun.singular] de la dette", set()),
        ("Il fait suite à une [baisse|fall_noun.singular] de 2 %.", {"diminution"}),
        ("C’est là que la [hausse|rise_noun.singular] a été la plus forte.", {"augmentation"}),
        ("C’est sa première [hausse|rise_noun.singular] depuis 2014.", {"augmentation"}),
        (
            "Il fait suite à une [hausse|rise_noun.singular] de 2 %.",
            {"augmentation"},
        ),
        ("C’est là que la hausse a été la [plus forte|largest.singular].", {"plus marquée"}),
        ("C’est sa [plus forte|largest.singular] hausse.", set()),
        ("La France a [enregistré|record.participle] un déficit.", {"affiché"}),
        (
            "Parmi les régions [comparées|compared.base.feminine.plural], il a baissé.",
            {"considérées", "étudiées", "prises en compte"},
        ),
        (
            "Les montants les plus bas ont été [observés|observe.participle.plural] à Malte.",
            {"constatés", "enregistrés"},
        ),
    ],
)
def test_variation_offers_only_what_suits_the_slot(sentence, words):
    found = outcomes(variator("fr"), sentence)
    assert {word for word, guard in found.items() if guard is None} == words


def insertions(table, place, kind):
    return set(map(shown, single_edits(table, place, kind, "fr", insertions_only=True)))


def test_seulement_stands_before_a_small_gap():
    table = ranked("unemployment", "2025-05", IT="20.1", EU27_2020="20.0")
    assert {text for text in insertions(table, "IT", "gap") if "seulement" in text} == {
        "Le taux de chômage en Italie était supérieur de seulement 0,1_point "
        "à celui de l'UE (20,0~%)."
    }


@pytest.mark.parametrize(("start", "wordings"), [("4.5", 2), ("7.5", 0)])
def test_an_earlier_level_is_seulement_that_if_it_has_doubled(start, wordings):
    table = panel("renewables", "2024", main={"FR": f"{start} " + "9.0 8.0 " * 4 + "9.5 13.1"})
    found = insertions(table, "FR", "long_run")
    assert len(found) == sum("seulement 4,5~%" in text for text in found) == wordings


def test_a_group_may_be_far_above_the_whole():
    rows = everyone("2025-05", lambda n: f"{5 + n / 10:.1f}")
    table = panel("unemployment", "2025-05", main=rows, young={"IT": "10.5"})
    assert insertions(table, "IT", "group") >= {
        "Chez les moins de 25_ans en Italie, le taux de chômage s'établissait à 10,5~% en mai, "
        f"{word} au-dessus du niveau global."
        for word in ("nettement", "bien")
    }


def test_a_list_of_places_after_another_may_open_with_a_l_inverse():
    table = ranked("unemployment", "2025-05", EU27_2020="20.0")
    assert insertions(table, "EU", "extremes") == {
        "À l'inverse, l'Autriche (11,0~%), la Belgique (12,0~%) et la Bulgarie (13,0~%) "
        "affichaient les taux les plus bas."
    }
