"""Damage and range as a GURPS sheet writes them: `2d+1 cut`, `6dx3(2) cr dkb`, `10/100`."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from combatlog.engine.gurps.tables import WOUNDING
from combatlog.engine.kernel.dice import MAX_DICE, Dice
from combatlog.engine.kernel.model import MAX_NUMBER
from combatlog.engine.kernel.names import listed

_DAMAGE = re.compile(
    r"""(?P<count>[0-9]{1,9})d6?
    (?:\ ?(?P<adds>[+-]\ ?[0-9]{1,4}))?
    (?:\ ?[x×*]\ ?(?P<multiplier>[0-9]{1,4}))?
    (?:\ ?\((?P<divisor>[0-9]{0,4}\.?[0-9]{1,3})\))?
    (?:\ ?(?P<type>[a-z]+[+-]{0,2}))?
    (?P<extras>(?:\ [dn]kb)?)""",
    re.VERBOSE,
)
_RANGE = re.compile(r"(?:([0-9]{1,9})/)?([0-9]{1,9})")
_IN_FULL = {
    "burning": "burn",
    "corrosion": "cor",
    "crushing": "cr",
    "cutting": "cut",
    "fatigue": "fat",
    "impaling": "imp",
    "piercing": "pi",
    "toxic": "tox",
}


class Harm(NamedTuple):
    dice: Dice
    type: str
    divisor: Fraction = Fraction(1)
    knockback: int = 1
    """What the yards are multiplied by: 2 with `dkb` and 0 with `nkb`."""


class Reach(NamedTuple):
    half_damage: int | None
    most: int


def damage_type(word: str) -> str | None:
    kind = _IN_FULL.get(word, word)
    return kind if kind in WOUNDING else None


@lru_cache(maxsize=1024)
def harm(text: str) -> Harm:
    found = _DAMAGE.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise ValueError("dice and a type, like '2d+1 cut', '6dx3 cr' or '3d(2) pi'")
    if not (kind := damage_type(found["type"] or "")):
        raise ValueError(f"followed by its type ({listed(sorted(WOUNDING), 'or')})")
    count, multiplier = int(found["count"]), int(found["multiplier"] or 1)
    divisor = Fraction(found["divisor"] or 1)
    if not (0 < count <= MAX_DICE and multiplier and divisor):
        raise ValueError(f"1 to {MAX_DICE} dice, with no multiplier or divisor of 0")
    adds = int((found["adds"] or "0").replace(" ", ""))
    dice = Dice(count, adds, multiplier, least=0 if kind == "cr" else 1, rule="G6")
    return Harm(dice, kind, divisor, {"": 1, " dkb": 2, " nkb": 0}[found["extras"]])


def reach(text: str) -> Reach:
    found = _RANGE.fullmatch(re.sub(r"[,\s]", "", text))
    if not found or not int(found[1] or 1) <= int(found[2]) <= MAX_NUMBER:
        raise ValueError("Max in yards, like 100, or 1/2D and Max, like 10/100")
    return Reach(int(found[1] or 0) or None, int(found[2]))
