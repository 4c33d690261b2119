"""Reading the slots that a user marks: "The rate [+RB] [fell] in May"."""

import re
from dataclasses import dataclass

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.variation.scorer import Filling

MOST_CHARACTERS = 10_000
MOST_SLOTS = 50
PENN_TAGS = (
    *("CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "MD", "NN", "NNS", "NNP", "NNPS"),
    *("PDT", "POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "TO", "UH", "VB", "VBD", "VBG"),
    *("VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB"),
)

# Other brackets, such as "[...]" and "[+3%]", are the user's own text.
_MARK = re.compile(r"\\(?P<escaped>\[)|\[\+(?P<tag>[A-Za-z$]+)\]|\[(?P<word>\w[^\[\]]{0,79})\]")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”»]? +(?=[\"“«]?[^\W\d_a-zà-ÿ])")
_WORDS_NEARBY = 25


@dataclass(frozen=True, slots=True)
class Mark:
    """A word to replace, or a gap for a word of the class `tag`, in a text without its marks."""

    before: str
    word: str
    after: str
    tag: str = ""

    @property
    def opens_sentence(self) -> bool:
        return not re.search(r"\w", self.in_sentence("X").before)

    def in_text(self, word: str) -> Filling:
        before, after = (re.sub(r"\s+", " ", side) for side in (self.before, self.after))
        return Filling(before, word, after)

    def in_sentence(self, word: str) -> Filling:
        """With its own sentence only, or the nearest part of a long one."""
        before, _, after = self.in_text(word)
        # The word itself shows whether a sentence starts at the slot.
        first = (self.word or "X")[0]
        before = _SENTENCE_END.split(before + first)[-1][:-1]
        after = _SENTENCE_END.split(after)[0]
        return Filling(
            " ".join(before.split(" ")[-_WORDS_NEARBY:]),
            word,
            " ".join(after.split(" ")[:_WORDS_NEARBY]),
        )


def read_marks(line: str) -> tuple[list[str], list[Mark]]:
    """The fixed texts around the slots, and the slots: always one more text than slots."""
    if len(line) > MOST_CHARACTERS:
        raise StatwireError(f"The text is over {MOST_CHARACTERS:,} characters. Split it up.")
    texts, slots, position = [""], [], 0
    for match in _MARK.finditer(line):
        texts[-1] += line[position : match.start()] + (match["escaped"] or "")
        position = match.end()
        if not match["escaped"]:
            slots.append((match["word"] or "", _checked((match["tag"] or "").upper())))
            texts.append("")
    texts[-1] += line[position:]
    if len(slots) > MOST_SLOTS:
        raise StatwireError(f"The text has over {MOST_SLOTS} slots. Split it up.")
    pieces = [
        piece for text, (word, _) in zip(texts, slots, strict=False) for piece in (text, word)
    ]
    pieces.append(texts[-1])
    marks = [
        Mark("".join(pieces[: 2 * n + 1]), word, "".join(pieces[2 * n + 2 :]), tag)
        for n, (word, tag) in enumerate(slots)
    ]
    return texts, marks


def _checked(tag: str) -> str:
    if tag and tag not in PENN_TAGS:
        raise StatwireError(f"[+{tag}] is not a Penn tag. Choose from: {list_choices(PENN_TAGS)}.")
    return tag
