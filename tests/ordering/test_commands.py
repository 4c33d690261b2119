import gzip
import re
import unicodedata

import pytest
from click.testing import CliRunner

from statwire.generator.cli.main import cli
from statwire.variation.factored.conllu import parse_conllu
from statwire.variation.ordering.evaluation import like_headlines, measure
from statwire.variation.ordering.realiser import STRATEGIES
from statwire.variation.scorer import ModelUnavailableError
from support import ROOT
from support.treebank import CORPUS, conllu, rows
from support.variation import TableScorer

TREE = conllu(rows("o/DET/2/det preço/NOUN/3/nsubj/p cair/VERB/0/root/past ./PUNCT/3/punct"))


@pytest.fixture
def run(corpus, trained, monkeypatch):
    monkeypatch.setenv("STATWIRE_HOME", str(corpus.parent))

    def run(*arguments, given=None, train=corpus):
        line = [*map(str, arguments), "--train", str(train)]
        return CliRunner().invoke(cli, line, input=given, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    "saved",
    [
        TREE * 2,
        "\ufeff" + (TREE * 2).replace("\n", "\r\n"),
        f"\n\n{TREE}\t\t\t\n \n{TREE.rstrip()}",
        unicodedata.normalize("NFD", TREE * 2),
        TREE.lower() + TREE.replace("nsubj", "NSUBJ").replace("Number=Plur", "NUMBER=PLUR"),
        (TREE * 2).replace("\t_\t", "\t\t").replace("\tpreço", "\t preço "),
    ],
    ids=["clean", "BOM and CRLF", "empty rows", "decomposed", "other case", "blank cells"],
)
def test_trees_are_read_as_people_save_them(run, saved):
    assert run("realise", "pt", given=saved.encode()).stdout == "Os preços caíram.\n" * 2


@pytest.mark.parametrize(
    ("lang", "given", "message"),
    [
        ("pt", b"", "has no sentences"),
        ("pt", TREE.encode("utf-16"), "not UTF-8"),
        ("pt", (TREE + TREE.replace("\t", " ")).encode(), "line 8 is not CoNLL-U"),
        ("pt", (TREE.rstrip() + "\n" + TREE).encode(), "an empty line after it"),
        ("en", TREE.encode(), "has no grammar.toml"),
    ],
    ids=range(5),
)
def test_bad_input_gets_a_message(run, lang, given, message):
    result = run("realise", lang, given=given)
    assert result.exit_code and message in result.stderr and not result.stdout


def test_the_manuals_example(run):
    page = (ROOT / "docs/portuguese.md").read_text(encoding="utf-8")
    tree, said = re.search(r"(?s)cat tree.conllu\n(.*?)\$ [^\n]*\n(.*?)```", page).groups()
    assert run("realise", "pt", "--strategy", "rules", given=tree).stdout == said


def test_a_dictionary_adds_forms_and_files_may_be_compressed(run, tmp_path):
    packed, dictionary = tmp_path / "corpus.conllu.gz", tmp_path / "words.tsv"
    packed.write_bytes(gzip.compress(CORPUS.encode()))
    dictionary.write_text("zorbão\tN+M+PL\tzorbães\n", encoding="utf-8")
    tree = conllu(rows("zorbão/NOUN/0/root/p"))
    said = [
        run("realise", "pt", *more, "--strategy", "rules", given=tree, train=packed).stdout
        for more in ([], [dictionary])
    ]
    assert said == ["Zorbões\n", "Zorbães\n"]


def test_abbreviations_and_capitals_follow_the_training_text(run, tmp_path):
    words = "P./pergunta/NOUN/0/root/f,s :/:/PUNCT/3/punct Caiu/cair/VERB/1/parataxis/past"
    (tmp_path / "talk.conllu").write_text(conllu(rows(words)) * 3, encoding="utf-8")
    trees = conllu(rows(words.replace("cair", "subir"))) + conllu(rows("pergunta/NOUN/0/root/p"))
    result = run("realise", "pt", "--strategy", "2WLP", given=trees, train=tmp_path / "talk.conllu")
    assert result.stdout == "P.: Subiu\nPerguntas\n"


def _exact_matches(table):
    return dict(line.strip("| ").split(" | ")[:2] for line in table.splitlines()[2:])


def test_the_evaluation_prints_both_tables(run, corpus, monkeypatch):
    monkeypatch.setattr("statwire.generator.cli.evaluate_realisation.masked_scorer", TableScorer)
    count, *tables = run("evaluate", "realisation", corpus, corpus).stdout.split("\n\n")
    assert count.startswith("72 sentences: 36 of corpus.conllu") and len(tables) == 2
    for exact in map(_exact_matches, tables):
        assert list(exact) == [*STRATEGIES, "full, reranked"]
        assert exact["full"] == "1.00" and float(exact["random"]) < 0.3


def test_the_evaluation_does_without_a_missing_masked_model(run, corpus, monkeypatch):
    class Missing(TableScorer):
        def score(self, fillings):
            raise ModelUnavailableError("No model.")

    monkeypatch.setattr("statwire.generator.cli.evaluate_realisation.masked_scorer", Missing)
    monkeypatch.setattr("statwire.variation.ordering.realiser._RERANKED_WITHIN", 99)
    result = run("evaluate", "realisation", corpus)
    assert result.exit_code == 0 and "| full |" in result.stdout and "rerank" not in result.stdout


def test_only_short_sentences_with_a_finite_verb_are_evaluated():
    def sentence(words, verb="past"):
        filler = " x/X/1/dep" * (words - 1)
        return conllu(rows(f"cair/VERB/0/root/{verb}{filler} ./PUNCT/1/punct"), f"{words} {verb}")

    text = "".join([*map(sentence, (3, 4, 9, 10)), sentence(5, "inf")])
    chosen = like_headlines(parse_conllu(text.split("\n"), "file"))
    assert [each.text for each in chosen] == ["4 past", "9 past"]


def test_the_measures():
    texts = ["A taxa caiu em maio.", "O preço subiu em maio."]
    sentences = list(
        parse_conllu("".join(TREE.replace("= ", f"= {t}") for t in texts).split("\n"), "")
    )
    exact, distance, bleu, nist, verbatim = measure(
        ["A taxa caiu em Maio .", "O preço subiu em março."], sentences
    )
    assert (exact, distance, verbatim) == (0.5, 1, 0)
    assert bleu == pytest.approx((11 / 12 * 8 / 10 * 6 / 8 * 4 / 6) ** 0.25)
    assert 0 < nist < measure(texts, sentences).nist
