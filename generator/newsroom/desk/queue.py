"""The review queue's pages."""

from http import HTTPStatus
from typing import Annotated, Literal
from urllib.parse import quote, unquote

import msgspec
from fastapi import APIRouter, Cookie, Depends, Form, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from statwire.generator.model.errors import StatwireError
from statwire.generator.newsroom.archive import Archive, open_archive, transaction
from statwire.generator.newsroom.desk.desk import Desk, TheDesk
from statwire.generator.newsroom.desk.refusals import status_of, without_paths
from statwire.generator.newsroom.desk.rendering import link, page
from statwire.generator.newsroom.desk.schemas import Code, Name
from statwire.generator.newsroom.desk.wording import differences, fingerprint, text_of, typed
from statwire.generator.newsroom.review import Action, ConflictError, log, review
from statwire.generator.newsroom.stories import (
    Edit,
    Status,
    as_published,
    coverage,
    entries,
    entry_of,
    generated,
    tally,
)
from statwire.generator.publishing.site.story import article

_PER_PAGE = 50
_YEAR_SECONDS = 365 * 24 * 3600

router = APIRouter(include_in_schema=False)


class Beat(BaseModel):
    """The part of the queue that an editor is working through."""

    dataset: Name = ""
    lang: Code = ""


class Listing(Beat):
    status: Status | Literal["all"] = Status.PENDING
    page: int = Field(1, ge=1, le=10**6)


class Act(BaseModel):
    action: Action
    revision: int
    shown: str = ""
    editor: str = ""
    headline: str = ""
    body: str = ""


@router.get("/queue")
def queue(listing: Annotated[Listing, Query()], desk: TheDesk) -> Response:
    dataset, lang = listing.dataset or None, listing.lang or None
    with open_archive() as archive:
        found = entries(
            archive,
            dataset=dataset,
            lang=lang,
            status=listing.status if isinstance(listing.status, Status) else None,
            limit=_PER_PAGE + 1,
            offset=(listing.page - 1) * _PER_PAGE,
        )
        counts, (datasets, languages) = tally(archive, dataset, lang), coverage(archive)
    return page(
        "queue",
        listing=listing,
        entries=found[:_PER_PAGE],
        has_more=len(found) > _PER_PAGE,
        counts={**counts, "all": counts.total()},
        datasets=datasets,
        languages=languages,
        publisher=desk.publisher,
    )


@router.get("/queue/{story:path}")
def show_story(
    story: str,
    beat: Annotated[Beat, Depends()],
    desk: TheDesk,
    done: Action | None = None,
    statwire_editor: Annotated[str, Cookie()] = "",
) -> Response:
    with open_archive() as archive:
        return _story_page(archive, desk, story, beat, unquote(statwire_editor), done=done)


@router.post("/queue/{story:path}")
def review_story(
    story: str, beat: Annotated[Beat, Depends()], act: Annotated[Act, Form()], desk: TheDesk
) -> Response:
    text = typed(act.headline, act.body)
    draft = None if fingerprint(text) == act.shown or act.action is Action.REVERT else text
    if act.action is Action.EDIT and draft is None:
        return RedirectResponse(link(f"/queue/{quote(story)}", **dict(beat)), HTTPStatus.SEE_OTHER)
    with open_archive() as archive:
        try:
            revision = act.revision
            # Whichever button was pressed, what was typed is saved first.
            if draft:
                revision = review(archive, story, revision, act.editor, Action.EDIT, draft).revision
                desk.story_changed(story)
            if act.action is not Action.EDIT:
                review(archive, story, revision, act.editor, act.action)
                desk.story_changed(story)
        except StatwireError as error:
            return _story_page(archive, desk, story, beat, act.editor, draft=draft, error=error)
    address = link(f"/queue/{quote(story)}", **dict(beat), done=act.action)
    response = RedirectResponse(address, HTTPStatus.SEE_OTHER)
    response.set_cookie("statwire_editor", quote(act.editor[:200]), _YEAR_SECONDS, httponly=True)
    return response


@router.get("/log")
def show_log() -> Response:
    with open_archive() as archive:
        return page("log", log=log(archive), edit_in=_edit_in)


def _story_page(
    archive: Archive,
    desk: Desk,
    story: str,
    beat: Beat,
    editor: str,
    *,
    done: Action | None = None,
    draft: Edit | None = None,
    error: StatwireError | None = None,
) -> Response:
    # The text and the revision that the form names must be of one moment.
    with transaction(archive):
        entry = entry_of(archive, story)
        own = generated(archive, story)
        published, lines = as_published(archive, entry, own), log(archive, story)
    waiting = entries(
        archive,
        dataset=beat.dataset or None,
        lang=beat.lang or None,
        status=Status.PENDING,
        after=story if entry.status is Status.PENDING else None,
        limit=1,
    )
    text, is_conflict = text_of(published), isinstance(error, ConflictError)
    return page(
        "review",
        status_of(error) if error else HTTPStatus.OK,
        entry=entry,
        article=article(published),
        is_withdrawn=bool(own.get("withdrawn")),
        against_generated=entry.edit and differences(text, text_of(own)),
        against_draft=draft and is_conflict and differences(text, draft),
        text=draft or text,
        has_draft=draft is not None,
        shown=fingerprint(text),
        editor=editor,
        error=error and without_paths(error),
        done=done,
        beat=dict(beat),
        following=next(iter(waiting), None),
        log=lines,
        edit_in=_edit_in,
        publisher=desk.publisher,
    )


def _edit_in(detail: str) -> Edit:
    return msgspec.json.decode(detail, type=Edit)
