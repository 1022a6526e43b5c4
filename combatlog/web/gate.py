"""Who gets in. A route's class checks the token, before anything else in the request is read.

Only the Authorization header can write, and a browser adds that for no other site unless CORS
lets it, which nothing here does. Coming from this machine earns no trust, and cookies are bound
to a host name, so a site that rebinds its own name to 127.0.0.1 is a stranger like any other.
"""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from combatlog.service import tokens
from combatlog.service.log import Log
from combatlog.web import serving
from combatlog.web.desks import Office
from combatlog.web.envelope import restore_slashes
from combatlog.web.visitor import Pass, Visitor

COOKIE = "combatlog-"
"""With a campaign's id and a role after it, so that one browser can hold several."""

_MOST_COOKIES = 20


def _passes(log: Log, keys: list[str]) -> list[Pass]:
    """For those of these reading keys that open a campaign. A GM's come first."""
    log.database.refresh()
    found = sorted(filter(None, (tokens.holder_of(log, key) for key in keys)), key=lambda t: t.role)
    return [Pass(token, log.campaign(token.campaign).row, token.role != "gm") for token in found]


def _shut_out(keys: list[str]) -> HTTPException:
    said = "That token is not valid, or has been revoked." if keys else "This needs a token."
    return HTTPException(401, f"{said} Ask the GM for one.", {"WWW-Authenticate": "Bearer"})


class ForTheTable(APIRoute):
    """Any of the campaign's tokens may read it."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **settings: Any) -> None:
        is_a_read = set(settings.get("methods") or ()) == {"GET"}
        super().__init__(path, serving.encoding(endpoint) if is_a_read else endpoint, **settings)

    def keys(self, request: Request) -> list[str]:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return [tokens.reading_key(secret.strip())]
        cookies = request.cookies.items() if request.method == "GET" else ()
        return [key for name, key in cookies if name.startswith(COOKIE)][:_MOST_COOKIES]

    def lets_players_in(self, request: Request) -> bool:
        return request.method == "GET"

    def writes(self, request: Request) -> bool:
        return request.method != "GET"

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            office: Office = request.app.state.office
            restore_slashes(request.path_params)
            async with office.door.lend() as log:
                passes = await run_in_threadpool(_passes, log, self.keys(request))
            passes = self.admitted(request, passes)
            await serving.read_the_body(request)
            is_player = passes[0].is_player
            async with serving.desk(request, is_player, writes=self.writes(request)) as log:
                visitors = await run_in_threadpool(lambda: [each.at(log) for each in passes])
                request.state.visitor, request.state.visitors = visitors[0], visitors
                return await handle(request)

        return guarded

    def admitted(self, request: Request, passes: list[Pass]) -> list[Pass]:
        if not passes:
            raise _shut_out(self.keys(request))
        if (campaign := request.path_params.get("campaign")) is not None:
            passes = [each for each in passes if each.is_for(campaign)][:1]
        if not passes:  # The same whether or not there is such a campaign.
            raise HTTPException(403, "That token is for another campaign.")
        passes = self._in_the_view_asked_for(request, passes)
        if passes[0].is_player and not self.lets_players_in(request):
            raise HTTPException(403, "This needs a GM's token.")
        return passes

    def _in_the_view_asked_for(self, request: Request, passes: list[Pass]) -> list[Pass]:
        """One browser may hold both links, so an address says which `view` it is."""
        view = request.query_params.get("view")
        if view not in (None, "gm", "players"):
            raise HTTPException(422, "The view must be gm or players.")
        if view == "gm" and passes[0].is_player:
            raise _shut_out(self.keys(request))
        return [each._replace(is_player=each.is_player or view == "players") for each in passes]


class ForTheGM(ForTheTable):
    def lets_players_in(self, request: Request) -> bool:
        return False


class ForTheGMToPonder(ForTheGM):
    """It has a body, but stores nothing."""

    def writes(self, request: Request) -> bool:
        return False


class ByLink(ForTheTable):
    """The one place where a token may be in the address."""

    def keys(self, request: Request) -> list[str]:
        secret = request.query_params.get("token")
        return super().keys(request) if secret is None else [tokens.reading_key(secret)]


async def _visitor(request: Request, campaign: str) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


async def _visitors(request: Request) -> list[Visitor]:
    visitors: list[Visitor] = request.state.visitors
    return visitors


Admitted = Annotated[Visitor, Depends(_visitor)]
AllAdmitted = Annotated[list[Visitor], Depends(_visitors)]
