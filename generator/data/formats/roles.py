"""What each column of a plain table is for, judged by its caption and its cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from statwire.generator.data.formats.cells import is_figure, is_missing
from statwire.generator.data.formats.geo import is_place
from statwire.generator.data.formats.grid import Raw, captions, text
from statwire.generator.data.formats.languages import fold
from statwire.generator.data.formats.periods import is_period


class Role(Enum):
    """Each with the captions that announce it, in the languages of `languages.py`."""

    PLACE = (
        r"(geo|country|countries|place|region|nuts ?[0-3]?|iso ?[23]?|member state|ref area"
        r"|reporter|location|entity|land|staat|pays|maa|alue|pais|regiao)"
        r"( ?(code|name|label|id|iso ?[23]?)s?)?"
    )
    YEAR = "year|yr|jahr|annee|vuosi|ano"
    HALF = "half|half year|semester|halbjahr|semestre"
    QUARTER = "quarter|qtr|quartal|trimestre|neljannes|vuosineljannes"
    MONTH = "month|monat|mois|kuukausi|mes"
    WEEK = "week|woche|kw|semaine|viikko|semana"
    TIME = (
        "time|period|time period|date|year ?month|zeit|zeitraum|datum|periode|aika|ajanjakso"
        "|periodo|fecha"
    )
    VALUE = "values?|obs value|werte?|valeurs?|arvo|valor"
    FLAGS = "flags?|obs flag|obs status|flag and footnotes"
    # Says nothing about which series a figure belongs to.
    ASIDE = (
        "notes?|footnotes?|comments?|remarks?|source|id|index|row|nr|rank|(last )?updated?"
        "|time label|anmerkung(en)?|kommentar|quelle|remarques?|huom|huomautus|lahde|notas?"
        "|fuente|fonte"
    )


TIME_ROLES = (Role.TIME, Role.WEEK, Role.MONTH, Role.QUARTER, Role.HALF, Role.YEAR)


def role_of(caption: str) -> Role | None:
    folded = fold(caption[:100])
    return next((role for role in Role if re.fullmatch(role.value, folded)), None)


@dataclass(frozen=True)
class Column:
    at: int
    # As written, or empty if the column is unnamed.
    caption: str
    role: Role | None
    # Without the missing ones.
    cells: Sequence[Raw]

    def holds_places(self) -> bool:
        return self._mostly(lambda cell: is_place(text(cell)))

    def holds_periods(self) -> bool:
        return self._mostly(is_period)

    def holds_figures(self) -> bool:
        return self._mostly(is_figure)

    def _mostly(self, test: Callable[[Raw], bool]) -> bool:
        step = len(self.cells) // 200 + 1
        sample = self.cells[::step]
        return 2 * sum(map(test, sample)) >= len(sample) > 0


def columns_of(header: Sequence[Raw], rows: Sequence[Sequence[Raw]]) -> list[Column]:
    return [
        Column(
            at,
            caption and text(header[at]),
            role_of(caption),
            [row[at] for row in rows if at < len(row) and not is_missing(row[at])],
        )
        for at, caption in enumerate(captions(header))
    ]
