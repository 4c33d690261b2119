"""The source cells behind a sentence, as a table for each series."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from statwire.generator.publishing.display import Display
from statwire.generator.publishing.document import Document

# (place, period) -> cell
_Grid = dict[tuple[str, str], Document]


class Shown(NamedTuple):
    value: str
    flags: str
    # A figure that the sentence is about, as against those that it was compared with.
    is_own: bool


class Table(NamedTuple):
    title: str
    # The series, in the source's own codes.
    key: str
    columns: list[str]
    rows: list[tuple[str, list[Shown | None]]]


def tables(claims: list[Document], display: Display) -> Iterator[Table]:
    grids: dict[tuple[tuple[str, str], ...], _Grid] = defaultdict(dict)
    for cell in (cell for claim in claims for cell in claim["evidence"]):
        grids[tuple(cell["series"].items())][cell["geo"], cell["period"]] = cell
    own = {(place, claim["period"]) for claim in claims for place in _told(claim)}
    for key, grid in grids.items():
        yield _table(dict(key), grid, own, display)


def unlisted(claims: list[Document], display: Display) -> int:
    """Places that a sentence rests on, but that are too many to list."""
    cited = {cell["geo"] for claim in claims for cell in claim["evidence"]}
    compared = (claim["field"]["count"] for claim in claims if "field" in claim)
    return int(max((len(cited), *compared))) - len(cited & display.places.keys())


def flags_in(claims: list[Document]) -> list[str]:
    cells = (cell for claim in claims for cell in claim["evidence"])
    return sorted({flag for cell in cells for flag in cell["flags"]})


def _told(claim: Document) -> list[str]:
    ties = claim.get("ties") or [claim[end] for end in ("low", "high") if end in claim]
    named = [place for tie in ties for place in tie["places"]]
    return [claim["place"]] if "figure" in claim else named


def _table(
    series: dict[str, str], grid: _Grid, own: set[tuple[str, str]], display: Display
) -> Table:
    def shown(place: str, period: str) -> Shown | None:
        if (cell := grid.get((place, period))) is None:
            return None
        value = ":" if cell["value"] is None else display.digits(cell["value"])
        return Shown(value, cell["flags"], (place, period) in own)

    places = list(dict.fromkeys(place for place, _ in grid if place in display.places))
    periods = sorted({period for _, period in grid}, reverse=True)
    if len(places) > len(periods):
        places.sort(key=lambda place: -(grid.get((place, periods[0]), {}).get("value") or 0))
        columns = periods
        rows = [(display.name(p), [shown(p, period) for period in periods]) for p in places]
    else:
        columns = list(map(display.name, places))
        rows = [(period, [shown(place, period) for place in places]) for period in periods]
    # A derived indicator's title would misname the series that it is calculated from.
    titles = (
        each.title
        for each in display.indicators.values()
        if each.series == series and not each.derivation
    )
    key = " · ".join(f"{dimension}={code}" for dimension, code in series.items())
    return Table(next(titles, ""), key, columns, rows)
