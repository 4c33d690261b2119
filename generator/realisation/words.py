"""The slots that a template opens for variation: words by their sense, and gaps."""

from functools import cache

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.spans import CONNECTIVES, STRENGTHS, Gap, Position, Relation, Word
from statwire.generator.realisation.language import WORDS, Language
from statwire.generator.realisation.wording import Features, Forms

# What a word in each position can express.
_EXPRESSIBLE = {
    Position.OPENING: CONNECTIVES,
    Position.MEDIAL: CONNECTIVES - {Relation.ELABORATION} | {Relation.REPETITION},
    Position.MANNER: STRENGTHS | {Relation.CONTINUATION},
    Position.DEGREE: STRENGTHS,
    Position.AMOUNT: STRENGTHS | {Relation.FEW},
}


class Slots:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.word = cache(self._word)
        self.gap = cache(self._gap)

    def _word(
        self, sense: str, form: str, features: Features, licences: frozenset[Relation]
    ) -> Word:
        words, origin = self._language.words, self._language.origin(WORDS)
        if sense not in words:
            raise StatwireError(f"{origin} has no [{sense}]. It has: {list_choices(words)}.")
        text = Forms(words[sense], {}, origin, f"[{sense}]").text(form, features)
        return Word(text, sense, form, features, licences & STRENGTHS)

    def _gap(self, name: str, licences: frozenset[Relation]) -> Gap:
        if name not in _EXPRESSIBLE:
            raise TypeError(f"a gap is one of {list_choices(Position)}, not {name!r}")
        position = Position(name)
        licences &= _EXPRESSIBLE[position]
        connectives = self._language.settings.connectives.get(position, {})
        text = next((word for relation, word in connectives.items() if relation in licences), "")
        return Gap(position, licences, text)
