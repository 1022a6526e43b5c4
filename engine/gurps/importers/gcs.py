"""GURPS Character Sheet files. The `calc` blocks are GCS's own results, read as they are."""

import re
from decimal import Decimal

from combatlog.engine.gurps.importers.gcs_defenses import take_dodge, take_dr
from combatlog.engine.gurps.importers.gcs_rows import Row, skills, traits
from combatlog.engine.gurps.importers.gcs_weapons import take_weapons
from combatlog.engine.gurps.sheets import Sheet
from combatlog.engine.importing.found import Found, Reading, tidy
from combatlog.engine.importing.nodes import Node, parsed
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import fold, listed

VERSIONS = range(2, 6)
RESAVE = "Open it in a newer GCS and save it again."

_JOINERS = "\u200c\u200d"
"""Unprintable, but part of the spelling of some names and emoji."""
_BASIC = ("st", "dx", "iq", "ht")
_POOLS = ("hp", "fp")
_SWITCHES = ("high_pain_threshold", "perfect_balance")
_NOT_APPLIED = ("hard to kill", "hard to subdue", "low pain threshold")
_TOLERANCES = {"diffuse": "diffuse", "homogenous": "homogene?ous", "unliving": "unliving"}


def read(text: str, file_name: str) -> Reading | None:
    start = text.lstrip()[:200]
    if start.startswith(("<?xml", "<character")):
        raise Refused(f"It is XML, which GCS wrote until 2020. {RESAVE}")
    if not start.replace(" ", "").replace("\n", "").startswith(("{", "[{", "[[")):
        return None
    sheet = parsed(text)
    version = _version(sheet)
    attributes = {row["attr_id"].text: row["calc"] for row in sheet["attributes"]}
    if all(attributes.get(key, Node(None))["value"].number is None for key in _BASIC):
        raise Refused(f"It has no worked-out attributes. {RESAVE}")
    found = Found(_name(sheet, file_name))
    if not sheet["profile"]["name"].text:
        found.warnings.append("The sheet has no name, so the file's is used.")
    _take_attributes(attributes, found)
    found.sheet["sm"] = sheet["profile"]["SM"].whole or ""
    _leave_misfits(found)
    take_dodge(sheet, found, is_worn_down=_leave_wounds(attributes, found))
    take_dr(sheet, found)
    _take_traits(sheet, found)
    take_weapons(sheet, found)
    _leave_misfits(found)
    return Reading(f"GCS version {version}", "gurps", [found])


def _version(sheet: Node) -> int:
    version, kind = sheet["version"].whole, sheet["type"].text
    if version is None:
        raise Refused("It is JSON, but not a GCS character sheet: it has no version.")
    if version < VERSIONS[0]:
        raise Refused(f"It is a version {version} GCS file, which is too old to read. {RESAVE}")
    if version not in VERSIONS:
        raise Refused(f"It is a version {version} GCS file; the newest known is {VERSIONS[-1]}.")
    if kind not in ("", "character") or not sheet["attributes"]:
        raise Refused("It is not a character sheet. A GCS template or library cannot be imported.")
    return version


def _name(sheet: Node, file_name: str) -> str:
    for name in (sheet["profile"]["name"].text, file_name):
        if name := tidy(name, keep=_JOINERS).lstrip("#@ "):
            return name
    raise Refused("The sheet has no name. Give it one in GCS, or import it from a file.")


def _take_attributes(attributes: dict[str, Node], found: Found) -> None:
    missing = []
    for key in (*_BASIC, *_POOLS, "will", "per", "vision"):
        value = attributes.get(key, Node(None))["value"].whole
        found.sheet[key] = "" if value is None else value
        missing += [key] * (value is None)
    speed = attributes.get("basic_speed", Node(None))["value"].number
    found.sheet["speed"] = "" if speed is None else str(speed.quantize(Decimal("0.001")))
    if missing := missing + ["speed"] * (speed is None):
        found.warnings.append(f"The sheet has no {listed(missing, 'or')}, so the default is used.")


def _leave_wounds(attributes: dict[str, Node], found: Found) -> bool:
    """The log is the record of wounds. Tells whether they are enough to have halved Dodge."""
    is_worn_down = False
    for pool in _POOLS:
        calc = attributes.get(pool, Node(None))
        most, now = calc["value"].whole or 0, calc["current"].whole
        if now is not None and now < most:
            found.left.append(
                f"The sheet is at {now} of {most} {pool.upper()}: "
                f'`ruling NAME {pool}={now} --reason "old wounds"` records that, with no shock.'
            )
            is_worn_down |= now <= round(most / 3)
    return is_worn_down


def _take_traits(sheet: Node, found: Found) -> None:
    rows = [row for row in traits(sheet) if row.in_use and not row.node["children"]]
    for key in _SWITCHES:
        found.sheet[key] = any(row.is_called(key.replace("_", " ")) for row in rows) or ""
    kinds = {_tolerance(row) for row in rows if row.is_called("injury tolerance")}
    found.sheet["injury_tolerance"] = next((kind for kind in _TOLERANCES if kind in kinds), "")
    nimble = [row for row in skills(sheet) if fold(row.name) in ("acrobatics", "judo")]
    best = max((row.node["calc"]["level"].whole or 0 for row in nimble), default=0)
    found.sheet["balance"] = best if best > int(found.sheet["dx"] or 0) else ""
    if idle := [row.name for row in rows if any(map(row.is_called, _NOT_APPLIED))]:
        found.warnings.append(f"The rules here do not apply {listed(idle, 'or')}.")
    if rows or sheet["skills"] or sheet["equipment"]:
        found.left.append("Other traits, skills and equipment, which the rules here do not use.")


def _tolerance(trait: Row) -> str | None:
    """Notes come last, since they may only be comparing one kind with another."""
    for text in (trait.name, " ".join(row.name for row in trait.modifiers), trait.notes):
        for kind, spelling in _TOLERANCES.items():
            if re.search(spelling, text, re.IGNORECASE):
                return kind
    return None


def _leave_misfits(found: Found) -> None:
    """GCS allows figures that the engine does not, such as 0 HP, and one must not sink a sheet."""
    for key, value in found.sheet.items():
        try:
            Sheet.revise({}, {key: value})
        except Refused as refusal:
            found.sheet[key] = ""
            found.warnings.append(f"{refusal} The default is used.")
