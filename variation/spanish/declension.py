"""Gender and number, by Spanish rules in the engine that Portuguese uses."""

from functools import cache

import msgspec

from statwire.generator.model.toml_files import read_toml
from statwire.variation.ordering.grammar import Grammar
from statwire.variation.ordering.inflection import Inflector, Vocabulary, learn_vocabulary
from statwire.variation.ordering.tree import Node
from statwire.variation.spanish.tables import MODELS_FILE
from statwire.variation.spanish.tags import Request


@cache
def grammar() -> Grammar:
    file = read_toml(MODELS_FILE.with_name("declension.toml"))
    return msgspec.convert(file, Grammar)


def decliner(vocabulary: Vocabulary | None = None) -> Inflector:
    return Inflector("es", grammar(), vocabulary or learn_vocabulary((), (), grammar()))


def decline(lemma: str, request: Request) -> str:
    features = {
        "Gender": "Fem" if request.feminine else "Masc",
        "Number": "Plur" if request.plural else "Sing",
    }
    return decliner().form(Node(lemma, request.pos, "root", features))
