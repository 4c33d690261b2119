"""Cross-lingual vectors against a bilingual dictionary, and their round trip against a wordnet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from statwire.generator.model.errors import StatwireError
from statwire.variation.crosslingual.bridge import Bridge
from statwire.variation.crosslingual.open_wordnet import OpenWordnet
from statwire.variation.evaluation.figures import Results, Share
from statwire.variation.evaluation.paper import round_trip
from statwire.variation.morphology import Morphology
from statwire.variation.textfile import read_lines
from statwire.variation.wordnet import WORDNET_LANGUAGE

# Of these, 9,842 are plain words.
_ENGLISH_WORDS = 10_000
_CLASSES = "nva"


def evaluate_dictionary(path: Path, bridge: Bridge, morphology: Morphology | None) -> Results:
    """Lemmas that have a translation among the commonest English words, against those words.

    A lemma's word class comes from the morphology, as in `vary`, and never from the dictionary.
    """
    from wordfreq import top_n_list

    common = set(filter(str.isalpha, top_n_list(WORDNET_LANGUAGE, _ENGLISH_WORDS)))
    gold = defaultdict(set)
    for line in read_lines(path):
        lemma, english, *_ = [*map(str.strip, line.split("\t")), ""]
        if english.lower() in common:
            gold[lemma].add(english.lower())
    if not gold:
        raise StatwireError(f"{path} has no line of WORD<TAB>COMMON ENGLISH WORD.")
    found = {
        lemma: [w for w in bridge.to_english(lemma, _classes(lemma, morphology)) if w in common]
        for lemma in gold
    }

    def right_within(count: int) -> Share:
        return Share(sum(not gold[w].isdisjoint(found[w][:count]) for w in gold), len(gold))

    return {"Vectors": {"Right first": right_within(1), "Right within five": right_within(5)}}


def _classes(word: str, morphology: Morphology | None) -> str:
    if morphology is None:
        return ""
    readings = morphology.analyse(word)
    return "".join(sorted({morphology.word_class(t) or "" for own, t in readings if own == word}))


def evaluate_round_trip(bridge: Bridge, wordnet: OpenWordnet, lemmas: int) -> Results:
    """For the commonest lemmas to which the wordnet gives synonyms, each in its main class."""
    gold: dict[tuple[str, str], set[str]] = {}
    for lemma in bridge.vocabulary():
        direct = {word_class: wordnet.synonyms(lemma, word_class) for word_class in _CLASSES}
        main = max(direct, key=lambda word_class: len(direct[word_class]))
        if direct[main] and len(gold) < lemmas:
            gold[lemma, main] = set(direct[main])

    def measure(synonyms: Callable[[str, str], Sequence[str]]) -> dict[str, Share]:
        found = {key: set(synonyms(*key)) for key in gold}
        shared = [len(found[key] & gold[key]) for key in gold]
        return {
            "Found words that the wordnet lists": Share(sum(shared), sum(map(len, found.values()))),
            "Listed words that were found": Share(sum(shared), sum(map(len, gold.values()))),
            "Lemmas with a listed word found": Share(sum(map(bool, shared)), len(gold)),
        }

    return {
        "Ours": measure(bridge.synonyms),
        "The paper's rules": measure(lambda lemma, _: round_trip(lemma, bridge)),
    }
