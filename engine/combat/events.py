"""What can happen in any game, and how each thing changes the state.

`evolve` applies no rule. It only takes note, so a stored fight always replays as it was played.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.combatants import Combatant, Course, Effect, Flight, Position, Wound
from combatlog.engine.kernel.core import Event, State
from combatlog.engine.kernel.geometry import Point, Shape
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.workings import Workings

Source = Literal["direct", "bounced", "collision", "fall", "other"]


# Who is there


class FightStarted(Event):
    type = "fight_started"
    name: str
    rules: Values
    interlude: bool = False

    def evolve(self, state: State, at: Ref) -> State:
        return state.but(name=self.name, rules=self.rules, interlude=self.interlude)


class FightEnded(Event):
    type = "fight_ended"

    def evolve(self, state: State, at: Ref) -> State:
        return state.but(ended=True)


class RulesChanged(Event):
    type = "rules_changed"
    rules: Values

    def evolve(self, state: State, at: Ref) -> State:
        return state.but(rules=state.rules | self.rules)


class Joined(Event):
    type = "joined"
    character: Character
    pools: dict[str, int]
    conditions: tuple[str, ...] = ()

    def parties(self) -> Iterator[str]:
        yield self.character.id

    def evolve(self, state: State, at: Ref) -> State:
        conditions = dict.fromkeys(self.conditions, Effect(at))
        earlier = state.everyone.get(self.character.id)
        taken = earlier.damage_taken if earlier else 0
        return state.put(Combatant(self.character, self.pools, conditions, damage_taken=taken))


class About(Event):
    """An event that changes one combatant."""

    target: str

    def evolve(self, state: State, at: Ref) -> State:
        one = state[self.target]
        return state if self.veiled and not one.pools else state.put(self.change(one, at))

    def change(self, one: Combatant, at: Ref) -> Combatant:
        raise NotImplementedError


class Left(About):
    type = "left"

    def change(self, one: Combatant, at: Ref) -> Combatant:
        return one._replace(present=False)


class SheetChanged(About):
    type = "sheet_changed"
    character: Character

    def change(self, one: Combatant, at: Ref) -> Combatant:
        return one._replace(character=self.character)


class Acted(Event):
    """Someone uses their action, on an attack or on a maneuver."""

    type = "acted"
    who: str
    weapon: str | None = None
    maneuver: str | None = None
    out_of_turn: bool = False

    def evolve(self, state: State, at: Ref) -> State:
        one = state[self.who]
        if self.weapon and self.weapon != one.last_weapon:
            state = state.put(one._replace(last_weapon=self.weapon))
        return state if self.out_of_turn else state.but(acted=state.acted | {self.who})


# Pools


class PoolChanged(About):
    sign: ClassVar[int] = 1
    pool: str
    amount: Workings

    def change(self, one: Combatant, at: Ref) -> Combatant:
        left = one.pools[self.pool] + self.sign * self.amount.value
        return one._replace(pools={**one.pools, self.pool: left})


class Mended(PoolChanged):
    """A change that is no hit. It is noted among the recent hits, which may yet be bought off."""

    def change(self, one: Combatant, at: Ref) -> Combatant:
        noted = Wound(None, at, self.pool, one.pools[self.pool], -self.amount.value, lethal=True)
        return super().change(one, at)._replace(wounds=one.wounds and (*one.wounds, noted))


class Damage(PoolChanged):
    type = "damage"
    sign = -1
    source: Source
    by: str | None = None
    """Who gets the credit: for a collision, whoever caused the knockback."""

    def change(self, one: Combatant, at: Ref) -> Combatant:
        hurt = super().change(one, at)
        return hurt._replace(damage_taken=one.damage_taken + self.amount.value)


class Healed(Mended):
    type = "heal"


class Spent(PoolChanged):
    type = "spend"
    sign = -1


class Awarded(PoolChanged):
    type = "award"


class Adjusted(Mended):
    """A pool moves with a ruling, or with a change to the sheet."""

    type = "adjust"


class Recounted(About):
    """A ruling sets the damage taken."""

    type = "recount"
    damage_taken: int

    def change(self, one: Combatant, at: Ref) -> Combatant:
        return one._replace(damage_taken=self.damage_taken)


# Conditions and marks


class ConditionGained(About):
    type = "condition"
    condition: str
    level: Workings | None = None
    until: int | None = None

    def change(self, one: Combatant, at: Ref) -> Combatant:
        effect = Effect(at, self.level.value if self.level else 0, self.until)
        return one._replace(conditions={**one.conditions, self.condition: effect})


class ConditionEnded(About):
    type = "condition_ended"
    condition: str

    def change(self, one: Combatant, at: Ref) -> Combatant:
        return one._replace(conditions=_without(one.conditions, self.condition))


class Marked(About):
    type = "mark"
    mark: str
    level: Workings | None = None
    on: str | None = None
    weapon: str | None = None

    def change(self, one: Combatant, at: Ref) -> Combatant:
        effect = Effect(at, self.level.value if self.level else 0, None, self.on, self.weapon)
        return one._replace(marks={**one.marks, self.mark: effect})


class Unmarked(About):
    type = "mark_ended"
    mark: str

    def change(self, one: Combatant, at: Ref) -> Combatant:
        return one._replace(marks=_without(one.marks, self.mark))


def _without(effects: Mapping[str, Effect], name: str) -> dict[str, Effect]:
    return {key: effect for key, effect in effects.items() if key != name}


# Bounces, knockback and collisions


class Bounce(Event):
    type = "bounce"
    attacker: str
    target: str
    surface: str
    at: Point | None = None


class Knockback(About):
    type = "knockback"
    origin: int
    """The entry whose action set it off, which is how a collision names it."""
    by: str | None = None
    distance: Workings
    unit: Literal["ap", "yd"]
    course: Course | None = None

    def change(self, one: Combatant, at: Ref) -> Combatant:
        return one._replace(
            flight=Flight(self.origin, at, self.distance.value, self.by, self.course)
        )


class Collision(About):
    type = "collision"
    into: str
    by: str | None = None
    sharp: bool = False
    slam: bool = False
    """Whether the target ran into it, with no knockback."""

    def change(self, one: Combatant, at: Ref) -> Combatant:
        if self.slam or one.flight is None:
            return one
        passed = (*one.flight.passed, self.into)
        return one._replace(flight=one.flight._replace(stopped=True, passed=passed))


class BrokeThrough(About):
    type = "broke_through"
    into: str

    def change(self, one: Combatant, at: Ref) -> Combatant:
        return one._replace(flight=one.flight and one.flight._replace(stopped=False))


class Moved(About):
    type = "moved"
    at: Point | None
    to: Point | None = None
    """The other end of a wall."""
    how: Literal["placed", "walked", "thrown"]
    into: str | None = None
    """What they are thrown into, through which they may yet fly on."""

    def change(self, one: Combatant, at: Ref) -> Combatant:
        place = None if self.at is None else Position(Shape(self.at, self.to or self.at), at)
        flight = one.flight._replace(course=None) if one.flight and not self.into else one.flight
        return one._replace(place=place, flight=flight)


class Unseen(Event):
    """In the players' view only: it holds the place of an event that they may not see."""

    type = "unseen"


# The table's own words


class Noted(Event):
    type = "note"
    text: str


class Ruled(Event):
    type = "ruling"
    target: str
    reason: str


class Amended(Event):
    type = "amendment"
    reason: str
    let_stand: bool = False


class Voided(Event):
    type = "void"
    entry: int
    reason: str


class Undone(Event):
    type = "undo"
    entry: int
