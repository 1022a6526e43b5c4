"""Dodge and DR, neither of which a GCS sheet states as one number."""

import re
from collections.abc import Iterator
from decimal import Decimal

from combatlog.engine.gurps.importers.gcs_rows import traits
from combatlog.engine.gurps.notation import damage_type
from combatlog.engine.gurps.tables import LOCATIONS, PIERCING, WOUNDING
from combatlog.engine.importing.found import Found, tidy
from combatlog.engine.importing.nodes import Node
from combatlog.engine.kernel.names import fold, listed

_LOADS = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": 10}
"""Each level of encumbrance, and its limit in Basic Lifts."""
# GCS counts a kilogram as two pounds.
_POUNDS = {"lb": "1", "#": "1", "oz": "0.0625", "tn": "2000", "t": "2000", "kg": "2", "g": "0.002"}
_TRUNKS = ("torso", "chest", "body")
_SKULL_BONUS = 2


def take_dodge(sheet: Node, found: Found, *, is_worn_down: bool) -> None:
    """The sheet's figures already hold Combat Reflexes and a shield."""
    speed = found.sheet["speed"]
    usual = int(Decimal(speed)) + 3 if speed else 0
    by_load = [score for node in sheet["calc"]["dodge"] if (score := node.whole) is not None]
    if len(by_load) != len(_LOADS):
        is_quick = any(row.in_use and row.is_called("combat reflexes") for row in traits(sheet))
        found.sheet["dodge"] = usual + 1 if usual and is_quick else ""
        found.warnings.append(
            f"The sheet gives no Dodge, so it is Speed + {3 + is_quick}, with no shield or load."
        )
        return
    # The engine halves Dodge itself for anyone who is reeling or tired.
    unhalved = usual + (sheet["calc"]["dodge_bonus"].whole or 0)
    if is_worn_down and by_load[0] < unhalved:
        found.warnings.append(f"Dodge was saved halved, at {by_load[0]}. It is {unhalved} in full.")
        by_load = [max(1, unhalved - level) for level in range(len(_LOADS))]
    level = _encumbrance(sheet)
    found.sheet["dodge"] = by_load[level or 0]
    if level is None:
        found.warnings.append("The load cannot be worked out, so Dodge is for no encumbrance.")
    elif level:
        found.warnings.append(
            f"Dodge is {by_load[level]} for {list(_LOADS)[level]} encumbrance; "
            f"with no load it is {by_load[0]}."
        )


def _encumbrance(sheet: Node) -> int | None:
    load, lift = Decimal(0), _pounds(sheet["calc"]["basic_lift"])
    for gear in sheet["equipment"]:
        if (weight := _pounds(gear["calc"]["extended_weight"])) is None:
            return None
        load += weight
    if not load:
        return 0
    if lift is None:
        return None
    return min(sum(load > lift * lifts for lifts in _LOADS.values()), len(_LOADS) - 1)


def _pounds(weight: Node) -> Decimal | None:
    found = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]{1,9})?) ?(\S*)", weight.text.replace(",", ""))
    unit = found and _POUNDS.get(found[2] or "lb")
    return Decimal(found[1]) * Decimal(unit) if found and unit else None


def take_dr(sheet: Node, found: Found) -> None:
    body = _body(sheet, found)
    trunk = next((part for part in (*_TRUNKS, *body) if part in body), None)
    if trunk is None:
        found.warnings.append("The sheet gives no DR.")
        return
    if trunk != "torso":
        found.warnings.append(f"There is no torso, so the DR of '{trunk}' is used for it.")
    found.sheet["dr"] = base = max(0, body[trunk].get("all", 0))
    for location in LOCATIONS:
        dr, key = body.get(location, body[trunk]), f"dr.{location}"
        plain = dr.get("all", 0)
        is_usual = plain == base + _SKULL_BONUS * (location == "skull")
        found.sheet[key] = "" if is_usual else max(0, plain)
        found.sheet |= {f"{key}.{kind}": "" for kind in WOUNDING}
        for against, offset in dr.items():
            found.sheet |= {f"{key}.{kind}": max(0, plain + offset) for kind in _types(against)}
    if others := [part for part in body if part not in LOCATIONS and part != trunk]:
        found.left.append(f"DR at {listed(others)}: there is no such hit location here.")
    kinds = {against for dr in body.values() for against in dr if not _types(against)}
    if special := sorted(kinds - {"all"}):
        found.left.append(f"DR against {listed(special)}: there is no such damage type here.")


def _body(sheet: Node, found: Found) -> dict[str, dict[str, int]]:
    """Each part's DR against `all`, and its offsets from that against anything else."""
    body: dict[str, dict[str, int]] = {}
    uneven = set()
    for location in _locations(
        sheet["settings"]["body_type"] or sheet["settings"]["hit_locations"]
    ):
        part, given = fold(tidy(location["id"].text)), location["calc"]["dr"]
        amounts = (given.fields or {"all": given}).items()
        dr = {fold(tidy(kind)): points for kind, node in amounts if (points := node.whole)}
        if part and body.setdefault(part, dr) != dr:
            uneven.add(part)
    found.warnings += (
        f"DR differs from one {part} to another; the first is used." for part in sorted(uneven)
    )
    return body


def _locations(table: Node) -> Iterator[Node]:
    for location in table["locations"]:
        yield location
        yield from _locations(location["sub_table"])


def _types(against: str) -> list[str]:
    """The damage types that a sheet means by `crushing`, `piercing` or `cut/imp`."""
    kinds: list[str] = []
    for word in re.split(r" ?(?:[,/&]|\band\b) ?", against):
        if word == "piercing":
            kinds += sorted(PIERCING)
        elif kind := damage_type(word):
            kinds.append(kind)
    return kinds
