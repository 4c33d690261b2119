"""The words that a template asks for by sense, and those that variation put in their place."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from statwire.generator.model.spans import CONNECTIVES, Gap, Word
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.realisation.language import Language

if TYPE_CHECKING:
    from statwire.variation.vouching import Vouching


class WordReader:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.directions = {sense: entry.get("direction") for sense, entry in language.words.items()}
        self.senses: dict[str, set[str]] = {}
        for sense, entry in language.words.items():
            for form, wording in entry.items():
                if form != "direction":
                    self.senses.setdefault(wording, set()).add(sense)

    @cached_property
    def _vouching(self) -> "Vouching":
        from statwire.variation.vouching import Vouching

        return Vouching(self._language.code, self._language.folders)

    def confirm(
        self, span: Word | Gap, wording: str, licences: Collection[str], *, trusts_model: bool
    ) -> None:
        """That the wording has the span's sense, and implies no more than the claims license."""
        if wording == span.text:
            self._confirm_own(span)
        elif not self._vouching.allows(span, wording):
            # A word from vectors passed two-way entailment, and stands in no lexicon.
            require(trusts_model, f"nothing vouches for “{wording.strip(', ')}”")
            own = self.directions.get(span.sense) if isinstance(span, Word) else None
            for sense in self.senses.get(wording, ()):
                require(self.directions[sense] in (own, None), f"“{wording}” points another way")
        if wording and span.licences and not span.licences - CONNECTIVES <= set(licences):
            raise CheckError(f"“{wording.strip(', ')}” may imply what no claim licenses")

    def _confirm_own(self, span: Word | Gap) -> None:
        if isinstance(span, Word):
            if span.sense not in self.senses.get(span.text, ()):
                raise CheckError(f"“{span.text}” is not the word for [{span.sense}]")
        elif span.text:
            connectives = self._language.settings.connectives.get(span.position, {})
            is_licensed = span.text in (connectives.get(relation) for relation in span.licences)
            require(is_licensed, f"nothing licenses “{span.text}”")
