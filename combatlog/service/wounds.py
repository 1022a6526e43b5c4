"""The wounds that a character brings from one fight to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from combatlog.engine.combat.lineup import Entrant, Join, Reset
from combatlog.engine.history.rework import rework
from combatlog.engine.history.timeline import Entry
from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.core import State
from combatlog.service.log import Campaign, Fight
from combatlog.store import indexes

_NOW = 2**62


def entrant(
    campaign: Campaign, character: Character, reset: Reset | None = None, before: int = _NOW
) -> Entrant:
    """A character as their last fight, and whatever came after it, has left them."""
    system = campaign.system
    carried = None if reset == "fresh" else _carried(campaign, character.id, before)
    if carried is None:
        return Entrant.fresh(character, system)
    carried = carried.with_sheet(character, system)
    return carried.rested(system) if reset else carried


def _carried(campaign: Campaign, who: str, before: int) -> Entrant | None:
    interludes, carried = [], None
    for fight in fights_before(campaign, who, before):
        if not fight.is_interlude:
            carried = _leaving(fight, who)
            break
        interludes.append(fight)
    for interlude in reversed(interludes):
        carried = _through(interlude, who, carried)
    return carried


def fights_before(campaign: Campaign, who: str, before: int = _NOW) -> Iterator[Fight]:
    """The fights and interludes that someone was really in, latest first."""
    database = campaign.log.database
    while found := indexes.appearances(database, campaign.id, who, before=before, limit=1):
        before, fight = found[0].seq, campaign.fight(found[0].fight)
        one = fight.state().everyone.get(who)  # None if they were only copied, or taken back out.
        if one and (one.present or not fight.timeline()[campaign.stream.at(before).entry].standing):
            yield fight


def _leaving(fight: Fight, who: str) -> Entrant:
    """An amendment to a pool with no maximum is no new value on the campaign's sheet."""
    campaign = fight.campaign
    leaving = Entrant.leaving(fight.state()[who], campaign.system)
    if leaving.character == campaign.roster().characters.get(who):
        return leaving
    by_entry = {e.number: e.inputs._replace(edits=()) for e in fight.timeline() if e.inputs.edits}
    if not (one := by_entry and rework(fight.timeline(), by_entry).after.everyone.get(who)):
        return leaving
    declared = campaign.system.sheets.of(one.character)
    loose = {
        name: declared[name] for name, pool in campaign.system.pools.items() if not pool.capped
    }
    return leaving.but(character=leaving.character.but(sheet=leaving.character.sheet | loose))


def _through(interlude: Fight, who: str, arriving: Entrant | None) -> Entrant:
    """Healing between fights applies to the wounds as they now stand, amendments and all."""
    timeline = interlude.timeline()
    state, system = timeline.state, timeline.system
    entry, join, recorded = next(_arrivals(interlude, who))
    if arriving and (arriving := arriving.with_sheet(recorded.character, system)) != recorded:
        entrants = tuple(arriving if one is recorded else one for one in join.entrants)
        inputs = entry.inputs._replace(action=join.but(entrants=entrants))
        state = rework(timeline, {entry.number: inputs}).after
    return Entrant.leaving(state[who], system)


def _arrivals(fight: Fight, who: str) -> Iterator[tuple[Entry, Join, Entrant]]:
    for entry in fight.timeline():
        if isinstance(entry.action, Join) and not entry.standing:
            for one in entry.action.entrants:
                if one.character.id == who:
                    yield entry, entry.action, one


class StaleOpening(NamedTuple):
    """A later fight opened with wounds that an earlier one no longer leaves."""

    fight: str
    entry: int
    opened: Entrant
    would_open: Entrant

    def __str__(self) -> str:
        was, now = self.opened, self.would_open
        changes = [
            f"{pool.replace('_', ' ')} {points}, not {now.pools[pool]}"
            for pool, points in was.pools.items()
            if points != now.pools[pool]
        ]
        changes += [f"as {name}" for name in was.conditions if name not in now.conditions]
        changes += [f"not as {name}" for name in now.conditions if name not in was.conditions]
        changes += [f"with {each.name}" for each in was.effects if each not in now.effects]
        changes += [f"without {each.name}" for each in now.effects if each not in was.effects]
        changes += (
            ["with other things crippled or broken"]
            if was.parts != now.parts and not changes
            else []
        )
        changes += ["with other rounds left"] if was.rounds != now.rounds else []
        name = was.character.name
        return (
            f"{self.fight} opened with {name} as they were left at the time: {'; '.join(changes)}."
        )


def stale_openings(fight: Fight) -> Iterator[StaleOpening]:
    campaign = fight.campaign
    for who in list(fight.state().everyone):
        for appearance in _appearances_after(fight, who):
            later = campaign.fight(appearance.fight)
            if later.is_interlude or not (arrival := next(_arrivals(later, who), None)):
                continue
            entry, join, opened = arrival
            would_open = entrant(campaign, opened.character, join.reset, appearance.seq)
            if would_open != opened.but(returns=False):
                yield StaleOpening(later.name, entry.number, opened, would_open)
            break


def _appearances_after(fight: Fight, who: str) -> Iterator[indexes.Appearance]:
    campaign, after = fight.campaign, fight.row.seq
    while found := indexes.appearances(
        campaign.log.database, campaign.id, who, after=after, limit=1
    ):
        after = found[0].seq
        if found[0].fight > fight.number:
            yield found[0]


def as_they_are_now(fight: Fight) -> State:
    """The latest fight, once it has ended, with whatever has happened to its people since."""
    state, campaign = fight.state(), fight.campaign
    newest = campaign.newest(interludes=True) if state.ended else None
    if newest is None or not newest.is_interlude or fight.is_superseded():
        return state
    for one in state.combatants:
        latest = next(fights_before(campaign, one.id), fight)
        if latest.is_interlude:
            now = latest.state()[one.id]
            pools = entrant(campaign, now.character).pools
            state = state.put(now._replace(pools=pools, place=one.place))
    return state
