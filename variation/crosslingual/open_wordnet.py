"""A user's wordnet of another language, in the Open Multilingual Wordnet's tab format."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

from statwire.generator.model.errors import StatwireError
from statwire.variation.cache import Cache
from statwire.variation.textfile import read_lines
from statwire.variation.wordnet import synset_offset


class OpenWordnet:
    """Lines of `00001740-a<TAB>lemma<TAB>word`, keyed by the offsets of English WordNet 3.0."""

    def __init__(self, path: Path, cache: Cache) -> None:
        if not path.is_file():
            raise StatwireError(f"There is no wordnet file {path}. Check `wordnet` or --wordnet.")
        self._path = path
        self._cache = cache
        self._revision = (str(path), path.stat().st_size, path.stat().st_mtime_ns)

    def lemmas(self, synset: str) -> list[str]:
        """The words of an English synset, such as "rise.v.02"."""
        return self._cache.remember(
            ("open wordnet", self._revision, synset),
            list[str],
            lambda: self._words.get(synset_offset(synset), []),
        )

    def synonyms(self, lemma: str, word_class: str) -> list[str]:
        """The words that share a sense with `lemma`, those that share the most first."""
        senses = [key for key in self._senses.get(lemma, ()) if key.endswith(word_class)]
        words = [word for key in senses for word in self._words[key] if word != lemma]
        return sorted(dict.fromkeys(words), key=words.count, reverse=True)

    @cached_property
    def _words(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for line in read_lines(self._path):
            key, *rest = line.split("\t")
            if len(rest) == 2 and rest[0].endswith("lemma"):
                words[key].append(rest[1].strip())
        if not words:
            raise StatwireError(
                f"{self._path} is not a wordnet: no line reads OFFSET-CLASS<TAB>lemma<TAB>WORD."
            )
        return dict(words)

    @cached_property
    def _senses(self) -> dict[str, list[str]]:
        senses = defaultdict(list)
        for key, words in self._words.items():
            for word in words:
                senses[word].append(key)
        return dict(senses)
