from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.conllu import parse_conllu
from statwire.variation.ordering.realiser import BEAM, STRATEGIES, Strategy
from support.treebank import conllu, rows
from support.variation import TableScorer


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        # The paper's example: the head's gender reaches its modifiers, and number has a default.
        (
            "o/DET/2/det escritor/NOUN/0/root/m indiano/ADJ/2/amod Ravi/PROPN/2/appos",
            "O escritor indiano Ravi",
        ),
        (
            "o/DET/2/det escritor/NOUN/0/root indiano/ADJ/2/amod Mira/PROPN/2/appos/f",
            "A escritora indiana Mira",
        ),
        ("o/DET/2/det/p taxa/NOUN/3/nsubj subir/VERB/0/root", "As taxas sobem"),
        (
            "dois/NUM/2/nummod região/NOUN/3/nsubj crescer/VERB/0/root/past",
            "Duas regiões cresceram",
        ),
        ("ele/PRON/3/nsubj/f ser/AUX/3/cop bonito/ADJ/0/root", "Ela é bonita"),
        ("nós/PRON/2/nsubj fazer/VERB/0/root/past isso/PRON/2/obj", "Nós fizemos isso"),
        (
            "taxa/NOUN/5/nsubj e/CCONJ/3/cc preço/NOUN/1/conj ser/AUX/5/cop alto/ADJ/0/root",
            "Taxa e preço são altos",
        ),
        (
            "o/DET/2/det lei/NOUN/4/nsubj:pass/p ser/AUX/4/aux:pass/past aprovar/VERB/0/root",
            "As leis foram aprovadas",
        ),
        (
            "o/DET/2/det preço/NOUN/0/root/p que/PRON/4/nsubj/rel subir/VERB/2/acl:relcl/past",
            "Os preços que subiram",
        ),
        (
            "o/DET/2/det capa/NOUN/0/root de/ADP/5/case o/DET/5/det revista/NOUN/2/nmod",
            "A capa da revista",
        ),
        ("ir/VERB/0/root/past,1 a/ADP/4/case o/DET/4/det praia/NOUN/1/obl/p", "Fui às praias"),
        ("viver/VERB/0/root em/ADP/4/case este/DET/4/det cidade/NOUN/1/obl", "Vive nesta cidade"),
        ("o/DET/2/det taxa/NOUN/3/nsubj cair/VERB/0/root/past,p", "As taxas caíram"),
        ("o/DET/2/det autor/NOUN/4/nsubj ser/AUX/4/cop novo/ADJ/0/root/f", "A autora é nova"),
        ("ele/PRON/3/nsubj/f,p ser/AUX/3/cop professor/NOUN/0/root", "Elas são professoras"),
        ("ele/PRON/3/nsubj/f ser/AUX/3/cop perigo/NOUN/0/root", "Ela é perigo"),
        ("estar/AUX/2/cop/1,p atrasado/ADJ/0/root", "Estamos atrasados"),
        ("poder/VERB/0/root ser/AUX/3/cop falso/ADJ/1/xcomp", "Pode ser falso"),
        ("sair/VERB/0/root sem/SCONJ/3/mark pagar/VERB/1/advcl", "Sai sem pagar"),
        ("falar/VERB/0/root com/ADP/3/case eu/PRON/1/obl", "Fala comigo"),
        ("vender/VERB/0/root/inf ele/PRON/1/obj/acc,f", "Vendê-la"),
        ("vender/VERB/0/root/fut se/PRON/1/expl", "Vender-se-á"),
    ],
)
def test_missing_features_are_inherited_and_words_are_joined(realise, words, sentence):
    assert realise(rows(words), "rules") == sentence


@pytest.mark.parametrize("strategy", ["2WL", "3WL", "2WLP", "3WLP", "full"])
def test_a_model_learns_the_side_of_each_adjective(realise, strategy):
    words = (
        "o/DET/2/det taxa/NOUN/4/nsubj anual/ADJ/2/amod mudar/VERB/0/root/past "
        "o/DET/6/det custo/NOUN/4/obj novo/ADJ/6/amod ./PUNCT/4/punct"
    )
    assert realise(rows(words), strategy, keep=True) == "A taxa anual mudou o novo custo."


def test_the_learned_order_carries_over_to_unseen_words(realise):
    words = (
        "./PUNCT/3/punct abril/NOUN/3/obl crescer/VERB/0/root/past em/ADP/2/case "
        "mensal/ADJ/6/amod inflação/NOUN/3/nsubj o/DET/6/det"
    )
    assert realise(rows(words)) == "A inflação mensal cresceu em abril."


def test_clause_order_is_kept_only_when_asked(realise):
    words = "maio/NOUN/3/obl em/ADP/1/case cair/VERB/0/root/past taxa/NOUN/3/nsubj o/DET/4/det"
    assert realise(rows(words), keep=True) == "Em maio caiu a taxa"
    assert realise(rows(words)) == "A taxa caiu em maio"


_WORDS = [
    *(("taxa", "NOUN", relation) for relation in ("nsubj", "obj", "obl", "nmod", "conj")),
    *(("preço", "NOUN", relation) for relation in ("obl", "nmod", "conj")),
    *(("subir", "VERB", relation) for relation in ("xcomp", "advcl", "acl:relcl")),
    *((mark, "PUNCT", "punct") for mark in ',."('),
    *(("o", "DET", "det"), ("de", "ADP", "case"), ("novo", "ADJ", "amod"), ("se", "PRON", "expl")),
    *(("alto", "ADJ", "amod"), ("não", "ADV", "advmod"), ("ser", "AUX", "cop"), ("x", "_", "_")),
]


@st.composite
def trees(draw):
    """Any shape, sensible or not. The first word is the root."""
    words = ["cair/VERB/0/root"]
    for lemma, pos, relation in draw(st.lists(st.sampled_from(_WORDS), min_size=2, max_size=9)):
        features = draw(st.sampled_from(["", "/p", "/f,s"]))
        words.append(f"{lemma}/{pos}/{draw(st.integers(1, len(words)))}/{relation}{features}")
    return rows(" ".join(words))


def disguised(table, ids, random):
    """Under other ids, with its rows shuffled and noise wherever a form or a position may show."""
    new = {"0": "0"} | {row[0]: str(id) for row, id in zip(table, ids, strict=True)}
    noisy = []
    for id, _, lemma, pos, _, features, head, relation, _, _ in table:
        noise = str(random.random())
        features = f"Typo={noise}|{'|'.join(reversed(features.split('|')))}"
        noisy.append(
            [new[id], noise, lemma, pos, noise, features, new[head], relation, noise, noise]
        )
    return [["1-2", "zz", *"_" * 8], *random.sample(noisy, len(noisy))]


@given(table=trees(), strategy=st.sampled_from(STRATEGIES), random=st.randoms())
def test_ids_rows_and_forms_leave_no_trace(realise, table, strategy, random):
    ids = random.sample(range(1, 99), len(table))
    assert realise(disguised(table, ids, random), strategy) == realise(table, strategy)


@given(table=trees(), strategy=st.sampled_from(STRATEGIES), random=st.randoms())
def test_order_within_phrases_stays_hidden_when_clause_order_is_given(
    realise, table, strategy, random
):
    in_phrase = ("det", "case", "amod", "nmod", "expl", "acl:relcl")
    hidden = [row[6] not in "01" or row[7] in in_phrase or row[2] == "não" for row in table]
    spare = random.sample(range(1, 1000, 2), len(table))
    ids = [spare[at] if is_hidden else 100 * (at + 1) for at, is_hidden in enumerate(hidden)]
    assert realise(disguised(table, ids, random), strategy, True) == realise(table, strategy, True)


@given(table=trees(), strategy=st.sampled_from(STRATEGIES), keep=st.booleans())
def test_every_word_is_said_once(realise, table, strategy, keep):
    for number, row in enumerate(table):
        row[2:4] = f"w{number}", "X"
    said = realise(table, strategy, keep).lower().split()
    assert sorted(said) == [f"w{number}" for number in range(len(table))]


@pytest.mark.parametrize("strategy", STRATEGIES[1:])
def test_no_model_is_offered_an_article_after_its_noun(realise, strategy):
    said = realise(rows("revista/NOUN/0/root um/DET/1/det sem/ADP/1/case"), strategy)
    assert said == "Sem uma revista"


def test_the_beam_bounds_the_work_on_a_long_sentence(trained, monkeypatch):
    realiser, strategies = trained
    # Thirteen phrases have six billion orders.
    phrases = (f"n{n}/NOUN/1/obl em/ADP/{3 * n + 2}/case o/DET/{3 * n + 2}/det" for n in range(13))
    lines = conllu(rows(f"cair/VERB/0/root {' '.join(phrases)}")).split("\n")
    joins = []
    monkeypatch.setattr(Strategy, "join", lambda *seam: joins.append(seam) or 0.0)
    said = realiser.realise(*parse_conllu(lines, "long"), strategies["full"], False)
    assert len(said.split()) == 27 and len(joins) < BEAM * 14**2


def test_a_reranker_decides_a_close_call(trained):
    realiser, strategies = trained
    (tree,) = parse_conllu(conllu(rows("gato/NOUN/0/root belo/ADJ/1/amod")).split("\n"), "tree")

    class Opens(TableScorer):
        def score(self, fillings):
            return [-50.0 * (not f.before and f.word not in self.scores) for f in fillings]

    said = [
        realiser.realise(tree, replace(strategies["2WL"], reranker=Opens({word: 0})), False)
        for word in ("Belo", "Gato")
    ]
    assert said == ["Belo gato", "Gato belo"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a/X/0/root b/X/0/root", "one word whose head is 0, and has 2"),
        ("a/X/0/root b/X/3/dep c/X/2/dep", "do not lead to the root"),
        ("a/X/0/root b/X/9/dep", "do not lead to the root"),
        ("_/X/0/root", "needs a lemma"),
        ("a/X/0/root" + " b/X/1/dep" * 41, "over 40 dependents"),
        ("a/X/0/root" + " b/X/1/dep" * 300, "over 300 words"),
        (" ".join(f"a/X/{n}/dep" for n in range(70)), "over 60 deep"),
    ],
    ids=range(7),
)
def test_an_unsound_tree_is_refused_by_its_line(realise, words, message):
    with pytest.raises(StatwireError, match=f"trees, line 1: .*{message}"):
        realise(rows(words))
