"""Stand-ins for variation's models, and a short way to write drafts."""

from pathlib import Path

from statwire.generator.model.spans import Text
from statwire.generator.realisation.language import Language
from statwire.variation.evaluation.traps import parse_sentence
from statwire.variation.stage import Variator
from support.stories import STUDIO, drafts


class TableScorer:
    """Scores words from a table, and notes what it was asked."""

    name = "table"

    def __init__(self, scores=(), proposals=(), default=-1.0):
        self.scores, self.proposals, self.default = dict(scores), list(proposals), default
        self.asked = []

    def revision(self):
        return repr((self.scores, self.proposals, self.default))

    def score(self, fillings):
        self.asked += fillings
        return [self.scores.get(filling.word.lower(), self.default) for filling in fillings]

    def propose(self, before, after, count, masks):
        return [(word, self.scores.get(word, self.default)) for word in self.proposals]


def variator(code="en", style=None, **options):
    language = Language(code, style)
    if "model" not in options:
        options.setdefault("scorer", TableScorer())
    return Variator(code, language.folders, language.orthography, **options)


def outcomes(varier, text, slot=0):
    """Each word considered for a slot of `text`, and the guard that refused it, if one did."""
    return {v.word: v.guard for v in varier.verdicts(parse_sentence(text), 2 * slot + 1)}


def single_edits(table, place, kind, lang, *, insertions_only=False):
    """Every wording of a kind, once with each edit that the guards allow."""
    varier, spelled = variator(lang), STUDIO.language(lang).spelled
    return {
        spelled((*spans[:index], Text(verdict.word), *spans[index + 1 :]))
        for spans in drafts(table, place, kind, lang)
        for index, span in enumerate(spans)
        if not (insertions_only and span.text)
        for verdict in varier.verdicts(spans, index)
        if verdict.accepted
    }


def house_style(folder: Path, code, lexicon):
    (folder / code).mkdir(parents=True, exist_ok=True)
    (folder / code / "variation.toml").write_text(lexicon, encoding="utf-8")
    return folder
