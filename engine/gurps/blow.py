"""An attack as it was declared, which each roll hands on to the next."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from combatlog.engine.combat.attacks import UNAWARE, ArmedAttack
from combatlog.engine.gurps import notation
from combatlog.engine.gurps.sheets import Weapon, dr
from combatlog.engine.gurps.success import Modifiers, modifier_option
from combatlog.engine.gurps.tables import LOCATIONS
from combatlog.engine.kernel.core import State, System
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import MAX_LIST, Count, Flag, Model, Name, Names
from combatlog.engine.kernel.names import listed
from combatlog.engine.kernel.options import Option
from combatlog.engine.kernel.workings import NOTHING, TABLE, Workings, term

MAX_SHOTS = 500
DEFENSES = ("dodge", "parry", "block", "none")
WHOLE_TURN = ("all-out-determined", "all-out-strong", "all-out-double", "move-and-attack")
MANEUVERS = (*WHOLE_TURN, "telegraphic", "deceptive")


def _legs(typed: tuple[Any, ...], system: System) -> tuple[Any, ...]:
    if len(typed) != 1 or not isinstance(text := typed[0], str):
        return typed
    legs = [re.fullmatch(r"\s*([0-9]{1,9})\s*(?:yds?)?\s*", leg) for leg in text.split("+")]
    if not all(legs):
        raise ValueError(f"must be whole yards, like 13, or the legs, like 6+4+3, not '{text}'")
    return tuple(int(leg[1]) for leg in legs if leg)


class Guard(Model):
    """The defender's choices."""

    defense: Annotated[
        Literal["dodge", "parry", "block", "none"] | None,
        Option("--defense KIND", "dodge (the default), parry, block or none.", offers=DEFENSES),
    ] = None
    defense_mod: Annotated[
        Modifiers, modifier_option("--defense-mod", "A modifier to the defense.")
    ] = ()
    retreat: Annotated[Flag, Option("--retreat", "The defender steps back, in melee.")] = False
    drop: Annotated[Flag, Option("--drop", "The defender dodges and drops, at range.")] = False


class Declared(Guard, ArmedAttack):
    """An attack's options, apart from its dice. They go with it to every later roll."""

    maneuver: Annotated[
        Names, Option("--maneuver NAME...", f"{listed(MANEUVERS, 'or')}.", offers=MANEUVERS)
    ] = ()
    range: Annotated[
        tuple[Count, ...],
        Field(max_length=MAX_LIST + 1),
        Option("--range YARDS", "The whole path (13), or its legs (6+4+3).", read=_legs),
    ] = ()
    location: Annotated[
        Name,
        Option(
            "--location NAME",
            "Such as skull, vitals, arm, or random.",
            offers=[*LOCATIONS, "random"],
        ),
    ] = "torso"
    deceptive: Annotated[
        Count, Option("--deceptive N", "-2 to hit for each -1 to the defense.")
    ] = 0
    shots: Annotated[
        int, Field(strict=True, ge=1, le=MAX_SHOTS), Option("--shots N", "For rapid fire.")
    ] = 1
    unaware: Annotated[Flag, UNAWARE] = False
    dr: Annotated[Count | None, Option("--dr N", "The DR, in place of the sheet's.")] = None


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
        return dr(state, self.target, "torso" if kind == "fat" else self.location, kind)
