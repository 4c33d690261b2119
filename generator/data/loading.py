"""From a dataset's name, a data file or both to the panel that stories are told from."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from statwire.generator.data.binding import Binding, recognise
from statwire.generator.data.choices import Choices
from statwire.generator.data.codelists import read_codelist
from statwire.generator.data.definitions import Definition, built_in_definitions, find_definition
from statwire.generator.data.editions import Edition, edition_at, newest_edition
from statwire.generator.data.inference import infer_panel, title_for
from statwire.generator.data.known_tables import SUCCESSORS, TITLES, code_in_name
from statwire.generator.data.reading import read_table
from statwire.generator.data.table import Table
from statwire.generator.data.vocabulary import Vocabulary
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import Panel

if TYPE_CHECKING:
    from pandas import DataFrame

Location: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = "Location | DataFrame"


@dataclass(frozen=True, slots=True)
class Figures:
    """Where a story's figures are, and what is known of them apart from their content."""

    data: Data
    code: str | None = None
    edition: date | None = None
    fetched: Edition | None = None
    is_sample: bool = False

    @classmethod
    def of(cls, edition: Edition) -> "Figures":
        return cls(edition.path, edition.code, edition.date, edition)

    @classmethod
    def given(cls, data: Data) -> "Figures":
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
        figures = Figures.given(data)
    elif definition is None:
        raise StatwireError("Name a dataset (see `statwire datasets list`) or give --data FILE.")
    elif (figures_found := default_figures(definition)) is None:
        fetch = f" or run `statwire fetch {dataset}`" if definition.codes else ""
        raise StatwireError(f"{definition.name} has no figures yet. Give --data FILE{fetch}.")
    else:
        figures = figures_found
    figures = replace(
        figures, code=code.lower() if code else figures.code, edition=edition or figures.edition
    )
    panel = panel_from(figures, definition, select or {}, title, sure=data is None)
    if codelist is not None:
        panel = replace(panel, place_names={**panel.place_names, **read_codelist(codelist)})
    return panel


def default_figures(definition: Definition) -> Figures | None:
    """The newest fetched edition, else the definition's own data file, else its sample."""
    declared, folder = definition.declared, definition.path.parent
    fetched = [newest_edition(definition.name)]
    if definition.codes and not declared.data:
        # A fetch by code serves too, unless it took only some series, perhaps for another story.
        by_code = newest_edition(definition.code)
        fetched.append(None if by_code and by_code.selection else by_code)
    editions = [each for each in fetched if each and each.code in definition.codes]
    if editions:
        return Figures.of(max(editions, key=lambda each: each.date or date.min))
    if declared.data:
        return Figures(folder / declared.data)
    if sample := declared.sample:
        return Figures(folder / sample.file, sample.code, sample.edition, is_sample=True)
    return None


def panel_from(
    figures: Figures,
    definition: Definition | None,
    select: Mapping[str, str],
    title: str | None,
    *,
    sure: bool = False,
    try_built_ins: bool = True,
) -> Panel:
    """`sure` means that the figures are known to come from one of the definition's tables."""
    table = read_table(figures.data)
    is_file = isinstance(figures.data, str | os.PathLike)
    origin = os.fspath(figures.data) if isinstance(figures.data, str | os.PathLike) else "The table"
    if figures.is_sample and definition:
        origin = f"The offline sample of {definition.name}"
    code = figures.code or table.code
    if not code and is_file and table.from_eurostat:
        code = code_in_name(Path(origin).name)
    fetched = figures.fetched or (newest_edition(code) if code else None)
    labels = fetched.labels if fetched else {}

    def choices_for(reader: Definition | None) -> Choices:
        return Choices(table, origin, reader.vocabulary if reader else Vocabulary(), labels)

    binding = recognise(definition, choices_for(definition), code, sure) if definition else None
    if binding and (table.from_eurostat or sure):
        code = code or binding.entry.code
    table_title = table.title or (fetched and fetched.title) or TITLES.get(code or "")
    if binding:
        panel = _defined_panel(binding, select, table_title)
    else:
        owners = [each for each in built_in_definitions() if code in each.codes] if code else []
        fitting = [] if select or title or not try_built_ins else owners
        panels = [p for each in fitting if (p := _built_in_panel(each, choices_for(each), code))]
        # Debt and deficit share a table, and neither has the better claim to it.
        panel = (
            panels[0]
            if len(panels) == 1
            else _undefined_panel(table, origin, owners, labels, select, code, table_title)
        )
    if not (title or panel.dataset.title or panel.dataset.terms):
        logging.getLogger("statwire").info(
            "%s does not say in words what it measures. Name that with --title.", origin
        )
    successor = binding.entry.successor if binding else None
    return replace(
        panel,
        dataset=replace(panel.dataset, title=" ".join((title or panel.dataset.title).split())),
        source=replace(
            panel.source,
            code=code,
            edition=figures.edition or table.edition,
            from_eurostat=table.from_eurostat or code is not None,
            is_sample=figures.is_sample,
            retired_for=SUCCESSORS.get(code or "", successor),
        ),
        place_names={**labels.get("geo", {}), **table.place_names},
    )


def _defined_panel(binding: Binding, select: Mapping[str, str], table_title: str | None) -> Panel:
    if not select:
        return binding.panel()
    choices = binding.choices
    chosen, frequency = choices.resolve(select, binding.dimensions)
    panel = binding.selected_panel(chosen, frequency)
    if panel is None:
        # The definition's wording would describe another series, so none of it is used.
        name = binding.definition.name
        return infer_panel(choices, binding.completed(chosen), frequency, name, table_title)
    if panel.dataset.title:
        return panel
    key = dict(panel.series[panel.dataset.main.name].key)
    told = {dimension: key[dimension] for dimension in choices.dimensions}
    # A calculated figure is not what the labels of its source describe.
    title = "" if panel.dataset.main.derivation else title_for(choices, told, table_title)
    return replace(panel, dataset=replace(panel.dataset, title=title))


def _built_in_panel(definition: Definition, choices: Choices, code: str | None) -> Panel | None:
    try:
        return recognise(definition, choices, code, sure=True).panel()
    except StatwireError:
        return None


def _undefined_panel(
    table: Table,
    origin: str,
    owners: list[Definition],
    fetched_labels: Mapping[str, Mapping[str, str]],
    select: Mapping[str, str],
    code: str | None,
    table_title: str | None,
) -> Panel:
    # The built-ins made from this table know labels that a file of codes lacks.
    labels: dict[str, dict[str, list[str]]] = {}
    for owner in owners:
        for dimension, codes in owner.declared.labels.items():
            labels.setdefault(dimension, {}).update(codes)
    choices = Choices(table, origin, Vocabulary(labels), fetched_labels)
    return infer_panel(choices, *choices.resolve(select), code or "table", table_title)
