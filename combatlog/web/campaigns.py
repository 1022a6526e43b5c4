"""The routes about a whole campaign."""

from fastapi import APIRouter

from combatlog.engine.history.roster import Roster
from combatlog.render import figures
from combatlog.render.data import Json
from combatlog.service import audit as auditing
from combatlog.service.stats import stats as totalled
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import RulesChange
from combatlog.web.gate import Admitted, AllAdmitted, ForTheGM, ForTheTable
from combatlog.web.paging import Paged
from combatlog.web.visitor import Visitor
from combatlog.web.writer import Writing

table = APIRouter(prefix="/campaigns", tags=["Campaigns"], route_class=ForTheTable)
gm = APIRouter(prefix="/campaigns", tags=["Campaigns"], route_class=ForTheGM)


def _as_data(visitor: Visitor, roster: Roster) -> Json:
    campaign = visitor.campaign
    return {
        "id": campaign.id,
        "name": campaign.name,
        "system": campaign.system.name,
        "role": visitor.token.role,
        "rules": campaign.system.house_rules(roster.rules).filled(),
    }


@table.get("", **shaped(answers.Campaigns))
def list_campaigns(visitors: AllAdmitted, paging: Paged) -> Json:
    """Only the one that the token opens. Wherever a path has `campaign`, give its name or id."""
    page, cursor = paging.of(visitors, lambda visitor: visitor.campaign.id)
    return {"campaigns": [_as_data(each, each.campaign.roster()) for each in page], "next": cursor}


@table.get("/{campaign}", **shaped(answers.Campaign))
def show_campaign(visitor: Admitted) -> Json:
    return _as_data(visitor, visitor.campaign.roster())


@gm.patch("/{campaign}", **shaped(answers.Campaign))
def change_house_rules(writer: Writing, body: RulesChange) -> Json:
    """For fights that have not started."""
    receipt = writer.once(body, lambda: writer.campaign.set_house_rules(body.rules))
    return _as_data(writer.visitor, receipt.roster())


@table.get("/{campaign}/stats", **shaped(answers.Stats))
def stats(visitor: Admitted, who: str | None = None, fight: str | None = None) -> Json:
    """Damage, hits, knockbacks and knockouts."""
    cast = list(visitor.cast()) if who is None else [visitor.character(who)]
    totals = totalled(visitor.campaign, None if who is None else cast[0].id, visitor.scope(fight))
    return figures.stats_as_data({one.name: totals[one.name] for one in cast if one.name in totals})


@gm.get("/{campaign}/audit", **shaped(answers.Audit))
def audit(visitor: Admitted, fight: str | None = None, checkpoint: str | None = None) -> Json:
    """Check the log against its hashes and the rules. One that fails is a 200 with `ok` false."""
    only = visitor.scope(fight).fight
    return auditing.audit(visitor.campaign, only, checkpoint=checkpoint).as_data()


@gm.get("/{campaign}/checkpoint", **shaped(answers.Checkpoint))
def checkpoint(visitor: Admitted) -> Json:
    """A line that vouches for the log so far."""
    return {"checkpoint": auditing.checkpoint(visitor.campaign)}
