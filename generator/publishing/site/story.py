"""One story as HTML: its text, the evidence for each sentence, and its charts."""

from base64 import b64encode
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from markupsafe import Markup, escape

from statwire.generator.publishing.charts.drawing import draw, role
from statwire.generator.publishing.charts.table import to_csv
from statwire.generator.publishing.display import Chart, Display
from statwire.generator.publishing.document import Document
from statwire.generator.publishing.site.calculation import Step, steps
from statwire.generator.publishing.site.cells import Table, flags_in, tables, unlisted
from statwire.generator.publishing.site.rendering import STATIC, fill
from statwire.generator.publishing.text import marked

# Takes a chart and its CSV, and gives the address to download that from.
Link = Callable[[Chart, str], str]


class Told(NamedTuple):
    """A sentence and its evidence."""

    text: Markup
    varied: Markup
    sentence: Document
    tables: list[Table]
    unlisted: int
    flags: list[tuple[str, str]]
    steps: list[Step]


def display_of(story: Document) -> Display:
    return msgspec.convert(story["display"], Display)


def page(story: Document, *, mark_edits: bool = False) -> str:
    """With its styles, script and data inside it."""
    static = {kind: (STATIC / f"statwire.{kind}").read_text("utf-8") for kind in ("css", "js")}
    return str(
        fill(
            "alone.html",
            lang=story["lang"],
            title=story["headline"]["text"],
            article=article(story, mark_edits=mark_edits),
            static=static,
        )
    )


def article(story: Document, *, mark_edits: bool = False, charts: bool = True) -> Markup:
    return article_with(story, figures(story) if charts else Markup(), mark_edits=mark_edits)


def figures(story: Document) -> Markup:
    return Markup().join(each_figure(story, _embedded))


def each_figure(story: Document, link: Link) -> list[Markup]:
    display, notice = display_of(story), story["source"]["notice"]
    return [
        fill(
            "figure.html",
            chart=chart,
            display=display,
            svg=Markup(draw(chart, display)),
            role=role,
            csv=link(chart, to_csv(chart, display, notice)),
            file_name=f"{story['place']}-{story['period']}-{chart.kind}.csv",
        )
        for chart in display.charts
    ]


def article_with(story: Document, charts: Markup, *, mark_edits: bool = False) -> Markup:
    display = display_of(story)
    headline, *paragraphs = (
        [_told(sentence, display, mark_edits) for sentence in paragraph]
        for paragraph in ([story["headline"]], *story["paragraphs"])
    )
    return fill(
        "article.html",
        story=story,
        newsroom=story.get("newsroom", {}),
        display=display,
        headline=headline,
        paragraphs=paragraphs,
        charts=charts,
    )


def _told(sentence: Document, display: Display, mark_edits: bool) -> Told:
    claims, varied = sentence["claims"], Markup(marked(sentence, escape, _highlighted))
    unknown = display.say("flag_unknown")
    return Told(
        text=varied if mark_edits else escape(sentence["text"]),
        varied=varied,
        sentence=sentence,
        tables=list(tables(claims, display)),
        unlisted=unlisted(claims, display),
        flags=[(flag, display.words.get(_flag_key(flag), unknown)) for flag in flags_in(claims)],
        steps=steps(claims, display),
    )


def _flag_key(flag: str) -> str:
    """Capitals are the kinds of confidentiality."""
    return "flag_c" if flag.isupper() else f"flag_{flag}"


def _highlighted(words: str, edit: Document) -> str:
    """Hovering shows the template's wording, then the other words that were accepted."""
    others = " | ".join((edit["original"] or "–", *edit["alternatives"]))
    return f'<mark title="{escape(others)}">{words}</mark>'


def _embedded(_: Chart, csv: str) -> str:
    return f"data:text/csv;charset=utf-8;base64,{b64encode(csv.encode()).decode()}"
