"""Every file of the site, from its stories' cards."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from statwire.generator.publishing.document import story_path, story_uri
from statwire.generator.publishing.site.cards import Body, Card
from statwire.generator.publishing.site.edition import Edition, Listing, Wording, grouped
from statwire.generator.publishing.site.front import latest, mixed
from statwire.generator.publishing.site.rendering import STATIC, fill

_ON_FRONT, _PER_SECTION, _RELATED, _IN_FEED = 8, 4, 4, 300
_NO_DATE = "1970-01-01T00:00:00+00:00"

# Called as each file is written, so that a large site is never in memory whole.
Content = Callable[[], str]


class Site:
    def __init__(
        self, cards: Iterable[Card], wordings: Mapping[str, Wording], body: Callable[[Card], Body]
    ) -> None:
        self._body = body
        by_language = grouped(cards, lambda card: card.lang)
        self._editions = {
            lang: Edition(lang, wordings[lang], by_language.get(lang, []))
            for lang in sorted(wordings, key=lambda lang: (lang != "en", lang))
        }

    def files(self) -> dict[str, Content]:
        """By path, each story before the pages that link to it."""
        files: dict[str, Content] = {
            path.name: partial(path.read_text, "utf-8") for path in sorted(STATIC.iterdir())
        }
        for edition in self._editions.values():
            for card in edition.cards:
                files |= {path: partial(self._download, card, path) for path in card.downloads}
                files[card.page] = partial(self._story, edition, card)
        for lang, edition in self._editions.items():
            for listing in edition.listings.values():
                for number, path in enumerate(listing.pages(lang)):
                    files[path] = partial(self._listing, edition, listing, number)
            files[f"{lang}/feed.xml"] = partial(self._feed, edition)
            files[f"{lang}/index.html"] = partial(self._front, edition, f"{lang}/index.html")
        first = next(iter(self._editions.values()))
        return files | {"index.html": partial(self._front, first, "index.html")}

    def _download(self, card: Card, path: str) -> str:
        return self._body(card).downloads[path]

    def _story(self, edition: Edition, card: Card) -> str:
        story = card.id.rpartition("/")[0]
        twins = {
            lang: f"{story_path(f'{story}/{lang}')}.html"
            for lang, other in self._editions.items()
            if f"{story}/{lang}" in other.worths
        }
        topic, country = edition.topics[card.dataset], edition.countries[card.country]
        related = [
            (each, [other for other in each.cards[: _RELATED + 1] if other is not card][:_RELATED])
            for each in (country, topic)
        ]
        return self._page(
            "story.html",
            edition,
            card.page,
            twins,
            title=card.headline,
            description=card.lead,
            section=topic.path,
            article=Markup(self._body(card).article),
            related=[(listing, cards) for listing, cards in related if cards],
        )

    def _listing(self, edition: Edition, listing: Listing, number: int) -> str:
        twins = {
            lang: f"{lang}/{listing.path}.html"
            for lang, other in self._editions.items()
            if listing.path in other.listings
        }
        paths, cards = listing.pages(edition.lang), listing.on_page(number)
        is_corrections = listing is edition.corrected
        return self._page(
            "corrections.html" if is_corrections else "listing.html",
            edition,
            paths[number],
            twins,
            title=listing.title,
            section=listing.path,
            cards=cards,
            picture=Markup(self._body(cards[0]).picture),
            paths=paths,
            number=number,
        )

    def _front(self, edition: Edition, path: str) -> str:
        current = latest(edition.cards)
        top = mixed(current, edition.worths, _ON_FRONT)
        rest = grouped((card for card in current if card not in top), lambda card: card.dataset)
        sections = [
            (topic, mixed(rest[dataset], edition.worths, _PER_SECTION))
            for dataset, topic in edition.topics.items()
            if dataset in rest
        ]
        pictures = [Markup(self._body(card).picture) for card in top]
        return self._page(
            "front.html", edition, path, {}, top=top, pictures=pictures, topics=sections
        )

    def _feed(self, edition: Edition) -> str:
        newest = sorted(edition.cards, key=lambda card: (card.updated, edition.worths[card.id]))
        return fill(
            "feed.xml",
            edition=edition,
            updated=newest[-1].updated if newest else _NO_DATE,
            cards=newest[: -_IN_FEED - 1 : -1],
            uri=story_uri,
            link=lambda path: f"../{quote(path)}",
        )

    def _page(
        self, template: str, edition: Edition, path: str, twins: dict[str, str], **values: Any
    ) -> str:
        """`twins` are this page in other languages; for the rest, the switch gives their front."""
        root = "../" * path.count("/")
        return fill(
            template,
            **{"title": None, "description": None, "section": None, **values},
            edition=edition,
            words=edition.words,
            link=lambda target: f"{root}{quote(target)}",
            languages=[
                (lang, other.name, twins.get(lang, f"{lang}/index.html"))
                for lang, other in self._editions.items()
            ],
        )
