"""G5, R8, R9: dodging, parrying and blocking."""

from typing import Self

from combatlog.engine.combat import actions
from combatlog.engine.combat.conditions import impose, unmark
from combatlog.engine.combat.events import Marked
from combatlog.engine.gurps import ricochet
from combatlog.engine.gurps.blow import DEFENSES, Blow, Guard
from combatlog.engine.gurps.damage import land
from combatlog.engine.gurps.sheets import sheet
from combatlog.engine.gurps.success import Rolled, SuccessOwed, total
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Owed, Resolution, State
from combatlog.engine.kernel.dice import Roll, Stage
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import Ref, Seen
from combatlog.engine.kernel.questions import Choice, Offer
from combatlog.engine.kernel.workings import NOTHING, Workings, term, when

_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks", "none": "stands"}
_USED = {"parry": "parried", "block": "blocked"}
_POINTS = {"dodge": At.DODGE, "parry": At.PARRY, "block": At.BLOCK}
_OFFER = Offer(
    (
        *(Choice(defense, "defense", defense) for defense in DEFENSES),
        Choice("retreat", "retreat"),
        Choice("drop", "drop"),
    ),
    "Or first choose: dodge, parry, block, none, retreat or drop.",
)


def can_defend(target: Combatant, blow: Blow) -> bool:
    helpless = target.is_obstacle or target.is_out or "all-out-attack" in target.marks
    return not (helpless or blow.unaware or blow.defense == "none")


def check_guard(res: Resolution, blow: Blow) -> None:
    target = res.state[blow.target]
    if not can_defend(target, blow):
        return
    defense = blow.defense or "dodge"
    if sheet(target)[defense] is None:
        advice = f"Give them one with `character set`, as {defense}=N."
        raise Refused(f"{target.name} has no {defense}. {advice}", "G5")
    if defense == "block" and _so_far(res.state, target, "block"):
        res.forbid(f"{target.name} has had their one block this turn.", "G5")
    if blow.retreat and blow.stats.is_ranged:
        res.forbid("A retreat helps only in melee. Against a ranged attack, use --drop.", "G5")
    if blow.drop and not (blow.stats.is_ranged and defense == "dodge"):
        res.forbid("Dropping helps only a dodge against a ranged attack.", "G5")


def defend(res: Resolution, blow: Blow, hits: int, cause: Ref) -> None:
    target = res.state[blow.target]
    if not can_defend(target, blow):
        land(res, blow, hits, cause)
        return
    situation = (
        TRAITS.at(At.DEFENSE, res.state, target.id)
        + when("telegraphic" in blow.maneuver, 2, "telegraphed", "G3")
        + when(blow.deceptive, -blow.deceptive, "deceived", "G3")
        + ricochet.defense_penalty(blow)
    )
    res.need(
        DefenseOwed(
            cause=cause,
            who=target.id,
            target_number=_own(res.state, blow) + situation + _choices(blow),
            own=_own(res.state, blow),
            situation=situation,
            blow=blow,
            hits=hits,
            turns=target.turns,
        )
    )


def _so_far(state: State, target: Combatant, defense: str) -> int:
    """The parries or blocks of this turn, with those that are still to be rolled."""
    owed = (o for o in state.owed if isinstance(o, DefenseOwed) and o.who == target.id)
    waiting = sum(o.blow.defense == defense and o.turns == target.turns for o in owed)
    return target.level(_USED[defense]) + waiting


def _own(state: State, blow: Blow) -> Workings:
    """G5, G12."""
    target, defense = state[blow.target], blow.defense or "dodge"
    if sheet(target)[defense] is None:
        raise Refused(f"{target.name} has no {defense}.", "G5")
    own = TRAITS.at(_POINTS[defense], state, target.id, sheet(target).term(defense, "G5"))
    again = _so_far(state, target, defense) if defense == "parry" else 0
    return own + when(again, -4 * again, "parrying again", "G5")


def _choices(blow: Blow) -> Workings:
    dodging = blow.defense in (None, "dodge")
    return (
        when(blow.retreat, 3 if dodging else 1, "retreat", "G5")
        + when(blow.drop, 3, "dodge and drop", "G5")
        + total(blow.defense_mod)
    )


class Defense(Rolled):
    type = "defense"
    defense: Seen[str]
    avoided: int
    hits: int = 1

    @property
    def label(self) -> str:
        return self.defense

    @property
    def stopped_by(self) -> str | None:
        all_of_it = self.outcome_only or self.avoided == self.hits
        return self.defense if self.success and all_of_it else None


class DefenseOwed(SuccessOwed):
    type = "owed.defense"
    kind = "defense"
    stage = Stage.DEFENDING

    own: Workings
    situation: Workings = NOTHING
    blow: Blow
    hits: int
    turns: int = 0
    """How many the defender had had, which tells whether this is still the same one."""

    @property
    def asks(self) -> str:
        return "{who} " + _VERBS[self.blow.defense or "dodge"]

    @property
    def offer(self) -> Offer:
        return _OFFER

    @property
    def optional(self) -> bool:
        return self.blow.injury is not None or self.blow.defense == "none"

    def guarded(self, res: Resolution, guard: Guard) -> Self:
        """With the defender's late choices. The situation stays as it was when the blow came."""
        blow = self.blow.but(
            defense=guard.defense or self.blow.defense,
            defense_mod=self.blow.defense_mod + guard.defense_mod,
            retreat=self.blow.retreat or guard.retreat,
            drop=self.blow.drop or guard.drop,
        )
        if blow.defense == "none":
            return self.but(blow=blow)
        check_guard(res, blow)
        same = (blow.defense or "dodge") == (self.blow.defense or "dodge")
        own = self.own if same else _own(res.state, blow)
        return self.but(blow=blow, own=own, target_number=own + self.situation + _choices(blow))

    def waive(self, res: Resolution) -> None:
        land(res, self.blow, self.hits, self.cause)

    def resolve(self, res: Resolution, roll: Roll) -> None:
        defense, verdict = self.blow.defense or "dodge", self.verdict(roll)
        if defense == "none":
            self.waive(res)
            return
        avoided = int(verdict.success)
        if verdict.success and defense == "dodge":  # G4
            avoided = self.hits if verdict.critical else min(self.hits, 1 + verdict.margin)
        _, at = self.record(res, roll, Defense, defense=defense, avoided=avoided, hits=self.hits)
        unmark(res, self.who, "aiming", cause=at)
        if mark := _USED.get(defense):
            times = term(res.state[self.who].level(mark) + 1, "this turn", "G5")
            res.emit(Marked(cause=at, target=self.who, mark=mark, level=times))
        if self.blow.drop or (defense == "dodge" and verdict.critical and not verdict.success):
            impose(res, self.who, "prone", at, "G5")
        land(res, self.blow, self.hits - avoided, self.cause)


class Answer(Guard, actions.Answer):
    def choose(self, res: Resolution, owed: Owed) -> Owed:
        if not (self.defense or self.defense_mod or self.retreat or self.drop):
            return owed
        if not isinstance(owed, DefenseOwed):
            raise Refused(f"That option is for a defense, and this is the {owed.kind} roll.")
        return owed.guarded(res, self)
