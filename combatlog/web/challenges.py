"""The routes that contest an entry, and those that settle it."""

from typing import Annotated

from fastapi import APIRouter, Path

from combatlog.engine.history.changes import Changes
from combatlog.engine.kernel.errors import Refused
from combatlog.render.data import Json
from combatlog.service.challenges import Outcome
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import Acceptance, NewChallenge, Rejection
from combatlog.web.gate import Admitted, ForASeat, ForTheGM, ForTheTable
from combatlog.web.paging import Paged
from combatlog.web.writer import Writing

table = APIRouter(prefix="/campaigns/{campaign}", tags=["Challenges"], route_class=ForTheTable)
seats = APIRouter(prefix=table.prefix, tags=table.tags, route_class=ForASeat)
gm = APIRouter(prefix=f"{table.prefix}/challenges", tags=table.tags, route_class=ForTheGM)

_Id = Annotated[int, Path(description="The challenge's id.")]
_ONE = shaped(answers.Challenge, 201)


@table.get("/challenges", **shaped(answers.Challenges))
def list_challenges(visitor: Admitted, paging: Paged, fight: str | None = None) -> Json:
    page, cursor = paging.of(visitor.table(fight).challenges(), lambda one: one.challenge.number)
    return {"challenges": [one.as_data() for one in page], "next": cursor}


@seats.post("/fights/{fight}/challenges", **_ONE)
def challenge(writer: Writing, fight: str, body: NewChallenge) -> Json:
    """Contest an entry. It can propose a change, as a what-if would."""
    changes, how = body.changes().but(entry=None), writer.how(body)
    return writer.answer(writer.table(fight).challenge(body.entry, body.reason, changes, how))


@gm.get("/{number}/what-if", **shaped(answers.Difference))
def what_if_accepted(visitor: Admitted, number: _Id) -> Json:
    """What the change that it proposes would do. Nothing is stored."""
    if reply := visitor.table().what_if_accepted(number):
        return reply.as_data()
    raise Refused(f"Challenge {number} proposes no change.")


@gm.post("/{number}/accept", **_ONE)
def accept(writer: Writing, number: _Id, body: Acceptance) -> Json:
    """Any change is stored as an amendment, in the same commit."""
    outcome: Outcome = "let stand" if body.let_stand else "accepted"
    table, how = writer.table(), writer.how(body)
    return writer.answer(table.settle(number, outcome, body.reason, body.changes(), how))


@gm.post("/{number}/reject", **_ONE)
def reject(writer: Writing, number: _Id, body: Rejection) -> Json:
    table, how = writer.table(), writer.how(body)
    return writer.answer(table.settle(number, "rejected", body.reason, Changes(), how))
