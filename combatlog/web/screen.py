"""The routes of the GM's screen and the seats. Only those pages use them, so they can change."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import MAX_LIST, MAX_TEXT, Name, Text
from combatlog.games import every_game
from combatlog.render import html, later
from combatlog.render.data import Json
from combatlog.render.dispute import as_rows
from combatlog.service import requests
from combatlog.table.drafts import Draft
from combatlog.table.replies import WhatIfReply
from combatlog.web import links, pages, panels
from combatlog.web.bodies import Body, Carrying, InAFight, NewCharacter, NewWeapon, WhatIf
from combatlog.web.gate import (
    Admitted,
    AllAdmitted,
    ForAnyKey,
    ForASeat,
    ForASeatToPonder,
    ForTheGM,
    ForTheGMToPonder,
    ForTheTable,
)
from combatlog.web.host import Host, Obey
from combatlog.web.writer import Writing

_ROOT = "/api/table"
_IN_A_CAMPAIGN = _ROOT + "/{campaign}"

anyone = APIRouter()
any_key = APIRouter(prefix=_ROOT, route_class=ForAnyKey)
table, seats, seats_pondering, gm, gm_pondering = (
    APIRouter(prefix=_IN_A_CAMPAIGN, route_class=gate)
    for gate in (ForTheTable, ForASeat, ForASeatToPonder, ForTheGM, ForTheGMToPonder)
)
ROUTERS = anyone, any_key, table, seats, seats_pondering, gm, gm_pondering


class Drafted(InAFight, Carrying):
    command: Name
    options: dict[Name, Any] = {}
    answers: Annotated[
        tuple[Annotated[str, Field(max_length=MAX_TEXT)], ...], Field(max_length=MAX_LIST)
    ] = ()

    def draft(self) -> Draft:
        return Draft(self.command, self.options, self.answers)


class Typed(NewCharacter):
    weapon: NewWeapon | None = None


class Line(Body):
    text: Text


class CodesWanted(Body):
    tokens: Annotated[tuple[Name, ...], Field(max_length=MAX_LIST)] = ()
    address: Text | None = None


@anyone.get("/table")
def table_page() -> HTMLResponse:
    """It is the same for everyone, and asks for all that it shows with the key that it is given."""
    return HTMLResponse(html.table_page())


@any_key.post("")
def sit_down(request: Request, response: Response, visitors: AllAdmitted) -> Json:
    """What the key opens. A cookie lets the browser read the campaign's other pages too."""
    host: Host | None = request.state.host
    secret = request.headers["authorization"].partition(" ")[2].strip()
    for visitor in visitors[:1]:
        pages.remember(request, response, visitor, secret)
    campaigns = sorted(
        (visitor.campaign for visitor in visitors),
        key=lambda each: each.id != (host and host.campaign),
    )
    return {
        "is_gm": bool(host) or not visitors[0].is_player,
        "is_seated": any(visitor.token.characters for visitor in visitors),
        "campaigns": [{"id": each.id, "name": each.name} for each in campaigns],
        "games": list(map(panels.game, every_game())) if host else [],
    }


@table.get("/turn")
def turn(visitor: Admitted, fight: str | None = None) -> Json:
    return panels.turn(visitor, fight)


@gm.get("/sheets")
def sheets(visitor: Admitted) -> Json:
    return panels.sheets(visitor.campaign)


@gm_pondering.post("/codes")
def codes(visitor: Admitted, request: Request, body: CodesWanted) -> Json:
    return links.codes(request, visitor.campaign, body.tokens, body.address)


@gm.get("/sessions")
def sessions(visitor: Admitted, most: Annotated[int, Query(ge=1, le=10**6)]) -> Json:
    """Newest first, with their fights."""
    table = visitor.table()
    found = table.sessions(most + 1)[::-1]
    first = min((number for one in found[:most] for number in one.fight_numbers), default=0)
    return {
        "sessions": [one._asdict() for one in found[:most]],
        "fights": [one._asdict() for one in table.fights(first)],
        "more": len(found) > most,
    }


@seats_pondering.post("/fights/{fight}/form")
def form(visitor: Admitted, fight: str, body: Drafted) -> Json:
    fields = visitor.table(fight).form(body.command, body.options)
    return {"fields": [field._asdict() for field in fields]}


@table.get("/fights/{fight}/entries/{entry}/form")
def form_of_an_entry(visitor: Admitted, fight: str, entry: int) -> Json:
    return panels.changeable(visitor.table(fight).why(entry).step, visitor.is_player)


@seats_pondering.post("/fights/{fight}/rehearse")
def rehearse(visitor: Admitted, fight: str, body: Drafted) -> Json:
    table = visitor.table(fight)
    return panels.rehearsal(visitor, table.status().state, table.rehearse(body.draft()))


@seats.post("/fights/{fight}/play", status_code=201)
def play(writer: Writing, fight: str, body: Drafted) -> Json:
    return writer.answer(writer.table(fight).play(body.draft(), writer.how(body)))


@gm.post("/fights/{fight}/roll-all", status_code=201)
def roll_all(writer: Writing, fight: str, body: InAFight) -> Json:
    """What NPCs owe. Each roll is an entry, so a retry finds none owed."""
    how = writer.how(body)
    replies = writer.table(fight).roll_all(None, how._replace(signature=how.signature.unkeyed()))
    return replies[-1].as_data()


@gm_pondering.post("/fights/{fight}/compare")
def compare(visitor: Admitted, fight: str, body: WhatIf) -> Json:
    return _compared(visitor.table(fight).what_if(body.changes()))


@gm.get("/challenges/{number}/compare")
def compare_a_challenge(visitor: Admitted, number: int) -> Json:
    reply = visitor.table().what_if_accepted(number)
    return _compared(reply) if reply else {"parts": []}


def _compared(reply: WhatIfReply) -> Json:
    return {
        "parts": as_rows(reply.finding.rework) + (later.as_rows(reply.later) if reply.later else [])
    }


@gm.post("/characters", status_code=201)
def add_character(writer: Writing, body: Typed) -> Json:
    """With their weapon, or not at all."""
    table, how = writer.table(), writer.how(body)
    with table.campaign.writing():
        reply = table.add_character(body.name, body.sheet, how)
        if body.weapon and not reply.is_repeat:
            how = how._replace(signature=how.signature.unkeyed())
            table.change_weapon(body.name, body.weapon.name, body.weapon.values, how, add=True)
    return reply.as_data()


@gm.post("/line", status_code=201)
def line(writer: Writing, request: Request, body: Line) -> Json:
    obey: Obey | None = request.app.state.obey
    if obey is None:
        raise Refused("This server takes no commands.")
    table = writer.table()
    signature = writer.how(body).signature._replace(by=table.caller.name)
    with table.campaign.writing():
        if requests.earlier(table.campaign, signature):
            return {"said": "That was stored the first time."}
        return {"said": obey(table.campaign, body.text, signature)}
