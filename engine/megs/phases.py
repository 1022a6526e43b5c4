"""M11, M12: phases, initiative, and who may act."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from combatlog.engine.combat.actions import AGAINST, ROLL, TypedRoll
from combatlog.engine.combat.attacks import whoever_is_up
from combatlog.engine.combat.conditions import expire
from combatlog.engine.combat.effects import Affected, end_those_due, take_toll
from combatlog.engine.combat.events import Acted, Marked, TimePassed
from combatlog.engine.combat.sides import find_one_or_side, members
from combatlog.engine.kernel.characters import is_side
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Action, Owed, Resolution, State
from combatlog.engine.kernel.dice import Dice, Roll, RollKey, Slot
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import Count, OptionalParty, Party, Ref, Seen, Text, Who
from combatlog.engine.kernel.names import fold
from combatlog.engine.kernel.options import Argument
from combatlog.engine.kernel.workings import Workings, term
from combatlog.engine.megs.check import (
    AV,
    EV,
    OV,
    RV,
    Checked,
    CheckOwed,
    Clash,
    Hero,
    Heroic,
    affected,
    given,
    opposing,
    resisting,
)
from combatlog.engine.megs.damage import wound
from combatlog.engine.megs.dice import ACTION_DICE, INITIATIVE_DIE
from combatlog.engine.megs.sheets import HouseRules, sheet
from combatlog.engine.megs.traits import TRAITS, At


class PhaseBegun(TimePassed):
    type = "phase"
    rule = "M11"
    phase: Seen[int]

    def evolve(self, state: State, at: Ref) -> State:
        everyone = {
            who: one._replace(marks={}, wounds=()) if one.marks or one.wounds else one
            for who, one in state.everyone.items()
        }
        return state.but(round=self.phase, acted=frozenset(), everyone=everyone)


def new_phase(res: Resolution) -> None:
    at = res.emit(PhaseBegun(phase=res.state.round + 1))
    expire(res, at)
    for one in res.state.combatants:
        take_toll(res, one.id, partial(_wear_down, res, one.id))
    end_those_due(res, at)


def _wear_down(res: Resolution, who: str, raps: Workings, cause: Ref | None) -> None:
    if res.state[who].pools["body"] > 0:
        wound(res, who, "body", raps, lethal=False, source="other", by=None, cause=cause)


def make_time_for(res: Resolution, who: str) -> None:
    """A second Dice Action starts a new phase."""
    one = res.state.person(who)
    if one.is_out:
        state = "dead" if one.has("dead") else "unconscious"
        res.forbid(f"{one.name} is {state}, and cannot act.", "M11")
    if who in res.state.acted:
        new_phase(res)
    if res.state[who].has("stunned"):
        until = ends(res.state, res.state[who], "stunned")
        res.forbid(f"{one.name} is Stunned {until}, and has no Dice Action.", "M12")


def order(state: State) -> list[Combatant]:
    def initiative(one: Combatant) -> int:
        return one.level("initiative") if "initiative" in one.marks else sheet(one).initiative

    return sorted(state.combatants, key=initiative, reverse=True)


def up_next(state: State) -> list[Combatant]:
    able = [one for one in order(state) if not one.is_out and not one.has("stunned")]
    return sorted(able, key=lambda one: one.id in state.acted)


def ends(state: State, one: Combatant, name: str) -> str:
    if name in one.marks:
        return "for this phase"
    if (until := one.conditions[name].until) is not None:
        return f"through phase {until - 1}"
    return {"unconscious": "until healed above 0", "dying": "until healed to 0"}.get(name, "")


class Next(Action):
    type = "next"

    def decide(self, res: Resolution) -> None:
        new_phase(res)


class InitiativeRolled(Marked):
    type = "initiative"
    rule = "M11"
    bookkeeping = False
    roll: Roll


class InitiativeOwed(Owed):
    type = "owed.initiative"
    kind = "initiative"
    phase: int

    @property
    def dice(self) -> Dice:
        return INITIATIVE_DIE

    def lapsed(self, state: State) -> bool:
        return state.round != self.phase

    def resolve(self, res: Resolution, roll: Roll) -> None:
        total = term(roll.sum, "rolled", "M11") + sheet(res.state[self.who]).term(
            "initiative", "M11"
        )
        total = TRAITS.at(At.INITIATIVE, res.state, self.who, total)
        res.emit(InitiativeRolled(target=self.who, mark="initiative", level=total, roll=roll))


class Initiative(Action):
    """For one character, or for all of a side or of the fight who have not yet rolled it."""

    type = "initiative"
    who: Who | None = None
    roll: Annotated[TypedRoll, ROLL] = None

    @property
    def points_at(self) -> tuple[str | None, ...]:
        return (self.who,)

    def with_ids(self, state: State) -> Self:
        if self.who is None and self.roll is not None:
            raise Refused("Say whose initiative that die is for.")
        return self.but(who=self.who and find_one_or_side(state, self.who))

    def slots(self, state: State) -> Iterator[Slot]:
        if self.who:
            yield Slot("roll", RollKey("initiative", self.who), INITIATIVE_DIE)

    def decide(self, res: Resolution) -> None:
        state = res.state
        for_all = next((roll for roll in res.inputs.rolls if is_side(roll.who)), None)
        for one in self._rollers(state):
            for owed in state.owed:
                if isinstance(owed, InitiativeOwed) and owed.who == one.id:
                    res.close(owed, "lapsed")
            if for_all:
                res.take(InitiativeOwed(who=one.id, phase=state.round), for_all)
            else:
                res.need(InitiativeOwed(who=one.id, phase=state.round))

    def _rollers(self, state: State) -> list[Combatant]:
        if self.who and not is_side(self.who):
            return [state.person(self.who)]
        everyone = members(state, self.who) if self.who else state.combatants
        if waiting := [one for one in everyone if not ("initiative" in one.marks or one.is_out)]:
            return waiting
        raise Refused("Everyone has their initiative for this phase. `next` starts another.")


class Attempt(Checked):
    """A Dice Action that the engine does not model. The GM says what its RAPs mean."""

    type = "check"
    who: Party
    against: OptionalParty = None


class AttemptOwed(CheckOwed):
    type = "owed.action"
    kind = "action"
    against: str | None = None

    def resolve(self, res: Resolution, roll: Roll) -> None:
        result = self.clash.result(roll, HouseRules(res.state.rules))
        res.emit(Attempt(cause=self.cause, who=self.who, against=self.against, **result.fields()))


class Act(Heroic, Affected):
    type = "act"

    who: Who = ""
    maneuver: Annotated[Text, Argument("--maneuver NAME", "What they do.", offers=["dodge"])]
    against: Annotated[Who | None, AGAINST] = None
    av: Annotated[Count | None, AV] = None
    ev: Annotated[Count | None, EV] = None
    ov: Annotated[Count | None, OV] = None
    rv: Annotated[Count | None, RV] = None
    roll: Annotated[TypedRoll, ROLL] = None

    @property
    def actor(self) -> str:
        return self.who

    @property
    def points_at(self) -> tuple[str | None, ...]:
        return (self.against,)

    def with_ids(self, state: State) -> Self:
        who = whoever_is_up(state, self.who or None).id
        pinned = self.but(who=who, against=self.against and state.find(self.against).id)
        if fold(self.maneuver) == "dodge":
            return pinned.but(maneuver="dodge")
        if fold(self.maneuver) == "recover":
            raise Refused("A recovery roll is not an action. Use the command `recover`.", "M13")
        return pinned.but(hero=self.hero or Hero()) if self.roll is not None else pinned

    def slots(self, state: State) -> Iterator[Slot]:
        yield Slot("roll", RollKey("action", self.who), ACTION_DICE)

    def take_time(self, res: Resolution) -> None:
        make_time_for(res, self.who)

    def decide(self, res: Resolution) -> None:
        at = res.emit(Acted(who=self.who, maneuver=self.maneuver))
        if self.maneuver == "dodge":
            res.emit(Marked(cause=at, target=self.who, mark="dodging"))
        elif any(value is not None for value in (self.hero, self.av, self.ev, self.ov, self.rv)):
            clash = self._clash(res.state)
            owed = AttemptOwed(cause=at, who=self.who, against=self.against, clash=clash)
            res.need(owed.boosted(res, self.hero or Hero()))

    def _clash(self, state: State) -> Clash:
        """A physical action unless the values are given, and unopposed unless someone is named."""
        own, who, foe = (
            sheet(state[self.who]),
            self.who,
            self.against and state.here(self.against).id,
        )
        unopposed = term(0, "unopposed", "M1")
        av = given(self.av, "AV", own.term("dex", "M1"), who)
        ev = given(self.ev, "EV", own.term("str", "M1"), who)
        ov = given(self.ov, "OV", opposing(state, foe, "physical") if foe else unopposed, foe)
        rv = given(self.rv, "RV", resisting(state, foe, "physical") if foe else unopposed, foe)
        return Clash(
            av=affected(At.AV, state, who, av, foe, "physical"),
            ev=affected(At.EV, state, who, ev, foe, "physical"),
            ov=affected(At.OV, state, foe, ov, who, "physical"),
            rv=affected(At.RV, state, foe, rv, who, "physical"),
        )
