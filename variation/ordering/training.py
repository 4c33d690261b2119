"""Everything that the realiser learns from the user's files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.conllu import Row, Sentence, parse_conllu
from statwire.variation.factored.model import FactoredModel, tokens_of
from statwire.variation.factored.store import Arrays, pack, trained, unpack
from statwire.variation.ordering.grammar import Grammar
from statwire.variation.ordering.inflection import Vocabulary, learn_vocabulary
from statwire.variation.ordering.learned.judge import Weights
from statwire.variation.ordering.learned.preference import learn_order
from statwire.variation.ordering.spelling import Habits, learn_habits
from statwire.variation.ordering.tree import Node, everything, join_verbs, tree_of, with_lemmas
from statwire.variation.textfile import read_lines

_CLASSES = {"V": "VERB", "N": "NOUN", "A": "ADJ"}
_ENTRY = re.compile(r"([^\t#]+)\t([VNA])((?:\+\w+)*)\t([^\t]+?)\s*")


class Training:
    """Each part is trained when it is first needed, and kept in the cache."""

    def __init__(self, files: Sequence[Path], grammar: Grammar) -> None:
        self._files, self._grammar = files, grammar

    def model(self, design: str) -> FactoredModel:
        def train() -> Arrays:
            return FactoredModel.train(map(tokens_of, self._corpus[0]), design).arrays

        return FactoredModel(trained(design, self._files, None, train))

    @cached_property
    def order(self) -> Weights:
        return dict(trained("order", self._files, None, lambda: learn_order(self._trees())))

    @cached_property
    def words(self) -> tuple[Vocabulary, Habits]:
        def train() -> Arrays:
            sentences, dictionary = self._corpus
            vocabulary = learn_vocabulary(sentences, dictionary, self._grammar)
            return {"words": pack((vocabulary, learn_habits(sentences)))}

        arrays = trained(
            "word", self._files, (self._grammar.tenses, self._grammar.dictionary), train
        )
        return unpack(arrays["words"], tuple[Vocabulary, Habits])

    def _trees(self) -> Iterator[Node]:
        for sentence in self._corpus[0]:
            # A sentence with no sound tree still serves the language model.
            with suppress(StatwireError):
                yield join_verbs(tree_of(with_lemmas(sentence), everything))

    @cached_property
    def _corpus(self) -> tuple[list[Sentence], list[Row]]:
        sentences: list[Sentence] = []
        dictionary: list[Row] = []
        for path in self._files:
            lines = read_lines(path)
            if _ENTRY.fullmatch(next(filter(str.strip, lines), "")):
                dictionary += self._entries(lines)
            else:
                sentences += parse_conllu(lines, str(path))
        if not sentences:
            raise StatwireError("The training files have no sentences. Give a CoNLL-U treebank.")
        return sentences, dictionary

    def _entries(self, lines: Sequence[str]) -> Iterator[Row]:
        tags = self._grammar.dictionary
        for entry in filter(None, map(_ENTRY.fullmatch, lines)):
            lemma, word_class, codes, form = entry.groups()
            pairs = " ".join(tags.get(code, "") for code in codes.split("+")).split()
            features = {name: value for name, _, value in (pair.partition("=") for pair in pairs)}
            yield Row(0, form, lemma, _CLASSES[word_class], features, None, "")
