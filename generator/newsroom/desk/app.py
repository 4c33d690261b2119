"""The desk's routes and guards, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Response
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from statwire.generator.newsroom.desk import api, playground, queue
from statwire.generator.newsroom.desk.desk import Desk
from statwire.generator.newsroom.desk.guard import Access, Guard
from statwire.generator.newsroom.desk.login import login_pages
from statwire.generator.newsroom.desk.refusals import explain_errors
from statwire.generator.newsroom.desk.rendering import page
from statwire.generator.publishing.site.rendering import STATIC


def create_app(desk: Desk, access: Access) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        desk.close()

    app = FastAPI(
        title="Statwire",
        summary="Eurostat tables in, checked news stories out.",
        version=version("statwire"),
        lifespan=lifespan,
        # FastAPI's own pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.desk = desk
    app.add_middleware(Guard, access=access)
    explain_errors(app)
    # The guard checks the token. This only puts it in the manual.
    documented = [Depends(HTTPBearer(auto_error=False))] if access.token else []
    app.include_router(api.router, dependencies=documented)
    app.include_router(playground.router)
    app.include_router(queue.router)
    if access.token:
        app.include_router(login_pages(access))

    @app.get("/docs", include_in_schema=False)
    def manual() -> Response:
        return page("manual")

    app.mount("/static/site", StaticFiles(directory=STATIC))
    app.mount("/static/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app
