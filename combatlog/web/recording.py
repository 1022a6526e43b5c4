"""The routes that record in a fight, and those that dispute it."""

from fastapi import APIRouter

from combatlog.render.data import Json
from combatlog.table.table import Table
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import (
    Amendment,
    Attack,
    Declaration,
    Joining,
    NewFight,
    Redoing,
    Undoing,
    Voiding,
    WhatIf,
)
from combatlog.web.gate import Admitted, ForASeat, ForTheGM, ForTheGMToPonder
from combatlog.web.writer import Writer, Writing

gm = APIRouter(prefix="/campaigns/{campaign}", tags=["Recording"], route_class=ForTheGM)
seats = APIRouter(prefix=gm.prefix, tags=gm.tags, route_class=ForASeat)
pondering = APIRouter(prefix=gm.prefix, tags=gm.tags, route_class=ForTheGMToPonder)

_RECORDED, _CORRECTED = shaped(answers.Recorded, 201), shaped(answers.Corrected, 201)
_UNDONE = shaped(answers.Undone, 201)


@gm.post("/fights", **_RECORDED)
def start_fight(writer: Writing, body: NewFight) -> Json:
    """It ends the one before. Wounds carry over from each character's last."""
    how, given = writer.how(body), body.model_dump(include={"rules", "reset", "date", "copies"})
    return writer.answer(writer.table().start(body.name, body.characters, how, **given))


@gm.post("/fights/{fight}/join", **_RECORDED)
def join_fight(writer: Writing, fight: str, body: Joining) -> Json:
    table, how = writer.table(fight), writer.how(body)
    return writer.answer(table.join(body.characters, how, count=body.count, reset=body.reset))


@seats.post("/fights/{fight}/entries", **_RECORDED)
def record_in_fight(writer: Writing, fight: str, body: Declaration) -> Json:
    """Record any action in this fight. A seat can record only its own characters' part."""
    return _declare(writer, writer.table(fight), body)


@seats.post("/entries", **_RECORDED)
def record(writer: Writing, body: Declaration) -> Json:
    """Record any action where the command line would: in the current fight, or between fights."""
    return _declare(writer, writer.table(), body)


def _declare(writer: Writer, table: Table, body: Declaration) -> Json:
    # As on the command line, `reason` is the action's own if it has one.
    options = body.options(table.campaign.system, by_a_player=table.caller.is_player)
    options["reason"] = body.reason
    how = writer.how(body)._replace(reason=None)
    return writer.answer(table.declare(body.command, options, how))


@pondering.post("/fights/{fight}/odds", **shaped(answers.Odds))
def odds(visitor: Admitted, fight: str, body: Attack) -> Json:
    """The exact chances of an attack before it is rolled. Nothing is stored."""
    return visitor.table(fight).odds(body.options()).as_data()


@pondering.post("/fights/{fight}/what-if", **shaped(answers.Difference))
def what_if(visitor: Admitted, fight: str, body: WhatIf) -> Json:
    """Change something, keep all the dice, and decide the rest again. Nothing is stored."""
    return visitor.table(fight).what_if(body.changes()).as_data()


@gm.post("/fights/{fight}/amend", **_CORRECTED)
def amend(writer: Writing, fight: str, body: Amendment) -> Json:
    """Store a what-if, with its reason. What it replaces stays in the log."""
    table, how = writer.table(fight), writer.how(body)
    told = writer.answer(table.amend(body.changes(), body.reason, how, let_stand=body.let_stand))
    # What would have been is not in the log, so a retry could not be told it. `what-if` has it.
    return told | {"after": told["before"]} if body.let_stand else told


@gm.post("/fights/{fight}/void", **_CORRECTED)
def void(writer: Writing, fight: str, body: Voiding) -> Json:
    """Take an entry out, and decide the rest again."""
    return writer.answer(writer.table(fight).void(body.entry, body.reason, writer.how(body)))


@gm.post("/undo", **_UNDONE)
def undo_the_last(writer: Writing, body: Undoing | None = None) -> Json:
    """Take back the last thing that was recorded in the campaign, whatever it was."""
    return writer.answer(writer.table().undo(writer.how(body or Undoing())))


@gm.post("/fights/{fight}/undo", **_UNDONE)
def undo(writer: Writing, fight: str, body: Undoing | None = None) -> Json:
    """Take back the last thing that was recorded in this fight. For `latest`, it is `/undo`."""
    return writer.answer(writer.table(fight).undo(writer.how(body or Undoing())))


@gm.post("/redo", **_UNDONE)
def redo(writer: Writing, body: Redoing | None = None) -> Json:
    """Take back the last undo, unless something else has been recorded since."""
    return writer.answer(writer.table().redo(writer.how(body or Redoing())))
