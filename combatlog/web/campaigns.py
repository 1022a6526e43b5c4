"""The routes about a whole campaign."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel

from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import Name
from combatlog.render import imports
from combatlog.render.data import Json
from combatlog.render.text import unpainted
from combatlog.service import checkpoints
from combatlog.sheets.reading import PASTED
from combatlog.table.replies import EntryReply
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import NewCampaign, Noted, RulesChange
from combatlog.web.envelope import UPLOADS
from combatlog.web.gate import Admitted, AllAdmitted, ForTheGM, ForTheHost, ForTheTable
from combatlog.web.paging import Paged
from combatlog.web.visitor import Visitor
from combatlog.web.writer import Writing

table = APIRouter(prefix="/campaigns", tags=["Campaigns"], route_class=ForTheTable)
gm = APIRouter(prefix="/campaigns", tags=["Campaigns"], route_class=ForTheGM)
host = APIRouter(prefix="/campaigns", tags=["Campaigns"], route_class=ForTheHost)

_BYTES = {"schema": {"type": "string", "format": "binary"}}
_A_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": _BYTES}}}


def _as_data(visitor: Visitor, rules: Values) -> Json:
    campaign = visitor.campaign
    return {
        "id": campaign.id,
        "name": campaign.name,
        "system": campaign.system.name,
        "role": visitor.token.role,
        "rules": rules,
    }


@table.get("", **shaped(answers.Campaigns))
def list_campaigns(visitors: AllAdmitted, paging: Paged) -> Json:
    """Only the one that the token opens. Wherever a path has `campaign`, give its name or id."""
    page, cursor = paging.of(visitors, lambda visitor: visitor.campaign.id)
    return {
        "campaigns": [_as_data(each, each.campaign.house_rules()) for each in page],
        "next": cursor,
    }


@host.post("", **shaped(answers.Campaign, 201))
def new_campaign(request: Request, body: NewCampaign) -> Json:
    """Only with the key in the link that `combatlog table` opened."""
    campaign = request.state.log.new_campaign(body.name, body.system, body.rules)
    visitor = Visitor(request.state.host.token_for(campaign.id), campaign, is_player=False)
    return _as_data(visitor, campaign.house_rules())


@table.get("/{campaign}", **shaped(answers.Campaign))
def show_campaign(visitor: Admitted) -> Json:
    return _as_data(visitor, visitor.campaign.house_rules())


@gm.patch("/{campaign}", **shaped(answers.Campaign))
def change_house_rules(visitor: Admitted, writer: Writing, body: RulesChange) -> Json:
    """For fights that have not started."""
    told = writer.answer(writer.table().change_rules(body.rules, writer.how(body)))
    return _as_data(visitor, told["rules"])


class _Upload(BaseModel):
    name: Name = PASTED
    """What the file is called."""
    only: list[Name] = []
    npc: bool = False
    wounds: bool = False
    strict: bool = False
    dry_run: bool = False


async def _upload(request: Request) -> bytes:
    return await request.body()


@gm.post(f"/{{campaign}}{UPLOADS}", **shaped(answers.Imported, 201), openapi_extra=_A_FILE)
def import_characters(
    writer: Writing,
    raw: Annotated[bytes, Depends(_upload)],
    asked: Annotated[_Upload, Query()],
) -> Json:
    """The body is a file that `character import` reads, and the query has its options."""
    table, options = writer.table(), asked.model_dump(exclude={"name"})
    files = table.import_characters(raw, asked.name, writer.how(Noted()), **options)
    system = table.campaign.system
    report = imports.report(files, system, dry_run=asked.dry_run)
    told = imports.as_data(files, system, lambda recorded: EntryReply(recorded).as_data())
    return told | {"report": "\n".join(map(unpainted, report))}


@table.get("/{campaign}/powers", **shaped(answers.KnownPowers))
def known_powers(visitor: Admitted) -> Json:
    """The game's own table of them."""
    return visitor.table().known_powers().as_data()


@gm.get("/{campaign}/audit", **shaped(answers.Audit))
def audit(visitor: Admitted, fight: str | None = None, checkpoint: str | None = None) -> Json:
    """Check the log against its hashes and the rules. One that fails is a 200 with `ok` false."""
    return visitor.table(fight).audit(checkpoint).as_data()


@gm.get("/{campaign}/checkpoint", **shaped(answers.Checkpoint))
def checkpoint(visitor: Admitted) -> Json:
    """A line that vouches for the log so far."""
    return {"checkpoint": checkpoints.checkpoint(visitor.campaign)}
