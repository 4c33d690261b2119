"""Words for a new language's lexicon, from the English one through cross-lingual vectors."""

from statwire.generator.model.spans import Position
from statwire.variation.candidates import gather, vouched_sources
from statwire.variation.lexicon import Lexicon, bare
from statwire.variation.resources import Resources
from statwire.variation.wordnet import WORDNET_LANGUAGE


def suggest(resources: Resources, english: Lexicon) -> dict[str, list[str]]:
    """Lemmas that the language's file lacks, under the table that they would go in."""
    own, sources = resources.lexicon, vouched_sources(WORDNET_LANGUAGE, resources.cache)
    found: dict[str, list[str]] = {}

    def add(table: str, words: list[str], listed: set[str], more: list[str]) -> None:
        translated = resources.bridge.translations(words) if resources.bridge else []
        fresh = [w for w in dict.fromkeys([*more, *translated]) if bare(w) not in listed]
        if fresh := [word for word in fresh if not own.vetoes(word)]:
            found[table] = fresh

    for name, sense in english.senses.items():
        plain = [
            lemma
            for lemma, candidate in gather(sense, sources).items()
            if lemma not in sense.exceptions and not candidate.entry.needs
        ]
        wordnet = resources.open_wordnet
        direct = [word for synset in sense.synsets if wordnet for word in wordnet.lemmas(synset)]
        listed = set(map(bare, own.senses[name].words)) if name in own.senses else set()
        add(f"senses.{name}.words", plain, listed, direct)
    for position in Position:
        listed = {bare(entry.word or "") for _, entry in own.gap_entries(position)}
        entries = english.gap_entries(position)
        for relation in english.gaps.get(position, {}):
            words = [bare(e.word) for each, e in entries if each is relation and e.word]
            add(f"gaps.{position}.{relation}", words, listed, [])
    return found
