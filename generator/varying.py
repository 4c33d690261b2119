"""Variation for text from any other generator."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from statwire.generator.model.folders import Location, home
from statwire.generator.realisation.language import Language
from statwire.variation.freetext.varier import TextVariator, VariedText


def vary(
    text: str,
    lang: str = "en",
    *,
    seed: int = 0,
    style: Location | None = None,
    model: str | None = None,
    entailment_model: str | None = None,
    vectors: bool = False,
    wordnet: Location | None = None,
) -> VariedText:
    """Vary the marked slots of a text: `[fell]` is a word to replace, and `[+RB]` a gap."""
    variator = _kept(
        home(),
        lang,
        style=Path(style) if style else None,
        model=model,
        entailment_model=entailment_model,
        vectors=vectors,
        wordnet=Path(wordnet) if wordnet else None,
    )
    return variator.vary(text, seed)


def text_variator(
    lang: str,
    *,
    style: Location | None = None,
    model: str | None = None,
    entailment_model: str | None = None,
    vectors: bool = False,
    wordnet: Location | None = None,
) -> TextVariator:
    language = Language(lang, Path(style) if style else None)
    return TextVariator(
        language.code,
        language.folders,
        language.words,
        model=model,
        entailment_model=entailment_model,
        vectors=vectors,
        wordnet=Path(wordnet) if wordnet else None,
    )


@lru_cache(16)
def _kept(folder: Path, lang: str, **options: Any) -> TextVariator:
    """The user's folder is in the key because it holds languages and vectors."""
    return text_variator(lang, **options)
