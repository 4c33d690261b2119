"""A first definition for a table, written from what we would infer without one."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from statwire.generator.data.definition_format import NAME_PATTERN
from statwire.generator.data.definitions import FILE_NAME
from statwire.generator.data.editions import newest_edition
from statwire.generator.data.loading import Supply, panel_from
from statwire.generator.data.vocabulary import usual_name
from statwire.generator.model.dataset import MAIN, Comparison, Indicator, Measure, Role, Unit
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import Panel


def new_definition(
    file_or_code: str,
    select: Mapping[str, str],
    title: str | None = None,
    name: str | None = None,
    out: Path | None = None,
) -> Path:
    """Write the definition and return its path. `out` is a folder or a .toml file."""
    if name is not None and not re.fullmatch(NAME_PATTERN, name):
        raise StatwireError(
            f"{name!r} cannot name a dataset. Use up to 80 letters, digits, - or _."
        )
    file = _file(file_or_code)
    supply = Supply.given(file)
    panel = panel_from(supply, None, select, title, try_built_ins=False)
    if name is None:
        stem = file.name.partition(".")[0]
        name = panel.source.code or re.sub(r"\W+", "-", stem).strip("-").lower()[:80] or "dataset"
    path = out or Path(name)
    if path.suffix.lower() != ".toml":
        path /= FILE_NAME
    data = None if _is_found_unaided(supply, name) else _path_from(path.parent, file)
    try:
        content = "".join(f"{line}\n" for line in _lines(panel, name, data)).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as written:
            written.write(content)
    except FileExistsError as error:
        raise StatwireError(
            f"{error.filename} already exists. Choose another place with --out."
        ) from error
    except (OSError, UnicodeError) as error:
        raise StatwireError(f"Cannot write {path}: {error}.") from error
    return path


def _file(file_or_code: str) -> Path:
    is_code = re.fullmatch(r"[\w$-]+", file_or_code, re.ASCII)
    if not is_code or os.path.isfile(file_or_code):  # noqa: PTH113 (Path's raises on long names)
        return Path(file_or_code)
    edition = newest_edition(file_or_code)
    if edition is None:
        raise StatwireError(
            f"There is no file {file_or_code}, and no table of that code has been fetched. "
            f"Run `statwire fetch {file_or_code}` first."
        )
    return edition.path


def _is_found_unaided(supply: Supply, name: str) -> bool:
    """Whether the figures are the edition that a dataset of this name would use anyway."""
    edition = supply.fetched
    if edition is None:
        return False
    return edition == newest_edition(name) or (
        edition == newest_edition(edition.code) and not edition.selection
    )


def _path_from(folder: Path, file: Path) -> str:
    """Relative if the file lies in or beside the folder, so that the two can move together."""
    folder, file = folder.resolve(), file.resolve()
    if file.is_relative_to(folder.parent):
        return Path(os.path.relpath(file, folder)).as_posix()
    return file.as_posix()


def _lines(panel: Panel, name: str, data: str | None) -> Iterator[str]:
    dataset = panel.dataset
    yield "# A Statwire dataset. Preview everything it can say with `statwire datasets check`."
    yield f"name = {_quoted(name)}"
    yield "# Quoted in every language that has no terms below."
    yield f"title = {_quoted(dataset.title)}"
    if data:
        yield "# Read when there is no --data and nothing has been fetched under this name."
        yield f"data = {_quoted(data)}"
    if dataset.unit_label:
        yield f"unit_label = {_quoted(dataset.unit_label)}"
    yield "# thresholds = [10]  # lines that readers know, so that crossing one is news"
    for indicator in dataset.indicators:
        yield from _indicator(indicator)
    yield from _table(panel)
    yield ""
    yield "# Your own words for it, in place of the quoted title. See docs/datasets.md."
    yield "# [terms.en.main]"
    yield '# subject = "the share of households with a bicycle"'


def _indicator(indicator: Indicator) -> Iterator[str]:
    def setting(key: str, value: str, explanation: str) -> str:
        return f"{key} = {value}" + (f"  # {explanation}" if indicator.name == MAIN else "")

    yield ""
    yield f"[indicators.{indicator.name}]"
    if indicator.role is not Role.MAIN:
        yield f"role = {_quoted(indicator.role)}"
    yield setting("measure", _quoted(indicator.measure), ", ".join(Measure))
    yield setting("unit", _quoted(indicator.unit), ", ".join(Unit))
    yield setting("decimals", str(indicator.decimals), "shown in stories")
    if indicator.multiplier != 1:
        yield setting("multiplier", f"{indicator.multiplier:_}", "what 1 in the table stands for")
    if indicator.span:
        yield setting("span", _quoted(indicator.span), "against the previous period or year")
    yield setting(
        "comparison", _quoted(indicator.comparison), f"across places: {', '.join(Comparison)}"
    )
    yield setting(
        "seasonal", str(indicator.seasonal).lower(), "if true, compared only with other years"
    )


def _table(panel: Panel) -> Iterator[str]:
    def selection(name: str) -> dict[str, str]:
        return {d: value for d, value in panel.series[name].key if usual_name(d) != "freq"}

    main = selection(MAIN)
    yield ""
    yield "[[tables]]"
    if panel.source.code:
        yield f"code = {_quoted(panel.source.code)}"
    else:
        yield '# code = "une_rt_m"  # Eurostat\'s, for the source line and `statwire fetch`'
    yield f"frequency = {_quoted(panel.series[MAIN].frequency)}"
    yield "# The main series, by code or label."
    yield f"select = {_inline(main)}"
    others = [each for each in panel.dataset.indicators if each.name != MAIN]
    if others:
        yield ""
        yield "# What sets each other indicator apart from it."
        yield "[tables.series]"
    for indicator in others:
        changes = {d: v for d, v in selection(indicator.name).items() if v != main[d]}
        if indicator.derivation:
            changes["derive"] = indicator.derivation
        yield f"{indicator.name} = {_inline(changes)}"


def _inline(table: Mapping[str, str]) -> str:
    pairs = ", ".join(
        f"{key if re.fullmatch(r'[a-z0-9_-]+', key) else _quoted(key)} = {_quoted(value)}"
        for key, value in table.items()
    )
    return f"{{ {pairs} }}" if pairs else "{}"


def _quoted(text: str) -> str:
    # A JSON string is a TOML string, except that TOML also wants DEL escaped.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
