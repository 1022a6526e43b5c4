"""Small files of each format, and what a reader makes of them."""

import io
import json
from typing import NamedTuple

import openpyxl

from combatlog.games import game
from combatlog.sheets.reading import read

ROSTER = """\
Name,Dex,Str,Body,Weight,Hero Points
Anvil,6,8,7,3,20
Zoë Vörös,7,3,4,2,45
"""

BLOCK = """\
Marsh Light

Dex: 5   Str: 3   Body: 4
Int: 6   Will: 7  Mind: 8
Infl: 2  Aura: 9  Spirit: 1
Initiative: 15  Hero Points: 30

Powers:
Lightning: 9*
Flight: 6
"""


class Taken(NamedTuple):
    name: str
    sheet: dict
    weapons: dict
    said: str
    powers: dict


def everyone(content, system, name="file"):
    rules = game(system).system()
    reading = read(content.encode() if isinstance(content, str) else content, name, rules)
    return [
        Taken(
            found.name,
            rules.sheets.character.revise({}, found.sheet),
            {
                arm: rules.sheets.weapon.revise({}, keys)
                for arm, keys in (found.weapons or {}).items()
            },
            " ".join([*reading.left, *found.left, *found.warnings]),
            {
                name: rules.sheets.powers.keys.revise({}, keys)
                for name, keys in (found.powers or {}).items()
            },
        )
        for found in reading.characters
    ]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def attributes(**changes):
    """A pool is its most, or a pair of that and what is left. None leaves one out."""
    values = {"st": 12, "dx": 11, "iq": 9, "ht": 13, "hp": 15, "fp": 13, "basic_speed": 6.25}
    values |= {"will": 10, "per": 11, "vision": 14} | changes
    pairs = {key: v if isinstance(v, tuple) else (v, v) for key, v in values.items()}
    return [
        {"attr_id": key, "calc": {"value": most, "current": now}}
        for key, (most, now) in pairs.items()
        if most is not None
    ]


def body(*parts):
    return {"locations": [{"id": part, "calc": {"dr": dr}} for part, dr in parts]}


def melee(damage="1d cr", usage=None, level=12, **calc):
    return {"id": "w1", "usage": usage, "calc": {"level": level, "damage": damage, **calc}}


def ranged(**stats):
    return {**melee("2d pi"), "id": "W1", **stats}


def gear(name, *weapons, weight="1 lb", **more):
    row = {"description": name, "equipped": True, "quantity": 1, "weapons": list(weapons)}
    return row | {"calc": {"extended_weight": weight}} | more


def gcs(**changes):
    """A version 5 sheet."""
    sheet = {
        "version": 5,
        "profile": {"name": "Tansy"},
        "attributes": attributes(),
        "settings": {"body_type": body(("torso", {"all": 0}), ("skull", {"all": 2}))},
        "calc": {"basic_lift": "30 lb", "dodge": [11, 10, 9, 8, 7], "dodge_bonus": 2},
    }
    return json.dumps(sheet | changes)
