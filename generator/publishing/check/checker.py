"""The last step of every story: its claims against the table, then its text against its claims."""

from collections.abc import Sequence
from decimal import DecimalException
from functools import cache
from typing import NamedTuple

from statwire.generator.model.errors import StoryWithheldError
from statwire.generator.model.panel import Panel
from statwire.generator.model.report import Claim, Report
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import CheckError
from statwire.generator.publishing.check.fields import Fields
from statwire.generator.publishing.check.flags import marks_left_to_the_lead
from statwire.generator.publishing.check.rules import check_claim
from statwire.generator.publishing.check.table import Table
from statwire.generator.publishing.check.text.proofreader import Proofreader
from statwire.generator.publishing.check.text.sayable import Sayable, sayable
from statwire.generator.realisation.language import Language

# Enough for one story in every language, or a desk's busiest few.
_STORIES_KEPT = 64
# What a claim with a field missing, or of the wrong type, makes a rule raise.
_MALFORMED = (LookupError, TypeError, ValueError, DecimalException)

Claims = Sequence[tuple[Claim, ...]]


class _Verified(NamedTuple):
    # Held, so that their ids stay theirs.
    claims: Claims
    sayable: list[Sayable]
    lead_marks: list[str]


class Checker:
    """Checks one panel's stories. Keep it: what it has worked out serves the later ones."""

    def __init__(self, panel: Panel) -> None:
        self._table = Table(panel)
        self._fields = Fields(self._table)
        self._proofreader = cache(lambda language: Proofreader(language, panel))
        self._verified: dict[tuple[object, ...], _Verified] = {}

    def check(self, report: Report, language: Language) -> None:
        """Raises StoryWithheldError, with the reason, unless the story is sound."""
        sentences = report.sentences
        try:
            verified = self._verify([sentence.claims for sentence in sentences], report.place)
            proofreader = self._proofreader(language)
            trusts_model = report.variation.entailment_model is not None
            for sentence, allowed in zip(sentences, verified.sayable, strict=True):
                proofreader.read(sentence, allowed, report.period, trusts_model=trusts_model)
            proofreader.find_marks(sentences[1], verified.lead_marks)
        except CheckError as error:
            raise StoryWithheldError(
                f"The final check withheld {report.id}: {error}. If a house style or a template of "
                "yours wrote this, see docs/checking.md; otherwise please report it."
            ) from error

    def _verify(self, claims: Claims, place: str) -> _Verified:
        """A story's claims are the same objects in every language, and are verified once."""
        key = (place, *map(id, claims))
        verified = self._verified.get(key)
        if verified is None:
            for claim in (claim for sentence in claims for claim in sentence):
                self._verify_claim(claim, place)
            indicators = self._table.indicators
            allowed = [sayable(own, indicators, number) for number, own in enumerate(claims)]
            verified = _Verified(claims, allowed, marks_left_to_the_lead(claims))
            if len(self._verified) >= _STORIES_KEPT:
                self._verified.clear()
            self._verified[key] = verified
        return verified

    def _verify_claim(self, claim: Claim, story_place: str) -> None:
        try:
            check_claim(Case(claim, self._table, self._fields, story_place))
        except (CheckError, *_MALFORMED) as error:
            reason = error if isinstance(error, CheckError) else f"it is malformed ({error!r})"
            raise CheckError(
                f"the {claim.kind} claim on {claim.place} in {claim.period} fails, as {reason}"
            ) from error
