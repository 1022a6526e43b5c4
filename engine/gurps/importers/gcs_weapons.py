"""The weapons of a GCS sheet. One that cannot be worked out is kept, with a warning."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from combatlog.engine.gurps import notation
from combatlog.engine.gurps.importers.gcs_rows import Row, every_row
from combatlog.engine.importing.found import Found, tidy
from combatlog.engine.importing.nodes import Node
from combatlog.engine.kernel.characters import MAX_WEAPONS
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import MAX_NUMBER
from combatlog.engine.kernel.names import fold, listed, undashed

_YARDS_IN_A_MILE = 1_760
_DISTANCE = r"([x×]?)([0-9]{1,9}(?:\.[0-9]{1,4})?)"
_RANGE = re.compile(rf"(?:(?:{_DISTANCE}|-)/)?{_DISTANCE}(mi)?")
_EFFECTS = (
    "agony", "choking", "coma", "daze", "ecstasy", "hallucinating", "paralysis", "retching",
    "seizure", "sleep", "unconscious",
)  # fmt: skip


class _Mode(NamedTuple):
    """One way to use a weapon."""

    owner: Row
    node: Node

    @property
    def name(self) -> str:
        owner, usage = self.owner.name, tidy(self.node["usage"].text)
        if fold(owner) in ("natural attacks", "", fold(usage)):
            return usage or owner
        return f"{owner} ({usage})" if usage else owner

    @property
    def is_usable(self) -> bool:
        return self.owner.in_use and not self.node["hide"]

    @property
    def is_ranged(self) -> bool:
        kind = self.node["type"].text
        return kind == "ranged_weapon" if kind else self.node["id"].text.startswith("W")

    def stat(self, name: str) -> str:
        """Version 5 writes the worked-out value only where it differs from the typed one."""
        return undashed(tidy(self.node["calc"][name].text or self.node[name].text))


def take_weapons(sheet: Node, found: Found) -> None:
    modes = [_Mode(row, node) for row in every_row(sheet) for node in row.node["weapons"]]
    usable = [mode for mode in modes if mode.is_usable]
    if len(usable) > MAX_WEAPONS:
        raise Refused(f"It has too many weapons: the limit is {MAX_WEAPONS}.")
    found.weapons = {}
    for mode in usable:
        doubts: list[str] = []
        values = _skill(mode, doubts) | _harm(mode, doubts)
        values |= _shooting(mode, int(found.sheet["st"] or 0), doubts)
        name = found.arm(mode.name, values)
        found.warnings += (f"{name}: {doubt}" for doubt in doubts)
    for defense in ("parry", "block"):
        scores = (_leading(mode.node["calc"][defense].text) for mode in usable)
        found.sheet[defense] = max(scores, default=0) or ""
    if idle := dict.fromkeys(mode.name for mode in modes if not mode.is_usable):
        found.left.append(f"Weapons that are hidden, disabled or not equipped: {listed(idle)}.")


def _leading(text: str) -> int:
    """13 from `13U`, and 0 from `No`."""
    digits = re.match("[0-9]{1,6}", text.replace(",", ""))
    return int(digits[0]) if digits else 0


def _skill(mode: _Mode, doubts: list[str]) -> Values:
    if level := _leading(mode.node["calc"]["level"].text):
        return {"skill": level}
    doubts.append("the sheet gives no skill level, so an attack needs --skill.")
    return {}


def _harm(mode: _Mode, doubts: list[str]) -> Values:
    text = undashed(tidy(mode.node["calc"]["damage"].text))
    values: Values = {"damage": "", "text": text}
    if _is_plain(text):
        return {"damage": text, "text": ""}
    for kind in ("affliction", "binding"):
        if mode.owner.is_called(kind):
            values[kind] = min(max(1, mode.owner.level), MAX_NUMBER)
            if kind == "affliction" and (effect := next(_effects(mode.owner), None)):
                values["effect"] = effect
            if not text:
                return values
    doubts.append(
        f"'{text}' is not plain dice with a type, so it is kept as text."
        if text
        else "the sheet gives no damage."
    )
    return values


def _is_plain(damage: str) -> bool:
    try:
        notation.harm(damage)
    except ValueError:
        return False
    return True


def _effects(affliction: Row) -> Iterator[str]:
    for row in (affliction, *affliction.modifiers):
        yield from (effect for effect in _EFFECTS if effect in fold(row.name))


def _shooting(mode: _Mode, st: int, doubts: list[str]) -> Values:
    values: Values = dict.fromkeys(("range", "acc", "rof", "rcl"), "")
    if any(row.is_called("malediction") for row in mode.owner.modifiers):
        return values | {"malediction": True}
    if not mode.is_ranged:
        return values
    if reach := _reach(mode.stat("range"), st):
        values["range"] = reach
    else:
        del values["range"]
        doubts.append(
            f"range '{mode.stat('range')}' is not in yards, so it is melee until one is set."
        )
    for key, stat in (("acc", "accuracy"), ("rof", "rate_of_fire"), ("rcl", "recoil")):
        text = mode.stat(stat)
        values[key] = _leading(text) or ""
        if re.search("[0-9][^0-9,]+[0-9]", text):
            doubts.append(f"{key} '{text}' is taken as {_leading(text)}.")
    return values


def _reach(text: str, st: int) -> str | None:
    """From `10/100`, `1,000/4,200`, `2/5 mi`, or multiples of ST such as `x15/x20`."""
    found = _RANGE.match(re.sub("[, ]", "", text.lower()))
    if not found:
        return None
    unit = _YARDS_IN_A_MILE if found[5] else 1
    half, most = (
        min(MAX_NUMBER, math.floor(Decimal(figure or 0) * (st if times else unit)))
        for times, figure in (found.group(1, 2), found.group(3, 4))
    )
    return f"{half}/{most}" if 0 < half <= most else str(most) if most else None
