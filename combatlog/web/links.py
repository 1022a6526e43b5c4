"""The routes that let players in."""

import segno
from fastapi import APIRouter, Request

from combatlog.render import tokens as told
from combatlog.render.data import Json
from combatlog.service import tokens
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import NewToken
from combatlog.web.gate import Admitted, ForTheGM
from combatlog.web.host import Host

gm = APIRouter(prefix="/campaigns/{campaign}/tokens", tags=["Tokens"], route_class=ForTheGM)


@gm.get("", **shaped(answers.Tokens))
def list_tokens(visitor: Admitted) -> Json:
    campaign = visitor.campaign
    return {"tokens": [told.as_data(token, campaign) for token in tokens.all_of(campaign)]}


@gm.post("", **shaped(answers.Issued, 201))
def new_token(visitor: Admitted, request: Request, body: NewToken) -> Json:
    """It is shown this once, since only its hash is stored. So a retry makes another."""
    host: Host | None = request.app.state.host
    url = (host and host.url) or request.headers.get("origin") or str(request.base_url)
    issued = tokens.issue(visitor.campaign, "player", body.name, body.characters)
    made = told.issued_as_data(issued, visitor.campaign, url)
    return made | {"qr": _qr_code(made["link"])}


@gm.delete("/{which}", **shaped(answers.Token))
def revoke_token(visitor: Admitted, which: str) -> Json:
    """By its id or its name."""
    return told.as_data(tokens.revoke(visitor.campaign, which), visitor.campaign)


def _qr_code(link: str) -> Json:
    rows = segno.make_qr(link[:1000], error="m").matrix
    dark = ((x, y) for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return {"size": len(rows), "path": "".join(f"M{x} {y}h1v1h-1z" for x, y in dark)}
