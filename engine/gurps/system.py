"""The GURPS rules, put together."""

from combatlog.engine import shared
from combatlog.engine.gurps import (
    attack,
    collision,
    damage,
    defense,
    injury,
    knockback,
    maneuvers,
    ricochet,
    sheets,
    survival,
    turns,
)
from combatlog.engine.gurps.clauses import CLAUSES
from combatlog.engine.kernel.characters import Pool, Sheets
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.measures import Units
from combatlog.engine.kernel.model import by_type
from combatlog.engine.words.phrases import NBSP

UNITS = Units("yd", lambda yards: f"{yards}{NBSP}yd", percentages=("R10",))
_LASTING = frozenset(["crippled", "mortally-wounded", "dead"])

SYSTEM = System(
    name="gurps",
    title="GURPS",
    sheets=Sheets(
        sheets.Sheet,
        sheets.Weapon,
        sheets.Obstacle,
        pools={"hp": Pool("HP"), "fp": Pool("FP")},
        presets=sheets.PRESETS,
    ),
    house_rules=sheets.HouseRules,
    clauses=CLAUSES,
    actions=by_type(
        shared.ACTIONS,
        (attack.Attack, defense.Answer, maneuvers.Act, turns.Next),
        (collision.Collide, collision.TakeFall, injury.Hurt, injury.Ruling),
    ),
    events=by_type(
        shared.EVENTS,
        (turns.TurnBegun, turns.Forestalled, ricochet.Measured),
        (attack.Sense, attack.SenseOwed, attack.Attacked, attack.AttackOwed),
        (defense.Defense, defense.DefenseOwed, damage.Resist, damage.ResistOwed),
        (
            damage.Located,
            damage.LocationOwed,
            injury.Damage,
            damage.DamageOwed,
            damage.FollowUpOwed,
        ),
        (survival.Knockdown, survival.KnockdownOwed, survival.Recovery, survival.RecoveryOwed),
        (survival.Consciousness, survival.ConsciousnessOwed, survival.Death, survival.DeathOwed),
        (knockback.Balance, knockback.BalanceOwed),
        (collision.Collision, collision.Fall, collision.CrashOwed),
        (maneuvers.Attempt, maneuvers.AttemptOwed, maneuvers.Contest, maneuvers.ContestOwed),
    ),
    conditions=_LASTING | {"stunned", "prone", "reeling", "unconscious", "bound", "broken"},
    lasting=_LASTING,
    marks=frozenset([survival.SHOCK]),
    units=UNITS,
    implied=survival.implied,
    gauges=survival.gauges,
    ends=turns.ends,
    order=turns.order,
    up_next=turns.up_next,
    open_fight=turns.open_fight,
)
