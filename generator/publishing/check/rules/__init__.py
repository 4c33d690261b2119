"""Each kind of claim recomputed from the table. A new kind is a function and a line here."""

from collections.abc import Callable

from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import require
from statwire.generator.publishing.check.rules import (
    breakdown,
    change,
    countries,
    history,
    notes,
    standing,
)
from statwire.generator.publishing.check.rules.licences import check_licences, check_side

RULES: dict[str, Callable[[Case], None]] = {
    "level": change.level,
    "change": change.change,
    "unchanged": change.unchanged,
    "change_size": change.change_size,
    "relative_change": change.relative_change,
    "year_change": change.year_change,
    "count": change.count,
    "growth": change.growth,
    "pace": change.pace,
    "sign_change": change.sign_change,
    "record": history.record,
    "since": history.since,
    "threshold": history.threshold,
    "turning_point": history.turning_point,
    "largest_move": history.largest_move,
    "streak": history.streak,
    "sign_streak": history.sign_streak,
    "from_peak": history.from_peak,
    "long_run": history.long_run,
    "gap": standing.gap,
    "crossing": standing.crossing,
    "gap_move": standing.gap_move,
    "target": standing.target,
    "rank": standing.rank,
    "rank_change": standing.rank_change,
    "peers": standing.peers,
    "range": countries.value_range,
    "extremes": countries.extremes,
    "count_over_line": countries.count_over_line,
    "direction_count": countries.direction_count,
    "only": countries.only,
    "movers": countries.movers,
    "components": breakdown.components,
    "composition": breakdown.composition,
    "core": breakdown.core,
    "group": breakdown.group,
    "gender_gap": breakdown.gender_gap,
    "two_measures": breakdown.two_measures,
    "absence": notes.absence,
    "coverage": notes.coverage,
    "exclusion": notes.exclusion,
    "definition": notes.own_words,
    "caveat": notes.own_words,
    "adjustment": notes.adjustment,
    "status": notes.status,
}


def check_claim(case: Case) -> None:
    require(case.claim.kind in RULES, "the check has no rule for this kind")
    case.table.confirm(case.evidence)
    RULES[case.claim.kind](case)
    check_side(case)
    check_licences(case)
