"""What the desk's pages and its API both work with."""

from functools import cache, partial
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from statwire.generator.data.loading import default_supply
from statwire.generator.model.places import kind_of
from statwire.generator.newsroom.desk.publisher import Publisher
from statwire.generator.newsroom.desk.schemas import Dataset, Language, Place, Source
from statwire.generator.newsroom.desk.shelf import Shelf, Stock
from statwire.generator.newsroom.desk.uploads import Uploads
from statwire.generator.newsroom.desk.writers import Writers
from statwire.generator.pipeline import Reporter, Studio
from statwire.generator.publishing.labels import Labels
from statwire.generator.realisation.language import language_codes


class Desk:
    def __init__(
        self,
        *,
        style: Path | None = None,
        model: str | None = None,
        scorer: str | None = None,
        codelist: Path | None = None,
        publisher: Publisher | None = None,
    ) -> None:
        self.uploads = Uploads()
        self.shelf = Shelf(self.uploads, codelist)
        self.writers = Writers(partial(Studio, style=style, model=model, scorer=scorer))
        self.publisher = publisher
        self._style = style
        self._settings = cache(lambda code: Studio(style=style).language(code).settings)

    def datasets(self) -> list[Dataset]:
        return [
            Dataset(
                name=each.name,
                title=each.title,
                code=supply.code if supply else None,
                edition=supply.edition if supply else None,
                sample=bool(supply and supply.is_sample),
            )
            for each in self.shelf.definitions().values()
            for supply in [default_supply(each)]
        ]

    def languages(self) -> list[Language]:
        known = ((code, self._settings(code)) for code in language_codes(self._style))
        return [Language(code=code, name=each.name) for code, each in known if not each.draft]

    async def stock(self, source: Source) -> Stock:
        return await run_in_threadpool(self.shelf.stock, source)

    async def places(self, stock: Stock, lang: str) -> list[Place]:
        return await self.writers.plain.run(stock, partial(_places, lang=lang))

    def story_changed(self, story: str) -> None:
        if self.publisher:
            self.publisher.publish(story)

    def close(self) -> None:
        self.writers.close()
        self.uploads.close()
        if self.publisher:
            self.publisher.close()


def _places(reporter: Reporter, lang: str) -> list[Place]:
    """A region that the file gives no name for can have no story."""
    realiser, panel = reporter.realiser(lang), reporter.panel
    labels = Labels(realiser)
    latest = max(max(row) for row in panel.main.rows.values() if row)
    return [
        Place(code=code, name=labels.place(code, latest), kind=kind_of(code))
        for code in reporter.places()
        if realiser.styles.places.can_name(code)
    ]


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


TheDesk = Annotated[Desk, Depends(_desk)]
