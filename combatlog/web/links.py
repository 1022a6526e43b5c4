"""The routes that let players in."""

from collections.abc import Iterable

import segno
from fastapi import APIRouter, Request

from combatlog.render import tokens as told
from combatlog.render.data import Json
from combatlog.service import tokens
from combatlog.service.log import Campaign
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import NewToken
from combatlog.web.gate import Admitted, ForTheGM
from combatlog.web.network import Address, Reach, is_only_for_this_machine

gm = APIRouter(prefix="/campaigns/{campaign}/tokens", tags=["Tokens"], route_class=ForTheGM)


@gm.get("", **shaped(answers.Tokens))
def list_tokens(visitor: Admitted) -> Json:
    campaign = visitor.campaign
    return {"tokens": [told.as_data(token, campaign) for token in tokens.all_of(campaign)]}


@gm.post("", **shaped(answers.Issued, 201))
def new_token(visitor: Admitted, request: Request, body: NewToken) -> Json:
    """It is shown this once, since only its hash is stored. So a retry makes another."""
    url = _addresses(request)[0].url
    issued = tokens.issue(visitor.campaign, "player", body.name, body.characters)
    made = told.issued_as_data(issued, visitor.campaign, url)
    return made | {"qr": _qr_code(made["link"])}


@gm.delete("/{which}", **shaped(answers.Token))
def revoke_token(visitor: Admitted, which: str) -> Json:
    """By its id or its name."""
    return told.as_data(tokens.revoke(visitor.campaign, which), visitor.campaign)


def codes(request: Request, campaign: Campaign, secrets: Iterable[str], wanted: str | None) -> Json:
    """The links and QR codes of tokens that are already made, at one of the server's addresses."""
    addresses = _addresses(request)
    url = next((each.url for each in addresses if each.url == wanted), addresses[0].url)
    found = {}
    for secret in secrets:
        token = tokens.holder_of(campaign.log, tokens.reading_key(secret))
        if token and token.campaign == campaign.id:
            link = told.link(tokens.Issued(token, secret), url)
            found[token.id] = {"link": link, "qr": _qr_code(link)}
    return {
        "addresses": [each._asdict() for each in addresses],
        "address": url,
        "warning": _why_phones_are_shut_out(request),
        "codes": found,
    }


def _addresses(request: Request) -> list[Address]:
    """The machine's own, and the one that this request came by, which may be a proxy's."""
    reach: Reach = request.app.state.reach
    known, used = reach.addresses(), Address(_address_used(request), "as in this browser")
    is_known = any(each.url == used.url for each in known)
    if known and (reach.url or is_known or is_only_for_this_machine(used.url)):
        return known
    # `table` is for phones on the same network, whereas `serve` is often behind a proxy.
    return [*known, used] if request.app.state.host else [used, *known]


def _address_used(request: Request) -> str:
    return request.headers.get("origin") or str(request.base_url).rstrip("/")


def _why_phones_are_shut_out(request: Request) -> str | None:
    reach: Reach = request.app.state.reach
    if reach.addresses() or not is_only_for_this_machine(_address_used(request)):
        return None
    if not reach.is_private:
        return "This machine is on no network. Join the one that the phones are on, and look again."
    command = "table --share" if request.app.state.host else "serve --host 0.0.0.0"
    return f"Phones cannot reach this yet. Stop combatlog, and start it with: combatlog {command}"


def _qr_code(link: str) -> Json:
    rows = segno.make_qr(link[:1000], error="m").matrix
    dark = ((x, y) for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return {"size": len(rows), "path": "".join(f"M{x} {y}h1v1h-1z" for x, y in dark)}
