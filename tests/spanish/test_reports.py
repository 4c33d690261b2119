"""The inflector inside variation."""

import subprocess
import sys

import pytest

from statwire.generator.realisation.language import Language
from statwire.variation.lexicon import load_lexicon
from statwire.variation.morphology import MORPHOLOGIES, inflect
from statwire.variation.verdict import Guard
from support.variation import house_style, outcomes, variator

SPANISH = MORPHOLOGIES["spanish"]


def test_a_house_styles_verbs_need_no_forms(run, tmp_path):
    lexicon = """[senses.test.words]
    "convertirse en" = {}
    fluctuar = { only = ["past"] }
    oscilar = {}
    """
    varier = variator("es", house_style(tmp_path, "es", lexicon))
    assert outcomes(varier, "Los precios [x|test.present.plural].") == {
        "se convierten en": None,
        "fluctuar": Guard.INFLECTION,
        "oscilan": None,
    }
    assert "fluctuó" in outcomes(varier, "El precio [x|test.past].")


@pytest.mark.parametrize("word", ["lugar", "popular", "subida", "zorbar"])
def test_a_word_that_is_no_verb_is_not_conjugated(run, word):
    assert inflect(SPANISH, word, "V;IND;PST;PFV;3;SG") is None


def test_a_form_that_may_be_a_noun_or_another_verb_says_so(run):
    def classes(word):
        return {(lemma, SPANISH.word_class(tags)) for lemma, tags in SPANISH.analyse(word)}

    assert classes("disminuye") == {("disminuir", "v")}
    assert classes("baja") == {("bajar", "v"), ("baja", None)}
    assert classes("fue") == {("ser", "v"), ("ir", "v")}


def test_the_lexicons_verbs_need_no_training_and_then_no_inflector():
    lexicon = load_lexicon(Language("es").folders)
    assert not lexicon.senses["fall"].words["reducirse"].forms
    script = """
import sys
from statwire.generator.model.spans import Word
from statwire.generator.realisation.language import Language
from statwire.variation.cache import Cache
from statwire.variation.candidates import Candidate
from statwire.variation.forms import Inflector
from statwire.variation.lexicon import load_lexicon

language = Language("es")
lexicon = load_lexicon(language.folders)
inflector = Inflector(lexicon, Cache())
for name, sense in lexicon.senses.items():
    for lemma, entry in sense.words.items():
        for tense in ("past", "present"):
            word = Word("", name, tense, ())
            print(inflector.form(Candidate(lemma, "", entry, True), word))
print(*sys.modules)
"""
    cold, warm = (
        subprocess.run(
            [sys.executable, "-IX", "utf8", "-c", script], capture_output=True, check=True
        )
        .stdout.decode()
        .split()
        for _ in range(2)
    )
    assert "redujo" in cold
    assert "redujo" in warm
    assert "sklearn" not in cold
    assert not {"numpy", "wordfreq", "statwire.variation.spanish"} & set(warm)
