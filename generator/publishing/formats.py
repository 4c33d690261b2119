"""A report as text, Markdown, HTML, JSON or ninjs."""

import re
from collections.abc import Callable

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.report import Report
from statwire.generator.publishing.document import Document, decode, document, encode, with_display
from statwire.generator.publishing.ninjs import to_ninjs
from statwire.generator.publishing.text import blocks, corrections

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&~|#$]")


def render(report: Report, format: str = "text", *, mark_edits: bool = False) -> str:
    """`mark_edits` shows the words that variation chose. JSON always lists them."""
    content = with_display(report) if format == "html" else encode(document(report))
    if format == "json":
        return content.decode()
    return render_document(decode(content), format, mark_edits=mark_edits)


def render_document(story: Document, format: str, *, mark_edits: bool = False) -> str:
    if format not in FORMATS:
        raise StatwireError(f"Unknown format {format!r}. Choose from: {list_choices(FORMATS)}.")
    return FORMATS[format](story, mark_edits)


def _text(story: Document, mark_edits: bool) -> str:
    mark = (lambda words, _: f"[{words}]") if mark_edits else None
    return "\n\n".join([*blocks(story, str, mark), *_footnotes(story)])


def _markdown(story: Document, mark_edits: bool) -> str:
    def plain(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)

    headline, *body = blocks(story, plain, (lambda w, _: f"**{w}**") if mark_edits else None)
    return "\n\n".join([f"# {headline}", *body, *(f"*{plain(n)}*" for n in _footnotes(story))])


def _html(story: Document, mark_edits: bool) -> str:
    from statwire.generator.publishing.site.story import page

    return page(story, mark_edits=mark_edits)


def _ninjs(story: Document, _: bool) -> str:
    return encode(to_ninjs(story)).decode()


def _json(story: Document, _: bool) -> str:
    return encode({key: value for key, value in story.items() if key != "display"}).decode()


def _footnotes(story: Document) -> list[str]:
    return [*corrections(story), story["source"]["notice"]]


FORMATS: dict[str, Callable[[Document, bool], str]] = {
    "text": _text,
    "md": _markdown,
    "html": _html,
    "json": _json,
    "ninjs": _ninjs,
}
