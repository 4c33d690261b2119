"""Every member state's stories over a table's last periods, and what they add up to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from statwire.generator.evaluation.repetition import distinct_trigrams, repeated_sentences
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import Panel
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members
from statwire.generator.model.report import Report
from statwire.generator.pipeline import Reporter

# Notes on the figures are not news, so they do not count among a story's kinds.
_NOTES = {"definition", "caveat", "adjustment", "status", "coverage", "exclusion"}


@dataclass(slots=True)
class Tally:
    """Of one dataset in one language, with or without variation."""

    lengths: list[int] = field(default_factory=list)
    kinds_per_story: list[int] = field(default_factory=list)
    trigrams: list[float] = field(default_factory=list)
    repeats: list[float] = field(default_factory=list)
    kinds: Counter[str] = field(default_factory=Counter)
    sentences: int = 0
    edits: int = 0
    found: int = 0
    suppressed: int = 0
    failures: list[str] = field(default_factory=list)

    def add(self, report: Report) -> None:
        kinds = {claim.kind for sentence in report.body for claim in sentence.claims}
        self.lengths.append(sum(len(sentence.text.split(" ")) for sentence in report.body))
        self.kinds_per_story.append(len(kinds - _NOTES))
        self.trigrams.append(distinct_trigrams(report))
        self.repeats.append(repeated_sentences(report))
        self.kinds.update(kinds)
        self.sentences += len(report.sentences)
        self.edits += sum(len(sentence.edits) for sentence in report.sentences)
        self.found += len(report.candidates)
        self.suppressed += len(report.suppressed)

    def absorb(self, other: "Tally") -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


def assignments(panel: Panel, periods: int) -> Iterator[tuple[str, Period]]:
    """Read from the table itself, so that a story which is refused counts as a failure."""
    series = panel.main
    held = {period for row in series.rows.values() for period, (value, _) in row.items() if value}
    for period in sorted(held)[-periods:]:
        for place in sorted(members(Bloc.EU, period)):
            if (cell := series.cell(place, period)) and cell.value is not None:
                yield place, period


def sweep(
    reporter: Reporter, languages: Sequence[str], variations: Sequence[bool], periods: int
) -> dict[tuple[str, bool], Tally]:
    tallies = {(lang, variation): Tally() for lang in languages for variation in variations}
    for place, period in assignments(reporter.panel, periods):
        for (lang, variation), tally in tallies.items():
            try:
                tally.add(reporter.report(place, str(period), lang, variation=variation))
            except StatwireError as error:
                tally.failures.append(
                    f"{reporter.panel.dataset.name}/{place}/{period}/{lang}: {error}"
                )
    return tallies
