"""Contesting an entry, and the GM's verdict on that."""

import re
from typing import Literal

from combatlog.engine.history.changes import Changes
from combatlog.engine.history.roster import Challenge, Challenged, Roster, Verdict
from combatlog.engine.kernel.errors import NotFound, Refused, Unknown
from combatlog.engine.kernel.options import DiceOption, Option, flag
from combatlog.engine.proposals import AUTO
from combatlog.service.audience import Audience
from combatlog.service.log import Campaign
from combatlog.service.recording import Recording, meta_of
from combatlog.service.view import View

Outcome = Literal["accepted", "let stand", "rejected"]

MOST_OPEN = 50
"""From the players, so that one cannot bury the GM."""


def make(view: View, entry: int, reason: str, changes: Changes, how: Recording) -> Challenge:
    """A player's changes are not tried, since a refusal could tell of an NPC."""
    campaign, declared = view.fight.campaign, type(view.step(entry).entry.action).markers(Option)
    for name, value in changes.options.items():
        if name not in declared:
            raise Refused(f"{flag(name, campaign.system)} is not an option of entry {entry}.")
        if isinstance(declared[name], DiceOption) and re.search(AUTO, str(value), re.IGNORECASE):
            raise Refused("A challenge can say what the dice showed, but cannot roll them again.")
    waiting = (each for each in campaign.roster().challenges.values() if not each.verdict)
    if view.players and sum(each.made.by_a_player for each in waiting) >= MOST_OPEN:
        raise Refused(f"The GM has {MOST_OPEN} challenges still to settle.")
    made = {
        "meta": campaign.log.meta(**meta_of(how._replace(reason=None))),
        "fight": view.fight.number,
        "entry": entry,
        "reason": reason,
        # As it will read back, since a list that is typed as a tuple is stored as a list.
        "changes": None
        if changes.is_empty
        else Changes.model_validate_json(changes.model_dump_json()),
        "by_a_player": view.players,
    }
    campaign.add_to_roster(Challenged.of(made))
    return latest(campaign.roster())


def latest(roster: Roster) -> Challenge:
    return roster.challenges[len(roster.challenges)]


def proposed(challenge: Challenge) -> Changes:
    """A sheet or a rule changes from the contested entry on."""
    return (challenge.made.changes or Changes()).but(entry=challenge.made.entry)


def find(audience: Audience, number: int) -> Challenge:
    challenge = audience.campaign.roster().challenges.get(number)
    if not (challenge and _is_seen(audience, challenge)):
        raise NotFound(f"There is no challenge {number}.")
    return challenge


def known_to(audience: Audience, fight: int | None = None) -> list[Challenge]:
    every = audience.campaign.roster().challenges.values()
    return [c for c in every if fight in (None, c.made.fight) and _is_seen(audience, c)]


def _is_seen(audience: Audience, challenge: Challenge) -> bool:
    if not audience.players or challenge.made.by_a_player:
        return True
    try:
        audience.view(audience.fight(challenge.made.fight)).step(challenge.made.entry)
    except Unknown:
        return False
    return True


def settle(
    campaign: Campaign,
    number: int,
    outcome: Outcome,
    reason: str,
    entry: int | None,
    how: Recording,
) -> Challenge:
    meta = campaign.log.meta(**meta_of(how._replace(reason=None)))
    given = {"challenge": number, "outcome": outcome, "reason": reason, "entry": entry}
    campaign.add_to_roster(Verdict.of({"meta": meta, **given}))
    return campaign.roster().challenges[number]


def in_words(challenge: Challenge) -> str:
    made, verdict = challenge.made, challenge.verdict
    said = f"Challenge {challenge.number}, by {made.meta.by}: “{made.reason}”"
    if verdict is None:
        return f"{said} It is still open."
    where = f" in #{verdict.entry}" if verdict.entry else ""
    return f"{said} It was {verdict.outcome} by {verdict.meta.by}{where}: “{verdict.reason}”"
