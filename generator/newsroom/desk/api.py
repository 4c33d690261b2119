"""The JSON API."""

from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Query, Response, UploadFile

from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import open_archive, transaction
from statwire.generator.newsroom.desk import schemas
from statwire.generator.newsroom.desk.desk import TheDesk
from statwire.generator.newsroom.review import Action, log, review
from statwire.generator.newsroom.stories import Edit, as_published, entries, entry_of
from statwire.generator.publishing.document import encode
from statwire.generator.publishing.formats import render_document

_MEDIA = {"text": "text/plain", "md": "text/markdown", "html": "text/html"}


def _problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": schemas.Problem} for status in statuses}


router = APIRouter(prefix="/api", responses=_problems(401, 422))


@router.get(
    "/reports",
    tags=["Stories"],
    response_model=schemas.Report,
    responses={200: {"content": {media: {} for media in _MEDIA.values()}}, **_problems(404)},
)
async def write_report(order: Annotated[schemas.Order, Query()], desk: TheDesk) -> Response:
    """One story, exactly as `statwire report` gives it. Name a dataset, an upload or both."""
    story = await desk.writers.rendered(await desk.stock(order), order)
    return Response(story, media_type=_MEDIA.get(order.format, "application/json"))


@router.get("/datasets", tags=["Stories"])
def list_datasets(desk: TheDesk) -> list[schemas.Dataset]:
    return desk.datasets()


@router.get("/languages", tags=["Stories"])
def list_languages(desk: TheDesk) -> list[schemas.Language]:
    return desk.languages()


@router.get("/places", tags=["Stories"], responses=_problems(404))
async def list_places(
    source: Annotated[schemas.SourceInLanguage, Query()], desk: TheDesk
) -> list[schemas.Place]:
    """The blocs, countries and regions that a dataset or an upload has figures for."""
    return await desk.places(await desk.stock(source), source.lang)


@router.post("/uploads", tags=["Stories"], status_code=HTTPStatus.CREATED, responses=_problems(413))
def upload_file(file: UploadFile, desk: TheDesk) -> schemas.Upload:
    """Any file that `statwire read` takes. Only the last few are kept."""
    return desk.uploads.add(file.filename, file.file)


@router.get("/queue", tags=["Review"])
def list_queue(wanted: Annotated[schemas.QueueFilter, Query()]) -> list[schemas.Entry]:
    """Archived stories: those whose published text is in doubt, then the most unusual."""
    with open_archive() as archive:
        return list(map(schemas.Entry.model_validate, entries(archive, **dict(wanted))))


@router.get(
    "/queue/{story:path}",
    tags=["Review"],
    response_model=schemas.QueuedStory,
    responses=_problems(404),
)
def read_story(story: str) -> Response:
    """`story` is an id such as `inflation/FI/2024-09/fi`."""
    with open_archive() as archive, transaction(archive):
        entry = entry_of(archive, story)
        published, lines = as_published(archive, entry), log(archive, story)
    reply = {
        "entry": schemas.Entry.model_validate(entry).model_dump(),
        "story": msgspec.Raw(render_document(published, "json").encode()),
        "log": lines,
    }
    return Response(encode(reply), media_type="application/json")


@router.post("/queue/{story:path}", tags=["Review"], responses=_problems(404, 409))
def review_story(story: str, act: schemas.Review, desk: TheDesk) -> schemas.Entry:
    """Approve, edit, hold or revert. Nothing is saved if the story is past `revision`."""
    if act.edit and act.action is not Action.EDIT:
        raise StatwireError("Only the action `edit` takes an edit. Nothing was saved.")
    edit = Edit(act.edit.headline, act.edit.paragraphs) if act.edit else None
    with open_archive() as archive:
        entry = review(archive, story, act.revision, act.editor, act.action, edit)
    desk.story_changed(story)
    return schemas.Entry.model_validate(entry)


@router.get("/log", tags=["Review"])
def read_log(limit: Annotated[int, Query(ge=1, le=1000)] = 200) -> list[schemas.LogLine]:
    """What editors and Statwire have done, newest first."""
    with open_archive() as archive:
        return list(map(schemas.LogLine.model_validate, log(archive, limit=limit)))
