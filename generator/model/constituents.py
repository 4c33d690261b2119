"""The parts of a sentence whose order a template leaves free."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from statwire.generator.model.spans import Span, Spans, Text


@dataclass(frozen=True, slots=True)
class Seam(Text):
    """The space before a constituent, or after the last."""

    is_free: bool = False
    is_last: bool = False
    # What the language puts after a free constituent that comes before the rest: ",".
    fronting: str = ""


class Constituent(NamedTuple):
    spans: Spans
    # Otherwise it keeps its order among the others that are not.
    is_free: bool


class Group(NamedTuple):
    """Constituents, and the rest of their sentence."""

    before: Spans
    constituents: tuple[Constituent, ...]
    after: Spans
    fronting: str

    def in_order(self, order: Sequence[int]) -> Spans:
        placed = [self.constituents[number] for number in order]
        return (*self.before, *seamed(placed, self.fronting), *self.after)


@dataclass(frozen=True, slots=True)
class Reordering:
    """A sentence in another order than its template's."""

    spans: Spans
    # The words of the constituents, in the template's order and in the one chosen.
    original: tuple[str, ...]
    chosen: tuple[str, ...]
    # Its fluency, less that of the template's order.
    score: float


def seamed(constituents: Sequence[Constituent], fronting: str) -> Spans:
    """Empty constituents vanish, and so do the seams of a group inside another."""
    present = [each for each in constituents if any(span.text.strip() for span in each.spans)]
    has_core = not all(each.is_free for each in present)
    spans: list[Span] = []
    is_ahead = has_core
    for each in present:
        mark = fronting if spans and is_ahead else ""
        spans.append(Seam(f"{mark} ", each.is_free, fronting=fronting))
        spans += [Text(span.text) if isinstance(span, Seam) else span for span in each.spans]
        is_ahead &= each.is_free
    return (*spans, Seam(" ", is_last=True, fronting=fronting))


def groups_of(sentence: Spans) -> Iterator[Group]:
    """Those that have more than one order."""
    seams: list[tuple[int, Seam]] = []
    for end, span in enumerate(sentence):
        if not isinstance(span, Seam):
            continue
        if not span.is_last:
            seams.append((end, span))
            continue
        if len(seams) > 1 and any(seam.is_free for _, seam in seams):
            ends = [*(at for at, _ in seams[1:]), end]
            constituents = tuple(
                Constituent(sentence[at + 1 : stop], seam.is_free)
                for (at, seam), stop in zip(seams, ends, strict=True)
            )
            yield Group(sentence[: seams[0][0]], constituents, sentence[end + 1 :], span.fronting)
        seams = []
