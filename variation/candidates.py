"""Where replacements for a word come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from statwire.variation.cache import Cache
from statwire.variation.lexicon import Entry, Sense
from statwire.variation.wordnet import WORDNET_LANGUAGE, hypernym_lemmas, synset_lemmas

LEXICON = "lexicon"
WORDNET = "wordnet"
MODEL = "model"
VECTORS = "vectors"
OPEN_WORDNET = "imported wordnet"


@dataclass(frozen=True, slots=True)
class Candidate:
    """A lemma that may have a slot's sense."""

    lemma: str
    source: str
    entry: Entry = field(default_factory=Entry)
    # A word that the lexicon does not vouch for needs an entailment model's approval.
    vouched: bool = False


# Given a sense's table in the lexicon.
Source = Callable[[Sense], Iterable[Candidate]]


def vouched_sources(language: str, cache: Cache) -> list[Source]:
    """The lexicon's own words and, in WordNet's language, those of the synsets that it names."""

    def listed(sense: Sense) -> list[Candidate]:
        return [Candidate(lemma, LEXICON, e, vouched=True) for lemma, e in sense.words.items()]

    def of_synsets(sense: Sense) -> list[Candidate]:
        lemmas = [lemma for synset in sense.synsets for lemma in synset_lemmas(synset, cache)]
        lemmas += [lemma for synset in sense.broader for lemma in hypernym_lemmas(synset, cache)]
        return [Candidate(lemma, WORDNET, sense.limits, vouched=True) for lemma in lemmas]

    return [listed, of_synsets] if base_language(language) == WORDNET_LANGUAGE else [listed]


def gather(sense: Sense, sources: Iterable[Source]) -> dict[str, Candidate]:
    """The candidates by lemma. The first source to offer a lemma describes it."""
    candidates: dict[str, Candidate] = {}
    for source in sources:
        for candidate in source(sense):
            candidates.setdefault(candidate.lemma, candidate)
    return candidates


def base_language(language: str) -> str:
    """A language without its region: pt for pt-BR."""
    return language.partition("-")[0].lower()
