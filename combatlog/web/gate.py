"""Who gets in. A route's class checks the token, before anything else in the request is read.

Only the Authorization header can write, and a browser adds that for no other site unless CORS
lets it, which nothing here does. A write that says it is from another site is refused as well.
Coming from this machine earns no trust, and cookies are bound to a host name, so a site that
rebinds its own name to 127.0.0.1 is a stranger like any other.
"""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from combatlog.service import tokens
from combatlog.service.log import Log
from combatlog.store.tokens import Token
from combatlog.web import serving
from combatlog.web.desks import Office
from combatlog.web.envelope import restore_slashes
from combatlog.web.host import Host
from combatlog.web.visitor import Pass, Visitor

COOKIE = "combatlog-"
"""With a campaign's id and a role after it, so that one browser can hold several."""

_MOST_COOKIES = 20


def _passes(log: Log, keys: list[str], host: Host | None) -> list[Pass]:
    """For those of these reading keys that open a campaign. A GM's come first."""
    log.database.refresh()
    found = sorted(filter(None, (tokens.holder_of(log, key) for key in keys)), key=lambda t: t.role)
    if host and host.is_among(keys):
        found = [*(host.token_for(each.id) for each in log.campaigns()), *found]
    return [Pass(token, log.campaign(token.campaign).row, token.role != "gm") for token in found]


def _shut_out(keys: list[str]) -> HTTPException:
    said = "That token is not valid, or has been revoked." if keys else "This needs a token."
    return HTTPException(401, f"{said} Ask the GM for one.", {"WWW-Authenticate": "Bearer"})


def refuse_other_sites(request: Request) -> None:
    """A program sends no Origin. A proxy may have changed the Host, which a browser vouches for."""
    headers = request.headers
    origin, site = headers.get("origin"), headers.get("sec-fetch-site")
    if request.method == "GET" or origin is None or site == "same-origin":
        return
    if site or origin.partition("://")[2] != headers.get("host"):
        raise HTTPException(403, "A page of another site cannot write here.")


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

    def lets_in(self, request: Request, player: Token) -> bool:
        return request.method == "GET"

    def writes(self, request: Request) -> bool:
        return request.method != "GET"

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            office: Office = request.app.state.office
            host: Host | None = request.app.state.host
            restore_slashes(request.path_params)
            async with office.door.lend() as log:
                passes = await run_in_threadpool(_passes, log, self.keys(request), host)
            passes = self.admitted(request, passes)
            refuse_other_sites(request)
            await serving.read_the_body(request)
            is_player = any(each.is_player for each in passes[:1])
            async with serving.desk(request, is_player, writes=self.writes(request)) as log:
                visitors = await run_in_threadpool(lambda: [each.at(log) for each in passes])
                request.state.log, request.state.visitors = log, visitors
                request.state.visitor = visitors[0] if visitors else None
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
        if passes[0].is_player and not self.lets_in(request, passes[0].token):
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
    def lets_in(self, request: Request, player: Token) -> bool:
        return False


class ForTheGMToPonder(ForTheGM):
    """It has a body, but stores nothing."""

    def writes(self, request: Request) -> bool:
        return False


class ForASeat(ForTheTable):
    """What a seat may then do is for the `Table` to say."""

    def lets_in(self, request: Request, player: Token) -> bool:
        return bool(player.characters)


class ForASeatToPonder(ForASeat, ForTheGMToPonder):
    pass


class ForAnyKey(ForTheTable):
    """The host's key gets in even where there is no campaign yet."""

    def lets_in(self, request: Request, player: Token) -> bool:
        return True

    def admitted(self, request: Request, passes: list[Pass]) -> list[Pass]:
        host: Host | None = request.app.state.host
        request.state.host = host if host and host.is_among(self.keys(request)) else None
        return passes if request.state.host else super().admitted(request, passes)


class ForTheHost(ForAnyKey):
    def admitted(self, request: Request, passes: list[Pass]) -> list[Pass]:
        passes = super().admitted(request, passes)
        if request.state.host is None:
            raise HTTPException(403, "This needs the link that `combatlog table` opened.")
        return passes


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
