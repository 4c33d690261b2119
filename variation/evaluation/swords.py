"""English replacement against Swords (Lee, Donahue, Jia, Iyabor and Liang, 2021)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.variation.evaluation.figures import Judge, Share
from statwire.variation.freetext.markup import Mark
from statwire.variation.textfile import read_text

# Alternate targets, in the order of their ids, which are hashes.
HALVES = {"tune": slice(0, None, 2), "report": slice(1, None, 2), "all": slice(None)}


@dataclass(frozen=True, slots=True)
class Target:
    mark: Mark
    # The lemmas that more than half of the set's annotators accept.
    acceptable: frozenset[str]


def read_swords(path: Path, half: str) -> list[Target]:
    try:
        data = msgspec.json.decode(read_text(path))
        acceptable = defaultdict(set)
        for key, substitute in data["substitutes"].items():
            labels = data["substitute_labels"][key]
            if 2 * labels.count("TRUE") > len(labels):
                acceptable[substitute["target_id"]].add(substitute["substitute"].lower())
        targets = []
        for key, target in sorted(data["targets"].items())[HALVES[half]]:
            text = data["contexts"][target["context_id"]]["context"]
            word, start = target["target"], target["offset"]
            mark = Mark(text[:start], word, text[start + len(word) :])
            targets.append(Target(mark, frozenset(acceptable[key])))
    except (msgspec.DecodeError, KeyError, TypeError, AttributeError) as error:
        raise StatwireError(f"{path} is not a Swords file ({error!r}).") from error
    return targets


def evaluate_swords(targets: Sequence[Target], judge: Judge) -> dict[str, Share]:
    """A word that the set does not list counts as wrong."""
    accepted = [{v.lemma.lower() for v in judge(t.mark) if v.accepted} for t in targets]
    right = sum(len(words & t.acceptable) for words, t in zip(accepted, targets, strict=True))
    return {
        "Accepted words that most annotators accept": Share(right, sum(map(len, accepted))),
        "Targets with a word": Share(sum(map(bool, accepted)), len(targets)),
    }
