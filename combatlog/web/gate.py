"""Who gets in. A route's class checks the token, before anything else in the request is read.

Only the Authorization header can write, and a browser adds that for no other site unless CORS
lets it, which nothing here does. Coming from this machine earns no trust, and cookies are bound
to a host name, so a site that rebinds its own name to 127.0.0.1 is a stranger like any other.
"""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Annotated, Any

import anyio
from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from combatlog.service import tokens
from combatlog.service.log import Log
from combatlog.web.visitor import Visitor

COOKIE = "combatlog-"
"""With a campaign's id after it, so that one browser can follow several."""
MOST_AT_ONCE = 16
"""Requests, each with its own connection. The rest wait, and Postgres is not run out of them."""

_MOST_COOKIES = 20


class Gate:
    def __init__(self, database: str | Path) -> None:
        self.database = database
        self.room = anyio.Semaphore(MOST_AT_ONCE)


def holders(log: Log, keys: list[str]) -> list[Visitor]:
    """Those of these reading keys that open a campaign, of which there must be one."""
    found = filter(None, (tokens.holder_of(log, key) for key in keys))
    if visitors := [Visitor(token, log.campaign(token.campaign)) for token in found]:
        return visitors
    said = "That token is not valid, or has been revoked." if keys else "This needs a token."
    raise HTTPException(401, f"{said} Ask the GM for one.", {"WWW-Authenticate": "Bearer"})


def _keys(request: Request) -> list[str]:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [tokens.reading_key(secret.strip())]
    if request.method != "GET":
        return []
    return [key for name, key in request.cookies.items() if name.startswith(COOKIE)][:_MOST_COOKIES]


class ForTheTable(APIRoute):
    """Any of the campaign's tokens may read it."""

    def keys(self, request: Request) -> list[str]:
        return _keys(request)

    def lets_players_in(self, request: Request) -> bool:
        return request.method == "GET"

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            gate: Gate = request.app.state.gate
            async with gate.room:
                with Log(gate.database) as log:
                    await run_in_threadpool(self._admit, request, log)
                    return await handle(request)

        return guarded

    def _admit(self, request: Request, log: Log) -> None:
        visitors = holders(log, self.keys(request))
        if (campaign := request.path_params.get("campaign")) is not None:
            visitors = [visitor for visitor in visitors if visitor.is_at(campaign)]
        if not visitors:  # The same whether or not there is such a campaign.
            raise HTTPException(403, "That token is for another campaign.")
        if visitors[0].is_player and not self.lets_players_in(request):
            raise HTTPException(403, "This needs a GM's token.")
        request.state.visitor, request.state.visitors = visitors[0], visitors


class ForTheGM(ForTheTable):
    def lets_players_in(self, request: Request) -> bool:
        return False


class ByLink(ForTheTable):
    """The one place where a token may be in the address."""

    def keys(self, request: Request) -> list[str]:
        secret = request.query_params.get("token")
        return _keys(request) if secret is None else [tokens.reading_key(secret)]


async def _visitor(request: Request, campaign: str) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


async def _visitors(request: Request) -> list[Visitor]:
    visitors: list[Visitor] = request.state.visitors
    return visitors


Admitted = Annotated[Visitor, Depends(_visitor)]
AllAdmitted = Annotated[list[Visitor], Depends(_visitors)]
