"""Writing stories for many requests at once."""

import asyncio
import zlib
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from cachetools import LRUCache

from statwire.generator.model.report import Report
from statwire.generator.newsroom.desk import limits
from statwire.generator.newsroom.desk.refusals import without_paths
from statwire.generator.newsroom.desk.schemas import Order
from statwire.generator.newsroom.desk.shelf import Stock
from statwire.generator.pipeline import Reporter, Studio
from statwire.generator.publishing.formats import render

_Result = TypeVar("_Result")


class Lane:
    """A studio and its reporters, which are not made for sharing, with a thread of their own."""

    def __init__(self, studio: Studio) -> None:
        self._studio, self._thread = studio, ThreadPoolExecutor(1)

    async def run(self, stock: Stock, job: Callable[[Reporter], _Result]) -> _Result:
        def work() -> _Result:
            if self._studio not in stock.reporters:
                stock.reporters[self._studio] = Reporter(stock.panel, self._studio)
            return job(stock.reporters[self._studio])

        return await asyncio.wrap_future(self._thread.submit(work))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class Writers:
    """For the event loop only. While a model loads, only new varied stories wait for it."""

    def __init__(self, new_studio: Callable[[], Studio]) -> None:
        self.plain, self._varied = Lane(new_studio()), Lane(new_studio())
        self._rendered: LRUCache[Hashable, bytes] = LRUCache(limits.STORY_BYTES_KEPT, len)

    async def report(
        self, stock: Stock, order: Order, finish: Callable[[Report], _Result]
    ) -> _Result:
        lane = self._varied if order.variation else self.plain
        return await lane.run(stock, lambda reporter: finish(_write(reporter, order)))

    async def rendered(self, stock: Stock, order: Order) -> bytes:
        key = (stock.key, order)
        if packed := self._rendered.get(key):
            return zlib.decompress(packed)
        story = await self.report(stock, order, lambda r: render(r, order.format).encode())
        # Packed, every story of a release day fits.
        self._rendered[key] = zlib.compress(story, 1)
        return story

    def close(self) -> None:
        self.plain.close()
        self._varied.close()


def _write(reporter: Reporter, order: Order) -> Report:
    report = reporter.report(
        order.place,
        order.period,
        order.lang,
        length=order.length,
        variation=order.variation,
        seed=order.seed,
    )
    # The model may be a folder, and the note says why one could not be loaded.
    model, note = (
        text and without_paths(text) for text in (report.variation.model, report.variation.note)
    )
    return replace(report, variation=replace(report.variation, model=model, note=note))
