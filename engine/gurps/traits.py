"""What characters have that changes their numbers. A new trait is a row in `TRAITS`."""

from enum import Enum, auto

from combatlog.engine.combat.traits import Held, Traits, condition, on_sheet, plus, times
from combatlog.engine.kernel.keys import switch
from combatlog.engine.kernel.workings import Workings


class At(Enum):
    """The points at which a trait can act. Each is one of its bearer's own numbers."""

    SENSE = auto()
    ATTACK = auto()
    MELEE_ATTACK = auto()
    RANGED_ATTACK = auto()
    DAMAGE = auto()
    """The basic damage that they roll."""
    ACTION = auto()
    """The roll of an `act`."""

    SHOT_AT = auto()
    """The roll of whoever attacks them at range."""
    DEFENSE = auto()
    """Any of the next three, after those have been worked out."""
    DODGE = auto()
    PARRY = auto()
    BLOCK = auto()
    RESIST = auto()

    DR = auto()
    INJURY = auto()
    SHOCK = auto()
    KNOCKBACK = auto()
    """The yards that they are thrown."""
    KNOCKDOWN = auto()
    BALANCE = auto()
    RECOVERY = auto()
    CONSCIOUSNESS = auto()
    DEATH = auto()


def _halved(number: Workings, held: Held) -> Workings:
    return number.becomes((number.value + 1) // 2, f"halved, {held.label}", "G12")


TRAITS = Traits(
    on_sheet(
        "high_pain_threshold",
        switch(False, "No shock, and +3 against knockdown", "High Pain Threshold"),
        {At.SHOCK: times(0, "G9"), At.KNOCKDOWN: plus(3, "G10")},
    ),
    on_sheet(
        "perfect_balance",
        switch(False, "+4 to stay standing", "Perfect Balance"),
        {At.BALANCE: plus(4, "G14")},
    ),
    condition("stunned", {At.DEFENSE: plus(-4, "G5")}),
    condition(
        "prone",
        {
            At.DEFENSE: plus(-3, "G5"),
            At.MELEE_ATTACK: plus(-4, "G3"),
            At.SHOT_AT: plus(-2, "G3", "prone target"),
        },
    ),
    condition("all-out-defense", {At.DEFENSE: plus(2, "G5")}, "All-Out Defense"),
    condition("reeling", {At.DODGE: _halved}),
    condition("bound", {At.ATTACK: plus(-4, "G20")}),
)
