"""What the site keeps of each story, so that any later run can rebuild its indexes."""

import re
from urllib.parse import quote

import msgspec
from markupsafe import Markup

from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, bloc_of
from statwire.generator.publishing.display import Chart
from statwire.generator.publishing.document import Document, story_path
from statwire.generator.publishing.site.story import article_with, display_of, each_figure
from statwire.generator.publishing.text import blocks, corrections

# Its address is relative to the story's own page.
_DOWNLOAD = re.compile(r'<a class="download".*?</a>', re.DOTALL)


class Card(msgspec.Struct, frozen=True):
    """A story as the indexes and the feed give it."""

    id: str
    dataset: str
    place: str
    period: str
    lang: str
    topic: str
    place_name: str
    # A region is listed under its country.
    country: str
    country_name: str
    period_name: str
    headline: str
    lead: str
    paragraphs: tuple[str, ...]
    corrections: tuple[str, ...]
    notice: str
    from_eurostat: bool
    is_sample: bool
    news_value: float
    updated: str
    downloads: tuple[str, ...]

    @property
    def page(self) -> str:
        return f"{story_path(self.id)}.html"

    @property
    def is_region(self) -> bool:
        return self.place != self.country


class Body(msgspec.Struct, frozen=True):
    """The parts of a story's page that do not depend on what else the site holds."""

    article: str
    # Its first chart, without the link to its CSV.
    picture: str
    # By path in the site.
    downloads: dict[str, str]


def card_of(story: Document) -> Card:
    display, place = display_of(story), story["place"]
    headline, *paragraphs = blocks(story, str, None)

    def name(code: str) -> str:
        return display.words["eu"] if code == Bloc.EU else display.name(code)

    country = place if bloc_of(place) else place[:2]
    return Card(
        **{key: story[key] for key in ("id", "dataset", "place", "period", "lang")},
        topic=display.topic,
        place_name=name(place),
        country=country,
        country_name=name(country),
        period_name=display.period,
        headline=headline,
        lead=story["paragraphs"][0][0]["text"],
        paragraphs=tuple(paragraphs),
        corrections=tuple(corrections(story)),
        notice=story["source"]["notice"],
        from_eurostat=story["source"]["from_eurostat"],
        is_sample=story["source"]["sample"],
        news_value=float(story["news_value"]),
        updated=_updated(story),
        downloads=tuple(_download(story, chart) for chart in display.charts),
    )


def body_of(story: Document) -> Body:
    downloads = {}

    def link(chart: Chart, csv: str) -> str:
        path = _download(story, chart)
        downloads[path] = csv
        return quote(path.rpartition("/")[2])

    charts = each_figure(story, link)
    picture = _DOWNLOAD.sub("", charts[0]) if charts else ""
    return Body(str(article_with(story, Markup().join(charts))), picture, downloads)


def _download(story: Document, chart: Chart) -> str:
    return f"{story_path(story['id'])}.{chart.kind}.csv"


def _updated(story: Document) -> str:
    """A first version is dated by its figures, so that the same figures give the same site."""
    newsroom = story.get("newsroom")
    if newsroom and newsroom["version"] > 1:
        return str(newsroom["updated"])
    day = story["source"]["edition"] or Period.parse(story["period"]).first_day
    return f"{day}T00:00:00+00:00"
