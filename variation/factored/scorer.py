"""A factored model as variation's scorer, and the choice between it and the masked model."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home
from statwire.variation.factored import store
from statwire.variation.scorer import Filling

if TYPE_CHECKING:
    from statwire.variation.factored.text import TextModel

MASKED, FACTORED = "masked", "factored"


class FactoredScorer:
    """Nothing is loaded until it is asked a question."""

    def __init__(self, name: str, revision: str, load: Callable[[], store.Arrays]) -> None:
        self.name, self._revision, self._load = name, revision, load

    def revision(self) -> str:
        return self._revision

    def score(self, fillings: Sequence[Filling]) -> list[float]:
        return [self._model.fit(*filling) for filling in fillings]

    def propose(self, before: str, after: str, count: int, masks: int) -> list[tuple[str, float]]:
        """It knows whole words only, so `masks` changes nothing."""
        scored = [(word, self._model.fit(before, word, after)) for word in self._model.commonest]
        return sorted(scored, key=lambda each: -each[1])[:count]

    @cached_property
    def _model(self) -> "TextModel":
        from statwire.variation.factored.text import TextModel

        return TextModel(self._load())


def train_language(language: str, files: Sequence[Path]) -> Path:
    """Store the model that the language's reports will use."""
    path = _path_for(language)
    store.save(path, _train(files))
    return path


def choose_scorers(
    choice: str | None, lineage: Sequence[str]
) -> tuple[FactoredScorer | None, FactoredScorer | None]:
    """For words, then for their order. None means the masked model."""
    if choice == MASKED:
        return None, None
    if choice is None:
        return None, _trained(lineage)
    scorer = _trained(lineage) if choice == FACTORED else _from_corpus(Path(choice).expanduser())
    if scorer is None:
        raise StatwireError(
            f"No factored model has been trained for {lineage[-1]}. "
            f"Run: statwire train {lineage[-1]} FILE.conllu"
        )
    return scorer, scorer


def _trained(lineage: Sequence[str]) -> FactoredScorer | None:
    """A variant such as pt-BR uses its base language's, unless it has its own."""
    language = next((code for code in reversed(lineage) if _path_for(code).is_file()), None)
    if language is None:
        return None
    path = _path_for(language)

    def load() -> store.Arrays:
        if arrays := store.load(path):
            return arrays
        raise StatwireError(f"{path} is damaged. Delete it, or run `statwire train {language}`.")

    status = path.stat()
    return FactoredScorer(f"{FACTORED}:{language}", f"{status.st_size}-{status.st_mtime_ns}", load)


def _from_corpus(path: Path) -> FactoredScorer:
    if not path.is_file():
        raise StatwireError(f"The scorer {path} is not {MASKED}, {FACTORED} or a CoNLL-U file.")
    return FactoredScorer(
        f"{FACTORED}:{path.name}",
        store.fingerprint([path]),
        lambda: store.trained(FACTORED, [path], None, lambda: _train([path])),
    )


def _train(files: Sequence[Path]) -> store.Arrays:
    from statwire.variation.factored.conllu import read_conllu
    from statwire.variation.factored.text import train_text_model

    return train_text_model(read_conllu(files))


def _path_for(language: str) -> Path:
    """Outside the cache, since it cannot be made again without the user's corpus."""
    return home() / "models" / f"v{store.FORMAT_VERSION}" / f"{language}.npz"
