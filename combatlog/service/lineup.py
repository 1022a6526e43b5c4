"""Starting and joining fights, and recording what happens between them."""

import itertools
from collections.abc import Iterable, Mapping

from combatlog.engine.combat.actions import Answer, Note, Personal
from combatlog.engine.combat.effects import AddEffect, EndEffect
from combatlog.engine.combat.lineup import MAX_COMBATANTS, Entrant, Join, Reset, Start
from combatlog.engine.combat.sides import is_on, side_meant
from combatlog.engine.kernel.characters import Character, original
from combatlog.engine.kernel.core import Action, State
from combatlog.engine.kernel.errors import CombatlogError, Refused
from combatlog.engine.kernel.keys import Value
from combatlog.engine.kernel.model import MAX_NAME
from combatlog.engine.kernel.names import fold, matching
from combatlog.service import effects, labels, wounds
from combatlog.service.log import Campaign, Fight, Recorded
from combatlog.service.recording import Recording
from combatlog.store import indexes
from combatlog.store.indexes import FightRow


def start_fight(
    campaign: Campaign,
    name: str,
    characters: Iterable[str] = (),
    *,
    rules: Mapping[str, Value] | None = None,
    reset: Reset | None = None,
    how: Recording = Recording(),
    date: labels.When = None,
    copies: Mapping[str, int] = {},
) -> Recorded:
    """Start a fight, which ends the one before. `date` is for one that was played earlier.

    `copies` says how many of each of some characters join it at once, as with `join_fight`.
    """
    with campaign.writing():
        house_rules = campaign.system.house_rules
        chosen = house_rules(house_rules.revise(campaign.roster().rules, rules or {})).filled()
        entrants = _entrants(campaign, characters, reset)
        if not (entrants or copies):
            raise _nobody_in(campaign, name)
        start = Start.of({"name": name, "rules": chosen, "entrants": entrants, "reset": reset})
        started = _open(campaign, start.but(scene=effects.on_the_scene(campaign)), how)
        signed = Recording(signature=how.signature.unkeyed())
        if date is not None:
            labels.label_fight(started.fight, None, date, signed)
        for who, count in copies.items():
            join_fight(started.fight, [who], count=count, how=signed._replace(auto=how.auto))
        sum_up(campaign)
        return started


def _nobody_in(campaign: Campaign, name: str) -> Refused:
    """A character's name in place of the fight's is likely to have been meant for a join."""
    advice = "Say who is in it, after its name."
    if (one := campaign.roster().named(name)) and (fight := campaign.open_fight()):
        advice = f"To bring {one.name} into {fight.name}, use `fight join`."
    return Refused(f"A fight cannot start with nobody in it. {advice}")


def sum_up(campaign: Campaign) -> None:
    """Imported late, since few commands end a fight or change an old one."""
    from combatlog.service import summing_up

    summing_up.in_passing(campaign)


def _open(campaign: Campaign, start: Start, how: Recording = Recording()) -> Recorded:
    arrival = effects.with_what_is_known(campaign, start)
    number, seq = campaign.stream.newest_number() + 1, campaign.stream.head().seq + 2
    fight = campaign.fight_at(FightRow(campaign.id, seq, number, start.name, start.interlude))
    fight.is_starting = True
    return fight.record(arrival, how)


def _entrants(campaign: Campaign, names: Iterable[str], reset: Reset | None) -> list[Entrant]:
    roster = campaign.roster()
    return [wounds.entrant(campaign, roster.find(name), reset) for name in names]


def join_fight(
    fight: Fight,
    characters: Iterable[str],
    *,
    count: int | None = None,
    reset: Reset | None = None,
    how: Recording = Recording(),
) -> Recorded:
    """With `count`, that many whole copies of each join, for this fight only."""
    campaign = fight.campaign
    if count is not None and not 1 <= count <= MAX_COMBATANTS:
        raise Refused(f"--count must be from 1 to {MAX_COMBATANTS}.")
    with campaign.writing():
        if count is not None:
            roster, state = campaign.roster(), fight.state()
            copies = (
                one for name in characters for one in _copies(roster.find(name), count, state)
            )
            entrants = [Entrant.fresh(copy, campaign.system) for copy in copies]
        elif fight.is_superseded():
            raise Refused(f"{fight.name} has ended, so only copies (--count) can be put into it.")
        else:
            entrants = [
                _arriving(fight, one, reset) for one in _entrants(campaign, characters, reset)
            ]
        join = Join.of({"entrants": entrants, "reset": reset})
        return fight.record(join if count else effects.with_what_is_known(campaign, join), how)


def _arriving(fight: Fight, entrant: Entrant, reset: Reset | None) -> Entrant:
    latest = next(wounds.fights_before(fight.campaign, entrant.character.id), None)
    return entrant.but(returns=not reset and latest is not None and latest.number == fight.number)


def _copies(character: Character, count: int, state: State) -> Iterable[Character]:
    taken = {fold(one.name) for one in state.everyone.values()}
    copies = map(character.copy_number, itertools.count(1))
    free = (one for one in copies if one.id not in state.everyone and fold(one.name) not in taken)
    return [Character.of(dict(one)) for one in itertools.islice(free, count)]


def fight_for(campaign: Campaign, action: Action, how: Recording) -> Fight | None:
    """The fight that an action belongs in, or None if it belongs between fights."""
    if how.after is not None:
        return campaign.fight()
    if isinstance(action, Answer):
        fights = _last_written(campaign)
        return next((fight for fight in fights if fight.state().owed), fights[0])
    if isinstance(action, Note):
        return campaign.open_fight()
    if not (named := _named_outside_fights(campaign, action)):
        return campaign.fight()
    fight = campaign.open_fight()
    return fight if fight and all(_is_in(fight.state(), who, campaign) for who in named) else None


def _named_outside_fights(campaign: Campaign, action: Action) -> tuple[str, ...]:
    """Whom an action is about, if it is one that can be recorded between fights."""
    match action:
        case Personal() if action.outside_fights:
            return (action.who,)
        case AddEffect(keep=True):
            return action.on
        case EndEffect() if action.on or campaign.open_fight():
            return action.on
        case EndEffect():
            carried = effects.carried(campaign)
            return tuple(one.id for one, effect in carried if matching(action.name, [effect.name]))
    return ()


def _is_in(state: State, typed: str, campaign: Campaign) -> bool:
    """A name is looked for in the fight first, but an exact one wins wherever it is."""
    present = {one.name: one for one in state.everyone.values() if one.present}
    roster = {one.name for one in campaign.roster().characters.values()}
    if side := side_meant(typed, campaign.roster().characters.values()):
        return any(is_on(one.character, side) for one in state.combatants)
    here, elsewhere = matching(typed, present), matching(typed, roster - present.keys())
    if typed.startswith(("#", "@")):
        return typed in state.everyone and state[typed].present
    if not elsewhere:
        return True
    exact = campaign.roster().named(typed)
    if exact is None:
        return bool(here)
    return exact.id in {original(one.id) for one in present.values()}


def _interlude_with(campaign: Campaign, characters: Iterable[Character], how: Recording) -> Fight:
    signed = Recording(signature=how.signature)
    interlude = campaign.newest(interludes=True)
    entrants = tuple(wounds.entrant(campaign, one) for one in characters)
    if not (
        interlude and interlude.is_interlude and all(_can_go_on(interlude, e) for e in entrants)
    ):
        start = Start(
            name=_after(campaign.newest()),
            rules=campaign.house_rules(),
            entrants=() if how.secret else entrants,
            interlude=True,
        )
        interlude = _open(campaign, start, signed).fight
    if new := tuple(one for one in entrants if one.character.id not in interlude.state().everyone):
        join = effects.with_what_is_known(campaign, Join(entrants=new))
        interlude.record(join, signed._replace(secret=how.secret))
    return interlude


def _can_go_on(newest: Fight, arriving: Entrant) -> bool:
    """An interlude will not do for someone whose sheet or wounds have moved on since it."""
    if (there := newest.state().everyone.get(arriving.character.id)) is None:
        return True
    latest = next(wounds.fights_before(newest.campaign, there.id))
    as_they_are = Entrant.leaving(there, newest.campaign.system) == arriving
    return as_they_are and latest.number == newest.number


def _after(last: Fight | None) -> str:
    if last is None:
        return "before the first fight"
    return "between fights" if last.timeline()[1].meta.secret else f"after {last.name}"[:MAX_NAME]


def record(campaign: Campaign, action: Action, how: Recording = Recording()) -> Recorded:
    """Record an action in the current fight or, if it can be, between fights."""
    with campaign.writing():
        if fight := fight_for(campaign, action, how):
            return fight.record(action, how)
        roster, typed = campaign.roster(), _named_outside_fights(campaign, action)
        everyone = roster.characters.values()
        takes_a_side = not isinstance(action, Personal) or action.takes_a_side
        named = [
            (takes_a_side and side_meant(who, everyone)) or roster.find(who).id for who in typed
        ]
        cast = (one for one in everyone if any(who == one.id or is_on(one, who) for who in named))
        if isinstance(action, Personal):
            action = action.but(who=named[0])
        elif named:
            action = action.but(on=tuple(named))
        return _interlude_with(campaign, cast, how).record(action, how)


def _last_written(campaign: Campaign) -> list[Fight]:
    """The current fight and any interlude since, whichever was written to last coming first."""
    newest = campaign.newest(interludes=True) or campaign.fight()
    if not newest.is_interlude or not (fight := campaign.newest()):
        return [newest]
    return sorted((fight, newest), key=Fight.last_written, reverse=True)


def ended_by(started: Fight) -> tuple[Fight, State] | None:
    """The fight that was still going on when this one started, as it then stood."""
    campaign = started.campaign
    earlier = indexes.fight_before(campaign.log.database, campaign.id, started.number)
    if earlier is None:
        return None
    fight = campaign.fight_at(earlier)
    try:
        state = fight.state()
        if fight.last_written() > started.row.seq:
            state = fight.timeline_before(started.row.seq).state
    except CombatlogError:  # A damaged fight must not stand in the way of the next.
        return None
    return None if state.ended else (fight, state)
