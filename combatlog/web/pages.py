"""The pages for a browser. They only read."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from combatlog.engine.words.scene import Line
from combatlog.render import history as story
from combatlog.render.data import Json
from combatlog.render.html import Live, framed_page, replay_page
from combatlog.render.html.frames import replay_data
from combatlog.service import tokens
from combatlog.service.history import SOURCES, History, Moment
from combatlog.service.stats import Totals
from combatlog.web.gate import COOKIE, Admitted, AllAdmitted, ByLink, ForTheTable
from combatlog.web.paging import Paging
from combatlog.web.visitor import Visitor

API = "/api/v1"

_COOKIE_SECONDS = 365 * 24 * 60 * 60
_FIGHTS_SHOWN = 30
_TEMPLATES = Environment(
    loader=PackageLoader("combatlog.web", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

door = APIRouter(route_class=ByLink)
table = APIRouter(prefix="/campaigns/{campaign}", route_class=ForTheTable)


def _home(visitor: Visitor) -> str:
    return f"/campaigns/{quote(visitor.campaign.id, safe='')}"


def _page(template: str, title: str, **values: object) -> str:
    return framed_page(title, _TEMPLATES.get_template(template).render(title=title, **values))


def problem(told: Json, headers: Mapping[str, str] | None) -> Response:
    page = _page("problem.html", told["title"], **{key: told[key] for key in ("status", "detail")})
    return HTMLResponse(page.encode(errors="replace"), told["status"], headers)


@door.get("/")
def enter(request: Request, visitors: AllAdmitted, token: str | None = None) -> Response:
    """A link's token is traded for a cookie, and the redirect takes it out of the address bar."""
    if len(visitors) > 1:
        homes = [(visitor.campaign.name, _home(visitor)) for visitor in visitors]
        return HTMLResponse(_page("campaigns.html", "Campaigns", homes=homes))
    response = RedirectResponse(_home(visitors[0]), 303)
    if token:
        response.set_cookie(
            COOKIE + visitors[0].campaign.id,
            tokens.reading_key(token),
            _COOKIE_SECONDS,
            secure=request.url.scheme == "https",
            httponly=True,
            samesite="lax",  # With `strict`, a link that is followed from a chat would not work.
        )
    return response


@table.get("")
def campaign_page(visitor: Admitted, cursor: str | None = None) -> HTMLResponse:
    campaign = visitor.campaign
    latest_first = (one for one in visitor.table().fights(backwards=True) if not one.interlude)
    paging = Paging(cursor, _FIGHTS_SHOWN)
    fights, older = paging.of(latest_first, lambda one: one.number)
    page = _page(
        "campaign.html",
        campaign.name,
        visitor=visitor,
        home=_home(visitor),
        fights=fights,
        older=older,
        cast=visitor.table().characters(),
    )
    return HTMLResponse(page)


@table.get("/fights/{fight}")
def fight_page(visitor: Admitted, fight: str) -> HTMLResponse:
    (view, steps), home = visitor.table(fight).view(), _home(visitor)
    here = f"{home}/fights/{view.fight.number}"
    live = Live(f"{API}{here}/stream", f"{here}/frames", home)
    return HTMLResponse(replay_page(view, steps, live))


@table.get("/fights/{fight}/frames")
def frames(visitor: Admitted, fight: str) -> JSONResponse:
    return JSONResponse(replay_data(*visitor.table(fight).view()))


class Chapter(NamedTuple):
    """One fight of a character's story."""

    number: int
    name: str
    entries: list[tuple[int, str, list[Line]]]


@table.get("/characters/{who}")
def character_page(visitor: Admitted, who: str) -> HTMLResponse:
    found = visitor.table().history(who).history
    one, chapters = found.character, list(_chapters(found))

    def totals_in(fight: int | None) -> Totals:
        (totals,) = visitor.table(str(fight) if fight else None).stats(one.id).totals.values()
        return totals

    totals, each = totals_in(None), (totals_in(chapter.number) for chapter in chapters)
    page = _page(
        "character.html",
        one.name,
        visitor=visitor,
        home=_home(visitor),
        totals=totals,
        by_fight=[
            (chapter.name, there.dealt.total(), there.taken.total())
            for chapter, there in zip(chapters, each, strict=True)
        ],
        by_source=[
            (source, totals.dealt[source], totals.taken[source])
            for source in SOURCES
            if totals.dealt[source] or totals.taken[source]
        ],
        distance=lambda record: visitor.campaign.system.units.knockback(record.distance),
        chapters=chapters,
    )
    return HTMLResponse(page)


def _chapters(found: History) -> Iterator[Chapter]:
    moments = (item for item in found.story if isinstance(item, Moment))
    for (number, name), in_fight in groupby(moments, lambda m: (m.fight_number, m.fight)):
        entries = []
        for entry, in_entry in groupby(in_fight, lambda moment: moment.link.at.entry):
            alike = list(in_entry)
            lines = [line for moment in alike for line in story.moment_lines(moment)]
            entries.append((entry, story.title(alike[0]), lines))
        yield Chapter(number, name, entries)
