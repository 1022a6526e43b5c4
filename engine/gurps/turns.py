"""G13: whose turn it is, and what begins and ends with a turn."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from combatlog.engine.combat.conditions import expire, unmark
from combatlog.engine.combat.events import Joined, Marked, TimePassed
from combatlog.engine.gurps import survival
from combatlog.engine.gurps.sheets import Sheet
from combatlog.engine.gurps.survival import NEXT_SHOCK, SHOCK
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Action, Event, Resolution, State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Value
from combatlog.engine.kernel.model import Flag, OptionalParty, Party, Ref, Seen
from combatlog.engine.kernel.options import Option
from combatlog.engine.kernel.workings import term

SECOND_ATTACK = "second-attack"
_UNTIL_THEIR_TURN = ("all-out-attack", "all-out-defense", "parried", "blocked")


class TurnBegun(TimePassed):
    type = "turn"
    rule = "G13"
    who: OptionalParty
    """None if nobody is awake to take it."""
    round: Seen[int]

    def evolve(self, state: State, at: Ref) -> State:
        if self.who and self.who in state.everyone:
            one = state[self.who]
            state = state.put(one._replace(turns=one.turns + 1))
        return state.but(turn=self.who, round=self.round, acted=frozenset())


class Forestalled(Event):
    """Someone passes out as their turn begins, so their action never happens."""

    type = "forestalled"
    who: Party


def _seating(state: State) -> list[Combatant]:
    """With those who have left, since the turn may still be with one of them."""
    people = (one for one in state.everyone.values() if not one.is_obstacle)
    return sorted(people, key=lambda one: _slowness(*one.character.sheet.items()))


@lru_cache(maxsize=1024)
def _slowness(*keys: tuple[str, Value]) -> tuple[int, int]:
    """Every turn that passes sorts everyone, so this is kept. Speed is in thousandths."""
    sheet = Sheet(dict(keys))
    return -int(Fraction(sheet.speed) * 1000), -sheet.dx


def order(state: State) -> list[Combatant]:
    return [one for one in _seating(state) if one.present]


def _after_this_turn(state: State) -> list[tuple[Combatant, int]]:
    """Everyone, in the order of their next turns, with the round that each falls in."""
    seats = _seating(state)
    taken = next((seat + 1 for seat, one in enumerate(seats) if one.id == state.turn), 0)
    turns = [(one, state.round) for one in seats[taken:]]
    turns += [(one, state.round + 1) for one in seats[:taken]]
    return [(one, number) for one, number in turns if one.present]


def up_next(state: State) -> list[Combatant]:
    able = [one for one, _ in _after_this_turn(state) if not (one.is_out or one.has("stunned"))]
    if able and able[-1].id == state.turn:
        holder = able.pop()
        done = holder.id in state.acted and SECOND_ATTACK not in holder.marks
        able.insert(1 if done else 0, holder)
    return able


def open_fight(res: Resolution) -> None:
    """A fight opens on the first one's turn, which may be a newcomer's if nothing has happened."""
    state = res.state
    newcomers = {event.character.id for event in res.events if isinstance(event, Joined)}
    awake = [one.id for one in order(state) if not one.is_out]
    earlier = next((who for who in awake if who not in newcomers), None)
    untouched = state.round == 1 and not state.acted and state.turn == earlier
    if awake and awake[0] != state.turn and (untouched or state.turn is None):
        _begin_turn(res, awake[0], state.round)


def pass_turn(res: Resolution, *, even_to: str | None = None, idle: str | None = None) -> None:
    if res.state.turn is not None:
        _end_turn(res, res.state[res.state.turn])
    for one, number in _after_this_turn(res.state):
        if one.id == even_to or not _sleeps_through(one, number):
            _begin_turn(res, one.id, number, idle=one.id == idle)
            return
        unmark(res, one.id, SHOCK, *_UNTIL_THEIR_TURN)  # A turn slept through is still a turn.
    expire(res, res.emit(TurnBegun(who=None, round=res.state.round + 1)))


def _sleeps_through(one: Combatant, round_number: int) -> bool:
    sleep = one.conditions.get("unconscious")
    wakes = sleep is None or (sleep.until is not None and sleep.until <= round_number)
    return one.has("dead") or not wakes


def _end_turn(res: Resolution, one: Combatant) -> None:
    if later := one.marks.get(NEXT_SHOCK):
        level = term(later.level, "carried over", "G9")
        res.emit(Marked(cause=later.cause, target=one.id, mark=SHOCK, level=level))
    unmark(res, one.id, NEXT_SHOCK if later else SHOCK, SECOND_ATTACK)
    if one.has("stunned") and one.present:
        survival.try_to_recover(res, one)


def _begin_turn(res: Resolution, who: str, round_number: int, *, idle: bool = False) -> None:
    at = res.emit(TurnBegun(who=who, round=round_number))
    expire(res, at)
    unmark(res, who, *_UNTIL_THEIR_TURN, cause=at)
    if res.state[who].pools["hp"] <= 0 and not idle:
        survival.try_to_stay_up(res, res.state[who], at)


class Next(Action):
    type = "next"

    def decide(self, res: Resolution) -> None:
        pass_turn(res)


class TurnAction(Action):
    """An attack or a maneuver. It brings the turn round to whoever does it."""

    interrupt: Annotated[
        Flag, Option("--interrupt", "In someone else's turn, as after a Wait.")
    ] = False
    same_turn: Annotated[Flag, Option("--same-turn", "A further action in this turn.")] = False

    def make_time(self, res: Resolution, who: str, *, attack: bool, idle: bool = False) -> None:
        one = res.state.person(who)
        if one.is_out:
            state = "dead" if one.has("dead") else "unconscious"
            res.forbid(f"{one.name} is {state}, and cannot act.", "G13")
        if self.interrupt and self.same_turn:
            raise Refused("An action is either an --interrupt or in the --same-turn, not both.")
        again = self.same_turn or (attack and SECOND_ATTACK in one.marks)
        if self.interrupt or (res.state.turn == who and (again or who not in res.state.acted)):
            return
        pass_turn(res, even_to=who, idle=who if idle else None)
        while res.state.turn != who:
            pass_turn(res, even_to=who, idle=who if idle else None)

    def forestalled(self, res: Resolution, who: str) -> bool:
        if res.state[who].is_out and self.force is None:
            res.emit(Forestalled(who=who))
            return True
        return False


def ends(state: State, one: Combatant, name: str) -> str:
    if name in one.conditions and (until := one.conditions[name].until) is not None:
        return f"until round {until}"
    if name in _UNTIL_THEIR_TURN:
        return "until their next turn"
    this_turn = state.turn == one.id
    return {
        SHOCK: f"through {'this' if this_turn else 'their next'} turn",
        NEXT_SHOCK: "through their next turn",
        SECOND_ATTACK: "this turn",
        "stunned": "until they make an HT roll at the end of a turn",
        "prone": "until they stand",
        "bound": "until they break free",
        "reeling": "until healed to a third of HP",
        "aiming": "until they act, defend or are hurt",
        "evaluating": "until they act",
    }.get(name, "")
