"""The page for trying datasets, files, languages and variation."""

from http import HTTPStatus
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Query, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup
from pydantic import BaseModel, Field

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.places import Bloc, bloc_of
from statwire.generator.model.plan import Length
from statwire.generator.model.report import Report
from statwire.generator.newsroom.desk.advice import advice_on
from statwire.generator.newsroom.desk.desk import Desk, TheDesk
from statwire.generator.newsroom.desk.refusals import status_of
from statwire.generator.newsroom.desk.rendering import link, page
from statwire.generator.newsroom.desk.schemas import (
    Choice,
    Code,
    Language,
    Name,
    Order,
    Seed,
    Source,
    Title,
)
from statwire.generator.newsroom.desk.shelf import Stock
from statwire.generator.publishing.document import displayed
from statwire.generator.publishing.site.story import article

_FIRST_DATASET = "inflation"

router = APIRouter(include_in_schema=False)


class Form(BaseModel):
    dataset: Name = ""
    upload: Name = ""
    select: list[Choice | Literal[""]] = Field([], max_length=50)
    title: Title = ""
    place: Code = ""
    period: Code = ""
    lang: list[Code] = Field(["en"], max_length=20)
    length: Length = Length.FULL
    variation: Literal["on", "off", "both"] = "on"
    seed: Seed | Literal[""] = 0


class Column(NamedTuple):
    order: Order
    language: str
    # Without variation, which the browser then asks for: it may take a model minutes to start.
    story: Markup


class Varied(Order):
    charts: bool = False
    marks: bool = False


@router.get("/")
async def playground(form: Annotated[Form, Query()], desk: TheDesk) -> Response:
    form.dataset = form.dataset or ("" if form.upload else _FIRST_DATASET)
    form.select = list(filter(None, form.select))
    view: dict[str, Any] = {
        "form": form,
        "datasets": await run_in_threadpool(desk.datasets),
        "languages": await run_in_threadpool(desk.languages),
        **dict.fromkeys(("upload", "advice", "lacks_title")),
        **dict.fromkeys(("places", "periods", "columns"), ()),
    }
    try:
        await _fill(view, form, desk)
    except StatwireError as error:
        advice = advice_on(error)
        # A file that holds several series is a question, not a failure.
        status = HTTPStatus.OK if advice.example else status_of(error)
        return page("playground", status, **view | {"advice": advice})
    return page("playground", **view)


@router.get("/varied")
async def varied(order: Annotated[Varied, Query()], desk: TheDesk) -> Response:
    def finish(report: Report) -> HTMLResponse:
        story = article(displayed(report), mark_edits=order.marks, charts=order.charts)
        return page("varied", story=story, report=report)

    return await desk.writers.report(await desk.stock(order), order, finish)


@router.post("/uploads")
def upload_file(file: UploadFile, form: Annotated[Form, Query()], desk: TheDesk) -> Response:
    upload = desk.uploads.add(file.filename, file.file)
    address = link("/", **form.model_dump(exclude_unset=True) | {"upload": upload.id})
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


async def _fill(view: dict[str, Any], form: Form, desk: Desk) -> None:
    """Whatever was found before an error stays on the page, to choose from again."""
    if form.upload:
        view["upload"] = desk.uploads.find(form.upload).upload
    source = Source(
        dataset=form.dataset or None,
        upload=form.upload or None,
        select=tuple(form.select),
        title=form.title.strip() or None,
    )
    stock = await desk.stock(source)
    view["lacks_title"] = not (stock.panel.dataset.title or stock.panel.dataset.terms)
    view["places"] = places = await desk.places(stock, "en")
    # The form still has the last table's place and period, which this one may lack.
    codes = [place.code for place in places]
    if form.place not in codes:
        form.place = Bloc.EU if Bloc.EU in codes else next(iter(codes), "")
    view["periods"] = periods = await run_in_threadpool(_periods, stock, form.place)
    if form.period not in periods:
        form.period = ""
    view["columns"] = await _columns(desk, stock, source, form, view["languages"])


async def _columns(
    desk: Desk, stock: Stock, source: Source, form: Form, languages: list[Language]
) -> list[Column]:
    names = {each.code: each.name for each in languages}
    settings = (False, True) if form.variation == "both" else (form.variation == "on",)
    is_alone = len(settings) * len(form.lang) == 1
    columns = []
    for lang in dict.fromkeys(form.lang):
        order = Order(
            **dict(source),
            place=form.place or None,
            period=form.period or None,
            lang=lang,
            length=form.length,
            seed=form.seed or 0,
            variation=False,
        )
        story = await desk.writers.report(
            stock, order, lambda report: article(displayed(report), charts=is_alone)
        )
        columns += [
            Column(order.model_copy(update={"variation": on}), names.get(lang, lang), story)
            for on in settings
        ]
    return columns


def _periods(stock: Stock, place: str) -> list[str]:
    rows = stock.panel.main.rows
    own = rows.values() if bloc_of(place) else [rows.get(place, {})]
    periods = {period for row in own for period, (value, _) in row.items() if value}
    return list(map(str, sorted(periods, reverse=True)))
