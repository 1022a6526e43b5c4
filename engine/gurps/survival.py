"""G9 to G12: what an injury does besides costing Hit Points."""

from combatlog.engine.combat.conditions import impose, lift
from combatlog.engine.combat.events import Marked
from combatlog.engine.gurps.sheets import HouseRules, sheet
from combatlog.engine.gurps.success import Rolled, SuccessOwed
from combatlog.engine.gurps.tables import LOCATIONS
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Resolution, State
from combatlog.engine.kernel.dice import Roll, Throw
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.workings import Workings, term, when

MOST_SHOCK = 4
_FATAL_MULTIPLE = 5

SHOCK, NEXT_SHOCK = "shock", "next-shock"
"""Marks. The first ends with its bearer's turn, and the second then takes its place."""


def implied(one: Combatant) -> frozenset[str]:
    """G12, G16."""
    if one.is_obstacle:
        return frozenset(["broken"] if one.pools["hp"] <= 0 else [])
    return frozenset(["reeling"] if 3 * one.pools["hp"] < sheet(one).hp else [])


def shock(one: Combatant) -> int:
    return min(MOST_SHOCK, one.level(SHOCK) + one.level(NEXT_SHOCK))


def gauges(one: Combatant) -> dict[str, int]:
    if one.is_obstacle:
        return {}
    bound = one.conditions.get("bound")
    return {"shock": shock(one), "bound_st": bound.level if bound else 0}


def shock_mark(state: State, who: str) -> str:
    """Someone who has had this turn's action feels it in their next."""
    return NEXT_SHOCK if state.turn == who and who in state.acted else SHOCK


def suffer_shock(res: Resolution, who: str, injury: int, cause: Ref) -> bool:
    """G9."""
    one = res.state[who]
    points = term(injury, "injury", "G9")
    if (each := sheet(one).hp // 10) > 1:
        points //= term(each, "for high HP", "G9", who)
    points = TRAITS.at(At.SHOCK, res.state, who, points)
    if not points.value:
        return False
    mark = shock_mark(res.state, who)
    points += term(one.level(mark), "earlier shock", "G9")
    level = points.at_most(term(MOST_SHOCK, "", "G9"))
    res.emit(Marked(cause=cause, target=who, mark=mark, level=level))
    return True


def risk_knockdown(
    res: Resolution, who: str, location: str, path: tuple[int, ...], cause: Ref, *, major: bool
) -> None:
    """G10."""
    own = sheet(res.state[who])
    penalized = major or HouseRules(res.state.rules).knockdown_penalty == "always"
    needed = own.term("ht", "G10") + when(penalized, LOCATIONS[location].knockdown, location, "G10")
    needed = TRAITS.at(At.KNOCKDOWN, res.state, who, needed)
    res.need(KnockdownOwed(cause=cause, who=who, index=path, target_number=needed))


def stun(res: Resolution, who: str, cause: Ref, clause: str, level: Workings | None = None) -> None:
    """`level` is on the rolls to recover. Of two stuns, the harder to shake off is kept."""
    had = res.state[who].conditions.get("stunned")
    if had is None or (level.value if level else 0) < had.level:
        impose(res, who, "stunned", cause, clause, level=level)


class Knockdown(Rolled):
    type = "knockdown"


class KnockdownOwed(SuccessOwed):
    type = "owed.knockdown"
    kind = "knockdown"

    def lapsed(self, state: State) -> bool:
        return state[self.who].is_out

    def resolve(self, res: Resolution, roll: Roll) -> None:
        _, at = self.record(res, roll, Knockdown)
        for condition in self.meaning(roll):
            if condition == "stunned":
                stun(res, self.who, at, "G10")
            else:
                impose(res, self.who, condition, at, "G10")

    def meaning(self, throw: Throw | Roll) -> tuple[str, ...]:
        verdict = self.verdict(throw)
        if verdict.success:
            return ()
        return "unconscious" if verdict.critical or verdict.margin <= -5 else "stunned", "prone"


class Recovery(Rolled):
    type = "recovery"


class RecoveryOwed(SuccessOwed):
    type = "owed.recovery"
    kind = "recovery"
    stage = None

    def lapsed(self, state: State) -> bool:
        return state[self.who].is_out or not state[self.who].has("stunned")

    def resolve(self, res: Resolution, roll: Roll) -> None:
        verdict, at = self.record(res, roll, Recovery)
        if verdict.success:
            lift(res, self.who, "stunned", at)


def try_to_recover(res: Resolution, one: Combatant) -> None:
    """G11, G19: an afflicted stun keeps its modifier as the condition's level."""
    stun = one.conditions["stunned"]
    needed = sheet(one).term("ht", "G11") + when(stun.level, stun.level, "Affliction", "G19")
    needed = TRAITS.at(At.RECOVERY, res.state, one.id, needed)
    res.need(RecoveryOwed(cause=stun.cause, who=one.id, target_number=needed))


class Consciousness(Rolled):
    type = "consciousness"


class ConsciousnessOwed(SuccessOwed):
    type = "owed.consciousness"
    kind = "consciousness"
    stage = None
    round: int

    def lapsed(self, state: State) -> bool:
        return state[self.who].is_out

    def resolve(self, res: Resolution, roll: Roll) -> None:
        verdict, at = self.record(res, roll, Consciousness)
        if not verdict.success:
            impose(res, self.who, "unconscious", at, "G12")


def try_to_stay_up(res: Resolution, one: Combatant, cause: Ref) -> None:
    """G12."""
    multiples = -one.pools["hp"] // sheet(one).hp
    needed = sheet(one).term("ht", "G12") + term(-multiples, "far below zero", "G12", one.id)
    needed = TRAITS.at(At.CONSCIOUSNESS, res.state, one.id, needed)
    res.need(
        ConsciousnessOwed(cause=cause, who=one.id, target_number=needed, round=res.state.round)
    )


class Death(Rolled):
    type = "death"


class DeathOwed(SuccessOwed):
    type = "owed.death"
    kind = "death"

    def lapsed(self, state: State) -> bool:
        return state[self.who].has("dead")

    def resolve(self, res: Resolution, roll: Roll) -> None:
        _, at = self.record(res, roll, Death)
        for condition in self.meaning(roll):
            impose(res, self.who, condition, at, "G12")

    def meaning(self, throw: Throw | Roll) -> tuple[str, ...]:
        verdict = self.verdict(throw)
        if verdict.success:
            return ()
        return ("dead",) if verdict.margin < -2 else ("mortally-wounded", "unconscious")


def risk_death(res: Resolution, who: str, hp_before: int, cause: Ref) -> None:
    """G12: a roll for each multiple of HP below zero that this injury reaches."""
    one = res.state[who]
    full = sheet(one).hp
    if one.pools["hp"] <= -_FATAL_MULTIPLE * full:
        impose(res, who, "dead", cause, "G12")
    for multiple in range(1, _FATAL_MULTIPLE):
        if one.pools["hp"] <= -multiple * full < hp_before:
            needed = TRAITS.at(At.DEATH, res.state, who, sheet(one).term("ht", "G12"))
            res.need(DeathOwed(cause=cause, who=who, index=(multiple,), target_number=needed))
