"""K7 to K9, and K11: flying into things, and falling."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from combatlog.engine.combat import collisions, events
from combatlog.engine.combat.actions import Personal, TypedRoll
from combatlog.engine.combat.flight import break_through
from combatlog.engine.kernel.core import Event, Resolution, State
from combatlog.engine.kernel.dice import Roll, RollKey, Slot
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.geometry import Point
from combatlog.engine.kernel.measures import FEET, measure
from combatlog.engine.kernel.model import Flag, Ref
from combatlog.engine.kernel.workings import Workings, term
from combatlog.engine.megs.check import Checked, CheckOwed, Clash, Hero, resisting
from combatlog.engine.megs.damage import wound
from combatlog.engine.megs.dice import ACTION_DICE
from combatlog.engine.megs.knockback import Shove, knock_back, side_effect
from combatlog.engine.megs.sheets import HouseRules, obstacle
from combatlog.engine.megs.tables import distance_aps

MAX_HEIGHT = 100


class Collision(events.Collision):
    rule = "K7"
    distance: Workings


class Fall(Event):
    type = "fall"
    rule = "K11"
    target: str
    height: int
    lethal: bool


class Impact(Checked):
    """The attack on one party to a collision or a fall."""

    type = "impact"
    target: str


class ImpactOwed(CheckOwed):
    type = "owed.collision"
    kind = "collision"

    lethal: bool = False
    source: events.Source = "collision"
    by: str | None = None
    struck_by: str | None = None
    """Who flew into this party, if it is the one that stood still."""
    struck_from: Point | None = None

    @property
    def asks(self) -> str:
        return "The impact on {who}"

    def boosted(self, res: Resolution, hero: Hero) -> CheckOwed:
        """K8."""
        if hero.av or hero.ev:
            raise Refused("Nothing can change the AV or EV of a collision or a fall.", "K8")
        if hero != Hero() and res.state[self.who].is_obstacle:
            raise Refused("Hero Points cannot be spent for an object.", "K8")
        return super().boosted(res, hero)

    def resolve(self, res: Resolution, roll: Roll) -> None:
        rules = HouseRules(res.state.rules)
        result = self.clash.result(roll, rules)
        heroic = any(t.rule == "M7" for t in (*self.clash.ov.terms, *self.clash.rv.terms))
        applies = ("K8",) * heroic
        at = res.emit(Impact(cause=self.cause, applies=applies, target=self.who, **result.fields()))
        raps = term(result.raps.value, "RAPs", "K9")
        wound(
            res,
            self.who,
            "body",
            raps,
            lethal=self.lethal,
            source=self.source,
            by=self.by,
            cause=at,
        )
        if self.struck_by is None:
            return
        struck = res.state[self.who]
        if not struck.is_obstacle:
            if rules.chain_knockback and (distance := side_effect(result, struck, rules)):
                shove = Shove(self.by, self.struck_from, self.index)
                knock_back(res, self.who, distance, shove, at)
        elif raps.value and struck.has("broken", "breached"):
            break_through(res, self.struck_by, self.who, at)


def _impact(state: State, who: str, force: Workings, rule: str, cause: Ref) -> ImpactOwed:
    """K7, K11: a Physical Attack, with the Body attribute as both OV and RV."""
    ov, rv = state.sheet(who).term("body", rule), resisting(state[who], "physical", rule)
    return ImpactOwed(cause=cause, who=who, clash=Clash(av=force, ev=force, ov=ov, rv=rv))


class Collide(collisions.Collide):
    clause = "K7"

    hero: Hero | None = None
    other_hero: Hero | None = None
    roll: TypedRoll = None
    other_roll: TypedRoll = None

    def slots(self, state: State) -> Iterator[Slot]:
        yield Slot("roll", RollKey("collision", self.who), ACTION_DICE)
        yield Slot("other_roll", RollKey("collision", self.into), ACTION_DICE)

    def crash(self, res: Resolution, path: tuple[int, ...]) -> None:
        flight, struck = self.flight(res.state), self.struck(res)
        sharp = self.sharp or (struck.is_obstacle and obstacle(struck).sharp)
        force = term(flight.distance, "distance", "K7")
        at = res.emit(
            Collision(
                cause=flight.cause,
                target=self.who,
                into=self.into,
                by=flight.by,
                sharp=sharp,
                distance=force,
            )
        )
        always = HouseRules(res.state.rules).lethal_collisions == "always"
        mover = _impact(res.state, self.who, force, "K7", at)
        mover = mover.but(index=path, by=flight.by, lethal=always or sharp)
        other = _impact(res.state, self.into, force, "K7", at)
        other = other.but(index=path, by=flight.by, lethal=always, struck_by=self.who)
        if flight.course:
            other = other.but(struck_from=res.state[self.who].spot)
        res.need(mover.boosted(res, self.hero or Hero()))
        res.need(other.boosted(res, self.other_hero or Hero()))


def _height(typed: Any) -> Any:
    match isinstance(typed, str) and measure(typed):
        case (amount, "ap" | "aps") if amount.denominator == 1:
            return int(amount)
        case (amount, unit) if unit in FEET and amount >= 0:
            return distance_aps(amount * FEET[unit])
        case False:
            return typed
    raise ValueError(f"needs its unit, as in 2ap (whole APs), 30ft, 17yd or 9m, not '{typed}'")


class TakeFall(Personal):
    type = "fall"

    height: Annotated[int, Field(strict=True, ge=0, le=MAX_HEIGHT), BeforeValidator(_height)]
    """In APs."""
    sharp: Flag = False
    hero: Hero | None = None
    roll: TypedRoll = None

    def slots(self, state: State) -> Iterator[Slot]:
        yield Slot("roll", RollKey("collision", self.who), ACTION_DICE)

    def decide(self, res: Resolution) -> None:
        who = res.state.person(self.who).id
        lethal = self.sharp or self.height >= HouseRules(res.state.rules).lethal_fall_height
        at = res.emit(Fall(target=who, height=self.height, lethal=lethal))
        force = term(self.height, "height", "K11").times(2, "for a fall", "K11")
        impact = _impact(res.state, who, force, "K11", at).but(lethal=lethal, source="fall")
        res.need(impact.boosted(res, self.hero or Hero()))
