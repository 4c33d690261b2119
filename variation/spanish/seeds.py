"""The seed feature, which says how much each word of a corpus is wanted."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

import msgspec

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.toml_files import read_toml
from statwire.variation.factored.conllu import Sentence
from statwire.variation.spanish.accents import unaccented
from statwire.variation.spanish.tables import MODELS_FILE

_WORD_LISTS = ("agents", "verbs_of_agents", "verbs_with_people", "unfit_verbs", "unfit_nouns")
_RELATED_WORDS = 60
_TOPIC_ITSELF = 8.0

# Given a lemma and its class. 1 is an ordinary word of the seed's vocabulary.
Seed = Callable[[str, str], float]


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """compose.toml explains each key."""

    determiners: dict[str, str]
    definite: str
    articles: frozenset[str]
    personal: str
    agents: frozenset[str]
    endings_of_agents: tuple[str, ...]
    verbs_of_agents: frozenset[str]
    verbs_with_people: frozenset[str]
    unfit_verbs: frozenset[str]
    unfit_nouns: frozenset[str]
    phonemes: dict[str, str]
    symbols: dict[str, str]


@cache
def rules() -> Rules:
    file = read_toml(MODELS_FILE.with_name("compose.toml"))
    lists = {key: file[key].split() for key in _WORD_LISTS}
    return msgspec.convert(file | lists, Rules)


def seed_of(feature: str, corpus: Sequence[Sentence]) -> Seed:
    kind, _, value = unicodedata.normalize("NFC", feature).lower().partition(":")
    if kind == "phoneme":
        return _phoneme(value.strip("/ "))
    if kind == "topic" and value.strip():
        return _topic(value.strip(), corpus)
    raise StatwireError(f'The feature "{feature}" should be like phoneme:n or topic:agua.')


def _phoneme(name: str) -> Seed:
    phonemes = rules().phonemes
    if not (spelling := phonemes.get(rules().symbols.get(name, name))):
        raise StatwireError(f'"{name}" is not a phoneme. Use one of: {list_choices(phonemes)}.')
    # The r of an infinitive is gone once it is inflected.
    return lambda lemma, pos: bool(re.search(spelling, lemma[:-1] if pos == "VERB" else lemma))


def _topic(word: str, corpus: Sequence[Sentence]) -> Seed:
    """The word, and those that share its sentences more than chance would have it."""
    rows = [row for sentence in corpus for row in sentence.rows]
    readings = (
        Counter(row.lemma.lower() for row in rows if row.lemma.lower() == word)
        or Counter(row.lemma.lower() for row in rows if row.form.lower() == word)
        or Counter(r.lemma.lower() for r in rows if unaccented(r.form.lower()) == unaccented(word))
    )
    if not readings:
        raise StatwireError(f'"{word}" is not in the corpus. Train on a text that uses it.')
    topic = readings.most_common(1)[0][0]
    everywhere: Counter[str] = Counter()
    nearby: Counter[str] = Counter()
    for sentence in corpus:
        lemmas = [row.lemma.lower() for row in sentence.rows if row.pos in ("NOUN", "VERB")]
        everywhere.update(lemmas)
        if any(row.lemma.lower() == topic for row in sentence.rows):
            nearby.update(lemmas)
    expected = nearby.total() / max(everywhere.total(), 1)
    ties = {w: seen * math.log(seen / (everywhere[w] * expected)) for w, seen in nearby.items()}
    related = sorted(ties, key=lambda lemma: -ties[lemma])[:_RELATED_WORDS]
    weights = dict.fromkeys(related, 1.0) | {topic: _TOPIC_ITSELF}
    return lambda lemma, pos: weights.get(lemma, 0)
