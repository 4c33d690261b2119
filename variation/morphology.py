"""Inflecting a lemma, and analysing the result back."""

import re
from functools import cache
from importlib.util import find_spec
from typing import Any, Protocol

from statwire.variation.packaged import packaged_file

# Readings that only retell a word's history: its parts, its root, or an archaic use.
_ETYMOLOGY = re.compile(r"\[(BOUNDARY=|STYLE=ARCHAIC|DRV=(?!MPI|IN²|MINEN))")
# Verb forms that work as nouns or adjectives: "juokseminen", "puhutuin", "häiritsemätön".
_BETWEEN_CLASSES = re.compile(r"\[UPOS=VERB\].*\[(DRV=|PCP=NEG)")
# Omorfi lists some superlatives and comparatives as plain adjectives: "parhain".
_DEGREES = {"SUP": re.compile(r"(?<!avo)(?<!lämm)in$"), "CMP": re.compile(r"mpi$")}
_PLAIN_ADJECTIVE = "[UPOS=ADJ][CMP=POS]"


class Morphology(Protocol):
    """Tags are the morphology's own; a language's variation.toml maps its forms to them."""

    def available(self) -> bool:
        """Whether its packages are installed. Must not import them."""

    def generate(self, lemma: str, tags: str) -> list[str]:
        """The forms, the most usual first."""

    def analyse(self, form: str) -> list[tuple[str, str]]:
        """Every reading, as lemma and tags."""

    def word_class(self, tags: str) -> str | None:
        """WordNet's letter for the class: "n", "v", "a" or "r"."""


def inflect(morphology: Morphology, lemma: str, tags: str) -> str | None:
    """The form that analyses back to what was asked for. A phrase inflects its first word."""
    head, space, rest = lemma.partition(" ")
    for form in morphology.generate(head, tags):
        if (head, tags) in morphology.analyse(form):
            return form + space + rest
    return None


class Lemminflect:
    """English, with Penn tags. It knows dictionary words only, and never guesses."""

    def available(self) -> bool:
        return True

    def generate(self, lemma: str, tags: str) -> list[str]:
        import lemminflect

        return list(lemminflect.getInflection(lemma, tags, inflect_oov=False))

    def analyse(self, form: str) -> list[tuple[str, str]]:
        import lemminflect

        classes = {
            "VERB": ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"),
            "NOUN": ("NN", "NNS"),
            "ADJ": ("JJ", "JJR", "JJS"),
            "ADV": ("RB", "RBR", "RBS"),
        }
        return [
            (lemma, tag)
            for word_class, lemmas in lemminflect.getAllLemmas(form).items()
            for lemma in lemmas
            for tag in classes.get(word_class, ())
            if form in self.generate(lemma, tag)
        ]

    def word_class(self, tags: str) -> str | None:
        return {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}.get(tags[:2])


class Omorfi:
    """Finnish, through uralicNLP, with tags such as "[UPOS=NOUN][NUM=SG][CASE=GEN]"."""

    def available(self) -> bool:
        return find_spec("pyomorfi") is not None

    def generate(self, lemma: str, tags: str) -> list[str]:
        from wordfreq import word_frequency

        api, name = _uralic("generate")
        forms = {form for form, _ in api.generate(f"[WORD_ID={lemma}]{tags}", "fin", filename=name)}
        # It also gives rare and old variants, in no order: "omenoitten" beside "omenoiden".
        return sorted(forms, key=lambda form: (-word_frequency(form, "fi"), len(form), form))

    def analyse(self, form: str) -> list[tuple[str, str]]:
        # The smaller "analyse" transducer hides rival readings, and so makes a guess look certain.
        api, name = _uralic("describe")
        readings = [reading for reading, _ in api.analyze(form, "fin", filename=name)]
        parts = [reading.removeprefix("[WORD_ID=").partition("]") for reading in readings]
        return [
            (lemma, _with_degree(lemma, tags))
            for lemma, _, tags in parts
            if not _ETYMOLOGY.search(tags)
        ]

    def word_class(self, tags: str) -> str | None:
        if _BETWEEN_CLASSES.match(tags):
            return None
        name = tags.removeprefix("[UPOS=").partition("]")[0]
        return {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}.get(name)


class Spanish:
    """Verbs, with UniMorph tags. It is the inflector of `statwire inflect es`, as bundled."""

    def available(self) -> bool:
        return True

    def generate(self, lemma: str, tags: str) -> list[str]:
        from statwire.variation.spanish.readings import forms

        return forms(lemma, tags)

    def analyse(self, form: str) -> list[tuple[str, str]]:
        from statwire.variation.spanish.readings import readings

        return readings(form)

    def word_class(self, tags: str) -> str | None:
        return "v" if tags.startswith("V") else None


def _with_degree(lemma: str, tags: str) -> str:
    """The tags, with the degree marked as Omorfi marks it for "paras"."""
    for degree, ending in _DEGREES.items():
        if ending.search(lemma):
            return tags.replace(_PLAIN_ADJECTIVE, f"[UPOS=ADJ][CMP={degree}][CMP=POS]")
    return tags


@cache
def _uralic(direction: str) -> tuple[Any, str]:
    """Hand uralicNLP a packaged transducer: its own download turns off certificate checks."""
    from kfst import FST
    from uralicNLP import uralicApi

    name = str(packaged_file("pyomorfi", f"omorfi.{direction}.kfst", "pyomorfi"))
    loaded = uralicApi.generator_cache if direction == "generate" else uralicApi.analyzer_cache
    loaded[name] = FST.from_kfst_file(name)
    return uralicApi, name


MORPHOLOGIES: dict[str, Morphology] = {
    "lemminflect": Lemminflect(),
    "omorfi": Omorfi(),
    "spanish": Spanish(),
}
