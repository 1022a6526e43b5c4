"""The key that a GM means by a column's heading or a stat block's label."""

import re
from functools import cache

from combatlog.engine.games import game
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import fold

NAME, WEAPON = "name", "weapon"

_SHARED = {
    NAME: "name character character_name char hero",
    WEAPON: "weapon weapon_name attack power",
    "will": "wil willpower will_power",
}
_SPELLINGS = {
    "megs": {
        "dex": "dexterity",
        "str": "strength",
        "body": "bod",
        "int": "intelligence",
        "mind": "min",
        "infl": "inf influence",
        "aura": "aur",
        "spirit": "spi spr",
        "weight": "wt",
        "hero_points": "hp hps hero_pts",
        "initiative": "init ini",
        "armor": "armour skin_armor skin_armour",
        "av": "acting_value",
        "ev": "effect_value",
    },
    "gurps": {
        "st": "str strength",
        "dx": "dex dexterity",
        "iq": "int intelligence",
        "ht": "health",
        "hp": "hit_points max_hp",
        "fp": "fatigue fatigue_points max_fp",
        "per": "perception",
        "speed": "basic_speed spd",
        "sm": "size size_modifier",
        "dr": "damage_resistance",
        "high_pain_threshold": "hpt",
        "skill": "skill_level",
        "damage": "dmg",
        "acc": "accuracy",
        "rof": "rate_of_fire",
        "rcl": "recoil",
    },
}


def key_for(label: str, game_name: str) -> str | None:
    """`Hero Points`, `heroPoints` and `HP` are all `hero_points`. What is in brackets is a unit."""
    words = re.findall(r"[^\W_]+(?:[+-]+$)?", re.split(r"[(\[]", fold(label[:80]))[0].strip())
    if key := _keys(game_name).get("".join(words)):
        return key
    if "dr" not in words:
        return None
    words.remove("dr")
    try:
        return game(game_name).sheets.character.find(".".join(["dr", *words]))[0]
    except Refused:
        return None


@cache
def _keys(game_name: str) -> dict[str, str]:
    """By each spelling, with its words run together."""
    system = game(game_name)
    keys = {key: key for key in (*system.sheets.character.fields(), *system.sheets.weapon.fields())}
    for key, spellings in (_SHARED | _SPELLINGS[game_name]).items():
        keys |= dict.fromkeys(spellings.split(), key)
    return {spelling.replace("_", ""): key for spelling, key in keys.items()}
