"""`statwire compose es`."""

import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from statwire.generator.realisation.language import Language
from statwire.variation.spanish.composer import Composer
from statwire.variation.spanish.seeds import seed_of

TREEBANK = Path(__file__).parents[3] / "shared/data/linguistic/es/es_ancora-ud-dev.conllu.xz"
ALPHABET = "abcdefghijklmnñopqrstuvwxyz"


def phrase(text, first, relation):
    determiner, noun, lemma, gender = text.split()
    number = "Plur" if noun != lemma else "Sing"
    features = f"Gender={gender}|Number={number}"
    article = "uno" if determiner.startswith("un") else "el"
    return [
        (first, determiner, article, "DET", features, first + 1, "det"),
        (first + 1, noun, lemma, "NOUN", features, 3, relation),
    ]


@pytest.fixture
def corpus(tmp_path):
    clauses = [
        ("la niña niña Fem", "cuida cuidar", "las águilas águila Fem"),
        ("las águilas águila Fem", "beben beber", "el agua agua Fem"),
        ("el agua agua Fem", "mueve mover", "un molino molino Masc"),
        # A treebank's slip: the features do not give this phrase back.
        ("la niña niña Fem", "pinta pintar", "la muro muro Masc"),
    ]
    return treebank(tmp_path, clauses)


def treebank(tmp_path, clauses):
    lines = []
    for subject, verb, thing in clauses:
        root = (3, *verb.split(), "VERB", "Person=3|VerbForm=Fin", 0, "root")
        for *word, features, head, relation in [
            *phrase(subject, 1, "nsubj"),
            root,
            *phrase(thing, 4, "obj"),
        ]:
            lines.append("\t".join(map(str, [*word, "_", features, head, relation, "_", "_"])))
        lines.append("")
    (tmp_path / "tale.conllu").write_text("\n".join(lines), encoding="utf-8")
    return tmp_path / "tale.conllu"


def compose(run, corpus, feature, *options):
    return run("compose", "es", "--train", corpus, "--feature", feature, *options)


def test_each_object_leads_the_next_sentence_and_everything_agrees(run, corpus):
    assert compose(run, corpus, "phoneme:a").stdout.splitlines() == [
        "La niña cuida las águilas.",
        "Las águilas beben el agua.",
        "El agua mueve un molino.",
    ]


def test_the_three_inflections_finish_the_same_lemmas(run, corpus):
    def second(*options):
        return compose(run, corpus, "phoneme:a", *options).stdout.splitlines()[1]

    assert second("--inflection", "none") == "El águila beber el agua."
    assert second("--tense", "perfect") == "Las águilas han bebido el agua."
    drawn = [second("--inflection", "random", "--seed", seed) for seed in (0, 0, 1, 2, 3)]
    assert drawn[0] == drawn[1]
    assert len(set(drawn)) > 1


def test_a_person_as_object_takes_its_preposition(run, tmp_path):
    clauses = [
        ("la niña niña Fem", "saluda saludar", "la bandera bandera Fem"),
        ("el juez juez Masc", "firma firmar", "el papel papel Masc"),
    ]
    said = compose(run, treebank(tmp_path, clauses), "phoneme:j", "--sentences", 2).stdout
    assert said == "La niña saluda al juez.\nEl juez firma el papel.\n"


def test_a_slip_in_the_treebank_is_not_repeated(run, corpus):
    assert "muro" not in compose(run, corpus, "phoneme:m", "--sentences", 8).stdout


@pytest.mark.parametrize(
    ("phoneme", "having", "lacking"),
    [
        ("k", "queso casa kilo", "cena leche"),
        ("j", "gente caja", "gato guerra"),
        ("rr", "rosa perro honra", "pero tren"),
        ("θ", "cena luz", "casa"),
        ("u", "luna agua pingüino", "queso guerra"),
        ("l", "sol", "calle"),
    ],
)
def test_a_phoneme_is_a_sound_and_not_a_letter(phoneme, having, lacking):
    seed = seed_of(f"phoneme:{phoneme}", [])
    assert [w for w in f"{having} {lacking}".split() if seed(w, "NOUN")] == having.split()


@pytest.mark.parametrize(
    ("feature", "message"),
    [
        ("n", "should be like phoneme:n"),
        ("phoneme:7", "Use one of: a, b"),
        ("phoneme:x", "no usable word"),
        ("topic:dragón", "not in the corpus"),
    ],
)
def test_a_feature_that_cannot_be_met_is_refused(run, corpus, feature, message):
    result = compose(run, corpus, feature)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_corpus_with_no_objects_is_refused(run, tmp_path):
    (tmp_path / "short.conllu").write_text("1\tLlueve\tllover\tVERB\t_\t_\t0\troot\t_\t_\n")
    assert (
        "no Spanish verb with an object"
        in compose(run, tmp_path / "short.conllu", "phoneme:e").stderr
    )


@pytest.mark.skipif(not TREEBANK.is_file(), reason="needs the linguistic data")
def test_every_phoneme_is_in_every_sentence(run):
    composer = Composer([TREEBANK], Language("es").orthography)
    for phoneme in [*ALPHABET, "ch", "ll", "rr"]:
        seed = seed_of(f"phoneme:{phoneme}", [])
        clauses = composer.compose(f"phoneme:{phoneme}", 3, random.Random(0))
        assert all(a.predicate.object.noun == b.subject.noun for a, b in pairwise(clauses))
        for clause in clauses:
            sentence = composer.sentence(clause, "present")
            assert re.fullmatch(r"(El|La|Los|Las)( \w+){4,5}\.", sentence)
            assert any(seed(word.lemma, word.pos) for word in clause.tokens()), (phoneme, sentence)
