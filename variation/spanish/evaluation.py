"""Inflecting verbs that were never seen, beside copying the verb with the nearest suffix."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from statwire.generator.model.errors import StatwireError
from statwire.variation.evaluation.figures import Results, Share
from statwire.variation.spanish.conjugator import with_models
from statwire.variation.spanish.ensemble import Ensemble, train
from statwire.variation.spanish.paradigm import CELLS, Table, change_of, fits, form_of
from statwire.variation.spanish.phrases import phrase
from statwire.variation.spanish.tables import Example, bundled_models, tables_of
from statwire.variation.spanish.tags import parse_tag
from statwire.variation.spanish.usage import Frequency, no_frequency, word_frequency

# As many as a ddn13 table has. A verb with fewer lines counts among the forms only.
FULL_TABLE = 57
# Their tables stand for what is regular. A change of spelling alone, as in "saqué", is regular too.
_REGULAR = "amar temer vivir sacar pagar cazar averiguar vencer zurcir coger dirigir distinguir"

# Gives the form of a verb in a cell.
Inflect = Callable[[str, str], str]
Learner = Callable[[Mapping[str, Table]], Inflect]


class FineShare(Share):
    """The paper's results differ in the second decimal."""

    def __str__(self) -> str:
        return f"{self.value:.2%} ({self.part} of {self.whole})" if self.whole else "none"


def _ensemble(frequency: Frequency) -> Learner:
    def learn(tables: Mapping[str, Table]) -> Inflect:
        arrays = train(tables, bundled_models().prefixes, frequency)
        table = cache(Ensemble(arrays, frequency).table)
        return lambda verb, cell: table(verb)[cell]

    return learn


def nearest_suffix(tables: Mapping[str, Table]) -> Inflect:
    """Makes the change that is commonest, in that cell, among the verbs that end most alike."""
    ending_in = defaultdict(list)
    for verb in tables:
        for at in range(len(verb)):
            ending_in[verb[at:]].append(verb)

    @cache
    def changes(suffix: str, cell: str) -> list[tuple[str, str]]:
        seen: Counter[tuple[str, str]] = Counter()
        for verb in ending_in[suffix]:
            if form := tables[verb].get(cell):
                seen[change_of(verb, form)] += 1
        return [change for change, _ in seen.most_common()]

    def inflect(verb: str, cell: str) -> str:
        near = (change for at in range(len(verb)) for change in changes(verb[at:], cell))
        return next((verb.removesuffix(old) + new for old, new in near if verb.endswith(old)), verb)

    return inflect


def _baseline(tables: Mapping[str, Table]) -> Inflect:
    """It derives no cell from another, so it gets the bundled verbs in full."""
    listed = bundled_models().tables(CELLS)
    return nearest_suffix({verb: {**listed.get(verb, {}), **tables[verb]} for verb in tables})


SYSTEMS: Mapping[str, Learner] = {
    "Nearest suffix": _baseline,
    "Ensemble, no frequencies": _ensemble(no_frequency),
    "Ensemble": _ensemble(word_frequency),
}


def split(examples: Sequence[Example], folds: int) -> list[list[Example]]:
    """By verb, so that "sentar" and "sentarse" fall together."""
    verbs = sorted({example.verb for example in examples})
    if len(verbs) < folds:
        raise StatwireError(f"{folds} folds need as many verbs, and the files have {len(verbs)}.")
    random.Random(0).shuffle(verbs)
    fold = {verb: number % folds for number, verb in enumerate(verbs)}
    return [[each for each in examples if fold[each.verb] == number] for number in range(folds)]


def predict(
    learner: Learner, training: Sequence[Example], tests: Iterable[Sequence[Example]]
) -> dict[Example, str]:
    """Each test's verbs are removed from the training files and from the bundled models."""
    tables, answers = with_models(tables_of(training)), {}
    for test in tests:
        hidden = {example.verb for example in test}
        inflect = learner({verb: table for verb, table in tables.items() if verb not in hidden})
        for example in test:
            try:
                answers[example] = phrase(example.lemma, parse_tag(example.tag), inflect)
            except StatwireError:
                answers[example] = ""
    return answers


def measure(answers: Mapping[str, Mapping[Example, str]]) -> Results:
    """`answers` holds each system's, for the same examples."""
    examples = list(next(iter(answers.values())))
    irregular = {verb for verb, table in tables_of(examples).items() if _is_irregular(verb, table)}
    by_table = defaultdict(list)
    for example in examples:
        # A ddn13 table is judged apart from UniMorph's forms of the same verb.
        by_table[example.lemma, "=" in example.tag].append(example)
    tables = [table for table in by_table.values() if len(table) >= FULL_TABLE]
    groups: dict[str, list[list[Example]]] = {
        "Forms": [[each] for each in examples],
        "Tables": tables,
        "Forms of irregular verbs": [[each] for each in examples if each.verb in irregular],
        "Tables of irregular verbs": [table for table in tables if table[0].verb in irregular],
        "Imperatives": [[each] for each in examples if "IMP" in each.tag.upper().split(";")],
    }
    return {
        system: {
            name: FineShare(sum(all(said[e] == e.form for e in item) for item in items), len(items))
            for name, items in groups.items()
        }
        for system, said in answers.items()
    }


def _is_irregular(verb: str, table: Table) -> bool:
    models = (bundled_models().verbs[model] for model in _REGULAR.split())
    return not any(
        fits(verb, *changes) and all(form_of(verb, *changes, c) == table[c] for c in table)
        for changes in models
    )
