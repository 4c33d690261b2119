"""Finnish cases, agreement and word order, on invented figures."""

import re
from decimal import Decimal

import pytest

from statwire.generator.realisation.numbers import NumberStyle
from support.stories import STUDIO, everyone, frames, panel, story
from support.variation import outcomes, single_edits, variator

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
        ("3.7", "percent", "inessive", "3,7 prosentissa"),
        ("2.5e9", "euro", "inessive", "2,5 miljardissa eurossa"),
        ("735", "pps", "again", "735 PPS-yksikköä"),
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
        f"{genitive} julkinen velkasuhde nousi 72,5 prosenttiin vuonna 2024"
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
        ("FI", {"EL": ": :", "MT": "4.0 3.9"}, "direction_count", "25 maassa ja laski yhdessä."),
        (
            "FI",
            {"EL": ": :", "EE": ": :"},
            "coverage",
            "puuttuvat Kreikan ja Viron tiedot toukokuulta",
        ),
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


def one(dataset, period, figures, kind):
    return told(panel(dataset, period, main={"FI": figures}), "FI", kind)


def test_an_unchanged_figure_stands_in_the_inessive():
    assert one("inflation", "2025-05", "2.4 2.8 2.8", "headline") == {
        "Suomen inflaatio pysyi 2,8 prosentissa toukokuussa 2025"
    }


def test_a_level_is_not_called_the_largest_rise():
    figures = "9.0 " + "5.0 5.1 " * 24 + "8.0"
    for text in one("unemployment", "2025-05", figures, "largest_move"):
        assert "nousu oli suurin" in text.lower() and "mikä oli suurin" not in text


def test_a_record_year_closes_the_lead_without_a_relative_clause():
    figures = " ".join(f"{30 + t + t % 2 * 2}.0" for t in range(14))
    for text in one("debt", "2024", figures, "record"):
        assert text.startswith(
            "Suomen julkinen velka suhteessa bruttokansantuotteeseen nousi 45,0 prosenttiin "
            "vuonna 2024 ja oli korkeimmillaan ainakin vuodesta 2011 lähtien, "
        )


def test_growth_speeds_up_and_slows_by_its_own_noun():
    assert one("gdp", "2025-Q3", "0.9 0.4", "pace") == {
        "Kasvu hidastui edellisen neljänneksen 0,9 prosentista.",
        "Kasvu oli hitaampaa kuin huhti–kesäkuussa, jolloin vauhti oli 0,9 prosenttia.",
    }


def test_a_long_run_is_counted_and_a_short_one_numbered():
    (short,) = one("deficit", "2024", "1.0 -1.0 -2.0 -1.5", "sign_streak")
    (long,) = one("deficit", "2024", "1.0" + " -1.0 -2.0" * 6, "sign_streak")
    assert short.endswith("kertyi alijäämää kolmatta vuotta peräkkäin.")
    assert long.endswith("oli kertynyt alijäämää jo 12 vuotta peräkkäin.")


def test_falls_are_not_bills():
    rows = everyone("2025-05", lambda n: f"9.0 {8.9 - n / 10:.1f}")
    assert told(panel("unemployment", "2025-05", main=rows), "FI", "movers") == {
        f"{opening} Slovakiassa (2,7 prosenttiyksikköä) ja Sloveniassa (2,6 prosenttiyksikköä)."
        for opening in ("Lasku oli suurinta", "Eniten se laski")
    }


def test_a_country_is_compared_with_the_eu_in_the_same_case():
    texts = told(jobless(FI="9.0 9.1"), "FI", "gap")
    assert "Suomen työttömyysaste ylitti koko EU:n 5,0 prosentin tason 4,1 " in "".join(texts)
    assert all("Suomessa" in text for text in texts if "EU:ssa" in text)


def test_a_balance_strengthens_where_a_rise_would_suggest_a_deficit():
    rows = everyone("2024", lambda n: f"{n / 5 - 4:.1f} {n / 5 - 3:.1f}")
    for text in told(panel("deficit", "2024", main=rows), "EU", "direction_count"):
        assert "vahvistui" in text and "nousi" not in text


@pytest.mark.parametrize(("lowest", "verb"), [(1, "kiihtyi"), (-1, "nousi")])
def test_inflation_speeds_up_across_countries_only_where_prices_rise(lowest, verb):
    rows = everyone("2025-05", lambda n: f"{lowest + n / 5:.1f} {lowest + 0.5 + n / 5:.1f}")
    texts = told(panel("inflation", "2025-05", main=rows), "FI", "direction_count")
    assert all(f"nflaatio {verb} " in text for text in texts)


@pytest.mark.parametrize(("highest", "grew"), [(3, True), (-1, False)])
def test_the_top_of_a_growth_ranking_grew_only_if_it_is_positive(highest, grew):
    rows = everyone("2025-Q3", lambda n: f"0.5 {highest - n / 10:.1f}")
    texts = told(panel("gdp", "2025-Q3", main=rows), "FI", "extremes")
    assert any("bkt kasvoi eniten Itävallassa" in text for text in texts) is grew


def test_the_figure_of_a_group_cannot_pass_for_the_overall_one():
    table = panel("unemployment", "2025-05", main={"FI": "8.0 8.1"}, young={"FI": "12.0 12.4"})
    for text in told(table, "FI", "group"):
        assert re.search(r"työttömyysaste \(12,4 %\) ylitti|korkeampi, 12,4 prosenttia", text)


def test_the_size_of_a_move_leaves_the_story_in_its_own_year():
    figures = " ".join(f"{30 + t + t % 2 * 2}.0" for t in range(14))
    assert one("debt", "2024", figures, "change_size") == {
        "Nousua edellisvuoden 42,0 prosentista oli 3,0 prosenttiyksikköä.",
        "Nousua kertyi 3,0 prosenttiyksikköä, "
        "kun vuonna 2023 velkasuhde oli ollut 42,0 prosenttia.",
    }


def test_an_earlier_surplus_is_named_in_a_story_about_a_deficit():
    assert one("deficit", "2024", "1.5" + " -1.0 -2.0" * 5, "long_run") == {
        "Vuonna 2014 Suomessa oli kertynyt ylijäämää 1,5 prosenttia bkt:stä."
    }


def test_a_month_has_its_year_after_a_look_back():
    rows = everyone("2025-05", lambda n: f"{3 + n / 5:.1f} " * 13, FI="7.1 " * 12 + "7.9")
    for text in told(panel("unemployment", "2025-05", main=rows), "FI", "rank_change"):
        assert text.startswith("Toukokuussa 2024 Suomen ")


def test_the_eu_dates_its_figure_of_a_year_ago():
    table = panel("unemployment", "2025-03", main={"EU27_2020": "6.6" + " 6.5" * 12})
    assert all("Maaliskuussa 2024" in text for text in told(table, "EU", "year_change"))


def test_the_euro_area_has_its_year_after_the_size_of_a_move():
    row = " ".join(f"{30 + t + t % 2 * 2}.0" for t in range(14))
    rows = everyone("2024", lambda n: row, EU27_2020=row, EA20=row)
    texts = told(panel("debt", "2024", main=rows), "EU", "change")
    (area,) = (text for text in texts if text.startswith("Euroalueella"))
    assert "vuonna 2024 edellisvuoden 42,0 prosentista" in area


def test_prices_that_fell_in_one_country_did_not_fall_together():
    rows = everyone("2025-Q1", lambda n: f"1.0 {2 + n / 10:.1f}", MT="1.0 -1.0")
    for text in told(panel("house-prices", "2025-Q1", main=rows), "FI", "direction_count"):
        assert text.endswith("laskivat yhdessä maassa.")


def test_the_only_fall_is_set_against_the_whole_field_not_the_last_tally():
    for text in told(jobless(EL=": :", MT="4.0 3.9"), "FI", "only"):
        assert text.startswith("Vertailun maista ")


@pytest.mark.parametrize(
    ("sentence", "word", "fits"),
    [
        ("Aste nousi [|manner+continuation] 7,1 prosenttiin.", "edelleen", False),
        ("Aste nousi [|manner+small] 7,1 prosenttiin.", "hieman", False),
        ("Aste nousi [|manner+small] edelliskuun 7,0 prosentista.", "hieman", True),
        ("Aste [nousi|rise.past.to] 5,1 prosenttiin.", "kipusi", False),
        ("Bkt [supistui|shrink.past.by] 0,1 prosenttia.", "laski", False),
        ("Velka [supistui|shrink.past.by] 0,1 prosenttia.", "laski", True),
        ("Inflaatio [laski|fall.past.bare] eniten Virossa.", "aleni", False),
        ("Inflaatio [hidastui|slow.past.tally] viidessä.", "vaimeni", False),
        ("Inflaatio [kiihtyi|speed_up.past.to] 2,6 prosenttiin.", "nopeutui", False),
        ("Aste [pysyi|hold.past.tally] ennallaan viidessä.", "säilyi", False),
        ("Osuus [nousi|rise.past.to] 5,1 prosenttiin.", "kasvoi", True),
        ("Osuus [nousi|rise.past.tally] viidessä maassa.", "kasvoi", False),
        ("Rahoitusjäämä [laski|fall.past.to] −5,1 prosenttiin.", "pieneni", False),
        ("Elinajanodote [laski|fall.past.to] 80,1 vuoteen.", "lyheni", True),
        ("Luku oli toiseksi [matalin|lowest.base.unsigned].", "pienin", False),
        ("Osuus [nousi|rise.past.tally] viidessä maassa.", "kohosi", False),
        ("Osuus [nousi|rise.past.bare] kolmatta vuotta.", "kohosi", False),
        ("Viron [luku|figure.base.reading] oli korkein.", "lukema", False),
        ("Vastaava [luku|figure.base.reading] oli 5,1 prosenttia.", "lukema", True),
        ("Osuus oli [korkein|highest.base.unsigned] Virossa.", "suurin", False),
        ("Se oli [matalin|lowest.base] Virossa.", "alin", False),
        ("Vastaava [luku|figure.base.money] oli 936 euroa.", "lukema", False),
        ("Se oli [matalin|lowest.base] Virossa.", "alhaisin", False),
        ("Luvut olivat [|medial+counterpart] Virossa ja Latviassa.", "vastaavasti", False),
        ("Osuus [alitti|undercut.past.level] Virossa koko EU:n tason.", "jäi alle", False),
        ("Osuus [alitti|undercut.past.level] koko EU:n tason.", "jäi alle", True),
    ],
)
def test_variation_keeps_a_word_to_its_own_idiom(sentence, word, fits):
    accepted = {each for each, guard in outcomes(variator("fi"), sentence).items() if not guard}
    assert (word in accepted) is fits


def test_the_largest_fall_in_a_headline_is_not_one_among_countries():
    figures = "70.0 69.9 70.1 70.0 70.2 70.1 70.3 70.2 70.4 70.3 70.5 70.4 70.6 70.5 70.7 70.4"
    (headline,) = frames(
        panel("life-expectancy", "2021", main={"BG": figures}), "BG", "headline", "fi"
    )
    assert headline.startswith("Elinajanodote Bulgariassa – lasku suurin ainakin")


def varied(table, place, kind):
    return set(map(plain, single_edits(table, place, kind, "fi")))


def having(word, texts):
    return {text for text in texts if f" {word} " in text}


def test_only_the_countries_that_moved_against_the_rest_are_few():
    texts = having("vain", varied(jobless(MT="4.0 3.9", NL="4.0 3.9"), "FI", "direction_count"))
    assert {text.rpartition(" ja ")[2] for text in texts} == {"laski vain kahdessa."}


def test_vain_stands_before_a_small_gap_and_not_before_a_level():
    assert having("vain", varied(jobless(FI="5.0 5.1"), "FI", "gap")) == {
        "Työttömyysaste oli Suomessa vain 0,1 prosenttiyksikköä korkeampi kuin koko EU:ssa, "
        "jossa se oli 5,0 prosenttia.",
        "Koko EU:ssa työttömyysaste oli 5,0 prosenttia, "
        "ja Suomessa se oli vain 0,1 prosenttiyksikköä tätä korkeampi.",
        "Suomen työttömyysaste ylitti koko EU:n 5,0 prosentin tason vain 0,1 prosenttiyksiköllä.",
    }
    assert not having("vain", varied(jobless(FI="9.0 9.1"), "FI", "gap"))


def test_a_share_that_has_since_doubled_was_only_that():
    table = panel("renewables", "2024", main={"FI": "4.5 " + "9.0 8.0 " * 4 + "9.5 13.1"})
    assert having("vain", varied(table, "FI", "long_run")) == {
        "Kymmenen vuotta aiemmin eli vuonna 2014 osuus oli vain 4,5 prosenttia.",
        "Vuonna 2014 osuus oli ollut vain 4,5 prosenttia.",
    }


def test_a_life_expectancy_may_be_longer():
    rows = everyone("2024", lambda n: f"{75 + n / 4:.1f}", FI="84.0", EU27_2020="80.0")
    table = panel("life-expectancy", "2024", main=rows)
    assert having("pidempi", varied(table, "FI", "peers")) == {
        "Elinajanodote oli Suomessa pidempi kuin naapurimaissa Ruotsissa (81,0 vuotta) "
        "ja Virossa (76,8 vuotta)."
    }


def test_the_same_month_a_year_ago_is_not_the_year_before():
    table = panel("inflation", "2025-05", main={"FI": "2.9" + " 2.1" * 10 + " 2.4 2.3"})
    assert varied(table, "FI", "year_change") == {
        "Vuotta aikaisemmin inflaatio oli 2,9 prosenttia."
    }
