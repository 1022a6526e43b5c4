"""How something is to be recorded, apart from what it is."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from combatlog.engine.history.changes import flag
from combatlog.engine.kernel.core import Action, System
from combatlog.engine.kernel.errors import Refused


class Recording(NamedTuple):
    """How an action is to be recorded."""

    auto: bool = False
    """Have the program roll all the dice that were not given."""
    secret: bool = False
    note: str | None = None
    after: int | None = None
    """It was forgotten at the time, and goes in after that entry. That needs a `reason`."""
    reason: str | None = None


def action_of(system: System, command: str, options: Mapping[str, Any]) -> Action:
    """The action of a command, from its options as typed."""
    if command not in system.actions:
        raise Refused(f"`{command}` is not part of {system.title}.")
    kind = system.actions[command]
    for option in options:
        if option not in kind.model_fields:
            raise Refused(f"{flag(option)} is not an option of `{command}` in {system.title}.")
    return kind.typed(options)
