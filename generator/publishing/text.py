"""A story's words, for each format to escape and mark in its own way."""

from collections.abc import Callable

from statwire.generator.publishing.document import Document

Escape = Callable[[str], str]
# Takes the words as they will be printed, and their edit.
Mark = Callable[[str, Document], str]


def corrections(story: Document) -> list[str]:
    """Oldest first."""
    return [correction["text"] for correction in story.get("newsroom", {}).get("corrections", ())]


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
