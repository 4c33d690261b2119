"""What known verbs suggest for another: those that end like it, and those of its family."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from statwire.variation.spanish.paradigm import Endings, Stem, conjugation, fits, stem_vowel, stems

_MOST_ENDINGS = 3
_LEAST_LIKELY = 0.001
_SHORTEST_ROOT = 3
_FEW = 10
# Letters that spell one sound stay together, so "circuir" does not end like "seguir".
_SOUND = re.compile(r"[aeií]r$|gu|qu|ll|ch|rr|.")


class Choice(NamedTuple):
    stem: Stem
    endings: int  # a place in the list of all that were seen


class Tally(NamedTuple):
    """How many verbs of one group take each stem, and each set of endings."""

    stems: Counter[int]
    endings: Counter[int]


class Analogy:
    def __init__(
        self, verbs: Mapping[str, Choice], endings: Sequence[Endings], prefixes: Sequence[str]
    ) -> None:
        self._endings, self._prefixes = endings, prefixes
        self._groups: dict[str, Tally] = defaultdict(lambda: Tally(Counter(), Counter()))
        self._pairs = Counter(verbs.values())
        self._sizes = Counter(choice.endings for choice in verbs.values())
        for verb, choice in verbs.items():
            for key in (*_suffixes(verb), _kind(verb), *self._families(verb)):
                self._groups[key].stems[choice.stem] += 1
                self._groups[key].endings[choice.endings] += 1

    def proposals(self, verb: str) -> dict[Choice, list[float]]:
        """The changes worth considering, each with its features."""
        suffixes = self._tallies(_suffixes(verb))
        vowel, distance = stem_vowel(verb)
        reach = max(len(_SOUND.findall(verb[-distance:])) - 1, 1)
        # A suffix says nothing of the stem until it reaches the vowel that would change.
        rhymes = self._tallies([_kind(verb), *_suffixes(verb)[reach:]])
        family = self._tallies(self._families(verb))[:1]
        # The sound before the ending settles spelling, so verbs without it have no say.
        by_endings = _smoothed(each.endings for each in suffixes[1:])
        if not (choices := self._choices(verb, by_endings)):
            by_endings = _smoothed(each.endings for each in suffixes[:1])
            choices = self._choices(verb, by_endings)
        by_stem = _smoothed(each.stems for each in rhymes)
        proposed = {}
        for choice in choices:
            stem, endings = choice
            proposed[choice] = [
                by_endings[endings],
                by_stem.get(stem, 0),
                sum(endings in each.endings for each in suffixes) - len(suffixes),
                sum(stem in each.stems for each in rhymes) - len(rhymes),
                _lead(family[0].endings, endings) if family else 0,
                _lead(family[0].stems, stem) if family else 0,
                round(math.log1p(self._pairs[choice])),
                _lead(rhymes[0].stems, stem) if rhymes else 0,
                len(suffixes),
                # Whether the endings are peculiar to a few verbs, and whether this is one's kin.
                self._sizes[endings] < _FEW,
                bool(family),
                len(_suffixes(verb)) - len(suffixes),
                len(rhymes),
                stem,
                max(len(old) for old, _ in self._endings[endings]),
                "aei".find(conjugation(verb)),
                "aeiou".find(vowel),
            ]
        return proposed

    def _choices(self, verb: str, by_endings: Mapping[int, float]) -> list[Choice]:
        choices: list[Choice] = []
        for endings in sorted(by_endings, key=lambda each: -by_endings[each]):
            taken = len({choice.endings for choice in choices})
            if taken == _MOST_ENDINGS or (taken and by_endings[endings] < _LEAST_LIKELY):
                break
            fitting = (stem for stem in stems(verb) if fits(verb, stem, self._endings[endings]))
            choices += [Choice(stem, endings) for stem in fitting]
        return choices

    def _tallies(self, keys: Iterable[str]) -> list[Tally]:
        return [self._groups[key] for key in keys if key in self._groups]

    def _families(self, verb: str) -> list[str]:
        """What is left after up to two prefixes, longest first: "concertar" in "desconcertar"."""
        roots = {verb}
        for _ in range(2):
            roots |= {root.removeprefix(prefix) for root in roots for prefix in self._prefixes}
        long_enough = (root for root in roots if len(root) >= _SHORTEST_ROOT)
        return [f"+{root}" for root in sorted(long_enough, key=len, reverse=True)]


def _suffixes(verb: str) -> list[str]:
    """Shortest first, growing by a sound at a time."""
    sounds = _SOUND.findall(verb)
    return [" ".join(sounds[at:]) for at in reversed(range(len(sounds)))]


def _kind(verb: str) -> str:
    """Verbs of one conjugation and stem vowel, which the same changes are open to."""
    vowel, distance = stem_vowel(verb)
    # A silent h nearly always parts two syllables: "ahúma", "prohíbe".
    is_parted = Stem.ACCENTED in stems(verb) and verb[:-distance].endswith("h")
    return "h" if is_parted else f"{conjugation(verb)}{vowel}{list(map(int, stems(verb)))}"


def _smoothed(groups: Iterable[Counter[int]]) -> dict[int, float]:
    """Witten-Bell: each narrower group leaves the wider ones a share for what it has not seen."""
    shares: dict[int, float] = {}
    for seen in groups:
        spared = len(seen) if shares else 0
        total = seen.total() + spared
        shares = {key: (seen[key] + spared * shares.get(key, 0)) / total for key in shares or seen}
    return shares


def _lead(seen: Counter[int], key: int) -> float:
    """From -1, if no verb of the group agrees, to 1 if all do."""
    return 2 * seen[key] / seen.total() - 1
