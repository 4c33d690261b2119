"""Matching a definition to a table. When in doubt nothing is bound: a wrong series is a lie."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from msgspec.structs import asdict

from statwire.generator.data.choices import Choices, Chosen
from statwire.generator.data.definition_format import Recipe, Selection, TableEntry
from statwire.generator.data.definitions import Definition
from statwire.generator.data.indicators import indicator_for, is_adjusted
from statwire.generator.data.units import kind_of_unit
from statwire.generator.data.vocabulary import totals, usual_name
from statwire.generator.model.dataset import MAIN, Dataset, Measure, Role, Target, Threshold, Unit
from statwire.generator.model.errors import TableMismatchError
from statwire.generator.model.panel import Panel, Series, Source
from statwire.generator.model.period import Frequency

AS_IT_IS = "To tell the file as it is, leave out the dataset and give only --data."


class _Bound(NamedTuple):
    recipe: Recipe
    chosen: Chosen
    series: Series
    whole: Series | None


@dataclass(frozen=True, slots=True)
class Binding:
    """One of a definition's tables, recognised in a file."""

    definition: Definition
    entry: TableEntry
    choices: Choices
    # The definition's name for each dimension -> the file's.
    dimensions: Mapping[str, str]
    # The dimensions that the definition does not mention.
    rest: Chosen

    def panel(self, chosen: Chosen | None = None) -> Panel:
        main = self._bind(MAIN, chosen or {}, self.entry.frequency)
        if main is None:
            raise TableMismatchError(self._lacks_main())
        declared = self.definition.declared
        bound = {
            name: found
            for name in declared.indicators
            if (found := main if name == MAIN else self._bind(name, {}, main.series.frequency))
        }
        return self._panel(bound, main, declared_dataset(self.definition))

    def selected_panel(self, chosen: Chosen, frequency: Frequency | None) -> Panel | None:
        """The panel of the declared indicator that a user's choice amounts to, if there is one."""
        if frequency not in (None, self.entry.frequency):
            return None
        matches = [
            (name, found)
            for name in self.definition.declared.indicators
            if (found := self._bind(name, chosen, self.entry.frequency))
            and self._differs_only_in(found.recipe, chosen)
            and self._is_told_in_chosen_unit(name, found, chosen)
        ]
        if not matches:
            return None
        name, found = min(matches, key=lambda m: (m[0] != MAIN, m[1].recipe.derivation is not None))
        if name == MAIN:
            return self.panel(chosen)
        declared = self.definition.declared
        entry, bound = declared.indicators[name], {name: found}
        # Thresholds, targets and other indicators belong to the usual subject, except that the
        # sum behind a share has the same parts.
        if entry.role is Role.AMOUNT:
            bound |= {
                other: part
                for other, each in declared.indicators.items()
                if each.role is Role.PART
                and (part := self._bind(other, {}, found.series.frequency))
            }
        dataset = Dataset(
            name=self.definition.name,
            title=entry.title or "",
            indicators=(),
            leads_with_quantity=declared.leads_with_quantity and entry.measure is Measure.RATE,
            has_sides=declared.has_sides and entry.measure is Measure.BALANCE,
        )
        return self._panel(bound, found, dataset)

    def completed(self, chosen: Chosen) -> Chosen:
        """A user's choice, with the main series' values wherever the file has such a series."""
        completed = dict(chosen)
        for recipe in self.entry.recipes(MAIN):
            for dimension, values in self._candidates(recipe.selection).items():
                held = self.choices.values(dimension, completed)
                if value := next((each for each in values if each in held), None):
                    completed.setdefault(dimension, value)
        return completed

    def holds_main(self) -> bool:
        return self._bind(MAIN, {}, self.entry.frequency) is not None

    def _panel(self, bound: Mapping[str, _Bound], main: _Bound, dataset: Dataset) -> Panel:
        indicators = []
        for name, found in bound.items():
            entry = self.definition.declared.indicators[name]
            adjusted = is_adjusted(self.choices, found.chosen)
            indicator = indicator_for(name, entry, found.series, adjusted, found.recipe.derivation)
            indicators.append(replace(indicator, role=Role.MAIN) if found is main else indicator)
        return Panel(
            dataset=replace(
                dataset,
                indicators=tuple(indicators),
                seasonally_adjusted=is_adjusted(self.choices, main.chosen),
                terms=self.definition.terms,
                origin=str(self.definition.path),
            ),
            series={name: found.series for name, found in bound.items()},
            wholes={name: found.whole for name, found in bound.items() if found.whole},
            source=Source(),
        )

    def _bind(self, name: str, fixed: Chosen, frequency: Frequency | None) -> _Bound | None:
        for recipe in self.entry.recipes(name):
            for chosen in self._combinations(recipe.selection):
                if not fixed.items() <= chosen.items():
                    continue
                series = self.choices.series(chosen, frequency)
                whole = self._whole(recipe, chosen, series.frequency) if series else None
                if series and (whole or not recipe.whole):
                    return _Bound(recipe, chosen, series, whole)
        return None

    def _whole(self, recipe: Recipe, part: Chosen, frequency: Frequency) -> Series | None:
        if recipe.whole is None:
            return None
        # Of several units that would do, the whole must be in the very one that its part is in.
        changes = {d: v for d, v in recipe.whole.items() if v != recipe.selection.get(d)}
        candidates = self._candidates(changes)
        for values in product(*candidates.values()):
            chosen = {**part, **dict(zip(candidates, values, strict=True))}
            if series := self.choices.series(chosen, frequency):
                return series
        return None

    def _candidates(self, selection: Selection) -> dict[str, list[str]]:
        return {
            self.dimensions[name]: self.choices.find(self.dimensions[name], values, name)
            for name, values in selection.items()
            if name in self.dimensions
        }

    def _combinations(self, selection: Selection) -> Iterator[Chosen]:
        if any(name not in self.dimensions for name in _required(self.entry, selection)):
            return
        candidates = {name: [value] for name, value in self.rest.items()}
        candidates |= self._candidates(selection)
        for values in product(*candidates.values()):
            yield dict(zip(candidates, values, strict=True))

    def _differs_only_in(self, recipe: Recipe, chosen: Chosen) -> bool:
        """Whether the choice says all that sets the recipe apart from the main series."""
        return any(
            all(
                self.dimensions.get(name) in chosen
                or set(values) & set(main.selection.get(name, ()))
                or len(self.choices.values(self.dimensions[name])) == 1
                for name, values in recipe.selection.items()
                if name in self.dimensions
            )
            for main in self.entry.recipes(MAIN)
        )

    def _is_told_in_chosen_unit(self, name: str, found: _Bound, chosen: Chosen) -> bool:
        """Whoever selects millions of euro means those, not a rate worked out from them."""
        dimension = self.dimensions.get("unit")
        if dimension is None or dimension not in chosen:
            return True
        value = chosen[dimension]
        code, label = self.choices.code(dimension, value), self.choices.label(dimension, value)
        unit = kind_of_unit(code, label, found.series.frequency).unit
        declared = self.definition.declared.indicators[name].unit
        return found.recipe.derivation is None and unit in (declared, Unit.NUMBER)

    def _lacks_main(self) -> str:
        selection = self.entry.recipes(MAIN)[0].selection
        wanted = ", ".join(f"{name}={values[0]}" for name, values in selection.items())
        by = f", by {self.entry.frequency}" if self.entry.frequency else ""
        message = (
            f"{self.choices.origin} lacks the main series of {self.definition.name} "
            f"({wanted}{by}). It has:\n{self.choices.listing(self.choices.dimensions)}"
        )
        usual = self.completed({})
        other = next(self.choices.with_figures(usual), None)
        if other and (missing := {d: value for d, value in other.items() if d not in usual}):
            # A declared indicator makes the best suggestion, as it has wording of its own.
            for name in self.definition.declared.indicators:
                found = self._bind(name, usual, self.entry.frequency)
                if found and not found.recipe.derivation:
                    missing = {dimension: found.chosen[dimension] for dimension in missing}
                    break
            return f"{message}\nTo tell one of these, add e.g. {self.choices.options(missing)}"
        return f"{message}\n{AS_IT_IS}"


def recognise(definition: Definition, choices: Choices, code: str | None, sure: bool) -> Binding:
    """The definition's table that the file holds. `sure` means that it is known to be one."""
    entries = [t for t in definition.declared.tables if not code or t.code in (code, None)]
    tables = " or ".join(definition.codes)
    if not entries:
        raise TableMismatchError(
            f"{choices.origin} holds the table {code}, but {definition.name} is made from "
            f"{tables}. {AS_IT_IS}"
        )
    fitting = [b for entry in entries if (b := _fit(definition, entry, choices, sure))]
    if not fitting:
        wanted = " or ".join(
            dict.fromkeys(f"({', '.join(each.recipes(MAIN)[0].selection)})" for each in entries)
        )
        held = f"these:\n{choices.listing(choices.dimensions)}" if choices.dimensions else "none."
        raise TableMismatchError(
            f"{choices.origin} does not look like {tables or 'the table'}, which "
            f"{definition.name} is made from, so there is no telling which series it holds. "
            f"That has the dimensions {wanted}; the file has "
            f"{held}\n{AS_IT_IS}"
        )
    # A table and its successor can differ in nothing but the name of a dimension.
    fitting.sort(key=lambda each: not all(map(choices.dimension, each.dimensions)))
    return next((each for each in fitting if each.holds_main()), fitting[0])


def _fit(definition: Definition, entry: TableEntry, choices: Choices, sure: bool) -> Binding | None:
    sure = sure or entry.code is None
    named: dict[str, list[str]] = {}
    for indicator in definition.declared.indicators:
        for recipe in entry.recipes(indicator):
            for name, values in recipe.selection.items():
                named.setdefault(name, []).extend(values)
    dimensions = {name: own for name in named if (own := choices.dimension(name))}
    for name in [name for name in named if name not in dimensions]:
        # Spreadsheets name dimensions by label and Eurostat renames them, so their values must
        # tell. Any dimension can have a total, so that tells only if the table is known.
        telling = [value for value in named[name] if sure or value not in totals(name)]
        spare = [own for own in choices.dimensions if own not in dimensions.values()]
        holders = [own for own in spare if choices.find(own, telling, name)]
        if len(holders) == 1:
            dimensions[name] = holders[0]
    main = entry.recipes(MAIN)[0].selection
    if any(name not in dimensions for name in _required(entry, main)):
        return None
    rest = {}
    for own in choices.dimensions:
        if any(dimensions.get(name) == own for name in main):
            continue
        held = choices.totals(own) or choices.values(own)
        if not sure or len(held) > 1:
            return None
        rest[own] = held[0]
    return Binding(definition, entry, choices, dimensions, rest)


def _required(entry: TableEntry, selection: Selection) -> list[str]:
    return [name for name in selection if name not in entry.optional and usual_name(name) != "freq"]


def declared_dataset(definition: Definition) -> Dataset:
    """What a definition says whatever the table, so with no indicators yet."""
    declared = definition.declared
    return Dataset(
        name=definition.name,
        title=declared.title,
        indicators=(),
        declared_components=sum(
            each.role is Role.COMPONENT for each in declared.indicators.values()
        ),
        thresholds=tuple(map(Threshold, declared.thresholds)),
        target=Target(**asdict(declared.target)) if declared.target else None,
        leads_with_quantity=declared.leads_with_quantity,
        has_sides=declared.has_sides,
        unit_label=declared.unit_label,
    )
