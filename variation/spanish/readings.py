"""What a word may be: the reverse of inflecting, for variation's checks."""

from collections import defaultdict
from functools import cache

from statwire.variation.spanish.conjugator import Conjugator
from statwire.variation.spanish.phrases import parse_lemma
from statwire.variation.spanish.tables import bundled_models
from statwire.variation.spanish.tags import TENSES, VERB, parse_tag
from statwire.variation.spanish.usage import may_be_noun, word_frequency

# News speaks in the third person. A participle is left out, since it is as often an adjective.
_SIMPLE = [tense for tense in TENSES.values() if "PRF" not in tense]
_TENSES = (*_SIMPLE, "SBJV;PRS", "SBJV;PST", "SBJV;PST;LGSPEC1")
_TAGS = ("V;NFIN", "V.CVB;PRS", *(f"V;{t};3;{number}" for t in _TENSES for number in ("SG", "PL")))
_NOUN = "N;SG"


def forms(lemma: str, tags: str) -> list[str]:
    """Empty for a word that is no infinitive."""
    request = parse_tag(tags)
    is_verb = request.pos == VERB and parse_lemma(lemma)
    return [_conjugator().inflect(lemma, request)] if is_verb else []


def readings(text: str) -> list[tuple[str, str]]:
    """The lemmas and tags of a word, or of one with its pronoun: "se redujo"."""
    pronoun, _, word = text.rpartition(" ")
    found = [
        (lemma, tags)
        for verb in _listed().get(word) or _looked_up(word)
        for lemma in [f"{verb}se" if pronoun else verb]
        for tags in _TAGS
        if forms(lemma, tags) == [text]
    ]
    is_doubtful = found and not pronoun and word.endswith(("a", "e", "r")) and _is_noun_too(word)
    return [*found, (word, _NOUN)] if is_doubtful else found


def _is_noun_too(word: str) -> bool:
    """As "baja" and "poder" are."""
    return word_frequency(f"{word}es") > 1 if word[-1] == "r" else may_be_noun(word, word_frequency)


@cache
def _conjugator() -> Conjugator:
    return Conjugator()


@cache
def _listed() -> dict[str, list[str]]:
    verbs = defaultdict(list)
    cells = [parse_tag(tags).cell for tags in _TAGS]
    for verb in bundled_models().verbs:
        for form in {_conjugator().simple(verb, cell) for cell in cells}:
            verbs[form].append(verb)
    return verbs


def _looked_up(word: str) -> list[str]:
    """Only a dictionary's verb will do: the inflector would conjugate any word in -ar."""
    import simplemma

    return [simplemma.lemmatize(word, "es")] if word and simplemma.is_known(word, "es") else []
