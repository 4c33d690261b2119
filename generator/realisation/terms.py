"""A dataset's own phrases in one language, or its quoted title where it has none."""

from collections.abc import Collection, Mapping
from typing import Any

from statwire.generator.model.dataset import Dataset, Indicator, Role
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.plan import Side
from statwire.generator.model.spans import Fact, FactRole, Spans
from statwire.generator.realisation.language import SETTINGS, Language, merged
from statwire.generator.realisation.settings import check_terms
from statwire.generator.realisation.titles import is_growth_of_main, terms_from_title
from statwire.generator.realisation.wording import NAME, NOTHING, Features, Forms, Printed, Wording

# A side of a balance has names of its own, and never borrows the balance's.
_NAMES = ("subject", "full", "short", "title", "noun", "label")
_QUOTED = "{quoted}"


class Phrase(Wording):
    def __init__(self, forms: Forms, quotation: Fact | None = None) -> None:
        self._forms, self._quotation = forms, quotation
        self.features = forms.features
        self._printed: dict[tuple[str, Features], Spans] = {}

    def _print(self, form: str, features: Features) -> Printed:
        if (form, features) not in self._printed:
            before, mark, after = self._forms.text(form, features).partition(_QUOTED)
            parts = (_term(before), self._quotation if mark else None, _term(after))
            self._printed[form, features] = tuple(filter(None, parts))
        return self._printed[form, features]

    @property
    def words(self) -> int:
        """Its length, since a long phrase does not fit every frame."""
        return len(self._forms.text(NAME).split())

    def is_in(self, texts: Collection[str]) -> bool:
        return any(printed and printed[0].text in texts for printed in self._printed.values())


def _term(text: str) -> Fact | None:
    return Fact(text, FactRole.TERM, text) if text else None


def quoted(language: Language, words: str) -> Fact:
    opening, closing = language.settings.quotes
    text = f"{opening}{' '.join(words.split())}{closing}"
    return Fact(text, FactRole.QUOTATION, f"{opening}X{closing}")


class Terms:
    """What templates see of an indicator. A missing phrase is false and prints nothing."""

    def __init__(
        self, language: Language, dataset: Dataset, indicator: Indicator, side: Side | None
    ) -> None:
        own = _own_terms(language, dataset, indicator)
        general = language.settings.terms
        title = _title(dataset, indicator)
        layers = [general.get(key, {}) for key in ("default", indicator.measure)]
        self.is_quoted = "subject" not in own
        titled = terms_from_title(language.settings, dataset, indicator) if self.is_quoted else {}
        if self.is_quoted:
            kind = "growth" if is_growth_of_main(indicator) else "quoted"
            layers += [general.get(kind if title else f"untitled_{kind}", {}), titled]
        # Whole phrases replace each other: one must not inherit another's cases or gender.
        table = {key: value for layer in (*layers, own) for key, value in layer.items()}
        if side:
            table = {key: value for key, value in table.items() if key not in _NAMES}
            table |= general.get(side if title else f"untitled_{side}", general.get(side, {}))
            table |= own.get(side, {})
        origin = f"{dataset.origin or dataset.name} ({language.code} terms)"
        quotation = quoted(language, title)

        def phrase(key: str, otherwise: Wording = NOTHING) -> Wording:
            if not table.get(key):
                return otherwise
            is_own = key in own or (side and key in own.get(side, {}))
            where = origin if is_own else f"{language.origin(SETTINGS)} [terms]"
            defaults = general.get("forms", {})
            return Phrase(Forms(table[key], defaults, where, f"{indicator.name}.{key}"), quotation)

        self.subject = phrase("subject")
        self.full = phrase("full", self.subject)
        self.short = phrase("short", self.subject)
        is_in_frame = self.is_quoted and not titled and not side
        if is_in_frame and indicator.role is Role.MAIN and _stands_alone(dataset):
            # A long title need be quoted only once when "the figure" can mean nothing else.
            self.subject = self.short
        self.title = phrase("title")
        self.topic = phrase("topic")
        self.noun = phrase("noun")
        self.quantity = phrase("quantity")
        self.full_quantity = phrase("full_quantity", self.quantity)
        self.basis = phrase("basis")
        self.label = phrase("label")
        self.whole = phrase("whole")
        self.definition = phrase("definition")
        self.caveat = phrase("caveat")
        self.absent = phrase("absent")
        self.unit: str = table.get("unit", indicator.unit)
        self.up: str = table.get("up", "rise")
        self.down: str = table.get("down", "fall")
        self.quantity_up: str = table.get("quantity_up", "rise")
        self.quantity_down: str = table.get("quantity_down", "fall")

    def is_named_in(self, spans: Spans) -> bool:
        """By a phrase that the short name's pronoun would agree with."""
        texts = {span.text for span in spans if isinstance(span, Fact)}
        return any(
            isinstance(name, Phrase) and name.features == self.short.features and name.is_in(texts)
            for name in (self.subject, self.full, self.short)
        )


def _stands_alone(dataset: Dataset) -> bool:
    return all(
        other.role in (Role.MAIN, Role.WOMEN, Role.MEN) or is_growth_of_main(other)
        for other in dataset.indicators
    )


def _title(dataset: Dataset, indicator: Indicator) -> str:
    if indicator.role is Role.MAIN or is_growth_of_main(indicator):
        return dataset.title
    return indicator.title or indicator.name.replace("_", " ")


def _own_terms(language: Language, dataset: Dataset, indicator: Indicator) -> dict[str, Any]:
    layers: list[Mapping[str, Any]] = [
        *(dataset.terms[code] for code in language.lineage if code in dataset.terms),
        # A table with no definition goes by its code, and must not take a dataset's words.
        language.terms.get(dataset.name, {}) if dataset.origin else {},
    ]
    tables = merged(layers)
    try:
        # The final check reads them all, whichever series the story tells.
        for name, table in tables.items():
            check_terms(table, f"the {language.code} terms of {name}")
    except ValueError as error:
        raise StatwireError(f"{dataset.origin or dataset.name}: {error}.") from error
    return dict(tables.get(indicator.name, {}))
