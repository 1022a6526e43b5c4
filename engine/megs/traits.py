"""What characters have that changes their numbers. A new trait is a row in `TRAITS`."""

from enum import Enum, auto

from combatlog.engine.combat.traits import Traits, on_sheet, plus
from combatlog.engine.kernel.keys import number


class At(Enum):
    """The points at which a trait can act. Each is one of its bearer's own numbers."""

    INITIATIVE = auto()
    ATTACK_AV = auto()
    ATTACK_EV = auto()

    PHYSICAL_OV = auto()
    PHYSICAL_RV = auto()
    MENTAL_RV = auto()
    MYSTICAL_RV = auto()
    RV_IN_A_COLLISION = auto()
    RV_IN_A_FALL = auto()

    WEIGHT = auto()
    """What is added to the sheet's."""
    KNOCKBACK_RESISTANCE = auto()
    """APs off the distance."""


_BULK = dict.fromkeys(
    (At.WEIGHT, At.PHYSICAL_RV, At.RV_IN_A_COLLISION, At.RV_IN_A_FALL), plus(1, "K5")
)

TRAITS = Traits(
    on_sheet(
        "armor",
        number(0, "Adds to every physical RV"),
        {
            At.PHYSICAL_RV: plus(1, "M1"),
            At.RV_IN_A_COLLISION: plus(1, "K7"),
            At.RV_IN_A_FALL: plus(1, "K11"),
        },
    ),
    on_sheet(
        "knockback_resistance",
        number(0, "APs off every knockback"),
        {At.KNOCKBACK_RESISTANCE: plus(1, "K5")},
    ),
    on_sheet("growth", number(0, "APs of Growth: adds to weight and physical RV"), _BULK),
    on_sheet("density_increase", number(0, "APs of Density Increase: adds as Growth does"), _BULK),
)
