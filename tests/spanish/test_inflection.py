"""`statwire inflect es`, with the bundled models and with a user's files."""

import lzma
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.variation.factored import store
from statwire.variation.spanish import forest
from statwire.variation.spanish.accents import unaccented, with_pronoun
from statwire.variation.spanish.conjugator import Conjugator
from statwire.variation.spanish.paradigm import fits
from statwire.variation.spanish.tables import MODELS_FILE, bundled_models
from statwire.variation.spanish.tags import parse_tag

VERBS = Path(__file__).parents[3] / "shared/data/linguistic/es/verbs"


def inflect(run, lemma, tag, *options):
    result = run("inflect", "es", *options, stdin=f"{lemma}\t{tag}\n")
    assert result.stdout.startswith(f"{lemma}\t{tag}\t"), result.output
    return result.stdout.rstrip("\n").split("\t")[2]


@pytest.mark.parametrize(
    ("lemma", "form"),
    [
        *[("contar", "cuenta"), ("errar", "yerra"), ("haber", "he"), ("hacer", "haz")],
        *[("oler", "huele"), ("ir", "ve"), ("oír", "oye"), ("decir", "di"), ("ser", "sé")],
        *[("poner", "pon"), ("proponer", "propón"), ("predecir", "predice"), ("prever", "prevé")],
    ],
)
def test_irregular_commands(run, lemma, form):
    assert inflect(run, lemma, "V;POS;IMP;2;SG") == form


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("hablar", "V;SBJV;PST;1;PL;LGSPEC1", "habláramos"),
        ("hablar", "V;SBJV;PST;1;PL", "hablásemos"),
        ("hablar", "V;IND;PRS;2;SG;FORM", "habla"),
        ("tener", "V;COND;2;PL", "tendríais"),
        ("avergonzar", "V;SBJV;PRS;1;SG", "avergüence"),
        ("dormir", "V;SBJV;PRS;1;PL", "durmamos"),
        ("reír", "V;IND;PST;3;SG;PFV", "rio"),
        ("sonreir", "V;IND;PST;3;SG;PFV", "sonrió"),
        ("dar", "V;SBJV;PRS;3;SG", "dé"),
        ("abrir", "V.PTCP;PST;FEM;PL", "abiertas"),
        ("pedir", "V;NEG;IMP;2;SG", "no pidas"),
        ("sentarse", "V;IND;PRS;1;SG", "me siento"),
        ("sentarse", "V;POS;IMP;2;SG", "siéntate"),
        ("sentarse", "V;POS;IMP;1;PL", "sentémonos"),
        ("sentarse", "V;POS;IMP;2;PL", "sentaos"),
        ("sentarse", "V;NEG;IMP;2;PL", "no os sentéis"),
        ("vestirse", "V;POS;IMP;2;PL", "vestíos"),
        ("vestirse", "V.CVB;PRS", "vistiéndose"),
        ("mantenerse", "V;POS;IMP;2;SG", "mantente"),
        ("reunirse", "V;POS;IMP;3;PL", "reúnanse"),
        ("reírse", "V;NFIN", "reírse"),
        ("irse", "V;POS;IMP;2;PL", "idos"),
        ("irse", "V;POS;IMP;1;PL", "vámonos"),
        ("arreglárselas", "V;POS;IMP;2;SG", "arréglatelas"),
        ("darse cuenta", "V;IND;PST;3;SG;PFV", "se dio cuenta"),
        ("decir", "V;IND;PRS;PRF;1;SG", "he dicho"),
        ("decir", "V;IND;PST;PRF;1;SG", "había dicho"),
        ("decir", "V;IND;PST;PFV;PRF;1;SG", "hube dicho"),
        ("volverse", "V;SBJV;PST;PRF;3;PL;LGSPEC1", "se hubieran vuelto"),
        ("volverse", "V;NFIN;PRF", "haberse vuelto"),
        ("leer", "type=participle:tense=present", "leyendo"),
        ("leer", "person=3rd:number=plural:tense=imperfect-ra:mood=subjunctive", "leyeran"),
        (
            "leer",
            "person=1st:number=singular:tense=conditional:mood=indicative:PRF",
            "habría leído",
        ),
        ("joven", "N;PL", "jóvenes"),
        ("canción", "N;FEM;PL", "canciones"),
        ("país", "N;PL", "países"),
        ("lunes", "N;PL", "lunes"),
        ("profesor", "N;FEM;SG", "profesora"),
        ("francés", "ADJ;FEM;PL", "francesas"),
        ("superior", "ADJ;FEM;PL", "superiores"),
        ("el", "DET;MASC;PL", "los"),
    ],
)
def test_forms(run, lemma, tag, form):
    assert inflect(run, lemma, tag) == form


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("tuitear", "V;IND;PST;1;SG;PFV", "tuiteé"),
        ("aplacar", "V;SBJV;PRS;1;SG", "aplaque"),
        ("ungir", "V;IND;PRS;1;SG", "unjo"),
        ("amenguar", "V;IND;PST;1;SG;PFV", "amengüé"),
        ("circuir", "V.CVB;PRS", "circuyendo"),
        ("reverdecer", "V;IND;PRS;1;SG", "reverdezco"),
        ("superponer", "V;POS;IMP;2;SG", "superpón"),
        ("coproducir", "V;IND;PST;3;PL;PFV", "coprodujeron"),
        ("reencontrar", "V;IND;PRS;3;SG", "reencuentra"),
        ("detonar", "V;IND;PRS;3;SG", "detona"),
        ("autoevaluar", "V;IND;PRS;3;SG", "autoevalúa"),
        ("asfixiar", "V;IND;PRS;3;SG", "asfixia"),
    ],
)
def test_verbs_that_are_not_listed(run, lemma, tag, form):
    assert lemma not in bundled_models().verbs
    assert inflect(run, lemma, tag) == form


def test_each_listed_verb_has_one_model_that_fits_it():
    assert [verb for verb, model in bundled_models().verbs.items() if not fits(verb, *model)] == []
    lists = MODELS_FILE.read_text(encoding="utf-8").split("\nverbs = ")[1:]
    listed = Counter(verb for text in lists for verb in text.lstrip('"').split('"')[0].split())
    assert [verb for verb, times in listed.items() if times > 1] == []


@given(st.sampled_from(sorted(bundled_models().verbs)), st.sampled_from(["2;SG", "3;SG", "3;PL"]))
def test_a_joined_pronoun_changes_only_accents(verb, person):
    form = Conjugator().inflect(verb, parse_tag(f"V;POS;IMP;{person}"))
    joined = with_pronoun(form, "se")
    assert unaccented(joined) == unaccented(form) + "se"
    assert sum(letter in "áéíóú" for letter in joined) <= 1


def test_any_word_in_ar_er_or_ir_gets_a_form(run):
    @given(
        st.text("abcghijlnñoqrsuüyze", min_size=1, max_size=8), st.sampled_from(["ar", "er", "ir"])
    )
    def check(stem, ending):
        result = run("inflect", "es", stdin=f"{stem}{ending}se\tV;POS;IMP;1;PL\n")
        assert result.stdout.endswith("monos\n") or "no known verb ends like" in result.stderr

    check()


def test_a_few_forms_in_a_users_file_settle_the_whole_verb(run, tmp_path):
    path = tmp_path / "mine.tsv"
    lines = "\ufeffzorbar\tzuerba\tV;IND;PRS;3;SG\r\n\r\nhacer\tV;POS;IMP;2;SG\thace\r\n"
    path.write_bytes(f"{lines}imprimir\tV.PTCP;PST;MASC;SG\timpreso\r\ncasa\tN;PL\tcasas".encode())
    assert inflect(run, "zorbar", "V;SBJV;PRS;3;PL") == "zorben"
    assert inflect(run, "zorbarse", "V;POS;IMP;3;PL", "--train", path) == "zuérbense"
    assert inflect(run, "imprimir", "V;IND;PRS;PRF;3;SG", "--train", path) == "ha impreso"
    assert inflect(run, "hacer", "V;POS;IMP;2;SG", "--train", path) == "haz"


def test_the_model_is_kept_and_a_damaged_one_is_trained_again(run):
    inflect(run, "tuitear", "V;NFIN")
    kept = list(store.model_path("").parent.glob("inflection-*.npz"))
    assert kept
    assert all(store.load(path) for path in kept)
    for path in kept:
        path.write_bytes(b"PK damaged")
    assert inflect(run, "tuitear", "V.CVB;PRS") == "tuiteando"


def test_the_stored_forest_votes_as_scikit_learn_would():
    rows = np.random.default_rng(0).random((200, 3)).round(2)
    right = rows[:, 0] + rows[:, 1] > 1
    assert np.allclose(
        forest.vote(forest.grow(rows, right), rows), forest.fit(rows, right).predict(rows)
    )


def test_lines_come_back_in_order_however_they_were_saved(run):
    result = run(
        "inflect", "es", stdin="\ufeffSer\tv;ind;prs;1;sg\r\n\r\noi\u0301r\tV.CVB\r\n".encode()
    )
    assert result.stdout.splitlines() == [
        "Ser\tv;ind;prs;1;sg\tsoy",
        "",
        "oi\u0301r\tV.CVB\toyendo",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hablar V;NFIN", "with a tab between"),
        ("casa\tV;NFIN", "not a Spanish infinitive"),
        ("a" * 100 + "r\tV;NFIN", "not a Spanish infinitive"),
        ("hablar\tV;IND;PRS", "needs a person and a number"),
        ("hablar\tV;IND;1;SG", "names no Spanish tense"),
        ("hablar\tV;POS;IMP;1;SG", "Spanish does not have"),
        ("hablar\tV;IND;PRS;1;SG;PL", "has both PL and SG"),
        ("hablar\tV;OPT;1;SG", "unknown feature OPT"),
    ],
)
def test_a_bad_line_is_named(run, line, message):
    result = run("inflect", "es", stdin=f"ser\tV;NFIN\n{line}\n")
    assert result.exit_code == 1
    assert "Line 2" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "has no Spanish verb"), ("ser,V;NFIN,ser", "line 1: expected a lemma, a tag and a form")],
)
def test_a_bad_training_file_is_named(run, tmp_path, text, message):
    (tmp_path / "verbs.tsv").write_text(text)
    result = run("inflect", "es", "--train", tmp_path / "verbs.tsv", stdin="ser\tV;NFIN\n")
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.skipif(not VERBS.is_dir(), reason="needs the linguistic data")
def test_the_bundled_models_alone_conjugate_the_development_verbs(run):
    gold = lzma.decompress((VERBS / "ddn13-dev.tsv.xz").read_bytes()).decode().splitlines()
    questions = "\n".join(line.rpartition("\t")[0] for line in gold)
    answers = run("inflect", "es", stdin=questions).stdout.splitlines()
    assert sum(a == b for a, b in zip(answers, gold, strict=True)) / len(gold) > 0.998
