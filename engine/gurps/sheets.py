"""The keys of a GURPS character, weapon and obstacle, and the house rules."""

import re
from fractions import Fraction
from typing import Any

from combatlog.engine.gurps import notation
from combatlog.engine.gurps.tables import LOCATIONS, WOUNDING
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import (
    NPC,
    Key,
    KeyValues,
    TableRules,
    Values,
    choice,
    free_text,
    number,
    optional,
    switch,
    versions,
)
from combatlog.engine.kernel.names import slug, unknown
from combatlog.engine.kernel.workings import Workings, term


def _speed(text: str) -> int | str:
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,3})?", text):
        raise ValueError("a number like 5 or 5.75")
    speed = Fraction(text)
    return int(speed) if speed.denominator == 1 else text.rstrip("0")


def _usual_speed(sheet: "Sheet") -> int | str:
    whole, quarters = divmod(sheet.dx + sheet.ht, 4)
    return _speed(f"{whole}.{25 * quarters}")


def _damage(text: str) -> str:
    notation.harm(text)
    return " ".join(text.lower().split())


def _range(text: str) -> int | str:
    half_damage, most = notation.reach(text)
    return f"{half_damage}/{most}" if half_damage else most


class Sheet(KeyValues):
    st = number(10, "Strength", "ST")
    dx = number(10, "Dexterity", "DX")
    iq = number(10, "Intelligence", "IQ")
    ht = number(10, "Health", "HT")
    hp = number(lambda sheet: max(1, sheet.st), "Hit Points; ST by default", "HP", low=1)
    fp = number(lambda sheet: sheet.ht, "Fatigue Points; HT by default", "FP")
    will = number(lambda sheet: sheet.iq, "Will; IQ by default", "Will")
    per = number(lambda sheet: sheet.iq, "Perception; IQ by default", "Per")
    vision = number(lambda sheet: sheet.per, "For Sense rolls; Per by default", "Vision")
    speed: Key[int | str] = Key(_speed, _usual_speed, "Basic Speed; (DX + HT) / 4 by default")
    dodge = number(lambda sheet: int(Fraction(sheet.speed)) + 3, "Speed + 3 by default", "Dodge")
    parry = optional("Parry, if they can", "Parry")
    block = optional("Block, if they can", "Block")
    sm = number(0, "Size Modifier", "size", low=-100, high=100)
    dr = number(0, "Damage Resistance; also dr.LOCATION and dr.LOCATION.TYPE", "DR")
    flexible_dr = switch(False, "Their armor passes blunt trauma")
    balance = number(lambda sheet: sheet.dx, "The best of DX, Acrobatics and Judo; DX by default")
    injury_tolerance = choice(
        "none", "unliving", "homogenous", "diffuse", about="none, unliving, homogenous or diffuse"
    )
    npc = NPC
    more = TRAITS.keys

    @classmethod
    def find(cls, typed: str) -> tuple[str, Key[Any]]:
        head, *rest = typed.strip().lower().split(".", 2)
        if head != "dr" or not rest:
            return super().find(typed)
        if rest[0] not in LOCATIONS:
            raise unknown(rest[0], LOCATIONS, "hit location")
        if rest[1:]:
            if not (kind := notation.damage_type(rest[1])):
                raise unknown(rest[1], WOUNDING, "damage type")
            rest[1] = kind
        return ".".join([head, *rest]), cls.fields()["dr"]

    def dr_at(self, location: str, kind: str | None) -> Workings:
        for key in (f"dr.{location}.{kind}", f"dr.{location}"):
            if key in self.given:
                return term(int(self.given[key]), "DR", "G7", self.whose)
        own = self.term("dr", "G7")
        return (own + term(2, "skull", "G8")).named("DR", "G7") if location == "skull" else own


class Weapon(KeyValues):
    skill = optional("The skill to hit with it", "skill")
    damage: Key[str | None] = Key(_damage, None, "Like '2d+1 cut', '6dx3 cr dkb' or '3d(2) pi'")
    range: Key[int | str | None] = Key(_range, None, "10/100 for 1/2D and Max, or 100; else melee")
    acc = number(0, "Accuracy", "Acc")
    rof = number(1, "Rate of Fire", "RoF", low=1)
    rcl = number(1, "Recoil", "Rcl", low=1)
    affliction = optional("Its level, if it is an Affliction", "level")
    effect = Key(lambda text: slug(free_text(text)), "stunned", "The Affliction's condition")
    binding = optional("Its level, if it is a Binding", "level")
    follow_up: Key[str | None] = Key(_damage, None, "Damage that follows if the first gets in")
    follow_up_external = switch(False, "The follow-up works from outside, against the DR")
    ignores_dr = switch(False, "Passes through armor and walls")
    malediction = switch(False, "Is resisted, not dodged")
    text: Key[str | None] = Key(free_text, None, "What it does, where that is not plain dice")

    def check(self) -> None:
        if self.follow_up and not self.damage:
            raise Refused("A follow_up needs a damage to carry it.", "G21")

    @property
    def is_ranged(self) -> bool:
        return self.range is not None or self.malediction

    def is_past_half_damage(self, yards: int | None) -> bool:
        half = self.range and notation.reach(str(self.range)).half_damage
        return bool(half and yards is not None and yards >= int(half))


class Obstacle(KeyValues):
    dr = number(0, "Damage Resistance", "DR")
    hp = number(10, "Hit Points", "HP", low=1)
    sharp = switch(False, "Impales whoever hits it")
    soft = switch(False, "Gives way, like a haystack or water")


class HouseRules(TableRules):
    rules_version = versions(2)
    ricochet = choice(
        "full", "simple", "off", about="full, simple (the short form) or off", clause="R7"
    )
    bounce_loss = choice(
        "additive", "compound", about="additive, or compound: × 0.9 for each bounce", clause="R10"
    )
    spent_affliction = choice(
        "resist", "nothing", about="resist, or nothing: level 0 has no effect", clause="G19"
    )
    knockback_multiplier = number(
        1, "On the yards; 0 turns knockback off", high=1_000, clause="G14"
    )
    knockdown_penalty = choice(
        "major",
        "always",
        about="major, or always: the -5 and -10 on minor wounds too",
        clause="G10",
    )


PRESETS: dict[str, Values] = {
    "window": {"dr": 1, "hp": 3, "sharp": True},
    "house-wall": {"dr": 1, "hp": 18},
    "door": {"dr": 2, "hp": 29},
    "brick-wall": {"dr": 16, "hp": 67},
    "concrete-wall": {"dr": 96, "hp": 80},
    "steel-wall": {"dr": 28, "hp": 47},
    "spikes": {"dr": 12, "hp": 36, "sharp": True},
}


def sheet(one: Combatant) -> Sheet:
    return Sheet(one.character.sheet, one.id)


def obstacle(one: Combatant) -> Obstacle:
    return Obstacle(one.character.sheet, one.id)


def dr(state: State, who: str, location: str, kind: str | None) -> Workings:
    if (one := state[who]).is_obstacle:
        return obstacle(one).term("dr", "G7")
    return TRAITS.at(At.DR, state, who, sheet(one).dr_at(location, kind))
