"""A fight at one moment. It is only ever made by folding events, and never stored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from combatlog.engine.characters import Character, is_obstacle
from combatlog.engine.errors import Refused, Unknown
from combatlog.engine.forms import Form, Values
from combatlog.engine.geometry import Point, Shape
from combatlog.engine.model import Ref
from combatlog.engine.names import pick

if TYPE_CHECKING:
    from combatlog.engine.owed import Owed
    from combatlog.engine.system import System


class Effect(NamedTuple):
    """The details of a condition or a mark."""

    cause: Ref
    level: int = 0
    until: int | None = None
    """The round or phase at whose start it ends."""
    on: str | None = None
    weapon: str | None = None


class Place(NamedTuple):
    shape: Shape
    cause: Ref


class Course(NamedTuple):
    """The line of a knockback on the map, in steps of the grid."""

    start: Point
    heading: Point
    length: int
    path: tuple[int, ...]
    """Tells the rolls of its collisions apart from the entry's others."""


class Flight(NamedTuple):
    """Someone's latest knockback."""

    origin: int
    cause: Ref
    distance: int
    by: str | None
    course: Course | None = None
    """For as long as the engine is following it."""
    stopped: bool = False
    passed: tuple[str, ...] = ()
    """What they have collided with on the way."""


class Wound(NamedTuple):
    """A hit that is recent enough to be bought off."""

    origin: int | None
    """None for healing or a ruling that came after one."""
    cause: Ref
    pool: str
    before: int
    points: int
    lethal: bool
    bought: int = 0
    spent: int = 0


class Combatant(NamedTuple):
    """Someone in the fight, or an obstacle."""

    character: Character
    pools: Mapping[str, int]
    conditions: Mapping[str, Effect]
    marks: Mapping[str, Effect] = {}
    """What the rules must remember for a turn or two, such as shock or an aim."""
    damage_taken: int = 0
    wounds: tuple[Wound, ...] = ()
    flight: Flight | None = None
    last_weapon: str | None = None
    turns: int = 0
    present: bool = True
    place: Place | None = None

    @property
    def spot(self) -> Point | None:
        return self.place.shape.start if self.place else None

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def is_obstacle(self) -> bool:
        return is_obstacle(self.character.id)

    @property
    def is_out(self) -> bool:
        return self.has("unconscious", "dead")

    def has(self, *conditions: str) -> bool:
        return any(condition in self.conditions for condition in conditions)

    def level(self, mark: str) -> int:
        return self.marks[mark].level if mark in self.marks else 0


@dataclass(frozen=True)
class State:
    system: System
    name: str = ""
    rules: Values = field(default_factory=dict)
    interlude: bool = False
    """Whether this is the time between two fights."""
    everyone: Mapping[str, Combatant] = field(default_factory=dict)
    """By id, in order of arrival, with obstacles and those who have left."""
    owed: tuple[Owed, ...] = ()
    round: int = 1
    turn: str | None = None
    acted: frozenset[str] = frozenset()
    """Those who have used their action in this turn or phase."""
    ended: bool = False
    veiled: bool = False
    """Whether it is the players' view, in which an NPC has no sheet and no pools."""

    def __getitem__(self, who: str) -> Combatant:
        if who not in self.everyone:
            raise Unknown("It names someone or something that is not in the fight.")
        return self.everyone[who]

    @property
    def combatants(self) -> list[Combatant]:
        return [one for one in self.everyone.values() if one.present and not one.is_obstacle]

    @property
    def obstacles(self) -> list[Combatant]:
        return [one for one in self.everyone.values() if one.present and one.is_obstacle]

    def in_order(self) -> list[Combatant]:
        return self.combatants if self.veiled else self.system.order(self)

    def up_next(self) -> Combatant | None:
        return None if self.veiled or self.ended else next(iter(self.system.up_next(self)), None)

    def find(self, typed: str) -> Combatant:
        """Whoever goes by this id, this name, or a name that begins this way."""
        if typed.startswith(("#", "@")):
            return self[typed]
        return pick(typed, {one.name: one for one in self.everyone.values()}, "combatant")

    def here(self, who: str) -> Combatant:
        if not self[who].present:
            raise Refused(f"{self[who].name} has left the fight. `fight join` brings them back.")
        return self[who]

    def person(self, who: str) -> Combatant:
        if is_obstacle(who):
            raise Refused(f"{self[who].name} is an obstacle, and this needs a character.")
        return self.here(who)

    def form(self, who: str) -> Form:
        return form_of(self[who].character, self.system)

    def but(self, **changes: object) -> State:
        # Every event of a replay comes through here, and `dataclasses.replace` is slow.
        changed = object.__new__(State)
        changed.__dict__.update(self.__dict__, **changes)
        return changed

    def put(self, combatant: Combatant) -> State:
        return self.but(everyone={**self.everyone, combatant.id: combatant})


def form_of(character: Character, system: System) -> Form:
    form = system.obstacle if is_obstacle(character.id) else system.sheet
    return form(character.sheet, character.id)


def full_pools(character: Character, system: System) -> dict[str, int]:
    form = form_of(character, system)
    return {pool: form[pool] for pool in system.pools if pool in form.fields()}
