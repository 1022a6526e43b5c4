"""What requests send. An action's own options are checked by the engine's model of it."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from combatlog.engine.combat.lineup import MAX_COMBATANTS, Reset
from combatlog.engine.history.changes import Changes
from combatlog.engine.kernel.core import Action, System
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import Count, Flag, Name, Names, Text, Who
from combatlog.engine.kernel.names import unknown
from combatlog.service.recording import Recording, action_of

# Stored as they come, these would skip what their use cases work out, such as carried wounds.
OWN_ROUTES = {
    "start": "POST /fights",
    "join": "POST /fights/{fight}/join",
    "change": "PATCH /characters/{who}",
    "amend": "POST /fights/{fight}/amend",
    "void": "POST /fights/{fight}/void",
    "undo": "POST /fights/{fight}/undo",
}

_Cast = Annotated[tuple[Who, ...], Field(max_length=MAX_COMBATANTS)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Noted(Body):
    secret: Flag = False
    """Keep it from the players."""
    note: Text | None = None

    def how(self) -> Recording:
        return Recording(**self.model_dump(include={"auto", "secret", "note"}))


class InAFight(Noted):
    expected_entry: Count | None = None
    """The fight's latest entry, as the writer knows it. If it is not, the answer is 409."""


class Placed(InAFight):
    auto: Flag = False
    """Have the server roll all the dice that are not given."""
    after: Count | None = None
    """With `reason`: it was forgotten at the time, and goes in after this entry."""
    reason: Text | None = None

    def how(self) -> Recording:
        return super().how()._replace(after=self.after, reason=self.reason)


class Declaration(Placed):
    """A command, with its arguments and options beside it."""

    model_config = ConfigDict(extra="allow")

    command: Name

    def read(self, system: System) -> tuple[Action, Recording]:
        if self.command in OWN_ROUTES:
            raise Refused(f"`{self.command}` has a route of its own: {OWN_ROUTES[self.command]}.")
        if self.command not in system.actions:
            raise unknown(self.command, sorted(system.actions.keys() - OWN_ROUTES), "command")
        options, how = _as_typed(system, self.model_extra or {}), self.how()
        if self.reason and "reason" in system.actions[self.command].model_fields:
            options["reason"] = self.reason
            how = how if self.after else how._replace(reason=None)
        return action_of(system, self.command, options), how


def _as_typed(system: System, options: Mapping[str, Any]) -> dict[str, Any]:
    """Dice and repeatable options are text on the command line, but 9 will do for "9"."""
    fields = [field for kind in system.actions.values() for field in kind.model_fields.items()]
    dice = {name for name, field in fields if field.exclude}
    repeatable = {name for name, field in fields if field.default == ()}

    def typed(name: str, value: object) -> object:
        if name in ("at", "to") and value is not None:
            # As answers give them, in yards. The models would read a pair in their stored unit.
            return ",".join(map(str, value)) if isinstance(value, list) else str(value)
        if name == "bounce" and isinstance(value, dict):
            return value | {"at": typed("at", value.get("at"))}
        if isinstance(value, list) and not any(isinstance(each, list) for each in value):
            return tuple(typed(name, v) if name in {*dice, "bounce"} else v for v in value)
        return str(value) if name in dice | repeatable and isinstance(value, int | float) else value

    return {name: typed(name, value) for name, value in options.items() if value is not None}


class NewFight(Noted):
    name: Name
    characters: _Cast = ()
    rules: Values = {}
    reset: Reset | None = None
    auto: Flag = False


class Joining(Placed):
    characters: Annotated[_Cast, Field(min_length=1)]
    count: Count | None = None
    """Add this many whole copies of each."""
    reset: Reset | None = None


class WhatIf(Body):
    entry: Count | None = None
    """The last action by default. Sheets and rules change from here on, or else from the start."""
    options: dict[Name, Any] = {}
    """Of the entry's own command. They replace the old ones, except that modifiers add."""
    without: Names = ()
    sheets: Values = {}
    """By `WHO.KEY`, or `WHO.WEAPON.KEY`."""
    rules: Values = {}

    def changes(self, system: System) -> Changes:
        asked = {name: getattr(self, name) for name in WhatIf.model_fields}
        return Changes.of(asked | {"options": _as_typed(system, self.options)})


class Amendment(WhatIf, InAFight):
    reason: Text
    let_stand: Flag = False
    """Record the finding, and leave the fight as it was played."""


class Voiding(InAFight):
    entry: Count
    reason: Text


class NewCharacter(Body):
    name: Name
    sheet: Values = {}


class CharacterChange(Noted):
    name: Name | None = None
    sheet: Values = {}
    """An empty string puts a key back to its default."""


class WeaponChange(Noted):
    values: Values = {}


class NewWeapon(WeaponChange):
    name: Name


class RulesChange(Body):
    rules: Values
