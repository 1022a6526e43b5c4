"""An attack as it was declared, which each roll hands on to the next."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from combatlog.engine.combat.attacks import Attacking
from combatlog.engine.gurps import notation
from combatlog.engine.gurps.sheets import Weapon, dr
from combatlog.engine.gurps.success import Modifiers
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import MAX_LIST, Count, Flag, Model, Name
from combatlog.engine.kernel.workings import NOTHING, TABLE, Workings, term

MAX_SHOTS = 500


def _legs(typed: Any) -> Any:
    if isinstance(typed, tuple) and len(typed) == 1:
        (typed,) = typed
    if not isinstance(typed, str):
        return (typed,) if isinstance(typed, int) else typed
    legs = [re.fullmatch(r"\s*([0-9]{1,9})\s*(?:yds?)?\s*", leg) for leg in typed.split("+")]
    if not all(legs):
        raise ValueError(f"must be whole yards, like 13, or the legs, like 6+4+3, not '{typed}'")
    return tuple(int(leg[1]) for leg in legs if leg)


class Guard(Model):
    """The defender's choices."""

    defense: Literal["dodge", "parry", "block", "none"] | None = None
    defense_mod: Modifiers = ()
    retreat: Flag = False
    drop: Flag = False


class Declared(Guard, Attacking):
    range: Annotated[tuple[Count, ...], Field(max_length=MAX_LIST + 1), BeforeValidator(_legs)] = ()
    location: Name = "torso"
    deceptive: Count = 0
    shots: Annotated[int, Field(strict=True, ge=1, le=MAX_SHOTS)] = 1
    unaware: Flag = False
    dr: Count | None = None


class Blow(Declared):
    arms: Values
    """The weapon's keys as they then were."""
    short_form: Flag = False
    """R11."""

    @property
    def stats(self) -> Weapon:
        return Weapon(self.arms, self.attacker)

    @property
    def yards(self) -> int | None:
        return sum(self.range) if self.range else None

    @property
    def harm(self) -> notation.Harm | None:
        """G3: a strong attack adds 2, or 1 for each die if that is more."""
        if self.stats.damage is None:
            return None
        harm = notation.harm(self.stats.damage)
        if "all-out-strong" not in self.maneuver:
            return harm
        adds = harm.dice.adds + max(2, harm.dice.count)
        return harm._replace(dice=replace(harm.dice, adds=adds))

    def armor(self, state: State, kind: str | None) -> Workings:
        """The DR that it meets, before any divisor."""
        if self.dr is not None:
            return term(self.dr, "DR", TABLE, self.target)
        if self.stats.ignores_dr or self.stats.malediction:
            return NOTHING
        return dr(state[self.target], "torso" if kind == "fat" else self.location, kind)
