"""G7, G8: from basic damage, through armor, to Hit Points lost."""

from fractions import Fraction
from typing import NamedTuple

from combatlog.engine.combat import events, pools
from combatlog.engine.combat.conditions import change_pool, impose, lift, unmark
from combatlog.engine.combat.events import Marked
from combatlog.engine.gurps import survival
from combatlog.engine.gurps.sheets import sheet
from combatlog.engine.gurps.tables import LOCATIONS, THRUSTING, TOLERATED, WOUNDING
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Resolution
from combatlog.engine.kernel.dice import Dice, Roll
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import Ref, Seen
from combatlog.engine.kernel.options import DiceOption
from combatlog.engine.kernel.workings import NOTHING, TABLE, Workings, term

DAMAGE = DiceOption("--damage DICE...", "The total with its adds, or the faces.")
_BLUNT_TRAUMA = {"cr": 5, "cut": 10, **dict.fromkeys(THRUSTING, 10)}


class Damage(events.Damage):
    """Stored even when DR stops it all. Its `amount` carries on from its `basic`."""

    roll: Roll | None = None
    basic: Workings | None = None
    damage_type: str | None = None
    location: Seen[str] = "torso"


class Wounding(NamedTuple):
    """Basic damage on its way in."""

    target: str
    source: events.Source
    by: str | None
    cause: Ref | None
    basic: Workings | None = None
    """None if the table gave only the injury."""
    roll: Roll | None = None
    kind: str | None = None
    dr: Workings = NOTHING
    location: str = "torso"
    played: int | None = None
    path: tuple[int, ...] = ()

    @property
    def penetrates(self) -> bool:
        return self.basic.value > self.dr.value if self.basic else bool(self.played)


def rolled(dice: Dice, roll: Roll) -> Workings:
    """G6: dice plus adds, at least 0 or 1, then any multiplier."""
    basic = term(roll.sum, "on the dice", "G6") + term(dice.adds, "adds", "G6")
    basic = basic.at_least(term(dice.least or 0, "", "G6")).times(dice.multiplier, "", "G6")
    return basic.named("rolled", "G6") if len(basic.terms) > 1 else term(roll.sum, "rolled", "G6")


def divided(dr: Workings, divisor: Fraction) -> Workings:
    """G7."""
    if divisor < 1 and dr.value == 0:
        return dr.becomes(1, "against a fractional divisor", "G7").named("DR", "G7")
    return dr if divisor == 1 else dr.times(1 / divisor, "armor divisor", "G7").named("DR", "G7")


def injure(res: Resolution, hit: Wounding) -> Ref:
    one = res.state[hit.target]
    pool = "fp" if hit.kind == "fat" and not one.is_obstacle else "hp"
    location = "torso" if pool == "fp" or one.is_obstacle else hit.location
    injury = _injury(one, hit, location)
    if injury.terms:
        injury = TRAITS.at(At.INJURY, res.state, one.id, injury)
    if (fraction := LOCATIONS[location].crippled_over) is not None:
        most = sheet(one).hp // fraction + 1
        injury = injury.at_most(term(most, f"for the {location}", "G8", one.id))
    injury = injury.overruled(hit.played)
    if one.is_obstacle:
        injury = injury.at_most(term(max(0, one.pools["hp"]), "left", "G16"))
    at = change_pool(
        res,
        Damage(
            cause=hit.cause,
            target=one.id,
            pool=pool,
            amount=injury,
            source=hit.source,
            by=hit.by,
            roll=hit.roll,
            basic=hit.basic,
            damage_type=hit.kind,
            location=location,
        ),
    )
    if injury.value and not one.is_obstacle:
        unmark(res, one.id, "aiming", cause=at)
        if pool == "hp":
            _reel(res, one, injury.value, location, hit.path, at)
    return at


def _injury(one: Combatant, hit: Wounding, location: str) -> Workings:
    if hit.basic is None or hit.kind is None or (one.is_obstacle and hit.kind == "fat"):
        return NOTHING
    basic = term(hit.basic.value, "basic damage", "G6")
    through = basic.less(hit.dr) if hit.dr.terms else basic
    tolerance = "homogenous" if one.is_obstacle else sheet(one).injury_tolerance
    if hit.penetrates:
        injury = through.times(*_multiplier(hit.kind, location, tolerance), "G8")
        injury = injury.at_least(term(1, "", "G8"))
    else:
        injury, each = through.at_least(term(0, "", "G7")), _BLUNT_TRAUMA.get(hit.kind)
        if each and basic.value >= each and not one.is_obstacle and sheet(one).flexible_dr:
            injury = injury.becomes(basic.value // each, "blunt trauma", "G7")
    if tolerance == "diffuse":
        return injury.at_most(term(1 if hit.kind in THRUSTING else 2, "diffuse", "G8", one.id))
    return injury


def _multiplier(kind: str, location: str, tolerance: str) -> tuple[Fraction | int, str]:
    """G8: a location's multiplier replaces the type's, and Injury Tolerance replaces both."""
    here = {} if tolerance == "homogenous" else LOCATIONS[location].multipliers
    spared = tolerance == "unliving" and location in ("skull", "eye", "vitals")
    if kind in TOLERATED.get(tolerance, {}) and not spared:
        return TOLERATED[tolerance][kind], tolerance
    return (here[kind], location) if kind in here else (WOUNDING[kind], kind)


def _reel(
    res: Resolution, before: Combatant, injury: int, location: str, path: tuple[int, ...], at: Ref
) -> None:
    """G8 to G12."""
    who, full, place = before.id, sheet(before).hp, LOCATIONS[location]
    crippled = place.crippled_over is not None and injury * place.crippled_over > full
    if crippled:
        impose(res, who, "crippled", at, "G8")
    survival.risk_death(res, who, before.pools["hp"], at)
    if res.state.interlude or res.state[who].has("dead"):
        return
    shocked = survival.suffer_shock(res, who, injury, at)
    major = crippled or 2 * injury > full
    if major or (shocked and place.jarring):
        survival.risk_knockdown(res, who, location, path, at, major=major)


class Hurt(pools.Hurt):
    """It is an injury like any other, with its shock, knockdown and death rolls."""

    def decide(self, res: Resolution) -> None:
        who, kind = res.state.here(self.who).id, "fat" if self.pool == "fp" else None
        injure(res, Wounding(who, "other", None, None, kind=kind, played=self.amount))


class Ruling(pools.Ruling):
    def set_gauge(self, res: Resolution, gauge: str, value: int, cause: Ref) -> None:
        if value < 0 or (gauge == "shock" and value > survival.MOST_SHOCK):
            raise Refused(f"{gauge} cannot be {value}.")
        level = term(value, "ruled", TABLE)
        if gauge == "shock":
            unmark(res, self.who, survival.SHOCK, survival.NEXT_SHOCK, cause=cause)
            if value:
                mark = survival.shock_mark(res.state, self.who)
                res.emit(Marked(cause=cause, target=self.who, mark=mark, level=level))
        elif value:
            impose(res, self.who, "bound", cause, TABLE, level=level)
        else:
            lift(res, self.who, "bound", cause)
