"""The GURPS tables: range, rapid fire, wounding, hit locations, collisions and falls."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import count
from math import isqrt
from typing import NamedTuple

from combatlog.engine.kernel.dice import Dice

PIERCING = frozenset(["pi-", "pi", "pi+", "pi++"])
THRUSTING = PIERCING | {"imp"}
HALF, HALF_AGAIN = Fraction(1, 2), Fraction(3, 2)

Multipliers = dict[str, Fraction | int]

WOUNDING: Multipliers = {
    **dict.fromkeys(["burn", "cor", "cr", "fat", "pi", "tox"], 1),
    "pi-": HALF,
    "cut": HALF_AGAIN,
    "pi+": HALF_AGAIN,
    "imp": 2,
    "pi++": 2,
}
TOLERATED: dict[str, Multipliers] = {
    "unliving": {"imp": 1, "pi++": 1, "pi+": HALF, "pi": Fraction(1, 3), "pi-": Fraction(1, 5)},
    "homogenous": {
        **dict.fromkeys(["imp", "pi++"], HALF),
        "pi+": Fraction(1, 3),
        "pi": Fraction(1, 5),
        "pi-": Fraction(1, 10),
    },
}


class Location(NamedTuple):
    to_hit: int
    random: tuple[int, ...] = ()
    multipliers: Multipliers = {}
    crippled_over: int | None = None
    """The fraction of HP, as its denominator, past which an injury cripples it."""
    knockdown: int = 0
    """The penalty on the HT roll for a major wound here."""
    jarring: bool = False
    """Whether any shock here calls for that roll."""
    near_torso: bool = False
    """Whether a miss by 1 hits the torso."""
    vital: bool = False
    """Whether only impaling, piercing and burning attacks may aim at it."""


_BRAIN: Multipliers = {kind: 4 for kind in WOUNDING if kind != "tox"}
_VITALS: Multipliers = {**dict.fromkeys(THRUSTING, 3), "burn": 2}
_NECK: Multipliers = {"cr": HALF_AGAIN, "cor": HALF_AGAIN, "cut": 2}
_LIMB: Multipliers = dict.fromkeys(["imp", "pi+", "pi++"], 1)

LOCATIONS = {
    "torso": Location(0, (9, 10)),
    "vitals": Location(-3, (), _VITALS, knockdown=-5, jarring=True, near_torso=True, vital=True),
    "skull": Location(-7, (3, 4), _BRAIN, knockdown=-10, jarring=True, near_torso=True),
    "eye": Location(-9, (), _BRAIN, knockdown=-10, jarring=True, near_torso=True, vital=True),
    "face": Location(-5, (5,), {"cor": HALF_AGAIN}, knockdown=-5, jarring=True, near_torso=True),
    "neck": Location(-5, (17, 18), _NECK, near_torso=True),
    "groin": Location(-3, (11,), knockdown=-5, near_torso=True),
    "arm": Location(-2, (8, 12), _LIMB, crippled_over=2),
    "leg": Location(-2, (6, 7, 13, 14), _LIMB, crippled_over=2),
    "hand": Location(-4, (15,), _LIMB, crippled_over=3),
    "foot": Location(-4, (16,), _LIMB, crippled_over=3),
}

_RANGE_STEPS = (2, 3, 5, 7, 10, 15)
_LEAST_SHOTS = (5, 9, 13, 17, 25)
# The longest fall in yards that gives each velocity, from 7 up.
_FALLS = (2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 14, 15, 17, 19, 21, 23, 25, 27, 29, 32, 34, 37, 39, 42, 45, 48)  # fmt: skip # noqa: E501
_TERMINAL_VELOCITY = 60


def random_location(total: int) -> str:
    return next(name for name, location in LOCATIONS.items() if total in location.random)


def range_step(yards: int) -> tuple[int, int]:
    """G2: the penalty, and the step of the table that gives it."""
    steps = (step * 10**power for power in count() for step in _RANGE_STEPS)
    return next((-index, step) for index, step in enumerate(steps) if step >= yards)


def rapid_fire_bonus(shots: int) -> int:
    """G4: from 25 shots on, each doubling is one more."""
    return bisect_right(_LEAST_SHOTS, shots) + (shots // (2 * _LEAST_SHOTS[-1])).bit_length()


def collision_dice(hundredths: int) -> Dice:
    """G15, from HP × velocity."""
    if hundredths >= 100:
        return Dice((hundredths + 50) // 100, least=0, rule="G15")
    return Dice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1, least=0, rule="G15")


def falling_velocity(yards: int) -> int:
    """G18."""
    if yards <= 1:
        return 5
    if yards <= _FALLS[-1]:
        return 7 + bisect_left(_FALLS, yards)
    twice = isqrt(4 * 214 * yards // 10)  # Twice the root of 21.4 × yards, so as to round it.
    return min((twice + 1) // 2, _TERMINAL_VELOCITY)
