"""Which series to ask for, as an SDMX key."""

import logging
from collections.abc import Callable, Mapping, Sequence

from statwire.generator.data.service.structure import IDENTIFIER, SDMX, Structure, escape
from statwire.generator.model.errors import StatwireError, list_choices

log = logging.getLogger("statwire")

# Dimension -> codes. A dimension that is left out is taken whole.
Selection = Mapping[str, Sequence[str]]
LabelSource = Callable[[str], Mapping[str, str]]


def choose(
    structure: Structure, wanted: Selection, select: Selection, labels_of: LabelSource
) -> dict[str, list[str]]:
    """The codes to ask for: those `wanted` that the table has, and all of the user's `select`.

    One unknown code makes Eurostat refuse the whole request.
    """
    chosen: dict[str, list[str]] = {}
    for name, codes in wanted.items():
        dimension = _dimension(structure, name)
        found = {code: _code(structure, dimension, code) for code in codes}
        missing = [code for code, match in found.items() if not match]
        if missing and len(missing) == len(found):
            raise _no_such_code(structure, dimension, missing, labels_of)
        if missing:
            log.info("Left out, as %s has no such %s: %s", structure.code, name, ", ".join(missing))
        chosen[dimension] = [match for match in found.values() if match]
    for name, values in select.items():
        dimension = _dimension(structure, name)
        for value in values:
            code = _code(structure, dimension, value)
            matches = [code] if code else _labelled(structure, dimension, value, labels_of)
            if not matches:
                raise _no_such_code(structure, dimension, [value], labels_of)
            chosen.setdefault(dimension, []).extend(matches)
    return {name: sorted(set(chosen[name])) for name in structure.dimensions if chosen.get(name)}


def data_path(structure: Structure, selection: Selection) -> str:
    slots = ("+".join(map(escape, selection.get(name, ()))) for name in structure.dimensions)
    key = "/" + ".".join(slots) if selection else ""
    # Compressed even when small: only gzip shows that a body of no stated length is whole.
    return f"{SDMX}/data/{escape(structure.code)}{key}?format=TSV&compressed=true"


def how_to_narrow(structure: Structure, selection: Selection) -> str:
    still_open = [name for name in structure.dimensions if name not in selection]
    # Places go last, since a story compares them.
    still_open.sort(key=lambda name: (name == "geo", -len(structure.codes.get(name, ()))))
    advice = [
        f"--select {name}={codes[0]} (one of {len(codes)})" if codes else f"--select {name}=CODE"
        for name in still_open
        if len(codes := structure.codes.get(name, ())) != 1
    ]
    return (
        f"Narrow it, for example with {' or '.join(advice)}." if advice else "Select fewer codes."
    )


def _dimension(structure: Structure, name: str) -> str:
    if name.lower() not in structure.dimensions:
        raise StatwireError(
            f"The table {structure.code} has no dimension {name!r} to select from. "
            f"Its dimensions are: {list_choices(structure.dimensions)}."
        )
    return name.lower()


def _code(structure: Structure, dimension: str, text: str) -> str | None:
    known = structure.codes.get(dimension)
    if not known:
        return text if IDENTIFIER.fullmatch(text) else None
    if text in known:
        return text
    return next((code for code in known if code.lower() == text.lower()), None)


def _labelled(structure: Structure, dimension: str, text: str, labels_of: LabelSource) -> list[str]:
    """Labels are not unique: four geo codes are "Luxembourg"."""
    return [
        code
        for code, label in labels_of(dimension).items()
        if label.casefold() == text.casefold() and _code(structure, dimension, code)
    ]


def _no_such_code(
    structure: Structure, dimension: str, values: Sequence[str], labels_of: LabelSource
) -> StatwireError:
    labels = labels_of(dimension)
    choices = (
        f"{code} ({labels[code]})" if code in labels else code
        for code in structure.codes.get(dimension) or labels
    )
    return StatwireError(
        f"The table {structure.code} has no {dimension} {' or '.join(map(repr, values))}. "
        f"Choose from: {list_choices(choices) or 'the codes that Eurostat lists for it'}."
    )
