"""A language's variation.toml: the words that may appear, and what each one implies."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.spans import Position, Relation
from statwire.generator.model.toml_files import read_toml
from statwire.variation.morphology import MORPHOLOGIES, Morphology
from statwire.variation.tagger import TAGGERS

FILE_NAME = "variation.toml"

Phrase = Annotated[str, msgspec.Meta(pattern=r"\w")]


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Entry(_Table, frozen=True):
    """A word that can stand for a sense."""

    forms: dict[str, Phrase] = {}
    only: tuple[str, ...] = ()
    needs: Relation | None = None
    stiff: bool = False
    frames: tuple[str, ...] = ()
    before: tuple[Phrase, ...] = ()
    after: tuple[Phrase, ...] = ()


class Sense(_Table, frozen=True):
    words: dict[Phrase, Entry] = {}
    # The lexicon vouches for every word of these WordNet synsets, but for the exceptions.
    synsets: tuple[str, ...] = ()
    # And for the words of their hypernyms, which say less and so stay true.
    broader: tuple[str, ...] = ()
    limits: Entry = Entry()  # on WordNet's words
    exceptions: tuple[str, ...] = msgspec.field(default=(), name="except")
    tags: dict[str, str] = {}


class GapEntry(_Table, frozen=True):
    """A word that can fill a gap, or a synset whose words can if the model proposes them."""

    word: Phrase | None = None
    synset: str = ""
    before: tuple[Phrase, ...] = ()
    after: tuple[Phrase, ...] = ()

    def __post_init__(self) -> None:
        if bool(self.word) == bool(self.synset):
            raise ValueError("Give either `word` or `synset`")


class Thresholds(_Table, frozen=True):
    """The lowest scores that the model may give an accepted word."""

    insertion: float = -8.0
    replacement: float = -8.0
    # A word that the lexicon does not vouch for, and one for a gap in `statwire vary`.
    unvouched: float = -6.0
    claimless: float = -6.0
    # How surely the old and the new sentence must follow from each other, from 0 to 1.
    entailment: float = 0.98


class Lexicon(_Table, frozen=True):
    model: str | None = None
    text_model: str | None = None
    entailment_model: str | None = None
    wordnet: str | None = None
    morphology: str | None = None
    tagger: str | None = None
    lead_in: str = ""
    veto: tuple[str, ...] = ()
    free: tuple[str, ...] = ()
    reports_only: tuple[str, ...] = ()
    protected: tuple[Phrase, ...] = ()
    loaded: tuple[Phrase, ...] = ()
    sound_sensitive: tuple[str, ...] = ()
    thresholds: Thresholds = Thresholds()
    tags: dict[str, str] = {}
    senses: dict[str, Sense] = {}
    gaps: dict[Position, dict[Relation, tuple[Phrase | GapEntry, ...]]] = {}
    neutral: dict[str, tuple[Phrase, ...]] = {}
    implied: dict[Relation, tuple[Phrase, ...]] = {}

    def __post_init__(self) -> None:
        for key, known in (("morphology", MORPHOLOGIES), ("tagger", TAGGERS)):
            if getattr(self, key) not in (None, *known):
                raise ValueError(f"`{key}` must be one of: {list_choices(known)}")

    def gap_entries(self, position: Position) -> list[tuple[Relation, GapEntry]]:
        return [
            (relation, GapEntry(entry) if isinstance(entry, str) else entry)
            for relation, entries in self.gaps.get(position, {}).items()
            for entry in entries
        ]

    def usable_morphology(self) -> Morphology | None:
        morphology = MORPHOLOGIES.get(self.morphology or "")
        return morphology if morphology and morphology.available() else None

    def loaded_words(self) -> set[str]:
        """Every word that is known to make a claim of its own."""
        fillers = (e.word or "" for p in Position for _, e in self.gap_entries(p))
        strong = (
            form
            for sense in self.senses.values()
            for lemma, entry in sense.words.items()
            if entry.needs
            for form in (lemma, *entry.forms.values())
        )
        return {bare(word) for word in (*self.loaded, *fillers, *strong) if word}

    def vetoes(self, *words: str) -> bool:
        return not {bare(word) for word in words}.isdisjoint(map(bare, self.veto))


def bare(word: str) -> str:
    """A word as it is compared: without its commas or capitals."""
    return word.strip(", ").lower()


def load_lexicon(folders: Sequence[Path]) -> Lexicon | None:
    """Merge a language's layers, base first: tables merge, lists extend, other values override."""
    merged: dict[str, Any] = {}
    lexicon = None
    for path in (folder / FILE_NAME for folder in folders):
        if path.is_file():
            layer = read_toml(path)
            try:
                if isinstance(layer.get("wordnet"), str):
                    layer["wordnet"] = str(path.parent / layer["wordnet"])
                merged = _merge(merged, layer)
                lexicon = msgspec.convert(merged, Lexicon)
            except (ValueError, msgspec.ValidationError) as error:
                raise StatwireError(
                    f"{path}: {error}. The bundled English {FILE_NAME} explains every key."
                ) from error
    return lexicon


def _merge(base: Any, layer: Any) -> Any:
    if isinstance(base, dict) and isinstance(layer, dict):
        return base | {key: _merge(base.get(key), value) for key, value in layer.items()}
    if isinstance(base, list) and isinstance(layer, list):
        return base + [item for item in layer if item not in base]
    return layer
