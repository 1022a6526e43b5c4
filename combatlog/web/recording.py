"""The routes that record in a fight, and those that dispute it."""

from fastapi import APIRouter

from combatlog.render import data
from combatlog.render.data import Json
from combatlog.service import dispute, lineup, requests
from combatlog.service.log import Fight
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import (
    Amendment,
    Declaration,
    InAFight,
    Joining,
    NewFight,
    Voiding,
    WhatIf,
)
from combatlog.web.gate import Admitted, ForTheGM
from combatlog.web.writer import Writing, entry_in

gm = APIRouter(prefix="/campaigns/{campaign}", tags=["Recording"], route_class=ForTheGM)

_RECORDED, _CORRECTED = shaped(answers.Recorded, 201), shaped(answers.Corrected, 201)


@gm.post("/fights", **_RECORDED)
def start_fight(writer: Writing, body: NewFight) -> Json:
    """It ends the one before. Wounds carry over from each character's last."""

    def write() -> None:
        lineup.start_fight(
            writer.campaign,
            body.name,
            body.characters,
            rules=body.rules,
            reset=body.reset,
            how=body.how(),
        )

    return entry_in(writer.once(body, write))


@gm.post("/fights/{fight}/join", **_RECORDED)
def join_fight(writer: Writing, fight: str, body: Joining) -> Json:
    def write(it: Fight) -> None:
        lineup.join_fight(it, body.characters, count=body.count, reset=body.reset, how=body.how())

    return writer.into(fight, body, write)


@gm.post("/fights/{fight}/entries", **_RECORDED)
def record_in_fight(writer: Writing, fight: str, body: Declaration) -> Json:
    """Record any action in this fight."""
    return writer.into(fight, body, lambda it: it.record(*body.read(writer.campaign.system)))


@gm.post("/entries", **_RECORDED)
def record(writer: Writing, body: Declaration) -> Json:
    """Record any action where the command line would: in the current fight, or between fights."""
    campaign = writer.campaign

    def write() -> None:
        action, how = body.read(campaign.system)
        fight = campaign.fight() if how.after else lineup.fight_for(campaign, action)
        requests.expect(fight or campaign.newest(interludes=True), body.expected_entry)
        if fight:
            fight.record(action, how)
        else:
            lineup.record(campaign, action, how)

    return entry_in(writer.once(body, write))


@gm.post("/fights/{fight}/what-if", **shaped(answers.Difference))
def what_if(visitor: Admitted, fight: str, body: WhatIf) -> Json:
    """Change something, keep all the dice, and decide the rest again. Nothing is stored."""
    changes = body.changes(visitor.campaign.system)
    return data.rework(dispute.what_if(visitor.fight(fight), changes).rework)


@gm.post("/fights/{fight}/amend", **_CORRECTED)
def amend(writer: Writing, fight: str, body: Amendment) -> Json:
    """Store a what-if, with its reason. What it replaces stays in the log."""

    def write(it: Fight) -> None:
        changes = body.changes(writer.campaign.system)
        dispute.amend(it, changes, body.reason, let_stand=body.let_stand, how=body.how())

    return writer.into(fight, body, write)


@gm.post("/fights/{fight}/void", **_CORRECTED)
def void(writer: Writing, fight: str, body: Voiding) -> Json:
    """Take an entry out, and decide the rest again."""
    return writer.into(
        fight, body, lambda it: dispute.void(it, body.entry, body.reason, body.how())
    )


@gm.post("/fights/{fight}/undo", **_CORRECTED)
def undo(writer: Writing, fight: str, body: InAFight | None = None) -> Json:
    """Reverse the latest entry that is in force."""
    asked = body or InAFight()
    return writer.into(fight, asked, lambda it: dispute.undo(it, asked.how()))
