"""The traits, skills, spells and equipment of a GCS sheet, which nest and can be switched off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from combatlog.engine.importing.found import tidy
from combatlog.engine.importing.nodes import Node
from combatlog.engine.kernel.names import fold


@dataclass
class Row:
    node: Node
    in_use: bool

    @cached_property
    def name(self) -> str:
        """With any `@Placeholder@` filled in."""
        name, chosen = self.node["name"] or self.node["description"], self.node["replacements"]
        return tidy(re.sub("@([^@]+)@", lambda gap: chosen[gap[1]].text or gap[1], tidy(name.text)))

    @cached_property
    def modifiers(self) -> list["Row"]:
        """Those in force. A sheet lists every option, with the others disabled."""
        rows = _walk(self.node["modifiers"])
        return [row for row in rows if row.in_use and not row.node["children"]]

    @property
    def level(self) -> int:
        return self.node["calc"]["current_level"].whole or self.node["levels"].whole or 1

    @property
    def notes(self) -> str:
        return f"{self.node['notes'].text} {self.node['local_notes'].text}"

    def is_called(self, name: str) -> bool:
        """`Binding (Web)` is a Binding."""
        return fold(self.name).startswith(name) and not self.name[len(name) :][:1].isalpha()


def _walk(rows: Node, in_use: bool = True, *, gear: bool = False) -> Iterator[Row]:
    for node in rows:
        is_at_hand = not gear or (bool(node["equipped"]) and _has_any(node))
        is_on = in_use and is_at_hand and not node["disabled"]
        yield Row(node, is_on)
        yield from _walk(node["children"], is_on, gear=gear)


def _has_any(gear: Node) -> bool:
    """A quantity of 0 is not written, but then neither is a container's in old versions."""
    return bool(gear["quantity"].number) or gear["type"].text == "equipment_container"


def traits(sheet: Node) -> Iterator[Row]:
    return _walk(sheet["traits"] or sheet["advantages"])


def skills(sheet: Node) -> Iterator[Row]:
    return _walk(sheet["skills"])


def every_row(sheet: Node) -> Iterator[Row]:
    yield from traits(sheet)
    yield from skills(sheet)
    yield from _walk(sheet["spells"])
    yield from _walk(sheet["equipment"], gear=True)
    yield from _walk(sheet["other_equipment"], in_use=False)
