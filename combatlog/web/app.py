"""The application, and running it."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response

from combatlog.web import (
    campaigns,
    challenges,
    characters,
    chronicle,
    fights,
    links,
    pages,
    past_pages,
    problems,
    recording,
    screen,
    streams,
)
from combatlog.web.broadcast import Broadcast
from combatlog.web.description import describe
from combatlog.web.desks import Office
from combatlog.web.envelope import Envelope
from combatlog.web.host import Host, Obey
from combatlog.web.network import Reach

_ROUTERS = (
    *(campaigns.table, campaigns.gm, campaigns.host, characters.table, characters.gm),
    *(fights.table, streams.api, recording.gm, recording.seats, recording.pondering),
    *(challenges.table, challenges.seats, challenges.gm, links.gm),
    *(chronicle.table, chronicle.gm),
)


def application(
    database: str | Path,
    is_stopping: Callable[[], bool] = lambda: False,
    *,
    reach: Reach,
    host: Host | None = None,
    obey: Obey | None = None,
) -> FastAPI:
    app = FastAPI(
        title="combatlog",
        version=version("combatlog"),
        docs_url=None,  # Both of FastAPI's own pages load their scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.office, app.state.broadcast = Office(database), Broadcast(database, is_stopping)
    app.state.broadcast_of_the_past = Broadcast(database, is_stopping)
    app.state.reach, app.state.host, app.state.obey = reach, host, obey
    for router in _ROUTERS:
        app.include_router(router, prefix=pages.API)
    for router in (
        pages.anyone,
        pages.door,
        pages.table,
        past_pages.table,
        streams.for_pages,
        *screen.ROUTERS,
    ):
        app.include_router(router, include_in_schema=False)
    for kind in problems.KINDS:
        app.add_exception_handler(kind, _failed)
    app.add_middleware(Envelope)
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]
    return app


async def _failed(request: Request, error: Exception) -> Response:
    told, headers = problems.details(request, error), getattr(error, "headers", None)
    if told["status"] == 405:
        headers = {"Allow": ", ".join(problems.allowed(request))}
    if request.scope["path"].startswith("/api/"):
        return problems.response(told, headers)
    return pages.problem(request, told, headers)


def serve(
    database: str | Path,
    listener: socket.socket,
    *,
    reach: Reach,
    host: Host | None = None,
    obey: Obey | None = None,
) -> None:
    """Until Ctrl-C or SIGTERM."""
    sys.setswitchinterval(0.001)  # How long a busy reader can keep the others waiting, each time.
    config = uvicorn.Config(
        application(database, lambda: server.should_exit, reach=reach, host=host, obey=obey),
        access_log=False,  # A link has its token in the address.
        log_level="warning",
        lifespan="off",
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run([listener])
