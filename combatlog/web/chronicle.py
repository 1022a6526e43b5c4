"""The routes that look back over a campaign, and those that keep its sessions and dates."""

from typing import Annotated

from fastapi import APIRouter, Query

from combatlog.render.data import Json
from combatlog.service.stats import By
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import Body, Labelling
from combatlog.web.gate import Admitted, ForTheGM, ForTheTable
from combatlog.web.paging import Paged
from combatlog.web.periods import Narrowed
from combatlog.web.writer import Writing

table = APIRouter(prefix="/campaigns/{campaign}", tags=["Looking back"], route_class=ForTheTable)
gm = APIRouter(prefix=table.prefix, tags=["Sessions and dates"], route_class=ForTheGM)


@table.get("/sessions", **shaped(answers.Sessions))
def list_sessions(visitor: Admitted, paging: Paged) -> Json:
    """Oldest first."""
    page, cursor = paging.of(visitor.table().sessions(), lambda one: one.number)
    return {"sessions": [one._asdict() for one in page], "next": cursor}


@gm.post("/sessions", **shaped(answers.Labelled, 201))
def start_session(writer: Writing, body: Labelling | None = None) -> Json:
    """It ends the one before."""
    body = body or Labelling()
    return writer.answer(writer.table().start_session(body.name, body.date, writer.how(body)))


@gm.post("/sessions/end", **shaped(answers.Labelled, 201))
def end_session(writer: Writing) -> Json:
    """The answer has the `checkpoint` to post."""
    return writer.answer(writer.table().end_session(writer.how(Body())))


@gm.patch("/sessions/{number}", **shaped(answers.Labelled))
def rename_session(writer: Writing, number: int, body: Labelling) -> Json:
    table, how = writer.table(), writer.how(body)
    return writer.answer(table.rename_session(number, body.name, body.date, how))


@gm.patch("/fights/{fight}", **shaped(answers.Labelled))
def rename_fight(writer: Writing, fight: str, body: Labelling) -> Json:
    return writer.answer(writer.table(fight).rename_fight(body.name, body.date, writer.how(body)))


@table.get("/recap", **shaped(answers.Recap))
def recap(visitor: Admitted) -> Json:
    """The whole campaign's story, in plain sentences."""
    return visitor.table().recap(everything=True).as_data()


@table.get("/sessions/{number}/recap", **shaped(answers.Recap))
def recap_of_a_session(visitor: Admitted, number: int) -> Json:
    return visitor.table().recap(number).as_data()


@table.get("/fights/{fight}/recap", **shaped(answers.Recap))
def recap_of_a_fight(visitor: Admitted, fight: str) -> Json:
    return visitor.table(fight).recap().as_data()


@table.get("/characters/{who}/ledger", **shaped(answers.Ledger))
def ledger(
    visitor: Admitted, within: Narrowed, who: str, pool: str | None = None, fight: str | None = None
) -> Json:
    """Every change to a pool, with what it was for and the balance."""
    return visitor.table(fight).ledger(who, pool, within).as_data()


@table.get("/stats", **shaped(answers.Stats))
def stats(
    visitor: Admitted,
    within: Narrowed,
    who: str | None = None,
    fight: str | None = None,
    by: By | None = None,
) -> Json:
    """Damage, hits, knockbacks and knockouts. With `by`, the damage is divided up."""
    table = visitor.table(fight)
    return (table.stats_by(by, who, within) if by else table.stats(who, within)).as_data()


@table.get("/dice", **shaped(answers.Dice))
def dice(
    visitor: Admitted, within: Narrowed, who: str | None = None, fight: str | None = None
) -> Json:
    """The rolls seen against the rolls expected."""
    return visitor.table(fight).dice(who, within).as_data()


@table.get("/search", **shaped(answers.Found))
def search(
    visitor: Admitted,
    within: Narrowed,
    text: Annotated[str, Query(max_length=1000)] = "",
    types: Annotated[tuple[str, ...], Query(alias="type")] = (),
    rule: str | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    fight: str | None = None,
) -> Json:
    """The latest entries that have all the words, one of the types, and the rule."""
    return visitor.table(fight).search(text, within, types=types, rule=rule, limit=limit).as_data()
