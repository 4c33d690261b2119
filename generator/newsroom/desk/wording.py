"""A story's text as an editor types it, and how two texts differ."""

import re
from difflib import SequenceMatcher
from hashlib import sha256

from markupsafe import Markup

from statwire.generator.newsroom.review import one_line
from statwire.generator.newsroom.stories import Edit
from statwire.generator.publishing.document import Document
from statwire.generator.publishing.text import blocks


def text_of(story: Document) -> Edit:
    headline, *paragraphs = blocks(story, str, None)
    return Edit(headline, paragraphs)


def typed(headline: str, body: str) -> Edit:
    """Any line break ends a paragraph."""
    return Edit(one_line(headline), list(filter(None, map(one_line, body.splitlines()))))


def fingerprint(text: Edit) -> str:
    """A form carries that of the text it showed, to tell later whether anything was typed."""
    tidy = typed(text.headline, "\n".join(text.paragraphs))
    return sha256(repr(tidy).encode()).hexdigest()


def differences(old: Edit, new: Edit) -> Markup:
    """`new`, with `<del>` and `<ins>` around the words that differ. Line breaks are kept."""
    before, after = (
        re.findall(r"[^ \n]+|\n+", "\n\n".join((text.headline, *text.paragraphs)))
        for text in (old, new)
    )
    pieces = []
    for change, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        gone, come = " ".join(before[start:end]), " ".join(after[first:last])
        if change == "equal":
            pieces.append(Markup.escape(come))
        else:
            pieces += [
                Markup("<{0}>{1}</{0}>").format(tag, words)
                for tag, words in (("del", gone), ("ins", come))
                if words
            ]
    return Markup(" ").join(pieces)
