"""What a GM can declare.

An action arrives as typed, with names and defaults. `pin` fixes those as ids, and `slots` says
which roll each typed die is for. That much happens once. `take_time` and `decide` apply the
rules, and run again whenever the entry is audited or disputed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from combatlog.engine.characters import Edit
from combatlog.engine.dice import MAX_DICE, Dice, Roll, RollKey
from combatlog.engine.errors import Refused
from combatlog.engine.events import Noted
from combatlog.engine.forms import Values
from combatlog.engine.geometry import TypedPoint
from combatlog.engine.model import (
    MAX_LIST,
    MAX_NUMBER,
    MAX_TEXT,
    Count,
    Flag,
    Model,
    Name,
    Names,
    Text,
    Who,
)
from combatlog.engine.names import listed, matching
from combatlog.engine.owed import Owed, RollMissing
from combatlog.engine.state import Combatant, State

if TYPE_CHECKING:
    from combatlog.engine.resolution import Resolution

_Dice = Annotated[str, Field(strict=True, max_length=MAX_TEXT)]
TypedRoll = Annotated[_Dice | None, Field(exclude=True)]
"""Dice as they were typed. They are stored as the entry's rolls, not in its action."""
TypedRolls = Annotated[tuple[_Dice, ...], Field(exclude=True, max_length=MAX_DICE)]


class Slot(NamedTuple):
    """An option that takes dice, and the roll that they are for."""

    option: str
    key: RollKey
    dice: Dice
    hits: int | None = None
    """For an option that is given once for each hit, how many there can be."""


class Action(Model):
    type: ClassVar[str]
    outside_fights: ClassVar[bool] = False
    """Whether it can be recorded between fights."""
    after_the_end: ClassVar[bool] = False
    """Whether a fight that has ended still takes it."""
    needs_dice: ClassVar[bool] = False
    """Whether it is taken for a slip when it comes with no dice at all."""

    force: Text | None = None

    @property
    def actor(self) -> str | None:
        """Whoever spends their turn on it."""
        return None

    @property
    def overrules(self) -> dict[str, int | str]:
        """The results that the table put in place of the engine's."""
        return {}

    @property
    def follows_from(self) -> int | None:
        """The earlier entry that it carries on, or is about."""
        return None

    @classmethod
    def typed(cls, options: Mapping[str, Any]) -> Self:
        """From a command's options, where one that may be repeated can come singly or as a list."""
        fitted = dict(options)
        for name, value in options.items():
            repeatable = name in cls.model_fields and cls.model_fields[name].default == ()
            if repeatable and isinstance(value, str):
                fitted[name] = (value,)
            elif not repeatable and isinstance(value, tuple) and len(value) == 1:
                fitted[name] = value[0]
        return cls.of(fitted)

    def pin(self, state: State) -> Self:
        return self

    def unpinned(self, old: Self, state: State) -> Self:
        """Let go of whatever was fixed for `old` and no longer fits, now that it is amended."""
        return self

    def slots(self, state: State) -> Iterator[Slot]:
        return iter(())

    def take_time(self, res: Resolution) -> None:
        """Pass the turns or phases that the action implies. These outlast a void."""

    def decide(self, res: Resolution) -> None:
        raise NotImplementedError


class Play(NamedTuple):
    """All that goes into deciding one entry."""

    action: Action
    rolls: tuple[Roll, ...] = ()
    edits: tuple[Edit, ...] = ()
    rules: Values = {}
    """With `edits`, what an amendment has changed from this entry on."""
    void: Literal["action", "effects"] | None = None
    """What a void has taken out. With only its effects gone, the action still uses up a turn."""


class Personal(Action):
    """An action about one combatant."""

    who: Who

    def pin(self, state: State) -> Self:
        return self.but(who=state.find(self.who).id)


class Note(Action):
    type = "note"
    after_the_end = True
    text: Text

    def decide(self, res: Resolution) -> None:
        res.emit(Noted(text=self.text))


class Answer(Action):
    """Dice for a roll that is owed."""

    type = "roll"
    after_the_end = True

    roll: TypedRoll = None
    kind: Name | None = None
    who: Who | None = None
    origin: Count | None = None
    index: tuple[Count, ...] | None = None
    waive: Flag = False

    @property
    def follows_from(self) -> int | None:
        return self.origin

    def pin(self, state: State) -> Self:
        if self.waive and self.roll is not None:
            raise Refused("Give dice or --waive, not both.")
        owed = self._oldest_match(state)
        if owed is None:
            raise Refused(_nothing_matches(state))
        return self.but(kind=owed.kind, who=owed.who, origin=owed.origin, index=owed.index)

    def slots(self, state: State) -> Iterator[Slot]:
        if owed := self._oldest_match(state):
            yield Slot("roll", owed.key, owed.dice)

    def decide(self, res: Resolution) -> None:
        asked = self._oldest_match(res.state)
        # After an amendment its own roll may be gone, while one that was rolled with it is owed.
        others = (o for o in res.state.owed if o.origin == self.origin and res.has_roll(o))
        owed = asked or next(others, None)
        if owed is None:
            raise Refused(f"The {self.kind} roll is no longer owed.")
        res.origin = owed.origin
        waived = self.waive and owed is asked
        res.close(owed, "waived" if waived else "answered")
        if owed is asked:
            owed = self.choose(res, owed)
        if not (waived or owed.optional or res.has_roll(owed)):
            raise RollMissing(owed)
        res.add_rolls(owed.spare)
        if waived:
            owed.waive(res)
        else:
            res.need(owed)

    def choose(self, res: Resolution, owed: Owed) -> Owed:
        """Apply the choices that the roller makes only now."""
        return owed

    def _oldest_match(self, state: State) -> Owed | None:
        who = self.who and state.find(self.who).id
        kinds = {owed.kind for owed in state.owed}
        if self.kind:
            kinds = set(matching(self.kind.replace("_", "-"), kinds))
        for owed in state.owed:
            wanted = ((who, owed.who), (self.origin, owed.origin), (self.index, owed.index))
            if owed.kind in kinds and all(given in (None, actual) for given, actual in wanted):
                return owed
        return None


def _nothing_matches(state: State) -> str:
    if not state.owed:
        return "No roll is owed."
    rolls = dict.fromkeys(f"{state[owed.who].name}'s {owed.kind}" for owed in state.owed)
    return f"No such roll is owed. Those owed are {listed(rolls)}."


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

    def unpinned(self, old: Self, state: State) -> Self:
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
