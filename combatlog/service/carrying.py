"""Carrying a correction of an old fight into each later one that it bears on."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from combatlog.engine.combat.lineup import Join, Start
from combatlog.engine.history.rework import Rework, made_by, rework
from combatlog.engine.history.timeline import Correction, Entry, Timeline
from combatlog.engine.kernel.combatants import kept
from combatlog.engine.kernel.core import Inputs, State
from combatlog.service.log import Fight
from combatlog.service.openings import next_appearances, opening_of
from combatlog.service.wounds import Supposed
from combatlog.store import indexes

MOST_TOLD = 10


class Carried(NamedTuple):
    """One later fight, decided again."""

    fight: Fight
    rework: Rework
    entry: int | None = None
    """The one that stores it, if it has been carried."""


class Later(NamedTuple):
    """The first few of them."""

    fights: tuple[Carried, ...] = ()
    more: bool = False

    @property
    def is_stored(self) -> bool:
        return any(each.entry for each in self.fights)


def later_fights(fight: Fight, past: Supposed) -> Iterator[Carried]:
    """In order. Before the next is asked for, each must be stored, or else put into `past`."""
    due: dict[int, dict[str, int]] = defaultdict(dict)
    """By fight, those who may now open it differently, each with where they arrive."""
    scenes: dict[int, Fight] = {}

    def follow(changed: Fight) -> None:
        campaign = changed.campaign
        for who in {**changed.state().everyone, **past.state(changed).everyone}:
            for later, seq in next_appearances(changed, who):
                due[later.number].setdefault(who, seq)
        following = indexes.fight_after(campaign.log.database, campaign.id, changed.number)
        if following and not changed.is_interlude:
            due.setdefault(following.fight, {})
            scenes[following.fight] = changed

    follow(fight)
    while due:
        later = fight.campaign.fight(number := min(due))
        by_entry = _with_new_arrivals(later, due.pop(number), past)
        if before := scenes.pop(number, None):
            by_entry |= _with_new_scene(later.timeline(), by_entry, past.state(before))
        if by_entry:
            yield Carried(later, rework(later.timeline(), by_entry))
            follow(later)


def _with_new_arrivals(fight: Fight, due: dict[str, int], past: Supposed) -> dict[int, Inputs]:
    by_entry: dict[int, Inputs] = {}
    for stale in filter(None, (opening_of(fight, who, seq, past) for who, seq in due.items())):
        inputs = by_entry.get(stale.entry, fight.timeline()[stale.entry].inputs)
        if isinstance(join := inputs.action, Join):
            entrants = tuple(
                stale.would_open if one is stale.opened else one for one in join.entrants
            )
            by_entry[stale.entry] = inputs._replace(action=join.but(entrants=entrants))
    return by_entry


def _with_new_scene(
    timeline: Timeline, by_entry: dict[int, Inputs], before: State
) -> dict[int, Inputs]:
    inputs, scene = by_entry.get(1, timeline[1].inputs), kept(before.scene.values())
    is_stale = isinstance(inputs.action, Start) and inputs.action.scene != scene
    return {1: inputs._replace(action=inputs.action.but(scene=scene))} if is_stale else {}


def foreseen(fight: Fight, changes: Rework | None = None) -> Later:
    """What carrying would do, to the fight as it stands or with these changes."""
    past, found = Supposed(), []
    if changes:
        past[fight.number] = fight.timeline().supposing(changes.new)
    for each in islice(later_fights(fight, past), MOST_TOLD + 1):
        past[each.fight.number] = each.fight.timeline().supposing(each.rework.new)
        found.append(each)
    return Later(tuple(found[:MOST_TOLD]), len(found) > MOST_TOLD)


def carried_on(fight: Fight, number: int) -> Iterator[tuple[Fight, Entry]]:
    """The entries that carry a correction on. They were stored with it, and so come next."""
    campaign, origin = fight.campaign, (fight.number, number)
    fight.timeline()
    seq, head = fight.written_at(number), campaign.stream.head().seq
    while seq < head and (row := campaign.stream.at(seq + 1)).fight > origin[0]:
        later = campaign.fight(row.fight)
        entry = later.timeline()[row.entry]
        if not isinstance(entry.action, Correction) or entry.action.carried_from != origin:
            return
        seq = later.written_at(entry.number)
        yield later, entry


def of_an_entry(fight: Fight, entry: Entry) -> Later:
    """What a change to the past has done to later fights, or else would do if it were carried."""
    if not (isinstance(entry.action, Correction) and entry.action.carries):
        return foreseen(fight)
    stored = list(islice(carried_on(fight, entry.number), MOST_TOLD + 1))
    told = (Carried(f, made_by(f.timeline(), e.number), e.number) for f, e in stored[:MOST_TOLD])
    return Later(tuple(told), len(stored) > MOST_TOLD)
