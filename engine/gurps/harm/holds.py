"""G28: who has hold of whom."""

from combatlog.engine.combat.conditions import impose, lift, unmark
from combatlog.engine.gurps.marks import HOLDING, mark
from combatlog.engine.gurps.sheets import sheet
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Resolution, State
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.workings import Workings, term


def holders(state: State, who: str) -> list[Combatant]:
    """The strongest first."""
    holding = (one for one in state.combatants if held_by(one) == who)
    return sorted(holding, key=lambda one: -sheet(one).st)


def held_by(one: Combatant) -> str | None:
    return one.marks[HOLDING].on if HOLDING in one.marks else None


def take_hold(res: Resolution, holder: str, who: str, cause: Ref | None) -> None:
    """Nobody holds two at once."""
    if held_by(res.state[holder]) != who:
        release(res, holder, cause)
        mark(res, holder, HOLDING, cause, on=who)
    impose(res, who, "grappled", cause, "G28")


def release(res: Resolution, holder: str, cause: Ref | None) -> None:
    who = held_by(res.state[holder])
    unmark(res, holder, HOLDING, cause=cause)
    if who and not holders(res.state, who):
        lift(res, who, "grappled", cause)


def release_if_unable(res: Resolution, one: Combatant) -> None:
    who = held_by(one)
    if who is None:
        return
    held = res.state[who]
    if one.is_out or not (one.present and held.present and held.has("grappled")):
        out = one.conditions.get("dead") or one.conditions.get("unconscious")
        release(res, one.id, out.cause if out else None)


def grip(holder: Combatant) -> Workings:
    """What has to be beaten to break free."""
    if holder.has("stunned"):
        return sheet(holder).term("st", "G28") + term(1, "holding on, stunned", "G28")
    return sheet(holder).term("st", "G28") + term(5, "holding on", "G28")
