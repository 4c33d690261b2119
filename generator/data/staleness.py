"""Noticing a table that still answers although Eurostat has stopped updating it."""

import re
from datetime import date

from statwire.generator.data.known_tables import SUCCESSORS
from statwire.generator.model.period import Frequency, Period

# Eurostat ends the title of a closed series with its years: "(1997-2025)" or "(until 2007)".
_CLOSED_TITLE = re.compile(
    r"\((?:19|20)\d\d ?[-–] ?(?:19|20)\d\d\)$"
    r"|\((?:until|bis|jusqu'en) (?:19|20)\d\d\)$"
    r"|historical data|historische Daten|données historiques",
    re.IGNORECASE,
)
# Days from a period's end until a newer one is long overdue. Annual figures can take two years.
_OVERDUE_DAYS = {
    Frequency.WEEK: 180,
    Frequency.MONTH: 180,
    Frequency.QUARTER: 365,
    Frequency.HALF: 545,
    Frequency.YEAR: 1280,
}


def is_retired(code: str, title: str | None) -> bool:
    return code in SUCCESSORS or bool(_CLOSED_TITLE.search(title or ""))


def staleness(code: str, title: str | None, latest: Period | None, today: date) -> str | None:
    """A notice if a table's figures, which end in `latest`, are not current news."""
    ending = f"its figures end in {latest}" if latest else "its figures are old"
    if successor := SUCCESSORS.get(code):
        return f"The table {code} is retired and {ending}. Fetch {successor} instead."
    if latest and (today - latest.last_day).days > _OVERDUE_DAYS[latest.frequency]:
        verdict = "may be retired, or seldom updated"
    elif is_retired(code, title):
        verdict = "is a closed series, to judge by its title"
    else:
        return None
    return (
        f"The table {code} {verdict}: {ending}. "
        "Look for a successor with `statwire datasets search`."
    )
