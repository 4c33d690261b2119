"""Learning which stem and endings a verb takes, from the tables of other verbs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import msgspec

from statwire.generator.model.errors import StatwireError
from statwire.variation.factored.store import Arrays, pack, unpack
from statwire.variation.spanish import forest, usage
from statwire.variation.spanish.analogy import Analogy, Choice
from statwire.variation.spanish.paradigm import (
    CELLS,
    COMMAND,
    PRINCIPAL,
    Endings,
    Table,
    endings_of,
    form_of,
    simplest,
    stems,
)
from statwire.variation.spanish.usage import Frequency, word_frequency

_FOLDS = 10
# Each verb is also learnt as if it were this many powers of ten rarer, as unseen verbs tend to be.
_RARER = (0, 1, 2, 3)

# The tables proposed for one verb, each with its features.
Rivals = Mapping[Choice, list[float]]


class Knowledge(msgspec.Struct):
    prefixes: Sequence[str]
    endings: list[Endings] = []
    verbs: dict[str, Choice] = {}
    # The forms of incomplete tables, and those that a verb's choice does not give.
    attested: dict[str, Table] = {}


class Ensemble:
    """Analogy proposes tables, usage weighs them, and a forest of random trees picks one."""

    def __init__(self, arrays: Arrays, frequency: Frequency = word_frequency) -> None:
        self._forest, self._frequency = arrays, frequency
        self._known = unpack(arrays["knowledge"], Knowledge)

    def table(self, verb: str) -> Table:
        attested = self._known.attested.get(verb, {})
        choice = self._known.verbs.get(verb) or self._predicted(verb, attested)
        forms = _forms(self._known, verb, choice, CELLS)
        return {**dict(zip(CELLS, forms, strict=True)), **attested}

    def _predicted(self, verb: str, attested: Table) -> Choice:
        rivals = _rivals(self._known, self._analogy, verb, self._frequency)
        if not rivals:
            raise StatwireError(f'no known verb ends like "{verb}".')
        if len(rivals) == 1:
            return next(iter(rivals))
        votes = dict(zip(rivals, forest.vote(self._forest, list(rivals.values())), strict=True))
        return min(rivals, key=lambda c: (len(_misses(self._known, verb, c, attested)), -votes[c]))

    @cached_property
    def _analogy(self) -> Analogy:
        return _analogy(self._known)


def train(
    tables: Mapping[str, Table], prefixes: Sequence[str], frequency: Frequency = word_frequency
) -> Arrays:
    known = Knowledge(prefixes)
    _analyse_complete(known, tables)
    _analyse_incomplete(known, tables)
    rows: list[list[float]] = []
    right: list[bool] = []
    for verb, rivals in _as_if_unseen(known, frequency):
        # A verb with no rival to its table, or one like no other, teaches nothing about choosing.
        if len(rivals) > 1 and known.verbs[verb] in rivals:
            rows += rivals.values()
            right += [rival == known.verbs[verb] for rival in rivals]
    if not rows:
        raise StatwireError("There are too few complete conjugation tables to learn from.")
    return {**forest.grow(rows, right), "knowledge": pack(known)}


def _as_if_unseen(known: Knowledge, frequency: Frequency) -> Iterator[tuple[str, Rivals]]:
    """Leaving out one verb at a time would let the forest read its answer from the counts."""
    verbs = sorted(known.verbs)
    for fold in range(_FOLDS):
        hidden = verbs[fold::_FOLDS]
        others = {verb: known.verbs[verb] for at, verb in enumerate(verbs) if at % _FOLDS != fold}
        analogy = Analogy(others, known.endings, known.prefixes)
        for verb in hidden:
            for rarer in _RARER:
                if not rarer or frequency(verb) > rarer - 1:
                    yield verb, _rivals(known, analogy, verb, _thinned(frequency, rarer))


def _thinned(frequency: Frequency, powers: int) -> Frequency:
    return lambda word: max(frequency(word) - powers, 0)


def _analyse_complete(known: Knowledge, tables: Mapping[str, Table]) -> None:
    numbers: dict[Endings, int] = {}
    # The ddn13 tables have no imperative. It comes from a verb that is alike in all else.
    but_command: dict[Endings, int] = {}
    for verb, given in sorted(tables.items(), key=lambda each: COMMAND not in each[1]):
        if not all(cell in given for cell in PRINCIPAL if cell != COMMAND):
            continue
        table = {COMMAND: given["present.3"], **given}
        seen, width = (numbers, None) if COMMAND in given else (but_command, -1)
        found = ((stem, seen.get(endings_of(verb, stem, table)[:width])) for stem in stems(verb))
        choice = next((Choice(stem, at) for stem, at in found if at is not None), None)
        if choice is None:
            stem, endings = simplest(verb, table)
            choice = Choice(stem, numbers.setdefault(endings, len(numbers)))
            but_command.setdefault(endings[:-1], choice.endings)
            known.endings = list(numbers)
        known.verbs[verb] = choice
        if exceptions := _misses(known, verb, choice, given):
            known.attested[verb] = exceptions


def _analyse_incomplete(known: Knowledge, tables: Mapping[str, Table]) -> None:
    """A few forms make a verb an example too, if they leave only one of the proposals."""
    analogy, settled = _analogy(known), {}
    for verb, given in tables.items():
        if verb not in known.verbs:
            known.attested[verb] = given
            left = [c for c in analogy.proposals(verb) if not _misses(known, verb, c, given)]
            if len(left) == 1:
                settled[verb] = left[0]
    known.verbs |= settled


def _analogy(known: Knowledge) -> Analogy:
    return Analogy(known.verbs, known.endings, known.prefixes)


def _rivals(known: Knowledge, analogy: Analogy, verb: str, frequency: Frequency) -> Rivals:
    proposals = analogy.proposals(verb)
    if len(proposals) < 2:
        return proposals
    probes = [_forms(known, verb, choice, usage.PROBES) for choice in proposals]
    attestation = zip(
        proposals, usage.attestation(verb, probes, known.prefixes, frequency), strict=True
    )
    return {choice: proposals[choice] + features for choice, features in attestation}


def _forms(known: Knowledge, verb: str, choice: Choice, cells: Sequence[str]) -> list[str]:
    return [form_of(verb, choice.stem, known.endings[choice.endings], cell) for cell in cells]


def _misses(known: Knowledge, verb: str, choice: Choice, given: Table) -> Table:
    made = _forms(known, verb, choice, list(given))
    return {
        cell: form for (cell, form), own in zip(given.items(), made, strict=True) if own != form
    }
