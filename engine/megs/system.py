"""The MEGS rules, put together."""

from combatlog.engine import shared
from combatlog.engine.kernel.characters import Pool, Sheets
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.measures import Units
from combatlog.engine.kernel.model import by_type
from combatlog.engine.megs import attack, collision, damage, phases, sheets
from combatlog.engine.megs.clauses import CLAUSES
from combatlog.engine.megs.dice import ACTION_DICE, INITIATIVE_DIE
from combatlog.engine.megs.tables import feet
from combatlog.engine.words.phrases import NBSP, plural

_PAST_COUNTING = 100


def _in_aps(aps: int) -> str:
    in_feet = f"{feet(aps):,}" if aps < _PAST_COUNTING else "countless"
    return f"{plural(aps, 'AP')} ({in_feet}{NBSP}ft)"


UNITS = Units(
    "yd",
    _in_aps,
    round="phase",
    singulars={"RAPs": "RAP", "column shifts": "column shift"},
    percentages=("M14",),
)

SYSTEM = System(
    name="megs",
    title="MEGS",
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
        effect=sheets.EffectKeys,
    ),
    house_rules=sheets.HouseRules,
    clauses=CLAUSES | shared.CLAUSES,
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
    units=UNITS,
    dice_of=lambda roll: INITIATIVE_DIE if roll.kind == "initiative" else ACTION_DICE,
    implied=damage.implied,
    thresholds=damage.thresholds,
    ends=phases.ends,
    order=phases.order,
    up_next=phases.up_next,
)
