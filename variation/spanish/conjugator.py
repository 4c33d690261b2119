"""Any form of any Spanish verb."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from statwire.variation.factored import store
from statwire.variation.spanish.paradigm import COMMAND, Table, form_of
from statwire.variation.spanish.phrases import phrase
from statwire.variation.spanish.tables import MODELS_FILE, bundled_models, read_examples, tables_of
from statwire.variation.spanish.tags import Request

if TYPE_CHECKING:
    from statwire.variation.spanish.ensemble import Ensemble

# Raise it when the same tables would train another model.
_VERSION = 1


class Conjugator:
    """With no files to learn from, a listed verb needs no training and no heavy library."""

    def __init__(self, files: Sequence[Path] = ()) -> None:
        self._listed = {} if files else bundled_models().verbs
        ensemble = cache(lambda: _ensemble(files))
        self._table = lru_cache(maxsize=4096)(lambda verb: ensemble().table(verb))
        if files:
            ensemble()  # so that a fault in them shows before any answer

    def inflect(self, lemma: str, request: Request) -> str:
        return phrase(lemma, request, self.simple)

    def simple(self, verb: str, cell: str) -> str:
        changes = self._listed.get(verb)
        return form_of(verb, *changes, cell) if changes else self._table(verb)[cell]


def _ensemble(files: Sequence[Path]) -> "Ensemble":
    from statwire.variation.spanish.ensemble import Ensemble, train

    def learn() -> store.Arrays:
        return train(with_models(tables_of(read_examples(files))), bundled_models().prefixes)

    return Ensemble(store.trained("inflection", [MODELS_FILE, *files], _VERSION, learn))


def with_models(given: Mapping[str, Table]) -> dict[str, Table]:
    """The bundled tables and the user's, whose forms overrule ours."""
    tables = bundled_models().tables()
    for verb, table in given.items():
        own = tables.get(verb, {})
        tables[verb] = {**own, **table}
        # Where a generated table has no imperative of its own, it repeats the present: "hace".
        if own and table.get(COMMAND) == own["present.3"]:
            tables[verb] = {**tables[verb], COMMAND: own[COMMAND]}
    return tables
