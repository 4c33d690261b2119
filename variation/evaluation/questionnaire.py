"""The paper's questionnaire, filled with our edits and its own, for a study with human judges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from statwire.generator.model.errors import StatwireError
from statwire.variation.evaluation.figures import Judge
from statwire.variation.freetext.inserting import filled
from statwire.variation.freetext.markup import Mark, read_marks
from statwire.variation.verdict import Verdict

_GROUP_SIZE = 6
_AGREEMENT = "(1 strongly disagree, 4 neither, 7 strongly agree)"
_AMOUNT = "(1 none, 3 half, 5 all)"
_FITTING = "could stand in the marked place of sentence 1 and keep its meaning?"
QUESTIONS = (
    f"Sentence 1 is of good quality. {_AGREEMENT}",
    f"Sentence 2 is of good quality. {_AGREEMENT}",
    f"The two sentences mean essentially the same. {_AGREEMENT}",
    f"How many words of group 1 {_FITTING} {_AMOUNT}",
    f"How many words of group 2 {_FITTING} {_AMOUNT}",
)
COLUMNS = ("Item", "Sentence 1", "Sentence 2", "Word group 1", "Word group 2", *QUESTIONS)


def questionnaire(
    lines: Iterable[str], systems: Mapping[str, Judge], seed: int
) -> list[tuple[str, list[str]]]:
    """Each item's system, which judges must not see, and its row. The order is shuffled."""
    random = Random(seed)
    marks = [mark for line in lines for mark in read_marks(line)[1]]
    items = [
        (system, row)
        for system, judge in systems.items()
        for mark in marks
        for row in _item(mark, judge(mark), random)
    ]
    if not items:
        raise StatwireError(
            "No slot had both an accepted and a refused word, which each item needs. "
            "Give more sentences, marked as for `statwire vary`."
        )
    random.shuffle(items)
    blanks = [""] * len(QUESTIONS)
    return [(system, [str(n), *row, *blanks]) for n, (system, row) in enumerate(items, 1)]


def _item(mark: Mark, verdicts: Sequence[Verdict], random: Random) -> Iterator[list[str]]:
    accepted = [verdict.word for verdict in verdicts if verdict.accepted]
    refused = [v.word for v in verdicts if not v.accepted and v.word != mark.word]
    if accepted and refused:
        groups = [random.sample(g, min(len(g), _GROUP_SIZE)) for g in (accepted, refused)]
        chosen = groups[0][0]
        yield [
            mark.in_text(f"[{mark.word or '_'}]").text,
            (filled(mark, chosen) if mark.tag else mark.in_text(chosen)).text,
            *("; ".join(sorted(word.strip(", ") for word in group)) for group in groups),
        ]
