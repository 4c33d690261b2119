"""The functions that `import statwire` offers."""

import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from statwire.generator.data.loading import load_panel
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import Location
from statwire.generator.model.plan import Length
from statwire.generator.model.report import Report
from statwire.generator.pipeline import Reporter, shared_studio

if TYPE_CHECKING:
    from pandas import DataFrame


def load(
    dataset: "Location | DataFrame | None" = None,
    data: "Location | DataFrame | None" = None,
    *,
    select: Mapping[str, str] | None = None,
    title: str | None = None,
    code: str | None = None,
    edition: date | str | None = None,
    codelist: Location | None = None,
    style: Location | None = None,
    model: str | None = None,
    scorer: Location | None = None,
    vectors: bool = False,
) -> Reporter:
    """Read the figures once, for any number of stories."""
    if dataset is not None and data is None and _is_table(dataset):
        dataset, data = None, dataset
    if not isinstance(dataset, str | os.PathLike | None):
        raise StatwireError("Give the dataset's name or path first, and the table as `data`.")
    panel = load_panel(
        dataset,
        data,
        select=select,
        title=title,
        code=code,
        edition=_date(edition),
        codelist=codelist,
    )
    studio = shared_studio(
        str(style) if style else None, model, str(scorer) if scorer else None, vectors
    )
    return Reporter(panel, studio)


def report(
    dataset: "Location | DataFrame | None" = None,
    data: "Location | DataFrame | None" = None,
    *,
    place: str | None = None,
    period: str | int | None = None,
    lang: str = "en",
    length: Length | str = Length.FULL,
    variation: bool = True,
    seed: int = 0,
    select: Mapping[str, str] | None = None,
    title: str | None = None,
    code: str | None = None,
    edition: date | str | None = None,
    codelist: Location | None = None,
    style: Location | None = None,
    model: str | None = None,
    scorer: Location | None = None,
    vectors: bool = False,
) -> Report:
    """Write one story. The arguments are the options of `statwire report`."""
    reporter = load(
        dataset,
        data,
        select=select,
        title=title,
        code=code,
        edition=edition,
        codelist=codelist,
        style=style,
        model=model,
        scorer=scorer,
        vectors=vectors,
    )
    return reporter.report(place, period, lang, length=length, variation=variation, seed=seed)


def _is_table(source: "Location | DataFrame") -> bool:
    """So that `report("file.csv")` and `report(frame)` need no dataset."""
    if not isinstance(source, str | os.PathLike):
        return True
    return Path(source).suffix.lower() not in ("", ".toml") and Path(source).is_file()


def _date(edition: date | str | None) -> date | None:
    try:
        return date.fromisoformat(edition) if isinstance(edition, str) else edition
    except ValueError:
        raise StatwireError(f"The edition {edition!r} is not a date such as 2026-03-05.") from None
