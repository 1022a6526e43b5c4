"""M19: what a hold forbids, and what ends it."""

from combatlog.engine.combat import holds
from combatlog.engine.combat.conditions import lift
from combatlog.engine.combat.holds import GRAPPLED
from combatlog.engine.kernel.core import Resolution, State
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.names import listed
from combatlog.engine.megs.weapons import Arm


def partners(state: State, who: str) -> list[str]:
    """Whoever holds them, and whoever they hold."""
    held = holds.held_by(state[who])
    return [*(one.id for one in holds.holders(state, who)), *([held] if held else [])]


def is_in_a_hold(state: State, who: str) -> bool:
    return state.since(2) and bool(state[who].has(GRAPPLED) or partners(state, who))


def check_attack(res: Resolution, who: str, arm: Arm, targets: tuple[str, ...]) -> None:
    state = res.state
    if arm.keys.kind != "physical" or not is_in_a_hold(state, who):
        return
    name, others = state[who].name, partners(state, who)
    if others and not set(targets) <= set(others):
        only = listed((state[other].name for other in dict.fromkeys(others)), "or")
        res.forbid(f"{name} is in a hold, and can make a physical attack only on {only}.", "M19")
    if arm.keys.ranged:
        res.forbid(f"{name} is in a hold, and {arm.name} is ranged.", "M19")


def part(res: Resolution, who: str, cause: Ref | None) -> None:
    """End every hold that they are in."""
    if is_in_a_hold(res.state, who):
        for holder in (who, *(one.id for one in holds.holders(res.state, who))):
            holds.release(res, holder, cause)
        lift(res, who, GRAPPLED, cause)


def end_those_that_cannot_last(res: Resolution) -> None:
    for one in res.state.everyone.values():
        holds.release_if_unable(res, res.state[one.id])
        if one.is_out:
            part(res, one.id, one.put_out_by)
