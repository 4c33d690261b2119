"""What each column of a plain table is for, judged by its caption and its cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from statwire.generator.data.formats.cells import is_figure, is_missing
from statwire.generator.data.formats.geo import is_place
from statwire.generator.data.formats.grid import Raw, captions, text
from statwire.generator.data.formats.languages import fold
from statwire.generator.data.formats.periods import is_period
from statwire.generator.data.table import TIDY_COLUMNS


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
    DIMENSION = "age|alter|ika|edad|idade|sex|gender|unit|currency|decile|quintile"
    # Seldom says anything about which series a figure belongs to.
    ASIDE = (
        "notes?|footnotes?|comments?|remarks?|source|id|row|nr|(last )?updated?"
        "|anmerkung(en)?|kommentar|quelle|remarques?|huom|huomautus|lahde|notas?"
        "|fuente|fonte"
    )


_LEGACY = {
    "TIME": Role.TIME,
    "TIME_LABEL": Role.ASIDE,
    "GEO": Role.PLACE,
    "GEO_LABEL": Role.PLACE,
    "Value": Role.VALUE,
    "Flag and Footnotes": Role.FLAGS,
}
TIME_ROLES = (Role.TIME, Role.WEEK, Role.MONTH, Role.QUARTER, Role.HALF, Role.YEAR)


def role_of(caption: str) -> Role | None:
    folded = fold(caption[:100])
    return next((role for role in Role if re.fullmatch(role.value, folded)), None)


@dataclass(frozen=True, eq=False)
class Column:
    at: int
    # As written, or empty if the column is unnamed.
    caption: str
    role: Role | None
    rows: Sequence[Sequence[Raw]]

    @cached_property
    def cells(self) -> Sequence[Raw]:
        """Without the missing ones."""
        at = self.at
        return [row[at] for row in self.rows if at < len(row) and not is_missing(row[at])]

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
    names = [caption and text(cell) for caption, cell in zip(captions(header), header, strict=True)]
    if is_legacy_download(names):
        roles = [
            _LEGACY.get(name, Role.DIMENSION if name.isupper() else role_of(name)) for name in names
        ]
    elif is_tidy(names):
        roles = [Role.DIMENSION if name else None for name in names[:-4]]
        roles += map(role_of, TIDY_COLUMNS)
    else:
        roles = [role_of(name) for name in names]
        # What reset_index() leaves in front. Elsewhere an index is a figure.
        if "index" in names[:2] and not any(roles[: names.index("index")]):
            roles[names.index("index")] = Role.ASIDE
    return [Column(at, name, roles[at], rows) for at, name in enumerate(names)]


def is_legacy_download(names: Sequence[str]) -> bool:
    """Eurostat's old `_1_Data.csv`, whose dimensions are all in capitals."""
    others = [name for name in names if name and name not in _LEGACY]
    return {"TIME", "GEO", "Value"} <= set(names) and any(map(str.isupper, others))


def is_tidy(names: Sequence[str]) -> bool:
    """What `statwire read` prints."""
    return tuple(names[-4:]) == TIDY_COLUMNS
