"""Recognising the lexicon's own words in somebody else's sentence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from statwire.generator.model.spans import Word
from statwire.variation.candidates import LEXICON, Candidate, Source, gather
from statwire.variation.forms import Inflector
from statwire.variation.lexicon import Lexicon, Sense


@dataclass(frozen=True, slots=True)
class Cell:
    """One form of one sense, and the words that have exactly that form."""

    sense: str
    form: str  # with its features: "past.plural"
    words: Mapping[str, Candidate]


def index_cells(
    lexicon: Lexicon,
    template_words: Mapping[str, Mapping[str, str]],
    sources: Sequence[Source],
    inflector: Inflector,
) -> dict[str, list[Cell]]:
    """The cells that each word stands in. A word of strength is in none: it has no equal."""
    index: dict[str, list[Cell]] = defaultdict(list)
    own_index: dict[str, list[Cell]] = defaultdict(list)
    for name, sense in lexicon.senses.items():
        if name in lexicon.reports_only:
            continue
        own = template_words.get(name, {})
        candidates = _candidates(sense, sources)
        for key in sorted({*own, *(key for c in candidates for key in c.entry.forms)}):
            form, *features = key.split(".")
            slot = Word("", name, form, tuple(features))
            words = {
                text: candidate
                for candidate in candidates
                # The sentence does not say what agrees with what, so the features must be the same.
                if key in candidate.entry.forms or not candidate.entry.forms
                if (text := inflector.form(candidate, slot))
            }
            if words and key in own:
                words.setdefault(own[key], Candidate(own[key], LEXICON, vouched=True))
            for text, candidate in words.items():
                if not candidate.entry.needs:
                    chosen = own_index if text == own.get(key) else index
                    chosen[text.lower()].append(Cell(name, key, words))
    # "Fell" can stand for "shrank", but it is first of all the word for falling.
    return {**index, **own_index}


def _candidates(sense: Sense, sources: Sequence[Source]) -> list[Candidate]:
    return [c for c in gather(sense, sources).values() if c.lemma not in sense.exceptions]
