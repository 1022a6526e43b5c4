"""The routes that look back over a campaign, and those that keep its sessions and dates."""

from typing import Annotated

from fastapi import APIRouter, Query

from combatlog.features.dice.fairness import DiceReply
from combatlog.features.fights.listing import FightReply
from combatlog.features.ledger.reply import Ledger
from combatlog.features.recap.reply import RecapReply
from combatlog.features.search import Matches
from combatlog.features.sessions import ListedSession, SessionReply
from combatlog.features.stats.reply import Breakdown, By, StatsReply
from combatlog.output.reply import Keyed
from combatlog.web.auth import Admitted, AnyTokenRoute, GMRoute
from combatlog.web.paging import Page, Paged
from combatlog.web.request_bodies import Body, Labelling
from combatlog.web.within_query import WithinQuery
from combatlog.web.writer import Writing

table = APIRouter(prefix="/campaigns/{campaign}", tags=["Looking back"], route_class=AnyTokenRoute)
gm = APIRouter(prefix=table.prefix, tags=["Sessions and dates"], route_class=GMRoute)


class SessionList(Page):
    sessions: list[Keyed[ListedSession]]


@table.get("/sessions")
def list_sessions(visitor: Admitted, paging: Paged) -> SessionList:
    """Oldest first."""
    page, cursor = paging.of(visitor.table().sessions(), lambda one: one.number)
    return SessionList(sessions=page, next=cursor)


@gm.post("/sessions", status_code=201)
def start_session(writer: Writing, body: Labelling | None = None) -> SessionReply:
    """It ends the one before."""
    body = body or Labelling()
    return writer.table().start_session(body.name, body.date, writer.how(body))


@gm.post("/sessions/end", status_code=201)
def end_session(writer: Writing) -> SessionReply:
    """The answer has the `checkpoint` to post."""
    return writer.table().end_session(writer.how(Body()))


@gm.patch("/sessions/{number}")
def rename_session(writer: Writing, number: int, body: Labelling) -> SessionReply:
    table, how = writer.table(), writer.how(body)
    return table.rename_session(number, body.name, body.date, how)


@gm.patch("/fights/{fight}")
def rename_fight(writer: Writing, fight: str, body: Labelling) -> FightReply:
    return writer.table(fight).rename_fight(body.name, body.date, writer.how(body))


@table.get("/recap")
def recap(visitor: Admitted) -> RecapReply:
    """The whole campaign's story, in plain sentences."""
    return visitor.table().recap(everything=True)


@table.get("/sessions/{number}/recap")
def recap_of_a_session(visitor: Admitted, number: int) -> RecapReply:
    return visitor.table().recap(number)


@table.get("/fights/{fight}/recap")
def recap_of_a_fight(visitor: Admitted, fight: str) -> RecapReply:
    return visitor.table(fight).recap()


@table.get("/characters/{who}/ledger")
def ledger(
    visitor: Admitted,
    within: WithinQuery,
    who: str,
    pool: str | None = None,
    fight: str | None = None,
) -> Ledger:
    """Every change to a pool, with what it was for and the balance."""
    return visitor.table(fight).ledger(who, pool, within)


@table.get("/stats")
def stats(
    visitor: Admitted,
    within: WithinQuery,
    who: str | None = None,
    fight: str | None = None,
    by: By | None = None,
) -> StatsReply | Breakdown:
    """Damage, hits, knockbacks and knockouts. With `by`, the damage is divided up."""
    table = visitor.table(fight)
    return table.stats_by(by, who, within) if by else table.stats(who, within)


@table.get("/dice")
def dice(
    visitor: Admitted, within: WithinQuery, who: str | None = None, fight: str | None = None
) -> DiceReply:
    """The rolls seen against the rolls expected."""
    return visitor.table(fight).dice(who, within)


@table.get("/search")
def search(
    visitor: Admitted,
    within: WithinQuery,
    text: Annotated[str, Query(max_length=1000)] = "",
    types: Annotated[tuple[str, ...], Query(alias="type")] = (),
    rule: str | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    fight: str | None = None,
) -> Matches:
    """The latest entries that have all the words, one of the types, and the rule."""
    return visitor.table(fight).search(text, within, types=types, rule=rule, limit=limit)
