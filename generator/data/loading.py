"""From a dataset's name, a data file or both to the panel that stories are told from."""

import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from statwire.generator.data.binding import AS_IT_IS, Binding, recognise
from statwire.generator.data.choices import Choices
from statwire.generator.data.codelists import read_codelist
from statwire.generator.data.definitions import Definition, built_in_definitions, find_definition
from statwire.generator.data.editions import Edition, edition_at, newest_edition
from statwire.generator.data.inference import infer_panel, title_for, with_defaults
from statwire.generator.data.known_tables import SUCCESSORS, TITLES, code_in_name, is_known
from statwire.generator.data.reading import read_table
from statwire.generator.data.vocabulary import Vocabulary
from statwire.generator.model.dataset import Dataset
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import Location
from statwire.generator.model.panel import Panel

if TYPE_CHECKING:
    from pandas import DataFrame

Data: TypeAlias = "Location | DataFrame"

# Marks a superseded code in Eurostat's lists, and is no part of the region's name.
_VINTAGE = re.compile(r" \((NUTS|statistical region) \d{4}\)$")


@dataclass(frozen=True, slots=True)
class Supply:
    """Where a story's figures are, and what is known of them apart from their content."""

    data: Data
    code: str | None = None
    edition: date | None = None
    fetched: Edition | None = None
    is_sample: bool = False

    @classmethod
    def of(cls, edition: Edition) -> "Supply":
        return cls(edition.path, edition.code, edition.date, edition)

    @classmethod
    def given(cls, data: Data) -> "Supply":
        """A user's file or frame. A file that was fetched keeps its code, date and labels."""
        edition = edition_at(data) if isinstance(data, str | os.PathLike) else None
        return replace(cls.of(edition), data=data) if edition else cls(data)


def load_panel(
    dataset: Location | None = None,
    data: "Data | None" = None,
    *,
    select: Mapping[str, str] | None = None,
    title: str | None = None,
    code: str | None = None,
    edition: date | None = None,
    codelist: Location | None = None,
) -> Panel:
    definition = None if dataset is None else find_definition(dataset)
    if data is not None:
        supply = Supply.given(data)
    elif definition is None:
        raise StatwireError("Name a dataset (see `statwire datasets list`) or give --data FILE.")
    elif (found := default_supply(definition)) is None:
        fetch = f" or run `statwire fetch {dataset}`" if definition.codes else ""
        raise StatwireError(f"{definition.name} has no figures yet. Give --data FILE{fetch}.")
    else:
        supply = found
    supply = replace(
        supply, code=code.lower() if code else supply.code, edition=edition or supply.edition
    )
    panel = panel_from(supply, definition, select or {}, title, sure=data is None)
    names = {**panel.place_names, **({} if codelist is None else read_codelist(codelist))}
    return replace(panel, place_names={geo: _VINTAGE.sub("", name) for geo, name in names.items()})


def default_supply(definition: Definition) -> Supply | None:
    """The newest fetched edition, else the definition's own data file, else its sample."""
    declared, folder = definition.declared, definition.path.parent
    fetched = [newest_edition(definition.name)]
    if definition.codes and not declared.data:
        # A fetch by code serves too, unless it took only some series, perhaps for another story.
        by_code = newest_edition(definition.code)
        fetched.append(None if by_code and by_code.selection else by_code)
    editions = [each for each in fetched if each and each.code in definition.codes]
    if editions:
        return Supply.of(max(editions, key=lambda each: each.date or date.min))
    if declared.data:
        return Supply.given(folder / declared.data)
    if sample := declared.sample:
        return Supply(folder / sample.file, sample.code, sample.edition, is_sample=True)
    return None


def panel_from(
    supply: Supply,
    definition: Definition | None,
    select: Mapping[str, str],
    title: str | None,
    *,
    sure: bool = False,
    try_built_ins: bool = True,
) -> Panel:
    """`sure` means that the figures are known to come from one of the definition's tables."""
    table = read_table(supply.data)
    path = os.fspath(supply.data) if isinstance(supply.data, str | os.PathLike) else None
    origin = path or "The table"
    if supply.is_sample and definition:
        origin = f"The offline sample of {definition.name}"
    code = supply.code or table.code
    sure = sure or code is not None
    if path and table.from_eurostat and not code:
        code = _code_by_name(path, None if sure else definition)
    fetched = supply.fetched or (newest_edition(code) if code else None)
    labels = fetched.labels if fetched else {}

    def title_of(code: str | None) -> str | None:
        return table.title or (fetched.title if fetched else None) or TITLES.get(code or "")

    successor = None
    if definition:
        choices = Choices(table, origin, definition.vocabulary, labels)
        binding = recognise(definition, choices, code, sure)
        successor = binding.entry.successor
        if table.from_eurostat or sure:
            code = code or binding.entry.code
        panel = _defined_panel(binding, select, title_of(code))
    else:
        owners = [each for each in built_in_definitions() if code in each.codes] if code else []
        # The built-ins made from this table know labels that a file of codes lacks.
        vocabulary = Vocabulary.joined(each.declared.labels for each in owners)
        choices = Choices(table, origin, vocabulary, labels)
        bindings = _bindings(owners if try_built_ins and not title else [], choices, code, sure)
        panel = _undefined_panel(choices, bindings, select, code, title_of(code))
    if not (title or panel.dataset.title or panel.dataset.terms):
        logging.getLogger("statwire").info(
            "%s does not say in words what it measures. Name that with --title.", origin
        )
    return replace(
        panel,
        dataset=_titled(panel.dataset, title or panel.dataset.title),
        source=replace(
            panel.source,
            code=code,
            edition=supply.edition or table.edition,
            from_eurostat=table.from_eurostat or code is not None,
            is_sample=supply.is_sample,
            retired_for=SUCCESSORS.get(code or "", successor),
        ),
        place_names={**labels.get("geo", {}), **table.place_names},
    )


def _titled(dataset: Dataset, title: str) -> Dataset:
    title = " ".join(title.split())
    indicators = (
        replace(each, title=title) if each is dataset.main else each for each in dataset.indicators
    )
    return replace(dataset, title=title, indicators=tuple(indicators))


def _code_by_name(path: str, definition: Definition | None) -> str | None:
    """A TSV does not say which table it holds, and tables can share all their dimensions."""
    code = code_in_name(Path(path).name)
    if code is None or is_known(code):
        return code
    if definition and definition.codes and not any(own in code for own in definition.codes):
        raise StatwireError(
            f"{path} is named after the table {code}, but {definition.name} is made from "
            f"{' or '.join(definition.codes)}. If it holds that, add --code {definition.code}. "
            + AS_IT_IS
        )
    return None


def _defined_panel(binding: Binding, select: Mapping[str, str], table_title: str | None) -> Panel:
    if not select:
        return binding.panel()
    choices = binding.choices
    chosen, frequency = choices.resolve(select, binding.dimensions)
    panel = binding.selected_panel(chosen, frequency)
    if panel is None:
        # The definition's wording would describe another series, so not even its name is used.
        name = binding.entry.code or "table"
        return infer_panel(choices, binding.completed(chosen), frequency, name, table_title)
    if panel.dataset.title:
        return panel
    key = dict(panel.main.key)
    told = {dimension: key[dimension] for dimension in choices.dimensions}
    # A calculated figure is not what the labels of its source describe.
    title = "" if panel.dataset.main.derivation else title_for(choices, told, table_title)
    return replace(panel, dataset=replace(panel.dataset, title=title))


def _bindings(
    definitions: list[Definition], choices: Choices, code: str | None, sure: bool
) -> list[Binding]:
    bindings = []
    for definition in definitions:
        with suppress(StatwireError):
            bindings.append(recognise(definition, choices, code, sure))
    return bindings


def _undefined_panel(
    choices: Choices,
    built_ins: list[Binding],
    select: Mapping[str, str],
    code: str | None,
    table_title: str | None,
) -> Panel:
    """With no dataset named, a built-in still lends its wording to a series that it declares."""
    whole = [] if select else [each for each in built_ins if each.holds_main()]
    if len(whole) == 1:
        return whole[0].panel()
    known_as = {name: own for each in built_ins for name, own in each.dimensions.items()}
    selected, frequency = choices.resolve(select, known_as)
    try:
        chosen = with_defaults(choices, selected)
    except StatwireError as error:
        if not whole:
            raise
        # Debt and deficit share a table, and neither has the better claim to it.
        names = " or ".join(each.definition.name for each in whole)
        raise StatwireError(f"{error}\nOr name a dataset before --data: {names}.") from error
    declared = (each.selected_panel(chosen, frequency) for each in built_ins)
    return next(filter(None, declared), None) or infer_panel(
        choices, selected, frequency, code or "table", table_title
    )
