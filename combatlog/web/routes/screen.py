"""The routes of the GM's screen and the seats. Only those pages use them, so they can change."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from combatlog import html
from combatlog.campaign import retries
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import MAX_LIST, MAX_TEXT, Name, Text
from combatlog.features.carrying import text as carrying_text
from combatlog.features.comparison.text import as_rows
from combatlog.features.corrections import Finding
from combatlog.features.recording.drafts import Draft
from combatlog.games import every_game
from combatlog.output.reply import Json, Reply
from combatlog.web import screen_data
from combatlog.web.auth import (
    Admitted,
    AllAdmitted,
    AnyKeyRoute,
    AnyTokenRoute,
    GMReadOnlyPost,
    GMRoute,
    SeatReadOnlyPost,
    SeatRoute,
)
from combatlog.web.host import Host, RunLine
from combatlog.web.request_bodies import Body, Carrying, InAFight, NewCharacter, NewWeapon, WhatIf
from combatlog.web.routes import pages
from combatlog.web.routes import tokens as links
from combatlog.web.writer import Writing

_ROOT = "/api/table"
_IN_A_CAMPAIGN = _ROOT + "/{campaign}"

anyone = APIRouter()
any_key = APIRouter(prefix=_ROOT, route_class=AnyKeyRoute)
table, seats, seat_read_only, gm, gm_read_only = (
    APIRouter(prefix=_IN_A_CAMPAIGN, route_class=gate)
    for gate in (AnyTokenRoute, SeatRoute, SeatReadOnlyPost, GMRoute, GMReadOnlyPost)
)
ROUTERS = anyone, any_key, table, seats, seat_read_only, gm, gm_read_only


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
        "games": list(map(screen_data.game, every_game())) if host else [],
    }


@table.get("/turn")
def turn(visitor: Admitted, fight: str | None = None) -> Json:
    return screen_data.turn(visitor, fight)


@gm.get("/sheets")
def sheets(visitor: Admitted) -> Json:
    return screen_data.sheets(visitor.campaign)


@gm_read_only.post("/codes")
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


@seat_read_only.post("/fights/{fight}/form")
def form(visitor: Admitted, fight: str, body: Drafted) -> Json:
    fields = visitor.table(fight).form(body.command, body.options)
    return {"fields": [field._asdict() for field in fields]}


@table.get("/fights/{fight}/entries/{entry}/form")
def form_of_an_entry(visitor: Admitted, fight: str, entry: int) -> Json:
    return screen_data.changeable(visitor.table(fight).why(entry).step, visitor.is_player)


@seat_read_only.post("/fights/{fight}/rehearse")
def rehearse(visitor: Admitted, fight: str, body: Drafted) -> Json:
    table = visitor.table(fight)
    return screen_data.rehearsal(visitor, table.status().state, table.rehearse(body.draft()))


@seats.post("/fights/{fight}/play", status_code=201)
def play(writer: Writing, fight: str, body: Drafted) -> Reply:
    return writer.table(fight).play(body.draft(), writer.how(body))


@gm.post("/fights/{fight}/roll-all", status_code=201)
def roll_all(writer: Writing, fight: str, body: InAFight) -> Reply:
    """What NPCs owe. Each roll is an entry, so a retry finds none owed."""
    how = writer.how(body)
    replies = writer.table(fight).roll_all(None, how._replace(signature=how.signature.unkeyed()))
    return replies[-1]


@gm_read_only.post("/fights/{fight}/compare")
def compare(visitor: Admitted, fight: str, body: WhatIf) -> Json:
    return _compared(visitor.table(fight).what_if(body.changes()))


@gm.get("/challenges/{number}/compare")
def compare_a_challenge(visitor: Admitted, number: int) -> Json:
    reply = visitor.table().what_if_accepted(number)
    return _compared(reply) if reply else {"parts": []}


def _compared(reply: Finding) -> Json:
    return {"parts": as_rows(reply.rework) + carrying_text.as_rows(reply)}


@gm.post("/characters", status_code=201)
def add_character(writer: Writing, body: Typed) -> Reply:
    """With their weapon, or not at all."""
    table, how = writer.table(), writer.how(body)
    with table.campaign.writing():
        reply = table.add_character(body.name, body.sheet, how)
        if body.weapon and not reply.is_repeat:
            how = how._replace(signature=how.signature.unkeyed())
            table.change_weapon(body.name, body.weapon.name, body.weapon.values, how, add=True)
    return reply


@gm.post("/line", status_code=201)
def line(writer: Writing, request: Request, body: Line) -> Json:
    run_line: RunLine | None = request.app.state.run_line
    if run_line is None:
        raise Refused("This server takes no commands.")
    table = writer.table()
    signature = writer.how(body).signature._replace(by=table.caller.name)
    with table.campaign.writing():
        if retries.earlier(table.campaign, signature):
            return {"said": "That was stored the first time."}
        return {"said": run_line(table.campaign, body.text, signature)}
