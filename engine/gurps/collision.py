"""G15 to G18: hitting a wall, another character, or the ground."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, NamedTuple

from combatlog.engine.combat import collisions, events
from combatlog.engine.combat.actions import Personal, TypedRoll
from combatlog.engine.combat.collisions import SHARP
from combatlog.engine.combat.conditions import impose
from combatlog.engine.combat.flight import break_through
from combatlog.engine.gurps.injury import DAMAGE, Wounding, injure, rolled
from combatlog.engine.gurps.sheets import Obstacle, dr, sheet
from combatlog.engine.gurps.tables import HALF, collision_dice, falling_velocity
from combatlog.engine.kernel.characters import is_obstacle
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Owed, Resolution, State
from combatlog.engine.kernel.dice import Dice, Roll, RollKey, Slot
from combatlog.engine.kernel.measures import FEET, measure
from combatlog.engine.kernel.model import Flag, Positive, Ref
from combatlog.engine.kernel.options import Argument, DiceOption, Option, from_text
from combatlog.engine.kernel.workings import TABLE, Workings, term


class Collision(events.Collision):
    velocity: Workings
    momentum: Workings
    """HP × velocity: a hundredth of it is the dice."""
    dice: str
    other_momentum: Workings | None = None
    other_dice: str | None = None


class Fall(events.Fall):
    velocity: Workings
    momentum: Workings
    dice: str


class CrashOwed(Owed):
    type = "owed.collision"
    kind = "collision"

    momentum: int
    source: events.Source = "collision"
    by: str | None = None
    sharp: bool = False
    into: str | None = None
    """An obstacle, which takes the same roll."""
    slam: bool = False

    @property
    def dice(self) -> Dice:
        return collision_dice(self.momentum)

    @property
    def asks(self) -> str:
        return "Damage to {who}"

    def resolve(self, res: Resolution, roll: Roll) -> None:
        basic = rolled(self.dice, roll)
        if self.into:
            wall = res.state[self.into]
            strength = term(max(0, wall.pools["hp"]), "HP", "G16") + dr(
                res.state, wall.id, "torso", "cr"
            )
            basic = basic.at_most(strength)
        if self.sharp:
            self._hurt(res, self.who, basic.times(HALF, "sharp", "G16"), "imp", roll)
        else:
            self._hurt(res, self.who, basic, "cr", roll)
        if self.into:
            at = self._hurt(res, self.into, basic, "cr", roll)
            if res.state[self.into].has("broken") and not self.slam:
                break_through(res, self.who, self.into, at)

    def _hurt(self, res: Resolution, who: str, basic: Workings, kind: str, roll: Roll) -> Ref:
        armor = dr(res.state, who, "torso", kind)
        by = None if self.slam and who == self.by else self.by
        hit = Wounding(who, self.source, by, self.cause, basic, roll, kind, armor)
        return injure(res, hit._replace(path=self.index))


def _momentum(one: Combatant, velocity: int, *, hard: bool = False) -> Workings:
    """G15, G16."""
    momentum = sheet(one).term("hp", "G15").by(term(velocity, "velocity", "G15"))
    return momentum.times(2 if hard else 1, "hard surface", "G16")


class Crash(NamedTuple):
    velocity: Workings
    taken: Workings
    dealt: Workings | None
    """To another character. An obstacle shares the mover's roll."""
    sharp: bool


class Collide(collisions.Collide):
    clause = "G16"

    velocity: Annotated[
        Positive | None, Option("--velocity N", "Yards a second: a slam, with no knockback.")
    ] = None
    damage: Annotated[TypedRoll, DAMAGE] = None
    other_damage: Annotated[
        TypedRoll, DiceOption("--other-damage DICE", "What a character who is struck takes.")
    ] = None

    @property
    def follows_from(self) -> int | None:
        return self.follows if self.velocity is None else None

    def slots(self, state: State) -> Iterator[Slot]:
        crash = self._crash(state)
        yield Slot("damage", RollKey("collision", self.who), collision_dice(crash.taken.value))
        if crash.dealt:
            key = RollKey("collision", self.into)
            yield Slot("other_damage", key, collision_dice(crash.dealt.value))

    def decide(self, res: Resolution) -> None:
        if self.velocity is None:
            super().decide(res)
        else:
            self.crash(res, ())

    def crash(self, res: Resolution, path: tuple[int, ...]) -> None:
        slam = self.velocity is not None
        struck = self.struck(res)
        crash = self._crash(res.state)
        flight = None if slam else self.flight(res.state)
        by = flight.by if flight else self.who
        at = res.emit(
            Collision(
                cause=flight.cause if flight else None,
                target=self.who,
                into=self.into,
                by=by,
                applies=("G16" if struck.is_obstacle else "G17",),
                sharp=crash.sharp,
                slam=slam,
                velocity=crash.velocity,
                momentum=crash.taken,
                dice=str(collision_dice(crash.taken.value)),
                other_momentum=crash.dealt,
                other_dice=str(collision_dice(crash.dealt.value)) if crash.dealt else None,
            )
        )
        res.need(
            CrashOwed(
                cause=at,
                who=self.who,
                index=path,
                momentum=crash.taken.value,
                by=by,
                sharp=crash.sharp,
                into=self.into if struck.is_obstacle else None,
                slam=slam,
            )
        )
        if crash.dealt:
            dealt = crash.dealt.value
            res.need(CrashOwed(cause=at, who=self.into, index=path, momentum=dealt, by=by))

    def _crash(self, state: State) -> Crash:
        mover = state.person(self.who)
        if self.velocity is None:
            velocity = term(self.flight(state).distance, "yards of knockback", "G15")
        else:
            velocity = term(self.velocity, "in a slam", TABLE)
        if is_obstacle(self.into):
            wall = Obstacle(self.obstacle_values(state))
            taken = _momentum(mover, velocity.value, hard=not wall.soft)
            return Crash(velocity, taken, None, self.sharp or wall.sharp)
        # G17: each takes dice from the other's HP, but the mover no more than it deals.
        dealt = _momentum(mover, velocity.value)
        taken = _momentum(state[self.into], velocity.value).at_most(dealt.named("dealt", "G17"))
        return Crash(velocity, taken, dealt, self.sharp)


def _yards(typed: str) -> int:
    match measure(typed):
        case (amount, unit) if unit in FEET:
            return ceil(amount * FEET[unit] / 3)
    raise ValueError(f"needs its unit, as in 17yd, 30ft or 9m, not '{typed}'")


class TakeFall(Personal):
    type = "fall"

    height: Annotated[Positive, Argument("--height HEIGHT", "Of a fall.", read=from_text(_yards))]
    """In yards."""
    sharp: Annotated[Flag, SHARP] = False
    soft: Annotated[Flag, Option("--soft", "The landing is soft.")] = False
    damage: Annotated[TypedRoll, DAMAGE] = None

    def slots(self, state: State) -> Iterator[Slot]:
        dice = collision_dice(self._momentum(state).value)
        yield Slot("damage", RollKey("collision", self.who), dice)

    def decide(self, res: Resolution) -> None:
        momentum = self._momentum(res.state)
        speed = term(falling_velocity(self.height), "velocity", "G18", cell=f"{self.height} yd")
        dice = str(collision_dice(momentum.value))
        at = res.emit(
            Fall(target=self.who, height=self.height, velocity=speed, momentum=momentum, dice=dice)
        )
        impose(res, self.who, "prone", at, "G18")
        res.need(
            CrashOwed(
                cause=at, who=self.who, momentum=momentum.value, source="fall", sharp=self.sharp
            )
        )

    def _momentum(self, state: State) -> Workings:
        return _momentum(state.person(self.who), falling_velocity(self.height), hard=not self.soft)
