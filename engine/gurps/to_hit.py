"""G2 to G4: what an attack may attempt, and the number that it needs."""

from combatlog.engine.gurps import notation, survival, tables
from combatlog.engine.gurps.blow import WHOLE_TURN, Blow
from combatlog.engine.gurps.sheets import sheet
from combatlog.engine.gurps.tables import LOCATIONS, THRUSTING
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.gurps.turns import SECOND_ATTACK
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Resolution, State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import listed
from combatlog.engine.kernel.questions import OptionMissing
from combatlog.engine.kernel.workings import NOTHING, Workings, term, when

_MELEE_ONLY = ("all-out-double", "telegraphic", "deceptive")
_LONGEST_MELEE = 3


def check(res: Resolution, blow: Blow) -> None:
    weapon = blow.stats
    if weapon.skill is None:
        raise Refused(f"There is no skill for {blow.weapon}. Give one with --skill.", "G3")
    _check_range(res, blow)
    if blow.shots > weapon.rof:
        res.forbid(f"{blow.weapon} has a Rate of Fire of {weapon.rof}, not {blow.shots}.", "G4")
    vital = blow.location in LOCATIONS and LOCATIONS[blow.location].vital
    if vital and blow.harm and blow.harm.type not in THRUSTING | {"burn"}:
        res.forbid(
            f"Only impaling, piercing and burning attacks can aim at the {blow.location}.", "G8"
        )
    chosen = set(blow.maneuver)
    if blow.deceptive:
        chosen.add("deceptive")
    if SECOND_ATTACK in res.state[blow.attacker].marks:
        chosen.add("all-out-double")
    for rivals in (WHOLE_TURN, ("telegraphic", "deceptive")):
        if len(both := sorted(chosen.intersection(rivals))) > 1:
            res.forbid(f"One attack cannot be {listed(both)}.", "G3")
    if weapon.is_ranged and (melee := sorted(chosen.intersection(_MELEE_ONLY))):
        res.forbid(f"Only a melee attack can be {melee[0]}.", "G3")


def _check_range(res: Resolution, blow: Blow) -> None:
    weapon = blow.stats
    if blow.yards is None:
        if weapon.is_ranged:
            what = "Path" if blow.bounce else "Range"
            raise OptionMissing(
                f"{blow.weapon} is a ranged attack, so it needs --range YARDS.",
                "G2",
                option="range",
                asks=f"{what} to {res.state[blow.target].name} in yards",
                hint="Type whole yards, like 13.",
            )
    elif weapon.range is not None:
        if blow.yards > (most := notation.reach(str(weapon.range)).most):
            res.forbid(f"{blow.weapon} reaches {most} yards, not {blow.yards}.", "G2")
    elif not weapon.is_ranged and blow.yards > _LONGEST_MELEE:
        advice = "If it is ranged, give it a range with `weapon set`."
        res.forbid(f"{blow.weapon} is a melee weapon, and cannot reach that far. {advice}", "G2")


def target_number(res: Resolution, blow: Blow, modifiers: Workings) -> Workings:
    needed = _needed(res.state, blow, modifiers)
    if blow.deceptive and needed.value < 10:
        res.forbid(f"A deceptive attack cannot go below 10, and this is {needed.value}.", "G3")
    if needed.value < 3:
        res.forbid(f"The attack would need a {needed.value}, and below 3 it cannot be tried.", "G1")
    return needed


def critical_number(state: State, blow: Blow, modifiers: Workings) -> Workings | None:
    """G3: a telegraphic attack's critical is judged without its bonus."""
    if not (state.since(2) and "telegraphic" in blow.maneuver):
        return None
    others = tuple(maneuver for maneuver in blow.maneuver if maneuver != "telegraphic")
    return _needed(state, blow.but(maneuver=others), modifiers)


def _needed(state: State, blow: Blow, modifiers: Workings) -> Workings:
    attacker, target = state[blow.attacker], state[blow.target]
    needed = blow.stats.term("skill", "G3")
    if blow.stats.malediction:
        needed += term(-(blow.yards or 0), "range", "G22")
    else:
        needed += _at_range(state, blow) if blow.stats.is_ranged else _in_melee(state, blow)
        if not target.is_obstacle:
            needed += sheet(target).term("sm", "G3")
    if blow.location in LOCATIONS:
        needed += term(LOCATIONS[blow.location].to_hit, blow.location, "G8")
    needed += term(-survival.shock(attacker), "shock", "G9", attacker.id)
    needed = TRAITS.at(At.ATTACK, state, attacker.id, needed) + modifiers
    if "move-and-attack" in blow.maneuver and not blow.stats.is_ranged:
        needed = needed.at_most(term(9, "on the move", "G3"))
    return needed


def _at_range(state: State, blow: Blow) -> Workings:
    whole_path = blow.bounce and not blow.short_form
    penalty, step = tables.range_step(blow.yards or 0)
    return (
        NOTHING
        + term(penalty, "range", "R5" if whole_path else "G2", cell=f"up to {step} yd")
        + _aim(state[blow.attacker], blow)
        + term(tables.rapid_fire_bonus(blow.shots), "rapid fire", "G4")
        + when("all-out-determined" in blow.maneuver, 1, "determined", "G3")
        + when("move-and-attack" in blow.maneuver, -2, "on the move", "G3")
        + TRAITS.at(At.RANGED_ATTACK, state, blow.attacker)
        + TRAITS.at(At.SHOT_AT, state, blow.target)
    )


def _aim(attacker: Combatant, blow: Blow) -> Workings:
    aim = attacker.marks.get("aiming")
    if not aim or aim.on not in (None, blow.target) or aim.weapon not in (None, blow.weapon):
        return NOTHING
    return NOTHING + blow.stats.term("acc", "G3") + term(min(2, aim.level - 1), "long aim", "G3")


def _in_melee(state: State, blow: Blow) -> Workings:
    study = state[blow.attacker].marks.get("evaluating")
    studied = study.level if study and study.on in (None, blow.target) else 0
    return (
        when(studied, min(3, studied), "evaluated", "G3")
        + when("all-out-determined" in blow.maneuver, 4, "determined", "G3")
        + when("telegraphic" in blow.maneuver, 4, "telegraphic", "G3")
        + when(blow.deceptive, -2 * blow.deceptive, "deceptive", "G3")
        + when("move-and-attack" in blow.maneuver, -4, "on the move", "G3")
        + TRAITS.at(At.MELEE_ATTACK, state, blow.attacker)
    )
