import numpy as np
import pytest
from click.testing import CliRunner

from statwire.generator.cli.main import cli
from statwire.variation.cache import Cache
from statwire.variation.crosslingual.bridge import Bridge
from statwire.variation.crosslingual.open_wordnet import OpenWordnet
from statwire.variation.wordnet import synset_offset
from support.variation import house_style, outcomes, variator

WORDS = {
    "en": ["car", "automobile", "quickly", "climb", "rise", "dog"],
    "fi": ["auto", "kaara", "nopeasti", "kiivetä", "nousta", "koira"],
    "sv": ["bil", "automobil", "snabbt", "klättra", "stiga", "hund"],
}


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)))


@pytest.fixture
def files(tmp_path):
    """Each word has a dimension to itself, which its translations share."""
    for code, words in WORDS.items():
        rows = [f"{w} {' '.join(str(int(w == other)) for other in words)}\n" for w in words]
        (tmp_path / f"{code}.vec").write_text("6 6\n" + "".join(rows), encoding="utf-8")
    return {code: tmp_path / f"{code}.vec" for code in WORDS}


@pytest.fixture
def bridge(files):
    assert run("vectors", "import", "fi", files["fi"], files["en"]).exit_code == 0
    return Bridge("fi", Cache())


@pytest.fixture
def wordnet_file(tmp_path):
    lines = [
        ("02958343-n", "auto"),
        ("02958343-n", "kaara"),
        (synset_offset("rise.v.02"), "karata"),
    ]
    path = tmp_path / "fin.tab"
    path.write_text("# title\n" + "".join(f"{k}\tfin:lemma\t{w}\n" for k, w in lines), "utf-8")
    return path


def test_a_word_is_tagged_through_its_translation(bridge):
    assert [bridge.tag(word) for word in ("nopeasti", "auto", "unknown")] == ["RB", "NN", ""]


def test_synonyms_come_back_from_english_wordnet(bridge, monkeypatch):
    monkeypatch.setattr("statwire.variation.crosslingual.bridge._WAYS_BACK", 1)
    monkeypatch.setattr("statwire.variation.crosslingual.bridge._TRANSLATIONS", 1)
    assert bridge.synonyms("auto", "n") == ["kaara"]
    assert bridge.synonyms("koira", "n") == []


def tie(files, word, english):
    """Vectors in which every English word is as near to `word` as the others."""
    files["fi"].write_text(f"2 2\n{word} 1 0\nkoira -1 0\n", "utf-8")
    rows = [*(f"{each} 1 0\n" for each in english), "dog -1 0\n"]
    files["en"].write_text(f"{len(rows)} 2\n{''.join(rows)}", "utf-8")
    assert run("vectors", "import", "fi", files["fi"], files["en"]).exit_code == 0
    return Bridge("fi", Cache())


@pytest.mark.parametrize(
    ("english", "classes", "first"),
    [
        (["cars", "car"], "", "car"),
        (["paul", "thumb"], "", "thumb"),
        (["severe", "severely"], "r", "severely"),
        (["severely", "severe"], "a", "severe"),
    ],
)
def test_a_tie_goes_to_a_dictionary_word_of_the_same_class(files, english, classes, first):
    assert tie(files, "sana", english).to_english("sana", classes)[0] == first


def test_the_evaluation_takes_word_classes_from_the_morphology_alone(files, tmp_path):
    pytest.importorskip("pyomorfi")
    tie(files, "ankarasti", ["severe", "severely"])
    dictionary = tmp_path / "dictionary.tsv"
    dictionary.write_text("ankarasti\tseverely\tadj\n", "utf-8")
    result = run("evaluate", "vectors", "fi", "--dictionary", dictionary)
    assert "Right first       | 100.0% (1 of 1)" in result.stdout


def test_a_new_word_is_placed_among_vectors_that_were_encoded_another_way(bridge):
    class Shifted:
        """Puts every word far out towards "koira", and the new one beside "auto"."""

        def encode(self, words):
            rows = [WORDS["fi"].index(word.replace("menopeli", "auto")) for word in words]
            return np.eye(6)[rows] + [0, 0, 0, 0, 0, 5]

    bridge._encoder = Shifted()
    assert bridge.closest("menopeli") == ["car"]


def test_a_pivot_language_is_really_passed_through(files):
    swapped = files["sv"].read_text("utf-8").replace("hund 0 0 0 0 0 1", "hund 0 0 3 0 0 9")
    files["sv"].write_text(swapped.replace("bil 1 0 0 0 0 0", "bil 2 3 0 0 0 0"), "utf-8")
    run("vectors", "import", "fi", files["fi"], files["en"], "--pivot", "sv", files["sv"])
    assert Bridge("fi", Cache()).closest("auto") == ["automobile"]


def test_an_imported_wordnet_offers_words_that_need_entailment(tmp_path, wordnet_file):
    pytest.importorskip("pyomorfi")
    assert OpenWordnet(wordnet_file, Cache()).synonyms("auto", "n") == ["kaara"]
    style = house_style(tmp_path, "fi", 'wordnet = "../fin.tab"\nentailment_model = "none"')
    assert outcomes(variator("fi", style), "Se [nousi|rise.past.to].")["karata"] == "sense"


def test_suggestions_are_words_that_the_lexicon_lacks(bridge, tmp_path):
    result = run("wording", "--lang", "fi", "--suggest", "--entailment-model", "none")
    [line] = [line for line in result.stdout.splitlines() if line.startswith("senses.rise.words")]
    assert "kiivetä" in line


def test_vectors_are_measured_against_a_dictionary_and_a_wordnet(bridge, tmp_path, wordnet_file):
    dictionary = tmp_path / "dictionary.tsv"
    dictionary.write_text("auto\tcar\tn\nkoira\tcat\tn\nharva\tsesquipedalian\n", "utf-8")
    result = run("evaluate", "vectors", "fi", "--dictionary", dictionary, "--wordnet", wordnet_file)
    assert "Right first       | 50.0% (1 of 2)" in result.stdout
    assert "100.0% (2 of 2)" in result.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("language", "content", "message"),
    [
        ("fi", "not vectors", "cannot be read as word vectors"),
        ("fi", "", "cannot be read as word vectors"),
        ("fi", "9 2\nauto 1 0\n", "cannot be read as word vectors"),
        ("fi", "1 2\nauto 1 0\n", "fi has 2, en has 6"),
        ("fi", "0 6\n", "has no usable vectors"),
        ("fi", "1 6\nauto nan 0 0 0 0 0\n", "has no usable vectors"),
        ("en", "1 2\nauto 1 0\n", "another language"),
        ("../x", "1 2\nauto 1 0\n", "another language"),
    ],
)
def test_unusable_vectors_are_refused(files, language, content, message):
    files["fi"].write_text(content, "utf-8")
    result = run("vectors", "import", language, files["fi"], files["en"])
    assert result.exit_code == 1
    assert message in result.stderr
