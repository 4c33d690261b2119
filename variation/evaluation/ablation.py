"""What the model contributes: the same stories, varied with it and with a constant scorer."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from statwire.generator.model.spans import Spans, Word
from statwire.variation.evaluation.figures import Share
from statwire.variation.skeleton import skeleton, words_of
from statwire.variation.stage import Variator
from statwire.variation.verdict import Guard


def ablate(
    model: Variator, constant: Variator, stories: Mapping[str, Sequence[Spans]], files: list[Path]
) -> dict[str, Share]:
    """`stories` are drafts by their seeds, and `files` are all that the language consists of."""
    written = words_of(" ".join(path.read_text(encoding="utf-8-sig") for path in files))
    changed, reworded, unwritten = [], [], []
    edits = sentences = 0
    slots = {}
    for seed, story in stories.items():
        ours, theirs = (_choices(variator, story, seed) for variator in (model, constant))
        changed += [ours.get(slot) != theirs.get(slot) for slot in ours.keys() | theirs.keys()]
        reworded += [ours[slot] != theirs[slot] for slot in ours.keys() & theirs.keys()]
        edits, sentences = edits + len(ours), sentences + len(story)
        for (number, index), chosen in ours.items():
            sentence = story[number]
            verdicts = model.verdicts(sentence, index)
            slots[skeleton(sentence), index, sentence[index]] = verdicts
            if isinstance(sentence[index], Word):
                lemma = next(verdict.lemma for verdict in verdicts if verdict.word == chosen)
                unwritten.append(_is_unwritten(written, chosen, lemma))
    standing = [v for each in slots.values() for v in each if v.guard in (None, Guard.FLUENCY)]
    replacements = [
        _is_unwritten(written, verdict.word, verdict.lemma)
        for (_, _, span), verdicts in slots.items()
        for verdict in verdicts
        if isinstance(span, Word) and verdict.accepted
    ]
    return {
        "Refused by the model alone": _share([not verdict.accepted for verdict in standing]),
        "Choices changed, in slots that either edits": _share(changed),
        "Another word, in slots that both edit": _share(reworded),
        "Accepted replacements in none of our files": _share(replacements),
        "Published replacements in none of our files": _share(unwritten),
        "Edits per sentence": Share(edits, sentences),
    }


def _choices(variator: Variator, story: Sequence[Spans], seed: str) -> dict[tuple[int, int], str]:
    edits = variator.vary(story, seed).edits
    return {(number, e.index): e.chosen for number, own in enumerate(edits) for e in own}


def _is_unwritten(written: str, word: str, lemma: str) -> bool:
    """Neither form may stand anywhere in the files, comments and synset names included."""
    return words_of(word) not in written and words_of(lemma) not in written


def _share(outcomes: Sequence[bool]) -> Share:
    return Share(sum(outcomes), len(outcomes))
