"""Which of a table's dimensions are the place and the time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from statwire.generator.data.formats.grid import Raw
from statwire.generator.model.errors import StatwireError, list_choices

GEO = ("geo", "ref_area", "reporter", "rep_mar", "cities", "metroreg")
TIME = ("time_period", "time")


@dataclass(frozen=True)
class Layout:
    dimensions: tuple[str, ...]
    time: int
    # The positions of the dimensions, followed by the place's.
    positions: tuple[int, ...]

    @classmethod
    def of(cls, name: str, columns: Sequence[str]) -> "Layout":
        """Columns with no name are no dimensions."""
        geo = _find(name, columns, GEO, "place")
        time = _find(name, columns, TIME, "time")
        others = [at for at, column in enumerate(columns) if column and at not in (geo, time)]
        return cls(tuple(columns[at] for at in others), time, (*others, geo))

    def owner(self, row: Sequence[Raw]) -> tuple[Raw, ...]:
        """The row's dimension values, followed by its place."""
        return tuple([row[at] for at in self.positions])


def table_code(written: str) -> str:
    """The table in `PRC_HICP_MANR__custom_163` or `NRG_IND_REN$DEFAULTVIEW`."""
    return re.split(r"\$|__custom", written.lower())[0]


def _find(name: str, columns: Sequence[str], wanted: Sequence[str], role: str) -> int:
    for column in wanted:
        if column in columns:
            return columns.index(column)
    found = list_choices(filter(None, columns))
    raise StatwireError(
        f"{name} has no {role} dimension ({wanted[0]}), only {found}. "
        "Statwire needs figures by place and period."
    )
