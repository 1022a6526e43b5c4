"""R1 to R11: bouncing an attack off walls to reach or surprise a foe."""

from fractions import Fraction

from combatlog.engine.errors import Refused
from combatlog.engine.gurps.blow import Blow
from combatlog.engine.gurps.sheets import HouseRules
from combatlog.engine.names import counted
from combatlog.engine.resolution import Resolution
from combatlog.engine.state import State
from combatlog.engine.workings import NOTHING, TABLE, Workings, term, when


def check(res: Resolution, blow: Blow, located_by: str) -> None:
    """R1, R2, R5."""
    bounces, legs = len(blow.bounce), len(blow.range)
    if bounces:
        if HouseRules(res.state.rules).ricochet == "off":
            res.forbid("Attacks do not bounce in this fight: the house rule ricochet is off.", "R1")
        if blow.stats.malediction:
            res.forbid(f"{blow.weapon} cannot bounce: a Malediction never crosses the space.", "R1")
        if not blow.stats.is_ranged:
            res.forbid(f"{blow.weapon} cannot bounce: it is not a ranged attack.", "R1")
        if blow.stats.ignores_dr:
            res.forbid(f"{blow.weapon} cannot bounce: it ignores DR, so it passes through.", "R1")
        if located_by == "none":
            res.forbid("A ricochet needs a target who is seen, sensed or known to be there.", "R2")
    if legs > 1 and legs != bounces + 1:
        path = f"A path with {counted(bounces, 'bounce')} has {counted(bounces + 1, 'leg')}"
        raise Refused(f"{path}, but the range gives {legs}.", "R5")


def sense_modifier(relays: int, from_the_gm: int) -> Workings:
    """R3."""
    return when(relays, -2 * relays, counted(relays, "relay"), "R3") + when(
        from_the_gm, from_the_gm, "modifier", TABLE
    )


def attack_penalty(blow: Blow, sense: Workings | None) -> Workings:
    """R6, R7."""
    doubt = when(sense and sense.value < 0, (sense or NOTHING).value, "hard to locate", "R6")
    return doubt + _for_each_bounce(blow, -2, "R7")


def defense_penalty(blow: Blow) -> Workings:
    """R9."""
    return _for_each_bounce(blow, -1, "R9")


def _for_each_bounce(blow: Blow, modifier: int, rule: str) -> Workings:
    bounces = len(blow.bounce)
    return term(modifier * bounces, counted(bounces, "bounce"), rule) if bounces else NOTHING


def weakened(strength: Workings, blow: Blow, state: State) -> Workings:
    """R10, for damage and for the level of an Affliction or a Binding."""
    bounces = len(blow.bounce)
    if HouseRules(state.rules).bounce_loss == "compound":
        left = Fraction(9, 10) ** bounces
    else:
        left = Fraction(max(0, 10 - bounces), 10)
    return strength.times(left, counted(bounces, "bounce"), "R10")
