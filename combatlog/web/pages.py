"""The pages for a browser. They only read."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from combatlog.engine.kernel.errors import Refused
from combatlog.engine.words.scene import Line
from combatlog.render import history as story
from combatlog.render import html
from combatlog.render.data import Json
from combatlog.render.html.reel import Reel
from combatlog.service import tokens
from combatlog.service.history import SOURCES, Moment, day_at
from combatlog.service.stats import Totals
from combatlog.table.replies import ListedFight
from combatlog.web import feeds
from combatlog.web.gate import COOKIE, Admitted, AllAdmitted, ByLink, ForTheTable
from combatlog.web.host import HOST
from combatlog.web.visitor import Visitor

API = "/api/v1"

_COOKIE_SECONDS = 365 * 24 * 60 * 60
_FIGHTS_SHOWN = 20
_CHAPTERS_SHOWN = 5
_TROUBLES = {
    401: "You need a link",
    403: "This needs another link",
    404: "That is not here",
    422: "That address does not work",
}
_TEMPLATES = Environment(
    loader=PackageLoader("combatlog.web", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

anyone = APIRouter()
door = APIRouter(route_class=ByLink)
table = APIRouter(prefix="/campaigns/{campaign}", route_class=ForTheTable)


def _day(at: str) -> str:
    day = day_at(at)
    return f"{day.day} {day:%b %Y}"


def _page(template: str, title: str, live: html.Live | None = None, **values: object) -> str:
    body = _TEMPLATES.get_template(template).render(title=title, day=_day, **values)
    return html.framed_page(title, body, live)


def _live(visitor: Visitor, at: str, fight: int | None = None) -> html.Live:
    view = "players" if visitor.is_player else "gm"
    return html.Live(visitor.address("live", view=view, fight=fight), at, visitor.address())


def problem(request: Request, told: Json, headers: Mapping[str, str] | None) -> Response:
    path, query, status = request.scope["path"], request.url.query, told["status"]
    if status == 404 and path.startswith("/campaigns/") and path.endswith("/"):
        return RedirectResponse(f"{path.rstrip('/')}{'?' * bool(query)}{query}", 308)
    visitor: Visitor | None = getattr(request.state, "visitor", None)
    page = _page(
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
    if len(homes) > 1:
        return HTMLResponse(_page("campaigns.html", "Campaigns", homes=homes))
    ((home, visitor),) = homes.items()
    response = RedirectResponse(home, 303)
    if token:
        remember(request, response, visitor, token)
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
    """For a borrowed phone, or the table's screen."""
    response = RedirectResponse("/", 303, {"Clear-Site-Data": '"storage"'})
    for name in request.cookies:
        if name.startswith(COOKIE):
            response.delete_cookie(name)
    return response


class Leaf(NamedTuple):
    """Some fights, latest first, and the cursors of the pages on each side."""

    fights: list[ListedFight]
    older: int | None
    newer: int | None
    is_latest: bool


def _leaf(visitor: Visitor, cursor: str | None, size: int, who: str | None = None) -> Leaf:
    """The page has those before fight `cursor`. A character's has what came between fights too."""
    if cursor and not (cursor.isascii() and cursor.isdigit() and len(cursor) < 10):
        raise Refused("There is no such page of fights.")

    def some(start: int | None, *, backwards: bool) -> list[ListedFight]:
        listed = visitor.table().fights(start, backwards=backwards, who=who)
        return list(islice((one for one in listed if who or not one.interlude), size + 1))

    fights = some(int(cursor) - 1 if cursor else None, backwards=True)
    later = some(int(cursor), backwards=False) if cursor else []
    older = fights[size - 1].number if fights[size:] else None
    return Leaf(fights[:size], older, later[size].number if later[size:] else None, not later)


@table.get("")
def campaign_page(visitor: Admitted, cursor: str | None = None) -> HTMLResponse:
    live = _live(visitor, feeds.CampaignPage.place(visitor))
    page = _page(
        "campaign.html",
        visitor.campaign.name,
        live,
        visitor=visitor,
        leaf=_leaf(visitor, cursor, _FIGHTS_SHOWN),
        cast=visitor.table().characters(),
    )
    return HTMLResponse(page)


@table.get("/fights/{fight}")
def fight_page(visitor: Admitted, fight: str) -> HTMLResponse:
    view = visitor.table(fight).view().view
    edition = Reel.kept_for(view)
    return HTMLResponse(html.fight_page(edition, _live(visitor, edition.mark, view.fight.number)))


@table.get("/fights/{fight}/frames", response_model=None)
def frames(visitor: Admitted, fight: str) -> Json:
    edition = Reel.kept_for(visitor.table(fight).view().view)
    return edition.data | {"mark": edition.mark}


class Told(NamedTuple):
    """What an entry had to do with one character."""

    number: int
    headline: str
    lines: list[Line]


@table.get("/characters/{who}")
def character_page(visitor: Admitted, who: str, cursor: str | None = None) -> HTMLResponse:
    """Only the latest fight on the page is told, with whatever has come after it."""
    one = visitor.table().story_of(who).character
    leaf = _leaf(visitor, cursor, _CHAPTERS_SHOWN, one.id)

    def totals_in(fight: int | None) -> Totals:
        (totals,) = visitor.table(str(fight) if fight else None).stats(one.id).totals.values()
        return totals

    totals, real = totals_in(None), [each for each in leaf.fights if not each.interlude]
    in_each = ((each, totals_in(each.number)) for each in leaf.fights)
    told = leaf.fights[: leaf.fights.index(real[0]) + 1] if real else leaf.fights
    page = _page(
        "character.html",
        one.name,
        _live(visitor, ""),
        visitor=visitor,
        who=one.id,
        totals=totals,
        leaf=leaf,
        by_fight=[(each, here.dealt.total(), here.taken.total()) for each, here in in_each],
        sources=[name for name in SOURCES if totals.dealt[name] or totals.taken[name]],
        distance=lambda record: visitor.campaign.system.units.knockback(record.distance),
        chapters=[(each, list(_entries(visitor, one.id, each))[::-1]) for each in told],
    )
    return HTMLResponse(page)


def _entries(visitor: Visitor, who: str, fight: ListedFight) -> Iterator[Told]:
    found = visitor.table(str(fight.number)).history(who).history.story
    moments = (item for item in found if isinstance(item, Moment))
    for entry, in_entry in groupby(moments, lambda moment: moment.link.at.entry):
        alike = list(in_entry)
        lines = [line for moment in alike for line in story.moment_lines(moment)]
        yield Told(entry, story.title(alike[0]), lines)
