"""A report as text, Markdown, HTML or JSON."""

import re
from collections.abc import Callable
from html import escape

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.report import Report
from statwire.generator.publishing.document import Document, decode, document, encode

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&~|#$]")
_STYLE = (
    "body{max-width:40rem;margin:2rem auto;padding:0 1rem;font:1.15rem/1.55 Georgia,serif}"
    "h1{line-height:1.15}footer{font:.85rem/1.4 system-ui,sans-serif;color:#555}"
)

Escape = Callable[[str], str]
# Takes the words as they will be printed, and their edit.
Mark = Callable[[str, Document], str]


def render(report: Report, format: str = "text", *, mark_edits: bool = False) -> str:
    """`mark_edits` shows the words that variation chose. JSON always lists them."""
    content = encode(document(report))
    if format == "json":
        return content.decode()
    return render_document(decode(content), format, mark_edits=mark_edits)


def render_document(story: Document, format: str, *, mark_edits: bool = False) -> str:
    if format not in FORMATS:
        raise StatwireError(f"Unknown format {format!r}. Choose from: {list_choices(FORMATS)}.")
    return FORMATS[format](story, mark_edits)


def _text(story: Document, mark_edits: bool) -> str:
    mark = (lambda words, _: f"[{words}]") if mark_edits else None
    return "\n\n".join([*blocks(story, str, mark), *footnotes(story)])


def _markdown(story: Document, mark_edits: bool) -> str:
    def plain(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)

    headline, *body = blocks(story, plain, (lambda w, _: f"**{w}**") if mark_edits else None)
    return "\n\n".join([f"# {headline}", *body, *(f"*{plain(n)}*" for n in footnotes(story))])


def _html(story: Document, mark_edits: bool) -> str:
    headline, *body = blocks(story, escape, highlighted if mark_edits else None)
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{escape(story["lang"])}">',
            '<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(story['headline']['text'])}</title>",
            f"<style>{_STYLE}</style>",
            f"<article>\n<h1>{headline}</h1>",
            *(f"<p>{paragraph}</p>" for paragraph in body),
            "<footer>",
            *(f"<p>{escape(note)}</p>" for note in footnotes(story)),
            "</footer>\n</article>\n</html>",
        ]
    )


def highlighted(words: str, edit: Document) -> str:
    """Hovering shows the template's wording, then the other words that were accepted."""
    others = " | ".join((edit["original"] or "–", *edit["alternatives"]))
    return f'<mark title="{escape(others)}">{words}</mark>'


def footnotes(story: Document) -> list[str]:
    """Any corrections, then the source notice."""
    corrections = story.get("newsroom", {}).get("corrections", ())
    return [*(correction["text"] for correction in corrections), story["source"]["notice"]]


def blocks(story: Document, plain: Escape, mark: Mark | None) -> list[str]:
    """The headline, then each paragraph."""
    return [
        " ".join(marked(sentence, plain, mark) for sentence in paragraph)
        for paragraph in ((story["headline"],), *story["paragraphs"])
    ]


def marked(sentence: Document, plain: Escape, mark: Mark | None) -> str:
    text, pieces, done = sentence["text"], [], 0
    if mark:
        for edit in sentence["edits"]:
            start, end = edit["at"]
            pieces += [plain(text[done:start]), mark(plain(text[start:end]), edit)]
            done = end
    return "".join([*pieces, plain(text[done:])])


FORMATS: dict[str, Callable[[Document, bool], str]] = {
    "text": _text,
    "md": _markdown,
    "html": _html,
    "json": lambda story, _: encode(story).decode(),
}
