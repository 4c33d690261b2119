"""What an evaluation tests, and what it reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from statwire.variation.freetext.markup import Mark
from statwire.variation.verdict import Verdict

# A system under test: our rules, or the paper's.
Judge = Callable[[Mark], Sequence[Verdict]]


@dataclass(frozen=True, slots=True)
class Share:
    part: int
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.part} of {self.whole})" if self.whole else "none"


# Measures by name, for each system by name.
Results = dict[str, dict[str, Share]]


def tabulate(results: Results) -> str:
    """A Markdown table, with a row for each measure and a column for each system."""
    measures = dict.fromkeys(measure for system in results.values() for measure in system)
    rows = [["", *results]]
    rows += [[m, *(str(system.get(m, "")) for system in results.values())] for m in measures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def total(results: Results) -> dict[str, Share]:
    """Each measure over all the systems together."""
    systems = list(results.values())
    return {
        name: Share(sum(s[name].part for s in systems), sum(s[name].whole for s in systems))
        for name in systems[0]
    }
