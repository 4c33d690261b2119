"""A sentence with stand-ins for its facts, so that one score serves every place and value."""

import re
from dataclasses import dataclass
from functools import lru_cache

from statwire.generator.model.spans import Fact, Orthography, Spans
from statwire.variation.scorer import Filling

_EDGES = re.compile(r"([\s,]*)(.*?)([\s,]*)", re.DOTALL)


def skeleton(sentence: Spans) -> tuple[str, ...]:
    return tuple([span.stand_in if isinstance(span, Fact) else span.text for span in sentence])


@lru_cache(maxsize=4096)
def words_of(text: str) -> str:
    """The words of a text with a space on each side of each, so that `in` finds whole phrases."""
    return " " + " ".join(re.findall(r"\w+", text.lower())) + " "


@dataclass(frozen=True, slots=True)
class Slot:
    """One piece of a skeleton, to be filled in different ways."""

    pieces: tuple[str, ...]
    index: int
    orthography: Orthography
    lead_in: str = ""

    def fill(self, word: str) -> Filling:
        """The finished skeleton around `word`, whose commas count as context."""
        index = self.index
        pieces = self.orthography([*self.pieces[:index], word, *self.pieces[index + 1 :]])
        edges = _EDGES.fullmatch(pieces[index])
        assert edges
        before = f"{self.lead_in} {''.join(pieces[:index])}{edges[1]}".lstrip()
        return Filling(before, edges[2], edges[3] + "".join(pieces[index + 1 :]))

    def stands(self, *, before: tuple[str, ...], after: tuple[str, ...]) -> bool:
        """Whether the slot is right before one of some phrases, and right after one of others."""
        following = words_of(" ".join(self.pieces[self.index + 1 :]))
        preceding = words_of(" ".join(self.pieces[: self.index]))
        return (not before or following.startswith(tuple(map(words_of, before)))) and (
            not after or preceding.endswith(tuple(map(words_of, after)))
        )
