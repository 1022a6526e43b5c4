"""K1 to K6, and K10: how far a blow throws its target."""

from typing import NamedTuple

from combatlog.engine.combat import flight
from combatlog.engine.combat.events import Knockback
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Resolution, State
from combatlog.engine.kernel.geometry import STEPS, Point
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.workings import Workings, term
from combatlog.engine.megs.check import Result
from combatlog.engine.megs.damage import frailest, stun
from combatlog.engine.megs.sheets import HouseRules, sheet
from combatlog.engine.megs.tables import feet
from combatlog.engine.megs.traits import TRAITS, At

_OFF_ANY_MAP = 30


def side_effect(result: Result, target: Combatant, state: State) -> Workings | None:
    """K1 to K3: the rolled Column Shifts, capped by the Effect Value, less weight."""
    rules = HouseRules(state.rules)
    if rules.knockback != "on" or not result.hit:
        return None
    if rules.knockback_needs_damage and result.raps.value == 0:
        return None
    force = term(result.column_shifts.value, "column shifts", "K2")
    return _less_weight(force.at_most(_effect_value(result)), target, state)


def on_purpose(result: Result, target: Combatant, state: State) -> Workings | None:
    """K10: all the RAPs, less weight."""
    if result.raps.value == 0:
        return None
    force = term(result.raps.value, "RAPs", "K10")
    if HouseRules(state.rules).planned_knockback_cap:
        force = force.at_most(_effect_value(result))
    return _less_weight(force, target, state)


def _effect_value(result: Result) -> Workings:
    return result.clash.ev.named("EV", "K3")


def _less_weight(force: Workings, target: Combatant, state: State) -> Workings | None:
    """K2, K4, K5."""
    if target.is_obstacle or sheet(target).knockback_immune:
        return None
    distance = force.less(sheet(target).term("weight", "K2"))
    distance -= TRAITS.at(At.WEIGHT, state, target.id)
    distance -= TRAITS.at(At.KNOCKBACK_RESISTANCE, state, target.id)
    least = 0 if HouseRules(state.rules).knockback_at_zero else 1
    return distance if distance.value >= least else None


class Shove(NamedTuple):
    """Who is behind a knockback, and from where."""

    by: str | None
    source: Point | None
    path: tuple[int, ...]
    planned: bool = False


def knock_back(res: Resolution, who: str, distance: Workings, shove: Shove, cause: Ref) -> None:
    """K6, K10."""
    how = "K10" if shove.planned else "K1"
    knockback = Knockback(
        cause=cause,
        applies=(how, "K6") if distance.value else (how, "K4", "K6"),
        target=who,
        origin=res.origin,
        by=shove.by,
        distance=distance,
        unit="ap",
    )
    steps = feet(min(distance.value, _OFF_ANY_MAP)) * STEPS // 3
    at = flight.throw(res, knockback, shove.source, steps, shove.path)
    if shove.planned and distance.value >= frailest(res.state[who]):
        stun(res, who, at, "K10")
    flight.fly(res, who, at)
