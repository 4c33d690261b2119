"""Whatever rests on a flagged figure inherits the mark, so the story must give it."""

from collections.abc import Sequence

from statwire.generator.model.panel import Cell
from statwire.generator.model.report import Claim
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.publishing.check.table import FLAGS_OF_STATUS

# All that a lead can say of itself: "according to provisional figures".
_LEAD_MARKS = ("provisional", "estimated")


def marks_left_to_the_lead(sentences: Sequence[Sequence[Claim]]) -> list[str]:
    """Confirms the story's notes, and returns the statuses that only the lead's words can give."""
    claims = [claim for sentence in sentences for claim in sentence]
    used = {cell for claim in claims if claim.kind != "status" for cell in claim.evidence}
    flagged = [cell for cell in used if cell.flags]
    if not flagged:
        return []
    in_lead = {cell for claim in sentences[1] for cell in claim.evidence}
    marks = []
    for status, flags in FLAGS_OF_STATUS.items():
        noted = {place for claim in claims for place in _noted(claim, status)}
        bare = [c for c in flagged if c.place not in noted and not flags.isdisjoint(c.flags)]
        for cell in bare:
            if status not in _LEAD_MARKS or cell not in in_lead:
                raise CheckError(
                    f"nothing marks the figure for {cell.place} in {cell.period} as {status}"
                )
        marks += [status] if bare else []
    for claim in claims:
        if claim.kind == "status" and claim.details["all_of_them"]:
            _confirm_all(claim, used)
    return marks


def _noted(claim: Claim, status: str) -> list[str]:
    if claim.kind == "status" and claim.details["status"] == status:
        return list(claim.details["places"])
    if claim.kind == "exclusion" and claim.details["reason"] == status:
        return [figure["place"] for figure in claim.details["others"]]
    return []


def _confirm_all(note: Claim, used: set[Cell]) -> None:
    # A derived figure has the mark if either of its two cells has, and the note holds both.
    status, places = note.details["status"], set(note.details["places"])
    for cell in used.difference(note.evidence):
        require(
            cell.place not in places or not FLAGS_OF_STATUS[status].isdisjoint(cell.flags),
            f"not every figure used for {cell.place} is {status}",
        )
