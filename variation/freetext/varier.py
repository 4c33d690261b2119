"""`statwire vary`: marked text in, varied text and every verdict out."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.spans import VariationRecord
from statwire.variation.candidates import OPEN_WORDNET, VECTORS, WORDNET, base_language
from statwire.variation.choice import sample
from statwire.variation.forms import Inflector
from statwire.variation.freetext.inserting import Inserter, filled, spaced
from statwire.variation.freetext.markup import Mark, read_marks
from statwire.variation.freetext.replacing import Replacer, Synonyms, capitalised
from statwire.variation.freetext.senses import index_cells
from statwire.variation.lexicon import FILE_NAME, load_lexicon
from statwire.variation.resources import Resources, warn_once
from statwire.variation.scorer import Filling, ModelUnavailableError, Scorer
from statwire.variation.verdict import Verdict
from statwire.variation.wordnet import WORDNET_LANGUAGE, synonyms


@dataclass(frozen=True, slots=True)
class VariedSlot:
    original: str
    # The original, if the slot was left alone.
    chosen: str
    verdicts: tuple[Verdict, ...]

    @property
    def accepted(self) -> list[str]:
        return [verdict.word for verdict in self.verdicts if verdict.accepted]

    @property
    def rejected(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if not verdict.accepted]


@dataclass(frozen=True, slots=True)
class VariedText:
    text: str
    slots: tuple[VariedSlot, ...]
    record: VariationRecord

    def to_dict(self) -> dict[str, Any]:
        slots = [
            {
                "original": slot.original,
                "chosen": slot.chosen,
                "accepted": slot.accepted,
                "rejected": [{"word": v.word, "reason": v.explanation} for v in slot.rejected],
            }
            for slot in self.slots
        ]
        return {"text": self.text, "slots": slots, "variation": asdict(self.record)}


class TextVariator:
    """Varies any sentences of one language. `template_words` is the language's words.toml."""

    def __init__(
        self,
        language: str,
        folders: Sequence[Path],
        template_words: Mapping[str, Mapping[str, str]],
        *,
        model: str | None = None,
        scorer: Scorer | None = None,
        vectors: bool = False,
        entailment_model: str | None = None,
        wordnet: Path | None = None,
    ) -> None:
        lexicon = load_lexicon(folders)
        if lexicon is None:
            raise StatwireError(f'The language "{language}" has no {FILE_NAME}. Add one.')
        self.resources = resources = Resources(
            language,
            lexicon,
            model=model or lexicon.text_model,
            scorer=scorer,
            vectors=vectors,
            entailment_model=entailment_model,
            wordnet=wordnet,
        )
        inflector = Inflector(lexicon, resources.cache)
        cells = index_cells(lexicon, template_words, resources.vouched_sources, inflector)
        self.replacer = Replacer(
            lexicon, resources.scorer, cells, _dictionaries(resources), lexicon.usable_morphology()
        )
        self._inserter = Inserter(lexicon, resources.scorer, resources.tagger)

    def vary(self, line: str, seed: int = 0) -> VariedText:
        texts, marks = read_marks(line)
        try:
            judged = [self.verdicts(mark) for mark in marks]
            record = self.resources.record(entailment=any(mark.word for mark in marks))
        except ModelUnavailableError as error:
            judged = [[] for _ in marks]
            record = VariationRecord(False, note=warn_once(f"{error} The text is left as it is."))
        return assemble(texts, marks, judged, f"{seed}/{line}", self.resources.scorer, record)

    def verdicts(self, mark: Mark) -> list[Verdict]:
        if mark.tag:
            return self._inserter.judge(mark)
        return self.replacer.judge(mark, self.resources.entailment)


def assemble(
    texts: Sequence[str],
    marks: Sequence[Mark],
    judged: Sequence[Sequence[Verdict]],
    seed: str,
    scorer: Scorer,
    record: VariationRecord,
) -> VariedText:
    """Choose a word for each slot, and put the text together."""
    text = texts[0]
    slots: list[VariedSlot] = []
    for mark, verdicts, after in zip(marks, judged, texts[1:], strict=True):
        used = {slot.chosen.lower() for slot in slots}
        # One added word is enough for a text: a second would be filler.
        is_spent = mark.tag and any(slot.chosen and not slot.original for slot in slots)
        fresh = [v for v in verdicts if v.accepted and v.word.lower() not in used and not is_spent]
        luck = f"{seed}/{len(slots)}"
        chosen = sample(fresh, lambda v: v.score or 0, luck).word if fresh else mark.word
        slots.append(VariedSlot(mark.word, chosen, tuple(verdicts)))
        if not mark.tag:
            text += chosen + after
            continue
        if mark.opens_sentence:
            after = after.lstrip(" ")
            after = _recased(mark, chosen, after, scorer) if chosen else capitalised(after)
        # A slot that follows at once needs its space as much as any other word.
        follows = "x" if not after.strip(" ") and mark.after.strip() else ""
        text = "".join(spaced(text, chosen, after + follows)).removesuffix(follows)
    return VariedText(text, tuple(slots), record)


def _recased(mark: Mark, opening: str, after: str, scorer: Scorer) -> str:
    """The old first word loses its capital, unless the model takes it for a name."""
    first = after.partition(" ")[0]
    if not first.istitle() or first == "I":
        return after
    before, word, rest = filled(mark, opening)
    between, _, rest = rest.partition(first)
    options = [Filling(before + word + between, text, rest) for text in (first, first.lower())]
    name, common = scorer.score(options)
    return after if name > common else after[0].lower() + after[1:]


def _dictionaries(resources: Resources) -> dict[str, Synonyms]:
    found: dict[str, Synonyms] = {}
    if resources.bridge:
        found[VECTORS] = resources.bridge.synonyms
    if resources.open_wordnet:
        found[OPEN_WORDNET] = resources.open_wordnet.synonyms
    if base_language(resources.language) == WORDNET_LANGUAGE:
        found[WORDNET] = synonyms
    return found
