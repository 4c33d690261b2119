"""German word order, cases, endings and compounds, in whole sentences."""

import re

import pytest

from statwire.variation.lexicon import load_lexicon
from support.stories import STUDIO, everyone, frames, panel, story
from support.variation import outcomes, single_edits, variator


def said(table, place, kind):
    """Every frame, with plain spaces and without the lead's source."""
    found = frames(table, place, kind, "de")
    return {
        re.sub(r", wie .*(?=\.$)", "", text.replace("\N{NO-BREAK SPACE}", " ")) for text in found
    }


def jobless(end="2025-05", **rows):
    return panel("unemployment", end, main=rows)


def ladder(dataset="unemployment", end="2025-05", **exceptions):
    """Member states from 3.0 upwards in steps of 0.1: Austria is lowest and Slovakia highest."""
    return panel(dataset, end, main=everyone(end, lambda n: f"{3 + n / 10:.1f}", **exceptions))


@pytest.mark.parametrize(
    ("place", "where"),
    [
        ("FI", "in Finnland"),
        ("SK", "in der Slowakei"),
        ("NL", "in den Niederlanden"),
        ("UK", "im Vereinigten Königreich"),
        ("CH", "in der Schweiz"),
    ],
)
def test_a_lead_is_in_the_perfect_or_compares(place, where):
    assert said(jobless(**{place: "7.1 7.3"}), place, "change") == {
        f"Die Erwerbslosenquote {where} ist im Mai 2025 gegenüber dem Vormonat "
        "von 7,1 auf 7,3 Prozent gestiegen.",
        f"Die Erwerbslosenquote {where} lag im Mai 2025 bei 7,3 Prozent "
        "und damit höher als im April (7,1 Prozent).",
    }


@pytest.mark.parametrize(
    ("table", "headline"),
    [
        (
            panel("inflation", "2025-05", main={"FI": "2.4 2.1"}),
            "Inflationsrate in Finnland sinkt im Mai 2025 auf 2,1 Prozent",
        ),
        (
            panel("gdp", "2025-Q3", main={"FI": "-0.3"}),
            "Wirtschaft in Finnland schrumpft im dritten Quartal 2025 um 0,3 Prozent",
        ),
        (
            panel("house-prices", "2025-Q1", main={"FI": "2.0"}),
            "Wohnimmobilienpreise in Finnland steigen im ersten Quartal 2025 "
            "binnen Jahresfrist um 2,0 Prozent",
        ),
        (
            panel("life-expectancy", "2024", main={"FI": "81.5"}),
            "Lebenserwartung in Finnland 2024 bei 81,5 Jahren",
        ),
        (
            panel("life-expectancy", "2024", main={"FI": "81.2 81.5"}),
            "Lebenserwartung in Finnland steigt 2024 auf 81,5 Jahre",
        ),
    ],
)
def test_headlines(table, headline):
    assert said(table, "FI", "headline") == {headline}


@pytest.mark.parametrize(
    ("table", "place", "phrase"),
    [
        (ladder(EU27_2020="4.0"), "SE", "die dritthöchste Quote"),
        (ladder(EU27_2020="4.0"), "BE", "die zweitniedrigste Quote"),
        (ladder("renewables", "2024", EU27_2020="4.0"), "SE", "den dritthöchsten Anteil"),
        (ladder("renewables", "2024", EU27_2020="4.0"), "AT", "den niedrigsten Anteil"),
    ],
)
def test_a_rank_is_one_word_with_its_nouns_ending(table, place, phrase):
    assert all(phrase in text for text in said(table, place, "rank"))


def test_the_netherlands_are_plural_and_a_tie_is_dative():
    assert said(ladder(NL="5.6", EU27_2020="4.0"), "NL", "rank") >= {
        "Die Niederlande verzeichneten die höchste Quote in der EU, gleichauf mit der Slowakei.",
        "Im EU-Vergleich hatten die Niederlande die höchste Quote, gleichauf mit der Slowakei.",
    }


@pytest.mark.parametrize(
    ("table", "listed"),
    [
        (
            ladder(NL="5.5", EU27_2020="4.0"),
            "in der Slowakei (5,6 Prozent) sowie den Niederlanden und Slowenien "
            "(jeweils 5,5 Prozent)",
        ),
        (
            ladder(end="2019-05", EU28="4.0"),
            "im Vereinigten Königreich (5,7 Prozent), in der Slowakei (5,6 Prozent) "
            "und in Slowenien (5,5 Prozent)",
        ),
    ],
)
def test_a_list_shares_its_preposition_unless_that_is_contracted(table, listed):
    highest = {text for text in said(table, "FI", "extremes") if "höchsten" in text}
    assert highest and all(listed in text for text in highest)


def test_points_are_dative_after_von_and_accusative_after_um():
    gaps = said(jobless(FI="7.3", EU27_2020="5.9"), "FI", "gap")
    assert {re.search(r"\w+ 1,4 \w+", text)[0] for text in gaps} == {
        "um 1,4 Prozentpunkte",
        "von 1,4 Prozentpunkten",
    }


def test_the_verb_stays_second_and_its_particle_goes_last():
    table = panel("gdp", "2025-Q3", main={"FI": "0.3"}, annual={"FI": "-0.5"})
    assert said(table, "FI", "growth") == {
        "Das reale Bruttoinlandsprodukt (BIP) in Finnland ist im dritten Quartal 2025 "
        "gegenüber dem Vorquartal um 0,3 Prozent gewachsen.",
        "Gegenüber dem Vorjahresquartal schrumpfte das BIP dagegen um 0,5 Prozent.",
        "Gegenüber dem Vorjahresquartal ging das BIP dagegen um 0,5 Prozent zurück.",
    }


def test_the_verb_goes_last_in_a_subordinate_clause():
    table = panel(
        "inflation", "2025-05", main={"FI": "2.0"}, food={"FI": "4.6"}, energy={"FI": "-1.8"}
    )
    for text in said(table, "FI", "components"):
        assert text.endswith("um 4,6 Prozent, während die Energiepreise um 1,8 Prozent sanken.")


def test_a_place_at_the_front_moves_the_subject_behind_the_verb():
    changes = said(jobless(EU27_2020="5.8 5.9", EA20="6.3 6.1"), "EU", "change")
    assert [text for text in changes if "Euroraum" in text] == [
        "Im Euroraum sank die Quote dagegen auf 6,1 Prozent, nach 6,3 Prozent im April."
    ]


def test_a_count_of_one_is_dative():
    rows = everyone("2025-05", lambda n: "5.0 5.1", NL="5.0 4.9")
    assert said(jobless(EU27_2020="5.0 5.1", **rows), "EU", "only") == {
        "Den einzigen Rückgang verzeichneten die Niederlande.",
        "Einen Rückgang gab es nur in den Niederlanden.",
    }
    for text in said(jobless(EU27_2020="5.0 5.1", **rows), "EU", "direction_count"):
        assert text.endswith(" und sank in einem.")


def test_a_move_in_a_list_has_a_sign():
    rows = everyone("2025-05", lambda n: "5.0 5.1", NL="5.0 4.2", FI="5.0 4.4", SE="5.0 6.2")
    moves = said(jobless(EU27_2020="5.0 5.1", **rows | {"DK": "5.0 4.9"}), "EU", "movers")
    assert "Die stärksten Rückgänge gab es in den Niederlanden (minus 0,8 Prozentpunkte) " in {
        text.partition("und")[0] for text in moves
    }
    assert all("(plus 1,2" in text for text in moves if "Schweden" in text)


def test_an_unchanged_lead_leaves_wie_to_its_source():
    assert said(jobless(FI="7.1 7.3 7.3"), "FI", "unchanged") == {
        "Die Erwerbslosenquote in Finnland ist im Mai 2025 gegenüber dem Vormonat "
        "unverändert bei 7,3 Prozent geblieben.",
        "Die Erwerbslosenquote in Finnland lag im Mai 2025 unverändert bei 7,3 Prozent.",
    }


def test_a_headline_does_not_put_rising_prices_at_a_low():
    table = panel("house-prices", "2025-Q1", main={"FI": "1.0 " + "6.0 5.0 " * 8 + "3.0"})
    assert said(table, "FI", "headline") == {
        "Wohnimmobilienpreise in Finnland steigen binnen Jahresfrist um 3,0 Prozent "
        "– niedrigste Rate seit dem vierten Quartal 2020"
    }


def test_it_is_the_ratio_that_falls_not_the_spending():
    for text in said(panel("health-spending", "2023", main={"FI": "9.9 9.6"}), "FI", "change"):
        assert text.startswith("Die Gesundheitsausgabenquote in Finnland ")
        assert "Vorjahr" in text


def test_a_rank_change_names_the_place_and_an_earlier_tie():
    rows = everyone("2024", lambda n: f"{11 + n}.0 {11 + n}.0", FI="36.0 50.0")
    assert said(panel("renewables", "2024", main=rows), "FI", "rank_change") == {
        "Ein Jahr zuvor hatte Finnland noch den zweithöchsten Anteil, "
        "gleichauf mit mindestens einem weiteren Land.",
        "Ein Jahr zuvor war der Anteil in Finnland der zweithöchste gewesen, "
        "gleichauf mit mindestens einem weiteren Land.",
    }


def test_only_a_plain_verb_takes_a_headline_across_a_line():
    """One cannot say "verringert sich unter 3 Prozent"."""
    senses = load_lexicon(STUDIO.language("de").folders).senses
    words = senses["rise"].words | senses["fall"].words
    assert [lemma for lemma, entry in words.items() if "across" in entry.forms] == ["fallen"]


def test_an_earlier_surplus_is_called_one():
    table = panel("deficit", "2024", main={"FI": "1.9 " + "-2.0 -2.5 " * 5})
    assert said(table, "FI", "long_run") == {
        "Im Jahr 2014 hatte Finnland einen Überschuss von 1,9 Prozent des BIP erzielt."
    }


def test_a_surplus_is_accusative():
    assert said(panel("deficit", "2024", main={"FI": "1.9 -2.7"}), "FI", "sign_change") == {
        "Im Jahr 2023 hatte es noch einen Überschuss von 1,9 Prozent gegeben."
    }


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["im Vergleich zu", " ", "dem", " Vormonat"], "Im Vergleich zum Vormonat"),
        (["im Vergleich zu", " ", "der", " Vorwoche"], "Im Vergleich zur Vorwoche"),
        (["zum Vergleich: ", "im Jahr 2014"], "Zum Vergleich: Im Jahr 2014"),
    ],
)
def test_spelling(pieces, text):
    assert "".join(STUDIO.language("de").orthography(pieces)) == text


def test_the_notice_says_that_the_german_is_not_eurostats():
    assert "Übersetzung und Bearbeitung, die nicht von Eurostat stammt" in str(
        story(jobless(FI="7.3"), "FI", "de")
    )


def test_a_contrast_follows_the_period_that_it_is_about():
    sizes = said(jobless(FR="8.5 " + "6.6 " * 11 + "7.1"), "FR", "change_size")
    contrasts = [text for text in sizes if "dagegen" in text]
    assert contrasts and all(text.startswith("Gegenüber dem Vorjahresmonat") for text in contrasts)


def test_the_same_figure_twice_is_marked():
    table = panel(
        "renewables",
        "2024",
        main={"FR": "17.2"},
        electricity={"FR": "22.4"},
        heating={"FR": "22.4"},
    )
    for text in said(table, "FR", "components"):
        assert text.endswith("ebenfalls bei 22,4 Prozent.")


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("Quote [steigt|rise.present.to] auf 5 Prozent", set()),
        ("Quote [sinkt|fall.present.to] auf 5 Prozent", {"fällt"}),
        ("Sie ist auf 5 Prozent [gestiegen|rise.participle.to].", set()),
        ("Sie ist auf 5 Prozent [gestiegen|rise.participle.to+large].", {"geklettert"}),
        ("Im Euroraum lag sie [|medial+transition] bei 5 Prozent.", set()),
        ("Das BIP [wuchs|grow.past.bare] in 17 Ländern und schrumpfte in zehn.", set()),
        ("Damit hat sich der Abstand [vergrößert|widen.participle.bare].", {"ausgeweitet"}),
        ("Die [stärksten|largest.inflected] Rückgänge gab es hier.", {"größten"}),
        ("Den stärksten Anstieg [verzeichnete|record.past] Spanien.", set()),
        ("Der Wert [lag bei|stand_at.past.dative] 81,5 Jahren.", set()),
        ("In neun der 24 [Länder|countries.plural] stieg sie.", {"Staaten"}),
        ("Sie war höher als in den [Nachbarländern|neighbours.dative].", {"Nachbarstaaten"}),
    ],
)
def test_variation_offers_only_what_suits_the_slot(sentence, words):
    found = outcomes(variator("de"), sentence)
    assert {word for word, guard in found.items() if guard is None} == words


def insertions(table, place, kind):
    texts = single_edits(table, place, kind, "de", insertions_only=True)
    return {" ".join(text.split()) for text in texts}


def test_nur_stands_before_a_small_gap_and_never_before_a_level():
    gaps = insertions(ladder(FI="4.1", EU27_2020="4.0"), "FI", "gap")
    assert {match[0] for text in gaps if (match := re.search(r"\w+ nur \S+ \w+", text))} == {
        "um nur 0,1 Prozentpunkte"
    }


def test_a_level_that_has_since_doubled_was_noch_that():
    table = panel("renewables", "2024", main={"FI": "4.5 " + "9.0 8.0 " * 4 + "9.5 13.1"})
    assert any(
        text.endswith(" noch bei 4,5 Prozent gelegen.")
        for text in insertions(table, "FI", "long_run")
    )
