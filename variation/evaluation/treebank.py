"""Finnish replacement against a Universal Dependencies treebank's gold features."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from statwire.generator.model.errors import StatwireError
from statwire.variation.candidates import LEXICON
from statwire.variation.evaluation.figures import Judge, Share
from statwire.variation.freetext.markup import Mark
from statwire.variation.morphology import Morphology
from statwire.variation.textfile import read_text
from statwire.variation.verdict import Verdict

_CLASSES = ("NOUN", "VERB", "ADJ")
_CASES = ("Nom", "Gen", "Par", "Ine", "Ela", "Ill", "Ade", "Abl", "All", "Ess", "Tra", "Abe")
# The Omorfi tag that carries each inflectional feature.
_TAGS = {
    **{f"Case={case}": f"CASE={case.upper()}" for case in (*_CASES, "Ins", "Com", "Acc")},
    **{f"Clitic={c}": f"CLIT={c.upper()}" for c in ("Kin", "Kaan", "Ko", "Han", "Pa", "S", "Ka")},
    **{f"Person={n}": f"PERS=(SG|PL){n}" for n in "123"},
    **{f"Person[psor]={n}": f"POSS=(SG|PL)?{n}" for n in "123"},
    "Person=0": "PERS=SG[03]",
    "Number=Sing": r"(NUM=SG|PERS=SG\d|INF=[AE])",
    "Number=Plur": r"(NUM=PL|PERS=PL\d)",
    "Number[psor]=Sing": r"POSS=SG\d",
    "Number[psor]=Plur": r"POSS=PL\d",
    "Degree=Cmp": "CMP=CMP",
    "Degree=Sup": "CMP=SUP",
    "Degree=Pos": "CMP=POS",
    "Voice=Act": "(VOICE=ACT|DRV=(NUT|VA|MA)|PCP=AGENT)",
    "Voice=Pass": "(VOICE=PSS|DRV=(TU|TAVA))",
    "Mood=Ind": "MOOD=INDV",
    "Mood=Cnd": "MOOD=COND",
    "Mood=Imp": "MOOD=IMPV",
    "Mood=Pot": "MOOD=POTN",
    "Tense=Past": "TENSE=PAST",
    "Tense=Pres": "TENSE=PRESENT",
    "Connegative=Yes": "NEG=CON",
    "InfForm=1": "INF=A",
    "InfForm=2": "INF=E",
    "InfForm=3": "INF=MA",
    "PartForm=Past": "(PCP=NUT|DRV=(NUT|TU))",
    "PartForm=Pres": "(PCP=VA|DRV=(VA|TAVA))",
    "PartForm=Agt": "(PCP=AGENT|DRV=MA)",
    "PartForm=Neg": "(PCP=NEG|DRV=MATON)",
}


@dataclass(frozen=True, slots=True)
class Token:
    mark: Mark
    word_class: str
    features: tuple[str, ...]

    def is_carried_by(self, verdict: Verdict, morphology: Morphology) -> bool:
        """Whether the word, as a form of its own lemma, has this token's class and features."""
        wanted = [f"UPOS={self.word_class}", *(_TAGS[f] for f in self.features if f in _TAGS)]
        # A phrase inflects its first word, and the lexicon may list a word under any of its forms.
        readings = morphology.analyse(verdict.word.lower().partition(" ")[0])
        head = verdict.lemma.partition(" ")[0]
        own = [tags for lemma, tags in readings if lemma == head or verdict.source == LEXICON]
        return any(all(re.search(rf"\[{tag}\]", tags) for tag in wanted) for tags in own)


def read_tokens(path: Path, sample: int | None, seed: int) -> list[Token]:
    """The nouns, verbs and adjectives, or a random sample of them."""
    tokens = [token for block in read_text(path).split("\n\n") for token in _tokens(block)]
    if not tokens:
        raise StatwireError(f"{path} has no nouns, verbs or adjectives in CoNLL-U format.")
    Random(seed).shuffle(tokens)
    return tokens[:sample]


def evaluate_treebank(
    tokens: Sequence[Token], judge: Judge, morphology: Morphology
) -> dict[str, Share]:
    """The judge sees the sentence and the marked word, and none of the annotation."""
    accepted = [[v for v in judge(token.mark) if v.accepted] for token in tokens]
    right = [
        token.is_carried_by(verdict, morphology)
        for token, verdicts in zip(tokens, accepted, strict=True)
        for verdict in verdicts
    ]
    return {
        "Words with a replacement": Share(sum(map(bool, accepted)), len(tokens)),
        "Replacements with the gold features": Share(sum(right), len(right)),
    }


def _tokens(block: str) -> Iterator[Token]:
    rows = [line.split("\t") for line in block.splitlines()]
    rows = [row for row in rows if len(row) == 10 and row[0].isdigit()]
    spaces = ["" if "SpaceAfter=No" in row[9] else " " for row in rows]
    pieces = [row[1] + space for row, space in zip(rows, spaces, strict=True)]
    for n, row in enumerate(rows):
        if row[3] in _CLASSES:
            after = (spaces[n] + "".join(pieces[n + 1 :])).rstrip()
            features = tuple(
                f"{name}={value}"
                for name, _, values in (feature.partition("=") for feature in row[5].split("|"))
                for value in values.split(",")
            )
            yield Token(Mark("".join(pieces[:n]), row[1], after), row[3], features)
