"""What an attack has in any game."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.geometry import TypedPoint
from combatlog.engine.kernel.model import MAX_LIST, MAX_NUMBER, Count, Model, Name, Names, Who


class Surface(Model):
    """Something to bounce off, typed as `wall`, or with its point as `wall@6,0`."""

    name: Name
    at: TypedPoint | None = None

    @model_validator(mode="before")
    @classmethod
    def _read(cls, typed: Any) -> Any:
        if not isinstance(typed, str):
            return typed
        found = re.fullmatch(r"(.*)@\s*(\W?[0-9.].*)", typed, re.DOTALL)
        return {"name": found[1] or "wall", "at": found[2]} if found else {"name": typed}


class Attacking(Model):
    """What an attack has in any game."""

    attacker: Who = ""
    target: Who
    weapon: Name = ""
    bounce: Annotated[tuple[Surface, ...], Field(max_length=MAX_LIST)] = ()
    maneuver: Names = ()
    outcome: Literal["hit", "miss", "critical"] | None = None
    injury: Count | None = None
    distance: Annotated[int, Field(strict=True, ge=-1, le=MAX_NUMBER)] | None = None
    """With `outcome` and `injury`, what the table played where that is not the engine's result."""

    @property
    def overrules(self) -> dict[str, int | str]:
        played = {"outcome": self.outcome, "injury": self.injury, "distance": self.distance}
        return {what: result for what, result in played.items() if result is not None}

    def amended_from(self, old: Self, state: State) -> Self:
        """Another attacker keeps the weapon only if they have one of that name."""
        if self.attacker == old.attacker or self.weapon != old.weapon or not self.attacker:
            return self
        theirs = (weapon.name for weapon in state.find(self.attacker).character.weapons)
        return self if self.weapon in theirs else self.but(weapon="")


def whoever_is_up(state: State, typed: str | None, *, but: str | None = None) -> Combatant:
    """The character who was named, or else the one whose action is next."""
    if typed is not None:
        return state.find(typed)
    for one in state.system.up_next(state):
        if one.id != but:
            return one
    raise Refused("Nobody is able to act. Name who does.")
