"""Portuguese: contractions, articles, agreement and numbers, in Portugal and in Brazil."""

import re

import pytest

from statwire.variation.lexicon import load_lexicon
from support.stories import STUDIO, everyone, frames, panel, story
from support.variation import outcomes, single_edits, variator


def plain(text):
    return text.replace("\u00a0", " ")


def said(table, place, kind, lang="pt"):
    return {plain(sentence) for sentence in frames(table, place, kind, lang)}


def all_hold(sentences, *phrases):
    return all(phrase in sentence for sentence in sentences for phrase in phrases)


def jobless(**rows):
    spread = everyone("2025-05", lambda n: f"{3 + n / 5:.1f}", **rows)
    return panel("unemployment", "2025-05", main=spread)


@pytest.mark.parametrize(
    ("pieces", "portugal", "brazil"),
    [
        (["acima de ", "o valor"], "Acima do valor", "Acima do valor"),
        (["face a", " ", "o mês anterior"], "Face ao mês anterior", "Face ao mês anterior"),
        (["superior a ", "a taxa"], "Superior à taxa", "Superior à taxa"),
        (["igual a ", "as taxas"], "Igual às taxas", "Igual às taxas"),
        (["em ", "os dois países"], "Nos dois países", "Nos dois países"),
        (["por ", "a", " ", "terceira semana"], "Pela terceira semana", "Pela terceira semana"),
        (["subiu em ", "uma", " região"], "Subiu numa região", "Subiu em uma região"),
        (["desde o início, para a taxa"], "Desde o início, para a taxa", None),
        (["contra os outros, de outubro a abril"], "Contra os outros, de outubro a abril", None),
        (["valor de ", "“Costa de a Coruña”"], "Valor de “Costa de a Coruña”", None),
    ],
)
def test_contractions(pieces, portugal, brazil):
    assert "".join(STUDIO.language("pt").orthography(pieces)) == portugal
    assert "".join(STUDIO.language("pt-BR").orthography(pieces)) == (brazil or portugal)


@pytest.mark.parametrize(
    ("place", "portugal", "brazil"),
    [
        ("PT", "em Portugal", "em Portugal"),
        ("DE", "na Alemanha", "na Alemanha"),
        ("ES", "em Espanha", "na Espanha"),
        ("LU", "no Luxemburgo", "em Luxemburgo"),
        ("NL", "nos Países Baixos", "nos Países Baixos"),
        ("PL", "na Polónia", "na Polônia"),
        ("CZ", "na Chéquia", "na Tchéquia"),
    ],
)
def test_a_country_takes_its_own_article(place, portugal, brazil):
    table = panel("unemployment", "2025-05", main={place: "7.1 7.3"})
    for lang, where in (("pt", portugal), ("pt-BR", brazil)):
        assert said(table, place, "headline", lang) == {
            f"Taxa de desemprego {where} sobe para 7,3% em maio de 2025"
        }


@pytest.mark.parametrize(
    ("rate", "portugal", "brazil"),
    [
        ("7.3", "0,3 pontos percentuais", "0,3 ponto percentual"),
        ("8.0", "1,0 pontos percentuais", "1,0 ponto percentual"),
        ("8.9", "1,9 pontos percentuais", "1,9 ponto percentual"),
        ("9.0", "2,0 pontos percentuais", "2,0 pontos percentuais"),
    ],
)
def test_brazil_keeps_the_singular_below_two(rate, portugal, brazil):
    table = panel("unemployment", "2025-05", main={"PT": rate, "EU27_2020": "7.0"})
    assert all_hold(said(table, "PT", "gap"), portugal)
    assert all_hold(said(table, "PT", "gap", "pt-BR"), brazil)


@pytest.mark.parametrize(
    ("millions", "portugal", "brazil"),
    [
        ("250", "250 milhões de euros", "250 milhões de euros"),
        ("1450", "1,45 mil milhões de euros", "1,45 bilhão de euros"),
        ("270900", "270,9 mil milhões de euros", "270,9 bilhões de euros"),
        ("1570000", "1,57 biliões de euros", "1,57 trilhão de euros"),
    ],
)
def test_large_sums(millions, portugal, brazil):
    table = panel("debt", "2024", main={"PT": "95.0"}, total={"PT": millions})
    assert all_hold(said(table, "PT", "count"), f"foi de {portugal}")
    assert all_hold(said(table, "PT", "count", "pt-BR"), f"foi de {brazil}")


def test_thousands():
    table = panel("income", "2024", main={"PT": "12646"})
    assert all_hold(frames(table, "PT", "level", "pt"), "12\u00a0646\u00a0euros por ano")
    assert all_hold(frames(table, "PT", "level", "pt-BR"), "12.646\u00a0euros por ano")


@pytest.mark.parametrize(
    ("lang", "rank"),
    [("pt", r"a terceira (taxa )?mais baixa"), ("pt-BR", r"a terceira menor( taxa)?\b")],
)
def test_a_rank_agrees_with_its_noun(lang, rank):
    assert all(re.search(rank, each) for each in said(jobless(), "BG", "rank", lang))


def test_ordinals_past_nine():
    assert all_hold(said(jobless(), "FI", "rank"), "a 11.ª ")
    assert all_hold(said(jobless(), "FI", "rank", "pt-BR"), "a 11ª menor")


def test_a_plural_country_takes_a_plural_verb():
    table = panel("deficit", "2024", main={"NL": "0.5 -1.0 -0.4 -0.9"})
    phrase = "s Países Baixos registaram um défice pelo terceiro ano consecutivo"
    assert all_hold(said(table, "NL", "sign_streak"), phrase)
    assert all_hold(said(table, "NL", "sign_streak", "pt-BR"), "registraram um déficit")


def test_each_place_in_a_list_has_its_own_preposition():
    table = jobless(NL="12.0", PT="11.0", DE="11.0")
    listed = "nos Países Baixos (12,0%), na Alemanha e em Portugal (11,0% cada)"
    assert any(listed in each for each in said(table, "FI", "extremes"))


@pytest.mark.parametrize(
    ("lang", "headline"),
    [
        ("pt", "Inflação em Portugal abranda para 2,1% em maio de 2025"),
        ("pt-BR", "Inflação em Portugal desacelera para 2,1% em maio de 2025"),
    ],
)
def test_inflation_slows_and_prices_do_not_fall(lang, headline):
    table = panel("inflation", "2025-05", main={"PT": "2.4 2.1"})
    assert said(table, "PT", "headline", lang) == {headline}


@pytest.mark.parametrize(
    ("lang", "clause"),
    [
        ("pt", "desceram 1,2% no terceiro trimestre de 2025 face ao período homólogo"),
        (
            "pt-BR",
            "caíram 1,2% no terceiro trimestre de 2025 em relação ao mesmo período do ano anterior",
        ),
    ],
)
def test_a_negative_rate_is_a_fall_without_its_sign(lang, clause):
    table = panel("house-prices", "2025-Q3", main={"PT": "-1.2"})
    assert all_hold(said(table, "PT", "growth", lang), clause)


def test_twice_the_overall_rate():
    table = panel("unemployment", "2025-05", main={"PT": "6.0"}, young={"PT": "13.0"})
    assert all_hold(said(table, "PT", "group"), "foi de 13,0%", "mais do dobro da taxa global")


@pytest.mark.parametrize(("lang", "half"), [("pt", "mais de metade"), ("pt-BR", "mais da metade")])
def test_more_than_half(lang, half):
    table = panel("debt", "2024", main={"PT": "95.0"}, loans={"PT": "51.0"})
    phrase = f"s empréstimos representaram {half} (51,0%) da dívida pública"
    assert all_hold(said(table, "PT", "composition", lang), phrase)


def test_a_clitic_precedes_its_verb_only_in_a_subordinate_clause():
    lexicon = load_lexicon(STUDIO.language("pt-BR").folders)
    forms = {
        (sense, key, form)
        for sense, table in lexicon.senses.items()
        for entry in table.words.values()
        for key, form in entry.forms.items()
        if re.search(r"\bse\b", form)
    }
    assert ("stand", "subordinate", "se situou em") in forms
    assert all(form.startswith("se ") == key.startswith("subordinate") for _, key, form in forms)
    # "Também" can stand before these verbs, and would draw a clitic forward.
    after_gap = {"rise", "fall", "grow", "shrink", "speed_up", "slow"}
    assert after_gap.isdisjoint(sense for sense, _, _ in forms)


@pytest.mark.parametrize("lang", ["pt", "pt-BR"])
def test_the_notice_says_that_eurostat_did_not_translate(lang):
    report = story(panel("unemployment", "2025-05", main={"PT": "6.0"}), "PT", lang)
    assert "tradução e adaptação que não foi feita pelo Eurostat" in str(report)


@pytest.mark.parametrize("lang", ["pt", "pt-BR"])
def test_a_count_of_countries_is_not_said_of_the_eu(lang):
    table = panel("debt", "2024", main=everyone("2024", lambda n: f"50.0 {40 + n}.5"))
    counted = said(table, "PT", "direction_count", lang)
    assert all(re.search(r"(da dívida|dívida/PIB) subiu em 17", each) for each in counted)


def test_a_headline_names_the_ratio_only_where_no_figure_does():
    table = panel("debt", "2024", main={"IT": "131.0 134.0"})
    assert said(table, "IT", "headline") == {
        "Dívida pública de Itália sobe para 134,0% do PIB em 2024"
    }
    falling = panel("debt", "2024", main={"IT": "131 135 134 133 132"})
    pattern = r"Dívida pública .* do PIB|Rácio da dívida pública de Itália"
    assert all(re.match(pattern, each) for each in said(falling, "IT", "headline"))


def test_a_rate_is_compared_with_the_average():
    table = panel("unemployment", "2025-05", main={"PT": "6.0", "EU27_2020": "7.0"})
    assert all_hold(said(table, "PT", "gap"), "média da UE (7,0%)")


def test_a_neighbour_has_its_gender():
    assert all_hold(said(jobless(FR="1.0", PT="5.5"), "ES", "peers"), "o vizinho Portugal")


@pytest.mark.parametrize(
    ("lang", "more"),
    [
        ("pt", "mais 2,00 mil milhões de euros do que em 2023"),
        ("pt-BR", "2,00 bilhões de euros a mais do que em 2023"),
    ],
)
def test_a_converted_sum_and_its_change(lang, more):
    table = panel("debt", "2024", main={"HU": "73.0"}, total={"HU": "144000 146000"})
    sentences = said(table, "HU", "count", lang)
    assert all_hold(sentences, "da Hungria equivaleu a 146,0")
    assert any(more in each for each in sentences)


def test_a_plural_neighbour_passes_the_final_check():
    table = jobless(NL="5.5", DE="1.0", FR="1.1", LU="1.2")
    assert all_hold(said(table, "BE", "peers"), "os vizinhos Países Baixos")
    assert "vizinhos Países Baixos" in str(story(table, "BE", "pt"))


def test_brazil_inherits_no_european_deficit():
    table = panel("deficit", "2024", main=everyone("2024", lambda n: f"{3 - n / 2:.1f}"))
    assert all_hold(said(table, "PT", "count_over_line", "pt-BR"), "déficit foi superior a 3%")


@pytest.mark.parametrize("kind", ["rank_change", "gap_move"])
def test_a_month_a_year_ago_is_dated(kind):
    rows = {"FI": "7.1 " * 12 + "7.9", "EU27_2020": "6.0 " * 13}
    if kind == "rank_change":
        rows = everyone("2025-05", lambda n: f"{3 + n / 5:.1f} " * 13, **rows)
    assert all_hold(said(panel("unemployment", "2025-05", main=rows), "FI", kind), "maio de 2024")


@pytest.mark.parametrize(
    ("lang", "sentence", "word", "fits"),
    [
        ("pt", "As taxas foram [registadas|recorded.base.feminine.plural].", "verificadas", False),
        ("pt", "Ficou acima do [registado|recorded.base] em 2015.", "verificado", True),
        ("pt", "Segundo cálculos baseados em [dados|figures.plural].", "números", False),
        ("pt", "Desceu, indicam [dados|figures.plural] do Eurostat.", "números", False),
        ("pt", "Segundo [dados|figures.plural] divulgados pelo Eurostat.", "números", True),
        ("pt", "A esperança de vida [registou|record.past] um máximo.", "apresentou", False),
        ("pt", "A variação anual [oscilou|range.past] entre 1% e 3%.", "variou", False),
        ("pt", "O salário [oscilou|range.past.level] entre 886 e 2 157.", "variou", True),
        ("pt-BR", "Portugal [teve|have.past] a sexta maior taxa.", "registou", False),
        ("pt-BR", "Portugal [teve|have.past] a sexta maior taxa.", "registrou", True),
    ],
)
def test_variation_keeps_a_word_to_its_own_idiom(lang, sentence, word, fits):
    verdicts = outcomes(variator(lang), sentence)
    assert (word in {each for each, guard in verdicts.items() if not guard}) is fits


def inserted(table, place, kind, lang="pt"):
    return set(map(plain, single_edits(table, place, kind, lang, insertions_only=True)))


def debts(falls):
    """Debt that rose in every member state but the first few, each by its own amount."""
    rows = everyone("2024", lambda n: f"50.0 {49 - n if n < falls else 50 + n}.0")
    return panel("debt", "2024", main=rows)


def test_only_stands_before_the_few_that_moved_against_the_rest():
    assert inserted(debts(1), "PT", "direction_count") == {
        "Face ao ano anterior, o rácio da dívida subiu em 26 Estados-Membros "
        "e desceu em apenas um país.",
        "Face ao ano anterior, o rácio da dívida subiu em 26 dos 27 países "
        "e desceu em apenas um país.",
    }
    assert all_hold(said(debts(1), "PT", "direction_count"), "e desceu num país")
    assert not inserted(debts(10), "PT", "direction_count")


def test_only_stands_before_a_small_gap_and_never_before_a_level():
    sentences = inserted(jobless(PT="6.1", EU27_2020="6.0"), "PT", "gap")
    assert any(" ficou apenas 0,1 pontos percentuais acima da média" in s for s in sentences)
    assert any(" foi ligeiramente superior à média" in s for s in sentences)
    assert not any("apenas 6" in s for s in sentences)
    assert not any("apenas" in s for s in inserted(jobless(PT="9.9", EU27_2020="6.0"), "PT", "gap"))


@pytest.mark.parametrize(
    ("lang", "own", "other"),
    [("pt", "Em sentido inverso", "Na direção oposta"), ("pt-BR", "Na direção oposta", "inverso")],
)
def test_the_largest_falls_answer_the_largest_rises(lang, own, other):
    sentences = inserted(debts(10), "EU27_2020", "movers", lang)
    assert any(each.startswith(f"{own}, ") for each in sentences)
    assert all(re.search("descidas|quedas", each) and other not in each for each in sentences)
    assert all(each.startswith("Já as maiores ") for each in sentences if each.startswith("Já"))


def test_a_group_with_half_the_income_is_far_below():
    groups = {"older": {"PT": "9000"}, "children": {"PT": "9100"}}
    spread = everyone("2024", lambda n: str(15000 + 100 * n))
    table = panel("income", "2024", main=spread, **groups)
    sentences = inserted(table, "PT", "group")
    assert any("bem abaixo do valor global" in each for each in sentences)
    assert not any("bem acima" in each for each in sentences)


@pytest.mark.parametrize(("then", "is_dwarfed"), [("20.0", True), ("40.0", False)])
def test_an_earlier_level_was_only_that_if_it_has_doubled(then, is_dwarfed):
    table = panel("debt", "2024", main={"PT": f"{then} " + "45.0 44.0 " * 4 + "49.0 50.0"})
    sentences = inserted(table, "PT", "long_run")
    assert any(f"era de apenas {then[:2]},0%" in each for each in sentences) is is_dwarfed
