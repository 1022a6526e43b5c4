"""DC Heroes: the Mayfair Exponential Game System."""

from combatlog.engine import shared
from combatlog.engine.kernel.characters import Pool, Sheets
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.model import by_type
from combatlog.engine.megs import attack, collision, damage, phases, sheets
from combatlog.engine.megs.clauses import CLAUSES
from combatlog.engine.megs.dice import ACTION_DICE, INITIATIVE_DIE

SYSTEM = System(
    name="megs",
    title="MEGS",
    version=1,
    sheets=Sheets(
        sheets.Sheet,
        sheets.Weapon,
        sheets.Obstacle,
        pools={
            "body": Pool("Body"),
            "mind": Pool("Mind"),
            "spirit": Pool("Spirit"),
            "hero_points": Pool("Hero Points", capped=False),
        },
        presets=sheets.PRESETS,
    ),
    house_rules=sheets.HouseRules,
    clauses=CLAUSES,
    actions=by_type(
        shared.ACTIONS,
        (attack.Attack, attack.Answer, collision.Collide, collision.TakeFall),
        (damage.Hurt, damage.Spend, damage.Ruling, damage.LastDitch, damage.Recover),
        (phases.Next, phases.Initiative, phases.Act),
    ),
    events=by_type(
        shared.EVENTS,
        (attack.Attacked, attack.AttackOwed),
        (collision.Collision, collision.Fall, collision.Impact, collision.ImpactOwed),
        (damage.Damage, damage.BoughtOff, damage.Recovery, damage.RecoveryOwed),
        (phases.PhaseBegun, phases.InitiativeRolled, phases.InitiativeOwed),
        (phases.Attempt, phases.AttemptOwed),
    ),
    conditions=frozenset(["stunned", "unconscious", "dying", "dead", "breached", "broken"]),
    lasting=frozenset(["dead"]),
    vocabulary={"maneuver": attack.MANEUVERS, "act": ["dodge"]},
    round_name="phase",
    distance_unit="ap",
    dice_of=lambda roll: INITIATIVE_DIE if roll.kind == "initiative" else ACTION_DICE,
    implied=damage.implied,
    ends=phases.ends,
    order=phases.order,
    up_next=phases.up_next,
)
