import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.conllu import parse_conllu
from statwire.variation.factored.model import DESIGNS, START, FactoredModel, Token, tokens_of
from statwire.variation.factored.store import model_path, trained

WORDS = {
    "o": Token("o", "o", "DET"),
    "os": Token("os", "o", "DET"),
    "preço": Token("preço", "preço", "NOUN"),
    "preços": Token("preços", "preço", "NOUN"),
    "custo": Token("custo", "custo", "NOUN"),
    "sobe": Token("sobe", "subir", "VERB"),
    "cai": Token("cai", "cair", "VERB"),
}
tokens = st.sampled_from(list(WORDS.values()))


def sentences(*texts):
    return [[WORDS[word] for word in text.split()] for text in texts]


@pytest.mark.parametrize("design", DESIGNS)
@given(
    corpus=st.lists(st.lists(tokens, max_size=6), min_size=1, max_size=12),
    history=st.lists(tokens | st.just(START[0]) | st.just(Token("?", "?", "?")), max_size=3),
)
def test_distributions_sum_to_one(design, corpus, history):
    model = FactoredModel.train(corpus, design)
    predicted = {path[0] for path in DESIGNS[design][0][1]}
    values = [[*model.values(f), "unseen"] if f in predicted else ["unseen"] for f in "WLP"]
    total = sum(model.probability(Token(*each), history) for each in product(*values))
    assert total == pytest.approx(1)


def test_a_word_that_follows_many_words_is_likelier_in_a_new_context():
    corpus = sentences(*["preço sobe"] * 9, "preço cai", "custo cai", "o cai", "cai")
    model = FactoredModel.train(corpus, "2WL")
    assert model.probability(WORDS["cai"]) > model.probability(WORDS["sobe"])


@pytest.mark.parametrize(
    ("design", "before", "knows"),
    [
        ("2WL", Token("precinho", "preço", "NOUN"), True),
        ("2WL", Token("valor", "valor", "NOUN"), False),
        ("2WLP", Token("valor", "valor", "NOUN"), True),
    ],
)
def test_an_unseen_word_backs_off_to_its_lemma_then_its_class(design, before, knows):
    model = FactoredModel.train(sentences("o preço sobe", "o custo sobe"), design)
    assert (model.affinity([before], [WORDS["sobe"]]) > 0) is knows


@pytest.mark.parametrize(("design", "knows"), [("2WLP", False), ("3WL", True), ("3WLP", True)])
def test_only_trigrams_see_two_words_back(design, knows):
    model = FactoredModel.train(sentences("o preço sobe", "os preço cai"), design)
    seen, unseen = map(model.score_sentence, sentences("o preço sobe", "o preço cai"))
    assert math.isclose(seen, unseen) is not knows and seen >= unseen - 1e-9


def test_a_model_is_trained_once_and_again_if_its_corpus_changes_or_it_is_damaged(tmp_path):
    corpus, runs = tmp_path / "corpus", []

    def score():
        def train():
            runs.append(1)
            return FactoredModel.train(sentences(corpus.read_text()), "3WLP").arrays

        model = FactoredModel(trained("test", [corpus], "3WLP", train))
        return model.score_sentence(*sentences("o custo sobe"))

    corpus.write_text("o custo sobe")
    first = score()
    assert score() == first and len(runs) == 1
    (stored,) = model_path("any").parent.iterdir()
    stored.write_bytes(stored.read_bytes()[:-200])
    assert score() == first and len(runs) == 2
    corpus.write_text("o custo cai")
    assert score() < first


def test_conllu_is_read_with_its_contractions_and_without_empty_nodes():
    lines = [
        "# text = Do mar",
        "1-2\tDo\t_\t_\t_\t_\t_\t_\t_\t_\r",
        "1\tDe\tde\tADP\t_\t_\t3\tcase\t_\t_",
        "2\to\t_\tDET\t_\tGender=Masc|Number=Sing\t3\tdet\t_\t_",
        "2.1\tx\tx\tX\t_\t_\t_\t_\t_\t_",
        "3\tmar\tmar\tNOUN\t_\t_\t0\troot\t_\t_",
    ]
    (sentence,) = parse_conllu(lines, "file")
    assert sentence.text == "Do mar" and sentence.contractions == ((1, 2, "Do"),)
    assert sentence.rows[1].features == {"Gender": "Masc", "Number": "Sing"}
    assert tokens_of(sentence) == [("de", "de", "ADP"), ("o", "o", "DET"), ("mar", "mar", "NOUN")]


@pytest.mark.parametrize(
    "line", ["1 mar mar NOUN _ _ 0 root _ _", "1\ta\ta\tX\t_\t_\tx\tdep\t_\t_"]
)
def test_a_bad_line_is_named(line):
    with pytest.raises(StatwireError, match="file, line 2 is not CoNLL-U"):
        list(parse_conllu(["# comment", line], "file"))
