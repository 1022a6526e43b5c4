"""The routes that read a fight."""

from fastapi import APIRouter

from combatlog.engine.history.causes import reasons
from combatlog.render import data, why
from combatlog.render.data import Json
from combatlog.service.view import View
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.gate import Admitted, ForTheTable
from combatlog.web.paging import Paged

table = APIRouter(prefix="/campaigns/{campaign}/fights", tags=["Fights"], route_class=ForTheTable)


def latest_entry(view: View) -> int:
    """The latest that can be seen."""
    if view.players:
        return max(step.entry.number for step in view.steps())
    return len(view.timeline.commits)


@table.get("", **shaped(answers.Fights))
def list_fights(visitor: Admitted, paging: Paged) -> Json:
    """Oldest first. Wherever a path has `fight`, give its number, its name, or `latest`."""
    campaign = visitor.campaign
    page, cursor = paging.of(campaign.fights(), lambda row: row.fight, visitor.knows_of)
    now = campaign.open_fight()
    current = now and now.number
    fights = [
        {"number": r.fight, "name": r.name, "open": r.fight == current, "interlude": r.interlude}
        for r in page
    ]
    return {"fights": fights, "next": cursor}


@table.get("/{fight}", **shaped(answers.Standing))
def status(visitor: Admitted, fight: str, at: int | None = None) -> Json:
    """Everyone's pools and conditions, and what is owed: now, or just after entry `at`."""
    view = visitor.view(fight)
    place = {"fight_number": view.fight.number, "latest_entry": latest_entry(view)}
    return data.status(view.state(at)) | place


@table.get("/{fight}/entries", **shaped(answers.Entries))
def replay(visitor: Admitted, paging: Paged, fight: str, as_played: bool = False) -> Json:
    """The fight as corrected, or as the table saw it at the time."""
    view = visitor.view(fight)
    page, cursor = paging.of(view.steps(as_played=as_played), lambda step: step.entry.number)
    return {"fight": view.fight.name, "entries": list(map(data.entry, page)), "next": cursor}


@table.get("/{fight}/entries/{entry}", **shaped(answers.Entry))
def why_entry(visitor: Admitted, fight: str, entry: int) -> Json:
    """One entry, with every term of every number and the rules that had a part in it."""
    return why.entry_as_data(visitor.view(fight).step(entry))


@table.get("/{fight}/why", **shaped(answers.Reasons))
def why_state(visitor: Admitted, fight: str, who: str, about: str | None = None) -> Json:
    """What led to someone's state, or to the one condition or pool that it is `about`."""
    view = visitor.view(fight)
    state = view.state()
    one = state.find(who)
    return why.reasons_as_data(one, state, reasons(view.steps(), state, one.id, about))
