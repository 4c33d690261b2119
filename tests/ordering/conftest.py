import pytest

from statwire.generator.cli.realise import tree_realiser
from statwire.variation.factored.conllu import parse_conllu
from statwire.variation.ordering.realiser import STRATEGIES
from support.treebank import CORPUS, conllu


@pytest.fixture(scope="package")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("ordering") / "corpus.conllu"
    path.write_text(CORPUS, encoding="utf-8")
    return path


@pytest.fixture(scope="package")
def trained(corpus):
    """A realiser, and its strategies by name. Its models are kept beside the corpus."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STATWIRE_HOME", str(corpus.parent))
        realiser = tree_realiser("pt", (corpus,))
        return realiser, {name: realiser.strategy(name) for name in STRATEGIES}


@pytest.fixture(scope="package")
def realise(trained):
    realiser, strategies = trained

    def realise(table, strategy="full", keep=False):
        (sentence,) = parse_conllu(conllu(table).split("\n"), "trees")
        return realiser.realise(sentence, strategies[strategy], keep)

    return realise
