"""That the published text is its pieces, and each piece no more than its span, spelled out."""

from statwire.generator.model.report import Sentence
from statwire.generator.model.spans import Gap, Orthography, Word
from statwire.generator.publishing.check.fault import CheckError, require
from statwire.generator.publishing.check.text.fixed import FixedReader


class Spelling:
    def __init__(self, orthography: Orthography, fixed: FixedReader) -> None:
        self._orthography, self._fixed = orthography, fixed
        # (wording, piece): contractions and elisions that have been confirmed.
        self._respelled: set[tuple[str, str]] = set()

    def wordings(self, sentence: Sentence) -> list[str]:
        """What each piece of the text says, with any contraction undone."""
        is_whole = len(sentence.pieces) == len(sentence.spans)
        require(is_whole and "".join(sentence.pieces) == sentence.text, "the text is not its draft")
        wordings = [span.text for span in sentence.spans]
        for edit in sentence.edits:
            require(isinstance(sentence.spans[edit.index], Word | Gap), "variation changed a fact")
            wordings[edit.index] = edit.chosen
        changed = [
            pair
            for pair in zip(wordings, sentence.pieces, strict=True)
            if pair[0] != pair[1] and pair not in self._respelled and not _are_alike(*pair)
        ]
        if changed:
            spelled = set(zip(wordings, self._orthography(wordings), strict=True))
            for wording, piece in changed:
                if (wording, piece) not in spelled or not self._fixed.keeps_meaning(wording, piece):
                    raise CheckError(f"“{wording.strip()}” has become “{piece.strip()}”")
            self._respelled.update(changed)
        return wordings


def _are_alike(wording: str, piece: str) -> bool:
    return wording.strip(" ,").lower() == piece.strip(" ,").lower()
