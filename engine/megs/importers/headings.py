"""What people call the keys of a MEGS sheet."""

from combatlog.engine.importing.importer import Headings
from combatlog.engine.megs.sheets import Weapon
from combatlog.engine.megs.system import SYSTEM

_SPELLINGS = {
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
    "will": "wil willpower will_power",
}

HEADINGS = Headings(
    SYSTEM.sheets,
    _SPELLINGS,
    telltales=("dex", "str", "body", "int", "mind", "infl", "aura", "spirit"),
    units=("lb", "kg", "ap"),
    doubtful=Weapon.fields().keys() - {"av", "ev", "kind", "ranged", "lethal"},
    never=("range", "knockback", "area"),
)
