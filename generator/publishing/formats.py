"""A report as text, Markdown, HTML or JSON."""

import re
from collections.abc import Callable
from html import escape

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.report import Report, Sentence
from statwire.generator.model.spans import Edit
from statwire.generator.publishing.document import to_json

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&~|#$]")
_EDGES = re.compile(r"([\s,]*)(.*?)([\s,]*)", re.DOTALL)
_STYLE = (
    "body{max-width:40rem;margin:2rem auto;padding:0 1rem;font:1.15rem/1.55 Georgia,serif}"
    "h1{line-height:1.15}footer{font:.85rem/1.4 system-ui,sans-serif;color:#555}"
)

Escape = Callable[[str], str]
Mark = Callable[[str, Edit], str]


def render(report: Report, format: str = "text", *, mark_edits: bool = False) -> str:
    """`mark_edits` shows the words that variation chose. JSON always lists them."""
    if format not in FORMATS:
        raise StatwireError(f"Unknown format {format!r}. Choose from: {list_choices(FORMATS)}.")
    return FORMATS[format](report, mark_edits)


def _text(report: Report, mark_edits: bool) -> str:
    mark = (lambda words, _: f"[{words}]") if mark_edits else None
    return "\n\n".join([*blocks(report, str, mark), report.notice])


def _markdown(report: Report, mark_edits: bool) -> str:
    def plain(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)

    headline, *body = blocks(report, plain, (lambda w, _: f"**{w}**") if mark_edits else None)
    return "\n\n".join([f"# {headline}", *body, f"*{plain(report.notice)}*"])


def _html(report: Report, mark_edits: bool) -> str:
    headline, *body = blocks(report, escape, highlighted if mark_edits else None)
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{escape(report.lang)}">',
            '<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(report.headline.text)}</title>",
            f"<style>{_STYLE}</style>",
            f"<article>\n<h1>{headline}</h1>",
            *(f"<p>{paragraph}</p>" for paragraph in body),
            f"<footer>{escape(report.notice)}</footer>\n</article>\n</html>",
        ]
    )


def highlighted(words: str, edit: Edit) -> str:
    """Hovering shows the template's wording, then the other words that were accepted."""
    others = (word.strip(", ") for word in (edit.original or "–", *edit.alternatives))
    return f'<mark title="{escape(" | ".join(others))}">{words}</mark>'


def blocks(report: Report, plain: Escape, mark: Mark | None) -> list[str]:
    """The headline, then each paragraph."""
    return [
        " ".join(marked(sentence, plain, mark) for sentence in paragraph)
        for paragraph in ((report.headline,), *report.paragraphs)
    ]


def marked(sentence: Sentence, plain: Escape, mark: Mark | None) -> str:
    if mark is None:
        return plain(sentence.text)
    pieces = list(map(plain, sentence.pieces))
    for edit in sentence.edits:
        if edges := _EDGES.fullmatch(pieces[edit.index]):
            pieces[edit.index] = edges[1] + mark(edges[2], edit) + edges[3]
    return "".join(pieces)


FORMATS: dict[str, Callable[[Report, bool], str]] = {
    "text": _text,
    "md": _markdown,
    "html": _html,
    "json": lambda report, _: to_json(report),
}
