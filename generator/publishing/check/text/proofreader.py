"""One sentence's finished text against what its claims let it say."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from statwire.generator.model.dataset import Unit
from statwire.generator.model.panel import Panel
from statwire.generator.model.period import Period
from statwire.generator.model.report import Sentence
from statwire.generator.model.spans import Fact, FactRole, Text, Word
from statwire.generator.publishing.check.arithmetic import exponent_of
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.publishing.check.text.attachment import check_attachment
from statwire.generator.publishing.check.text.cues import SIGNS, Cues
from statwire.generator.publishing.check.text.fixed import FixedReader, Stray, has_placeholder
from statwire.generator.publishing.check.text.names import (
    PeriodReader,
    PlaceReader,
    TermReader,
    place_wordings,
)
from statwire.generator.publishing.check.text.numbers import NumberReader, Quantity
from statwire.generator.publishing.check.text.sayable import Sayable
from statwire.generator.publishing.check.text.slots import SIZE, Mention, Slot, Sort
from statwire.generator.publishing.check.text.spelling import Spelling
from statwire.generator.publishing.check.text.words import WordReader
from statwire.generator.realisation.language import Language

_SIGN_OF = dict(zip((Sort.FIGURE, Sort.PLACE, Sort.PERIOD), SIGNS, strict=True))
# A sentence can say in its own words what these count: "412,000 were out of work".
_SELF_EVIDENT = (Unit.NUMBER, Unit.PERSON, Unit.POINT)
_OUTLINE_OF = {
    FactRole.FIGURE: _SIGN_OF[Sort.FIGURE],
    FactRole.PLACE: _SIGN_OF[Sort.PLACE],
    FactRole.PERIOD: _SIGN_OF[Sort.PERIOD],
    FactRole.COUNT: "<count>",
    FactRole.TERM: "<term>",
    FactRole.QUOTATION: "<term>",
}
_LANGUAGES_KEPT = 32


@lru_cache(_LANGUAGES_KEPT)
class _Readers:
    """Those that serve every panel, and remember what they have read."""

    def __init__(self, language: Language) -> None:
        self.numbers = NumberReader(language.settings)
        self.periods = PeriodReader(language.settings)
        self.words = WordReader(language)
        self.places = place_wordings(language)
        self.fixed = FixedReader(language.settings, self.places, self.words)
        self.spelling = Spelling(language.orthography, self.fixed)
        self.cues = Cues(language)


class Proofreader:
    def __init__(self, language: Language, panel: Panel) -> None:
        shared = _Readers(language)
        self._numbers, self._periods, self._words = shared.numbers, shared.periods, shared.words
        self._fixed, self._spelling, self._cues = shared.fixed, shared.spelling, shared.cues
        self._places = PlaceReader(language, shared.places, panel.place_names)
        self._terms = TermReader(language, panel.dataset)
        self._quotes, self._main = language.settings.quotes, panel.dataset.main.name
        self._without_signs = cache(lambda text: text.translate(dict.fromkeys(map(ord, SIGNS))))

    def read(
        self, sentence: Sentence, allowed: Sayable, story: Period, *, trusts_model: bool
    ) -> None:
        try:
            wordings = self._spelling.wordings(sentence)
            mentions: list[Mention] = []
            outline = []
            for index, (span, wording) in enumerate(zip(sentence.spans, wordings, strict=True)):
                if isinstance(span, Text):
                    if stray := self._fixed.strays(wording):
                        _refuse_strays(stray, allowed)
                    outline.append(self._without_signs(wording))
                elif isinstance(span, Fact):
                    mentions += self._fact(span.role, wording, index, allowed, story)
                    outline.append(_OUTLINE_OF[span.role])
                else:
                    self._words.confirm(span, wording, allowed.licences, trusts_model=trusts_model)
                    if isinstance(span, Word):
                        mentions += self._direction(span.sense, wording, index, allowed)
                        outline.append(f"<{span.sense}>")
            for mention in mentions:
                if not mention.slots:
                    raise CheckError(f"the {mention.sort} “{mention.wording}” is in no claim")
            self._require_units(mentions)
            self._follow_cues("".join(outline), mentions)
            _require_size(sentence, mentions)
            check_attachment(mentions, allowed, wordings)
            self._find_marks(sentence, allowed.statuses)
        except CheckError as error:
            raise CheckError(f"in “{sentence.text}”, {error}") from error

    def find_marks(self, lead: Sentence, statuses: Sequence[str]) -> None:
        try:
            self._find_marks(lead, statuses)
        except CheckError as error:
            raise CheckError(f"in “{lead.text}”, {error}") from error

    def _find_marks(self, sentence: Sentence, statuses: Sequence[str]) -> None:
        for status in statuses:
            require(self._cues.gives_mark(sentence.text, status), f"nothing says “{status}”")

    def _fact(
        self, role: FactRole, wording: str, index: int, allowed: Sayable, story: Period
    ) -> Iterable[Mention]:
        """Each is read from its wording. What the span says that it states is not asked."""
        if role is FactRole.TERM:
            return self._term(wording, index, allowed)
        if role is FactRole.FIGURE:
            return [self._figure(wording, index, allowed)]
        if role is FactRole.PLACE:
            return [_mention(Sort.PLACE, wording, index, allowed, self._places.read(wording))]
        if role is FactRole.COUNT:
            counts, is_cardinal = self._numbers.counts(wording)
            mention = _mention(Sort.COUNT, wording, index, allowed, counts)
            mention.slots = [slot for slot in mention.slots if is_cardinal or not slot.is_cardinal]
            return [mention]
        if role is FactRole.PERIOD:
            periods = [
                p for p in allowed.slots[Sort.PERIOD] if self._periods.names(wording, p, story)
            ]
            return [_mention(Sort.PERIOD, wording, index, allowed, periods)]
        opening, closing = self._quotes
        require(wording.startswith(opening) and wording.endswith(closing), "a quotation is open")
        series = self._terms.titled.get(wording.removeprefix(opening).removesuffix(closing))
        return [_mention(Sort.SERIES, wording, index, allowed, [series])] if series else ()

    def _figure(self, wording: str, index: int, allowed: Sayable) -> Mention:
        quantity = self._numbers.quantity(wording)
        if quantity is None:
            raise CheckError(f"“{wording}” is not a figure as this language writes them")
        same = allowed.slots[Sort.FIGURE].get(quantity.value, ())
        slots = [slot for slot in same if self._fits(quantity, slot)]
        if same and not slots:
            raise CheckError(f"“{wording}” has the wrong unit or precision")
        return Mention(Sort.FIGURE, wording, index, slots, quantity.forms)

    def _fits(self, quantity: Quantity, slot: Slot) -> bool:
        has_unit = Unit.NUMBER in quantity.units or self._unit(slot) in quantity.units
        return has_unit and quantity.decimals in (None, max(0, -exponent_of(slot.value)))

    def _unit(self, slot: Slot) -> str:
        is_own = slot.indicator and slot.unit == slot.indicator.unit
        return (
            self._terms.units.get(slot.indicator.name, slot.unit)
            if slot.indicator and is_own
            else slot.unit
        )

    def _require_units(self, mentions: list[Mention]) -> None:
        """A figure goes bare only beside one that gives its unit: "from 7.1 to 7.3 per cent"."""
        given: set[str] = set(_SELF_EVIDENT)
        bare = []
        for mention in mentions:
            if mention.sort is Sort.FIGURE and (read := self._numbers.quantity(mention.wording)):
                given |= read.units
                bare += [mention] if Unit.NUMBER in read.units else []
        for mention in bare:
            mention.slots = [slot for slot in mention.slots if self._unit(slot) in given]
            require(mention.slots, f"“{mention.wording}” lacks its unit")

    def _term(self, wording: str, index: int, allowed: Sayable) -> Iterable[Mention]:
        """A dataset's phrase may hold digits, places and direction words of its own."""
        require(not has_placeholder(wording), "a term has an unfilled placeholder")
        term = self._terms.terms.get(wording)
        if term is None:
            raise CheckError(f"“{wording}” is none of the dataset's terms")
        if term.fractions:
            yield _mention(Sort.FRACTION, wording, index, allowed, term.fractions)
        if term.sides:
            yield _mention(Sort.SIDE, wording, index, allowed, term.sides)
        if term.series:
            mention = _mention(Sort.SERIES, wording, index, allowed, term.series)
            # Any sentence may speak of the story's subject.
            if mention.slots or self._main not in term.series:
                yield mention

    def _direction(
        self, sense: str, wording: str, index: int, allowed: Sayable
    ) -> Iterable[Mention]:
        direction = self._words.directions.get(sense)
        if not direction:
            return ()
        slots = [
            slot
            for slot in allowed.slots[Sort.DIRECTION].get(direction, ())
            if (sense in slot.senses if slot.senses else sense not in slot.other_senses)
        ]
        return [Mention(Sort.DIRECTION, wording, index, slots)]

    def _follow_cues(self, outline: str, mentions: list[Mention]) -> None:
        signed = [mention for mention in mentions if mention.sort in _SIGN_OF]
        cued = [(signed[number], part) for number, part in self._cues.parts(outline)]
        cued += [(m, part) for m in signed if m.forms for part in self._cues.parts_of_form(m.forms)]
        for mention, part in cued:
            mention.slots = [slot for slot in mention.slots if part in slot.parts]
            if not mention.slots:
                raise CheckError(
                    f"“{mention.wording}” stands where the {part} {mention.sort} belongs"
                )


def _mention(
    sort: Sort, wording: str, index: int, allowed: Sayable, values: Iterable[object]
) -> Mention:
    slots = allowed.slots[sort]
    return Mention(
        sort, wording, index, [slot for value in values for slot in slots.get(value, ())]
    )


def _require_size(sentence: Sentence, mentions: list[Mention]) -> None:
    """A verb in the frame "by" needs the size of a move, wherever the language puts it."""
    figures = [mention for mention in mentions if mention.sort is Sort.FIGURE]
    if figures and not any(SIZE in slot.parts for figure in figures for slot in figure.slots):
        for span in sentence.spans:
            if isinstance(span, Word) and "by" in span.features:
                raise CheckError(f"“{span.text}” is given no size of a move")


def _refuse_strays(stray: Stray, allowed: Sayable) -> None:
    """Fixed wording is the same whatever the data, so it may at most agree with the claims."""
    require(not stray.leftover, f"“{stray.leftover}” is raw code")
    for word in (*stray.numbers, *stray.months):
        raise CheckError(f"“{word}” comes from no claim")
    for name, keys in stray.places.items():
        require(
            not keys.isdisjoint(allowed.slots[Sort.PLACE]), f"the place “{name}” is in no claim"
        )
    for word, direction in stray.directions.items():
        is_claimed = direction in allowed.slots[Sort.DIRECTION]
        require(is_claimed, f"the direction word “{word}” is in no claim")
