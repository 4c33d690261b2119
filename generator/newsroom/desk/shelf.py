"""The tables that requests name, each read once and again only when its figures change."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Condition

from cachetools import LRUCache, cached

from statwire.generator.data.definitions import Definition, all_definitions
from statwire.generator.data.loading import default_supply, load_panel
from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.folders import home
from statwire.generator.model.panel import Panel
from statwire.generator.newsroom.desk import limits
from statwire.generator.newsroom.desk.refusals import MissingError
from statwire.generator.newsroom.desk.schemas import Source
from statwire.generator.newsroom.desk.uploads import Uploads
from statwire.generator.pipeline import Reporter, Studio


@dataclass(frozen=True, slots=True, eq=False)
class Stock:
    panel: Panel
    # Stands for the panel in a cache that must not keep it alive.
    key: object = field(default_factory=object)
    # They leave the shelf with their panel.
    reporters: dict[Studio, Reporter] = field(default_factory=dict)


class Shelf:
    def __init__(self, uploads: Uploads, codelist: Path | None) -> None:
        self._uploads, self._codelist = uploads, codelist
        self._definitions = lru_cache(1)(lambda _: {d.name.lower(): d for d in all_definitions()})
        kept: LRUCache[Hashable, Stock] = LRUCache(limits.CELLS_KEPT, _weight)
        self._stock = cached(kept, condition=Condition())(self._load)

    def definitions(self) -> Mapping[str, Definition]:
        return self._definitions(_stamp(home().glob("datasets/*/*.toml")))

    def stock(self, source: Source) -> Stock:
        definition = self._definition(source.dataset) if source.dataset else None
        if source.upload:
            self._uploads.find(source.upload)
            return self._stock(source.figures_only(), definition, ())
        if definition is None:
            raise StatwireError("Name a dataset or an upload.")
        supply = default_supply(definition)
        path = supply and supply.data
        stamp = _stamp([path] if isinstance(path, Path) else [])
        return self._stock(source.figures_only(), definition, stamp)

    def _definition(self, name: str) -> Definition:
        """Only a listed name goes any further, as the loader would take any other for a path."""
        known = self.definitions()
        if name.lower() not in known:
            raise MissingError(f"There is no such dataset. Choose from: {list_choices(known)}.")
        return known[name.lower()]

    def _load(self, source: Source, definition: Definition | None, _stamp: Hashable) -> Stock:
        with self._uploads.reading if source.upload else nullcontext():
            panel = load_panel(
                definition.name if definition else None,
                self._uploads.find(source.upload).path if source.upload else None,
                select=source.selection(),
                title=source.title,
                code=source.code,
                edition=source.edition,
                codelist=self._codelist,
            )
        return Stock(panel)


def _stamp(paths: Iterable[Path]) -> Hashable:
    return frozenset((path, path.stat().st_mtime_ns) for path in paths if path.exists())


def _weight(stock: Stock) -> int:
    series = (*stock.panel.series.values(), *stock.panel.wholes.values())
    cells = sum(len(row) for each in series for row in each.rows.values())
    return max(cells, limits.CELLS_KEPT // limits.TABLES_KEPT)
