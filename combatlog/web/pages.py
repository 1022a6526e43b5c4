"""The pages for a browser. They only read."""

from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from combatlog.render import html
from combatlog.render.data import Json
from combatlog.render.html.reel import Reel
from combatlog.service import tokens
from combatlog.web import feeds
from combatlog.web.gate import (
    COOKIE,
    Admitted,
    AllAdmitted,
    ByLink,
    ForTheTable,
    refuse_other_sites,
)
from combatlog.web.host import HOST
from combatlog.web.templates import leaf_of, live_on, page_of
from combatlog.web.visitor import LATEST, Visitor

API = "/api/v1"

_COOKIE_SECONDS = 365 * 24 * 60 * 60
_FIGHTS_SHOWN, _SESSIONS_SHOWN = 20, 3
_TROUBLES = {
    401: "You need a link",
    403: "This needs another link",
    404: "That is not here",
    422: "That address does not work",
}

anyone = APIRouter()
door = APIRouter(route_class=ByLink)
table = APIRouter(prefix="/campaigns/{campaign}", route_class=ForTheTable)


def problem(request: Request, told: Json, headers: Mapping[str, str] | None) -> Response:
    path, query, status = request.scope["path"], request.url.query, told["status"]
    if status == 404 and path.startswith("/campaigns/") and path.endswith("/"):
        return RedirectResponse(f"{path.rstrip('/')}{'?' * bool(query)}{query}", 308)
    visitor: Visitor | None = getattr(request.state, "visitor", None)
    page = page_of(
        "problem.html",
        _TROUBLES.get(status, "Something has gone wrong"),
        detail=told["detail"],
        home=None if status == 401 else visitor.address() if visitor else "/",
    )
    return HTMLResponse(page.encode(errors="replace"), status, headers)


@door.get("/")
def enter(request: Request, visitors: AllAdmitted, token: str | None = None) -> Response:
    """A link's token is traded for a cookie, and the redirect takes it out of the address bar."""
    homes = {visitor.address(): visitor for visitor in visitors}
    if len(homes) > 1 and not token:
        return HTMLResponse(page_of("campaigns.html", "Campaigns", homes=homes))
    response = RedirectResponse("/" if len(homes) > 1 else visitors[0].address(), 303)
    if token:
        remember(request, response, visitors[0], token)
    return response


def remember(request: Request, response: Response, visitor: Visitor, secret: str) -> None:
    response.set_cookie(
        f"{COOKIE}{HOST if visitor.token.id == HOST else visitor.campaign.id}-{visitor.token.role}",
        tokens.reading_key(secret),
        _COOKIE_SECONDS,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",  # With `strict`, a link that is followed from a chat would not work.
    )


@anyone.post("/forget")
def forget(request: Request) -> Response:
    """Drop the cookies. The page drops the keys, as Clear-Site-Data is ignored over plain HTTP."""
    refuse_other_sites(request)
    response = RedirectResponse("/", 303)
    for name in request.cookies:
        if name.startswith(COOKIE):
            response.delete_cookie(name)
    return response


@table.get("")
def campaign_page(visitor: Admitted, cursor: str | None = None) -> HTMLResponse:
    live = live_on(visitor, feeds.CampaignPage.place(visitor))
    page = page_of(
        "campaign.html",
        visitor.campaign.name,
        live,
        visitor=visitor,
        leaf=leaf_of(visitor, cursor, _FIGHTS_SHOWN),
        cast=visitor.table().characters(),
        sessions=visitor.table().sessions(_SESSIONS_SHOWN + 1)[::-1],
        most_sessions=_SESSIONS_SHOWN,
    )
    return HTMLResponse(page)


@table.get("/fights/{fight}")
def fight_page(visitor: Admitted, fight: str) -> Response:
    if fight == LATEST and not feeds.newest_fight(visitor):
        return RedirectResponse(visitor.address(), 303)
    view = visitor.table(fight).view().view
    edition = Reel.kept_for(view)
    return HTMLResponse(html.fight_page(edition, live_on(visitor, edition.mark, view.fight.number)))


@table.get("/fights/{fight}/frames", response_model=None)
def frames(visitor: Admitted, fight: str) -> Json:
    edition = Reel.kept_for(visitor.table(fight).view().view)
    return edition.data | {"mark": edition.mark}
