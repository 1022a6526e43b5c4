"""M15, M16: which of someone's Powers are at work just now, and in what roles."""

from combatlog.engine.combat.powers import NO_ROLE
from combatlog.engine.kernel.combatants import Combatant, PowerState, Setting
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.names import fold
from combatlog.engine.megs.powers.keys import ROLES, Power, PowerKeys
from combatlog.engine.megs.sheets import sheet

BURNT_OUT = "burnt-out"
"""A condition, whose parts are the Powers and attributes that it is about."""


def powers_of(one: Combatant) -> dict[str, Power]:
    return {
        item.name: Power.of(item, one.id, one.powers.get(item.name, Setting()))
        for item in one.character.powers
    }


def why_idle(one: Combatant, power: Power) -> str | None:
    """None if it works."""
    if power.name in one.parts(BURNT_OUT):
        return "is burnt out"
    if not power.is_switched_on:
        return "is off"
    suit = _holder_of(one, power)
    return f"needs {suit.name}, which is off" if suit and not suit.is_switched_on else None


def _holder_of(one: Combatant, power: Power) -> Power | None:
    if power.keys.within is None:
        return None
    alike = (each for each in powers_of(one).values() if fold(each.name) == fold(power.keys.within))
    return next(alike, None)


def working(state: State, who: str) -> list[Power]:
    """Version 1 has only Skin Armor, and it counts as `armor` does."""
    one = state[who]
    powers = [
        power
        for power in powers_of(one).values()
        if not why_idle(one, power) and not _is_left_out(state, power)
    ]
    if state.since(2):
        return powers
    armor = (power for power in powers if power.row == "Skin Armor")
    return [power._replace(keys=PowerKeys({"rv": power.aps})) for power in armor]


def _is_left_out(state: State, power: Power) -> bool:
    """Leaving out a suit leaves out what is within it."""
    names = {fold(power.name), fold(power.keys.within or "")}
    return any(fold(name) in names for name in state.ignored)


def role_of(one: Combatant, power: Power) -> str | None:
    """Until one is chosen, Martial Artist takes the lowest value, which it raises most."""
    chosen, roles = power.setting.role, ROLES[power.keys.roles]
    if chosen in roles or chosen == NO_ROLE:
        return None if chosen == NO_ROLE else chosen
    if power.keys.roles == "martial":
        own = sheet(one)
        values = {"av": own.dex, "ev": own.str, "ov": own.ov, "rv": own.body}
        return min(roles, key=values.__getitem__)
    return "dex" if power.keys.roles == "speed" else None


def can_fly(state: State, who: str) -> bool:
    return any(power.keys.roles == "flight" for power in working(state, who))


def standing(state: State, one: Combatant) -> list[PowerState]:
    return [
        PowerState(
            power.name,
            is_on=not why_idle(one, power),
            is_switched=power.keys.switched,
            level=power.aps if power.aps != (power.keys.aps or 0) else None,
            role=role_of(one, power),
            roles=ROLES[power.keys.roles],
            is_locked=power.setting.counted_in == state.round,
        )
        for power in (powers_of(one).values() if state.since(2) else ())
    ]
