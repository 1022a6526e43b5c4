"""The changes to everyone's pools in one fight, from which a ledger is made."""

import json
from collections.abc import Iterator, Sequence

from combatlog.engine.combat import events as ev
from combatlog.engine.combat.lineup import Join
from combatlog.engine.combat.pools import PoolAction, Ruling, Spend
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import is_obstacle, original
from combatlog.service.happenings import Happening, for_each_happening
from combatlog.service.log import Fight
from combatlog.service.sessions import in_stints
from combatlog.store.summaries import Posting, Stint

ARRIVAL = "arrival"


def postings(
    fight: Fight, steps: list[Step], stints: Sequence[Stint], *, players: bool
) -> list[Posting]:
    """A copy or an obstacle has none, since it carries nothing on."""
    stint_of = {step.entry.number: stint.seq for step, stint in in_stints(steps, stints)}
    arrived: dict[str, int] = {}
    found: list[Posting] = []

    def post(happening: Happening) -> None:
        event, entry = happening.event, happening.link.at.entry
        who = event.character.id if isinstance(event, ev.Joined) else event.subject
        if who is None or is_obstacle(who) or original(who) != who:
            return
        if isinstance(event, ev.Joined):
            arrived[who] = fight.written_at(entry)
        for pool, kind, change, about in _changes(happening, who):
            place = (
                fight.number,
                len(found),
                arrived.get(who, fight.row.seq),
                stint_of[entry],
                entry,
            )
            balance = happening.link.after[who].pools[pool]
            given = json.dumps({key: value for key, value in about.items() if value is not None})
            found.append(Posting(players, who, pool, *place, kind, change, balance, given))

    for_each_happening(steps, post)
    return found


def _changes(happening: Happening, who: str) -> Iterator[tuple[str, str, int, dict[str, object]]]:
    event, link = happening.event, happening.link
    if not isinstance(event, ev.Joined | ev.PoolChanged) or not link.after[who].pools:
        return
    if isinstance(event, ev.Joined):
        action = link.step.entry.action
        reset = action.reset if isinstance(action, Join) else None
        for pool in link.after[who].pools:
            yield pool, ARRIVAL, 0, {"full": link.after.sheet(who)[pool], "reset": reset}
    elif change := link.after[who].pools[event.pool] - link.before[who].pools[event.pool]:
        yield event.pool, _kind(event, happening), change, _about(event, happening)


def _kind(event: ev.PoolChanged, happening: Happening) -> str:
    state, action = happening.link.after, happening.link.step.entry.action
    match event:
        case ev.Spent() if isinstance(action, Spend) and (action.advancement or state.interlude):
            return "spent" if state.system.pools[event.pool].capped else "advancement"
        case ev.Spent():
            return "spent" if state.interlude else "fight"
        case ev.Damage():
            return "damage"
        case ev.Awarded():
            return "award"
        case ev.Adjusted():
            return "ruling" if isinstance(action, Ruling) else "sheet"
    return "healed"


def _about(event: ev.PoolChanged, happening: Happening) -> dict[str, object]:
    entry, state = happening.link.step.entry, happening.link.after
    if isinstance(entry.action, PoolAction | Ruling):
        return {"reason": entry.action.reason or entry.meta.note}
    deed, foe = happening.deed(), happening.culprit()
    if isinstance(event, ev.Damage):
        about: dict[str, object] = {"source": event.source, "weapon": happening.weapon()}
        return about | {"by": state[foe].name if foe and foe != event.target else None}
    reasons = (term.reason for term in event.amount.terms)
    is_their_own = deed is not None and deed.event.subject == event.target
    return {
        "terms": [reason for reason in reasons if reason],
        "command": entry.action.type,
        "maneuver": deed.event.maneuver
        if deed and isinstance(deed.event, ev.Acted) and is_their_own
        else None,
        "weapon": happening.weapon(),
        "by": state[deed.event.subject].name
        if deed and deed.event.subject and not is_their_own
        else None,
    }
