"""Generate-and-select: the orders that the constraints allow, best first, within a beam."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Candidate(NamedTuple, Generic[T]):
    score: float
    words: tuple[T, ...]
    # The constituents that it holds so far, by their numbers.
    order: tuple[int, ...] = ()


# Given the constituents placed so far, a score for each as the next.
Preference = Callable[[tuple[int, ...]], Sequence[float]]


def generate(
    constituents: Sequence[Sequence[Candidate[T]]],
    must_follow: Callable[[int, int], bool],
    beam: int,
    prefer: Preference | None = None,
    join: Callable[[tuple[T, ...], tuple[T, ...]], float] | None = None,
    start: tuple[T, ...] = (),
) -> list[Candidate[T]]:
    """Each constituent comes in one or more wordings. `join` scores the seam between two."""
    numbers = range(len(constituents))
    awaits = [{b for b in numbers if b != a and must_follow(a, b)} for a in numbers]
    # Every order pays for each constituent in the end, so a costly one must not be put off.
    costs = [max(wording.score for wording in wordings) for wordings in constituents]
    best = [Candidate(0.0, start)]
    for _ in numbers:
        grown = []
        for score, words, order in best:
            placed = set(order)
            liking = prefer(order) if prefer else [0.0] * len(numbers)
            waiting = [number for number in numbers if number not in placed]
            # Constraints that contradict each other give way.
            for number in [n for n in waiting if awaits[n] <= placed] or waiting:
                for wording in constituents[number]:
                    gain = liking[number] + wording.score - costs[number]
                    gain += join(words, wording.words) if join and words else 0
                    grown.append(Candidate(score + gain, words + wording.words, (*order, number)))
        best = nlargest(beam, grown, key=attrgetter("score"))
    return best
