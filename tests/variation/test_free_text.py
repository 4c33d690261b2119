import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from statwire.generator.cli.main import cli
from statwire.generator.model.errors import StatwireError
from statwire.generator.realisation.language import Language
from statwire.variation.freetext.markup import read_marks
from statwire.variation.freetext.readings import resolve
from statwire.variation.freetext.varier import TextVariator
from statwire.variation.morphology import Omorfi
from statwire.variation.scorer import Filling
from support.variation import TableScorer


def text_variator(code="en", sureness=None, **scorer):
    language = Language(code)
    varier = TextVariator(code, language.folders, language.words, scorer=TableScorer(**scorer))
    varier.resources.entailment = sureness and (lambda first, second: sureness)
    return varier


@pytest.mark.parametrize(
    ("text", "word"), [("She [stood] and left.", "stood up"), ("It is a nice [color].", "colour")]
)
def test_a_word_is_not_replaced_by_itself_in_another_guise(text, word):
    assert first_slot(text_variator(sureness=1.0), text)[word] == "sense"


def test_words_that_are_equals_only_in_reports_are_not_offered():
    assert "member states" not in first_slot(text_variator(), "It sells to 40 [countries].")


def first_slot(varier, text):
    return {verdict.word: verdict.guard for verdict in varier.vary(text).slots[0].verdicts}


@pytest.mark.parametrize(
    ("text", "word", "guard"),
    [
        ("The rate [fell] to 11.2%.", "dropped", None),
        ("The rate [fell] to 11.2%.", "dipped", "licence"),
        ("[Rises] of 3% were common.", "Increases", None),
        ("It was a [rise] of 3%.", "increase", "frame"),
        ("It was the first [rise] of 3%.", "increase", None),
        ("The [mean] income was 5.", "mean", "protected"),
        ("The [rates] were 5%.", "rates", "protected"),
        ("The labour [force] grew.", "force", "protected"),
        ("It was at [least] 5.", "least", "protected"),
        ("It was [5%].", "5%", "protected"),
        ("It fell in [Turkey].", "Turkey", "protected"),
        ("The year-[end] figure.", "end", "protected"),
        ("They [started] to cry.", "began", None),
        ("Police used [force].", "strength", None),
        ("It was [+RB] 11.2%.", "indeed", None),
        ("It was 313 [+RB] 792.", "indeed", "protected"),
    ],
)
def test_a_marked_word_meets_the_guard_that_it_should(text, word, guard):
    varier = text_variator(sureness=0.99, scores={word.lower(): -0.5}, default=-4.0)
    assert first_slot(varier, text)[word] == guard


def test_a_gap_takes_no_word_that_adds_a_claim():
    varier = text_variator(proposals=["not", "only", "also", "around", "1", "thankfully"])
    assert set(varier.vary("It was [+RB] 11.2%.").slots[0].accepted) == {
        "indeed",
        "in fact",
        ", meanwhile,",
    }


def test_without_entailment_only_the_lexicon_counts_and_the_answer_says_so():
    varied = text_variator().vary("They [started] when it [fell] to 3%.").to_dict()
    assert [bool(slot["accepted"]) for slot in varied["slots"]] == [False, True]
    assert varied["text"] == f"They started when it {varied['slots'][1]['chosen']} to 3%."
    assert "No entailment model" in varied["variation"]["note"]


def test_entailment_can_refuse_even_the_lexicons_words():
    assert first_slot(text_variator(sureness=0.5), "It [fell] 3%.")["dropped"] == "entailment"


def test_the_lexicons_sense_is_dropped_when_its_words_fit_badly_as_a_group():
    varier = text_variator(scores={"dropped": -3}, default=-15)
    assert varier.vary("He [fell] down the stairs.").slots[0].accepted == []
    assert varier.vary("It [fell] to 3%.").slots[0].accepted == ["dropped"]


def test_beside_a_figure_the_models_own_word_is_not_enough():
    varier = text_variator(sureness=0.99, proposals=["shops"], scores={"shops": 0})
    assert first_slot(varier, "The [firms] closed.")["shops"] is None
    assert first_slot(varier, "The [firms] closed in 2020.")["shops"] == "sense"


@pytest.mark.parametrize(
    ("text", "scores", "varied"),
    [
        ("It [+RB] fell.", {}, "It fell."),
        ("It fell [+RB].", {}, "It fell."),
        ("[+RB] it fell.", {}, "It fell."),
        ("It [+RB] [+RB] fell.", {"indeed": -1}, "It indeed fell."),
        ("It [+RB] fell.", {"meanwhile": -1}, "It, meanwhile, fell."),
        ("It rose. [+RB] The rest fell.", {"meanwhile": -1}, "It rose. Meanwhile, the rest fell."),
        ("It [+RB] [fell] 3%.", {"indeed": -1, "dropped": -1}, "It indeed dropped 3%."),
        ("A [...] b  [+3%] \\[c]", {}, "A [...] b  [+3%] [c]"),
    ],
)
def test_spaces_commas_and_capitals_come_out_right(text, scores, varied):
    assert text_variator(scores=scores, default=-30).vary(text).text == varied


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("Hän katsoi [taloja].", {"rakennuksia"}),
        ("Hän asui [asunnossaan].", {"rakennuksessaan"}),
        # The comparative of "old", or "parents".
        ("Se oli [vanhempien] syy.", set()),
    ],
)
def test_a_finnish_word_is_inflected_as_the_one_that_it_replaces(text, forms):
    pytest.importorskip("pyomorfi")
    varier = text_variator("fi", sureness=0.99)
    varier.replacer.dictionaries["test"] = lambda lemma, word_class: ["rakennus"]
    assert set(varier.vary(text).slots[0].accepted) == forms


@pytest.mark.parametrize(
    ("word", "lemma", "form"),
    [
        ("suurempia", "kaunis", "kauniimpia"),
        ("kauniita", "tärkeä", "tärkeitä"),
        # A superlative that Omorfi lists as a plain adjective, on either side.
        ("parhaimmat", "kaunis", None),
        ("kauniit", "parhain", None),
        ("kauniit", "avoin", "avoimet"),
        # Each is also a participle, or a noun made from a verb.
        ("olevien", "kaunis", None),
        ("näkemästään", "rakennus", None),
        ("kehittymistä", "rakennus", None),
        ("puhutuin", "kertoa", None),
        # Its parts are no rival reading.
        ("kerrostalojen", "rakennus", "rakennusten"),
    ],
)
def test_a_finnish_word_whose_form_is_in_doubt_is_left_alone(word, lemma, form):
    pytest.importorskip("pyomorfi")
    reading = resolve(Filling("", word, ""), Omorfi(), None)
    assert (reading and reading.form_of(lemma, Omorfi())) == form


@given(st.text(alphabet="[]+\\RB a.É_", max_size=24))
def test_marks_always_add_up_to_one_text(line):
    try:
        texts, marks = read_marks(line)
    except StatwireError:
        return
    assert len(texts) == len(marks) + 1
    assert len({mark.before + mark.word + mark.after for mark in marks}) <= 1


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ([], b"fine\nIt [+ADV] fell.", "Line 2: [+ADV] is not a Penn tag"),
        ([], b"a" * 10_001, "over 10,000 characters"),
        ([], b"[a] " * 51, "over 50 slots"),
        ([], "é".encode("latin-1"), "not UTF-8"),
        (["--lang", "xx"], b"", "not a known language"),
        (["--lang", "fi", "--vectors"], b"", "statwire vectors build fi"),
    ],
    ids=range(6),
)
def test_bad_input_is_named(arguments, text, message):
    result = CliRunner().invoke(cli, ["vary", *arguments], input=text)
    assert result.exit_code == 1
    assert message in result.stderr


def test_outside_english_the_models_own_words_are_not_trusted():
    pytest.importorskip("pyomorfi")
    varier = text_variator("fi", sureness=0.99, proposals=["autoja"])
    assert varier.vary("Hän katsoi [taloja].").slots[0].accepted == []
