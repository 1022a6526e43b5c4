"""G3, G5, G12, G20: a turn with no attack."""

from collections.abc import Iterator
from typing import Annotated, Self

from combatlog.engine.combat.actions import AGAINST, OTHER_ROLL, ROLL, WITH, TypedRoll
from combatlog.engine.combat.attacks import whoever_is_up
from combatlog.engine.combat.conditions import change_pool, impose, lift, unmark
from combatlog.engine.combat.events import Acted, Marked, Spent
from combatlog.engine.gurps.sheets import sheet
from combatlog.engine.gurps.success import (
    MOD,
    SKILL,
    THREE_DICE,
    Modifiers,
    Rolled,
    SuccessOwed,
    total,
)
from combatlog.engine.gurps.survival import ConsciousnessOwed
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.gurps.turns import TurnAction
from combatlog.engine.kernel.core import Event, Resolution, State
from combatlog.engine.kernel.dice import Roll, RollKey, Slot
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import Count, Name, OptionalParty, Party, Ref, Seen, Text, Who
from combatlog.engine.kernel.names import nearest, pick, slug
from combatlog.engine.kernel.options import Argument, Option
from combatlog.engine.kernel.workings import TABLE, Workings, term

MANEUVERS = ("aim", "evaluate", "all-out-defense", "stand", "lie-down", "break-free", "do-nothing")
_ALSO_CALLED = {
    **dict.fromkeys(["nothing", "do-nothing"], "do-nothing"),
    **dict.fromkeys(["escape", "break"], "break-free"),
    "stand-up": "stand",
    "all-out-defence": "all-out-defense",
    "aod": "all-out-defense",
}
_BUILDS_UP = {"aim": "aiming", "evaluate": "evaluating"}


class Attempt(Rolled):
    type = "check"


class Contest(Rolled):
    """The second roll of a Quick Contest, and who has won it."""

    type = "contest"
    against: Party
    lead: int
    """How far the first roller's margin is above this one."""
    binding: Seen[bool] = False

    def outcome(self) -> Event:
        winner = self.against if self.lead > 0 else None
        if self.lead < 0 and not self.binding:
            winner = self.who
        return ContestOutcome.model_construct(**dict(super().outcome()), winner=winner)


class ContestOutcome(Contest):
    """As the players see one. It is never stored."""

    winner: OptionalParty = None


class ContestOwed(SuccessOwed):
    type = "owed.contest"
    kind = "contest"

    against: str
    margin: int = 0
    binding: bool = False
    """Whether the roll is made for the Binding that holds `who`."""

    @property
    def asks(self) -> str:
        return "The Binding on {who} holds" if self.binding else "{who} resists"

    def resolve(self, res: Resolution, roll: Roll) -> None:
        lead = self.margin - self.verdict(roll).margin
        _, at = self.record(
            res, roll, Contest, against=self.against, lead=lead, binding=self.binding
        )
        if self.binding and lead > 0:
            lift(res, self.who, "bound", at)
        elif self.binding:
            effort = term(1, "struggling", "G20")
            change_pool(res, Spent(cause=at, target=self.who, pool="fp", amount=effort))


class AttemptOwed(SuccessOwed):
    type = "owed.action"
    kind = "action"
    then: ContestOwed | None = None

    def resolve(self, res: Resolution, roll: Roll) -> None:
        verdict, at = self.record(res, roll, Attempt)
        if self.then:
            res.need(self.then.but(cause=at, margin=verdict.margin))


class Act(TurnAction):
    type = "act"

    who: Who = ""
    maneuver: Annotated[Text, Argument("--maneuver NAME", "What they do.", offers=MANEUVERS)]
    against: Annotated[Who | None, AGAINST] = None
    weapon: Annotated[Name | None, WITH] = None
    skill: Annotated[Count | None, SKILL] = None
    other_skill: Annotated[
        Count | None, Option("--other-skill N", "The other side's, for a Quick Contest.")
    ] = None
    mod: Annotated[Modifiers, MOD] = ()
    roll: Annotated[TypedRoll, ROLL] = None
    other_roll: Annotated[TypedRoll, OTHER_ROLL] = None

    @property
    def actor(self) -> str | None:
        return None if self.interrupt else self.who

    @property
    def points_at(self) -> str | None:
        return self.against

    def with_ids(self, state: State) -> Self:
        one = whoever_is_up(state, self.who or (state.turn if self.same_turn else None))
        name = _ALSO_CALLED.get(slug(self.maneuver), slug(self.maneuver))
        maneuver = name if name in MANEUVERS else self.maneuver
        if maneuver not in MANEUVERS and (meant := nearest(name, MANEUVERS, 90)):
            raise Refused(f"There is no maneuver called '{self.maneuver}'. Did you mean {meant}?")
        if maneuver != "break-free":
            if self.skill is None and (self.roll is not None or self.other_skill is not None):
                raise Refused("Say what the roll is against, with --skill N.")
            if self.other_skill is None and self.other_roll is not None:
                raise Refused("Say what the other roll is against, with --other-skill N.")
            if self.other_skill is not None and self.against is None:
                raise Refused("Say who the contest is with, with --against WHO.")
        weapons = {weapon.name: weapon.name for weapon in one.character.weapons}
        return self.but(
            who=one.id,
            maneuver=maneuver,
            against=self.against and state.find(self.against).id,
            weapon=self.weapon and pick(self.weapon, weapons, f"weapon of {one.name}'s"),
        )

    def slots(self, state: State) -> Iterator[Slot]:
        other = self.who if self.maneuver == "break-free" else self.against or self.who
        yield Slot("roll", RollKey("action", self.who), THREE_DICE)
        yield Slot("other_roll", RollKey("contest", other), THREE_DICE)

    def take_time(self, res: Resolution) -> None:
        one, idle = res.state.person(self.who), self.maneuver == "do-nothing"
        if one.has("stunned") and self.maneuver in MANEUVERS and not (idle or one.is_out):
            res.forbid(f"{one.name} is stunned, and can only do nothing.", "G11")
        self.make_time(res, self.who, attack=False, idle=idle)

    def decide(self, res: Resolution) -> None:
        who = self.who
        if self.forestalled(res, who):
            return
        at = res.emit(
            Acted(who=who, weapon=self.weapon, maneuver=self.maneuver, out_of_turn=self.interrupt)
        )
        kept = _BUILDS_UP.get(self.maneuver)
        unmark(res, who, *(mark for mark in _BUILDS_UP.values() if mark != kept), cause=at)
        match self.maneuver:
            case "aim" | "evaluate":
                self._build_up(res, _BUILDS_UP[self.maneuver], at)
            case "all-out-defense":
                res.emit(Marked(cause=at, target=who, mark="all-out-defense"))
            case "stand":
                lift(res, who, "prone", at)
            case "lie-down":
                impose(res, who, "prone", at, "G5")
            case "do-nothing":
                self._rest(res)
            case "break-free":
                self._struggle(res, at)
        if self.skill is not None and self.maneuver != "break-free":
            self._attempt(res, term(self.skill, "skill", TABLE, who), at)

    def _build_up(self, res: Resolution, mark: str, at: Ref) -> None:
        """Another turn counts on from the last, unless the target or the weapon has changed."""
        on, weapon, turns = self.against, self.weapon, 1
        had = res.state[self.who].marks.get(mark)
        if had and on in (None, had.on or on) and weapon in (None, had.weapon or weapon):
            on, weapon, turns = on or had.on, weapon or had.weapon, had.level + 1
        level = term(turns, "turns", "G3")
        res.emit(Marked(cause=at, target=self.who, mark=mark, level=level, on=on, weapon=weapon))

    def _rest(self, res: Resolution) -> None:
        for owed in res.state.owed:
            this_turn = isinstance(owed, ConsciousnessOwed) and owed.round == res.state.round
            if this_turn and owed.who == self.who:
                res.close(owed, "waived")

    def _struggle(self, res: Resolution, at: Ref) -> None:
        one = res.state[self.who]
        if not one.has("bound"):
            raise Refused(f"{one.name} is not bound.", "G20")
        hold = term(one.conditions["bound"].level, "ST", "G20")
        then = ContestOwed(who=one.id, against=one.id, target_number=hold, binding=True)
        own = sheet(one).term("st", "G20").overruled(self.skill) + total(self.mod)
        res.need(AttemptOwed(cause=at, who=one.id, target_number=own, then=then))

    def _attempt(self, res: Resolution, skill: Workings, at: Ref) -> None:
        then = None
        if self.against and self.other_skill is not None:
            other = term(self.other_skill, "skill", TABLE, res.state.here(self.against).id)
            then = ContestOwed(who=self.against, against=self.who, target_number=other)
        needed = TRAITS.at(At.ACTION, res.state, self.who, skill) + total(self.mod)
        res.need(AttemptOwed(cause=at, who=self.who, target_number=needed, then=then))
