"""The routes that read a fight."""

from fastapi import APIRouter

from combatlog.render.data import Json
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.gate import Admitted, ForTheTable
from combatlog.web.paging import Paged

table = APIRouter(prefix="/campaigns/{campaign}/fights", tags=["Fights"], route_class=ForTheTable)


@table.get("", **shaped(answers.Fights))
def list_fights(visitor: Admitted, paging: Paged) -> Json:
    """Oldest first. Wherever a path has `fight`, give its number, its name, or `latest`."""
    page, cursor = paging.of(visitor.table().fights(paging.start), lambda one: one.number)
    return {"fights": [one._asdict() for one in page], "next": cursor}


@table.get("/{fight}", **shaped(answers.Standing))
def status(visitor: Admitted, fight: str, at: int | None = None) -> Json:
    """Everyone's pools and conditions, and what is owed: now, or just after entry `at`."""
    return visitor.table(fight).status(at).with_its_place()


@table.get("/{fight}/questions", **shaped(answers.Questions))
def questions(visitor: Admitted, fight: str) -> Json:
    """The rolls that are owed, oldest first, each with what can be chosen and how to answer."""
    return {"questions": [each.as_data() for each in visitor.table(fight).questions()]}


@table.get("/{fight}/effects", **shaped(answers.Effects))
def effects(visitor: Admitted, fight: str) -> Json:
    """The effects that are in force, each with whom it is on and when it ends."""
    return visitor.table(fight).effects().as_data()


@table.get("/{fight}/entries", **shaped(answers.Entries))
def replay(visitor: Admitted, paging: Paged, fight: str, as_played: bool = False) -> Json:
    """The fight as corrected, or as the table saw it at the time."""
    story = visitor.table(fight).view(as_played=as_played)
    page, cursor = paging.of(story.steps, lambda step: step.entry.number)
    return story._replace(steps=page).as_data() | {"next": cursor}


@table.get("/{fight}/entries/{entry}", **shaped(answers.Entry))
def why_entry(visitor: Admitted, fight: str, entry: int) -> Json:
    """One entry, with every term of every number and the rules that had a part in it."""
    return visitor.table(fight).why(entry).as_data()


@table.get("/{fight}/why", **shaped(answers.Reasons))
def why_state(visitor: Admitted, fight: str, who: str, about: str | None = None) -> Json:
    """What led to someone's state, or to the one condition or pool that it is `about`."""
    return visitor.table(fight).reasons(who, about).as_data()
