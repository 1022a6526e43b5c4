"""The model: a game's `System` decides an `Action` in a `State`, and `Event`s make the next state.

A `Resolution` gathers those events, and an `Owed` is one that waits for dice. Each of the six is
defined in terms of the others, so they share a file.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, Self

from combatlog.engine.kernel.characters import Edit, Pool, Sheets, is_obstacle
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.dice import Dice, Roll, RollKey, Slot, Throw
from combatlog.engine.kernel.errors import Forbidden, Refused, Unknown
from combatlog.engine.kernel.keys import KeyValues, Values
from combatlog.engine.kernel.model import WHO_FIELDS, Ref, Stored, Text
from combatlog.engine.kernel.names import pick
from combatlog.engine.kernel.workings import Workings


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class System:
    """The rules of one game."""

    name: str
    title: str
    version: int
    sheets: Sheets
    house_rules: type[KeyValues]
    clauses: Mapping[str, str]
    """Each rule id, in a line of plain words."""
    actions: Mapping[str, type[Action]]
    events: Mapping[str, type[Event]]

    conditions: frozenset[str]
    lasting: frozenset[str]
    """The conditions that outlast a fight."""
    implied: Callable[[Combatant], frozenset[str]]
    """The conditions that follow from someone's pools."""
    gauges: Callable[[Combatant], dict[str, int]] = lambda one: {}
    """Numbers to show beside the pools."""
    ends: Callable[[State, Combatant, str], str]
    """When a condition or a mark will end, in words."""

    order: Callable[[State], list[Combatant]]
    up_next: Callable[[State], list[Combatant]]
    """Those who can act, likeliest first."""
    open_fight: Callable[[Resolution], None] = lambda res: None
    """Runs whenever anyone joins."""
    dice_of: Callable[[Roll], Dice]
    """The bare dice, with no adds, that a roll was made with."""
    vocabulary: Mapping[str, Iterable[str]]
    round_name: str
    distance_unit: str

    @property
    def pools(self) -> Mapping[str, Pool]:
        return self.sheets.pools


@dataclass(frozen=True)
class State:
    """A fight at one moment. It is only ever made by folding events, and never stored."""

    system: System
    name: str = ""
    rules: Values = field(default_factory=dict)
    interlude: bool = False
    """Whether this is the time between two fights."""
    everyone: Mapping[str, Combatant] = field(default_factory=dict)
    """By id, in order of arrival, with obstacles and those who have left."""
    owed: tuple[Owed, ...] = ()
    round: int = 1
    turn: str | None = None
    acted: frozenset[str] = frozenset()
    """Those who have used their action in this turn or phase."""
    ended: bool = False
    veiled: bool = False
    """Whether it is the players' view, in which an NPC has no sheet and no pools."""

    def __getitem__(self, who: str) -> Combatant:
        if who not in self.everyone:
            raise Unknown("It names someone or something that is not in the fight.")
        return self.everyone[who]

    @property
    def combatants(self) -> list[Combatant]:
        return [one for one in self.everyone.values() if one.present and not one.is_obstacle]

    @property
    def obstacles(self) -> list[Combatant]:
        return [one for one in self.everyone.values() if one.present and one.is_obstacle]

    def in_order(self) -> list[Combatant]:
        return self.combatants if self.veiled else self.system.order(self)

    def up_next(self) -> Combatant | None:
        return None if self.veiled or self.ended else next(iter(self.system.up_next(self)), None)

    def find(self, typed: str) -> Combatant:
        """Whoever goes by this id, this name, or a name that begins this way."""
        if typed.startswith(("#", "@")):
            return self[typed]
        return pick(typed, {one.name: one for one in self.everyone.values()}, "combatant")

    def here(self, who: str) -> Combatant:
        if not self[who].present:
            raise Refused(f"{self[who].name} has left the fight. `fight join` brings them back.")
        return self[who]

    def person(self, who: str) -> Combatant:
        if is_obstacle(who):
            raise Refused(f"{self[who].name} is an obstacle, and this needs a character.")
        return self.here(who)

    def sheet(self, who: str) -> KeyValues:
        return self.system.sheets.of(self[who].character)

    def but(self, **changes: object) -> State:
        # Every event of a replay comes through here, and `dataclasses.replace` is slow.
        changed = object.__new__(State)
        changed.__dict__.update(self.__dict__, **changes)
        return changed

    def put(self, combatant: Combatant) -> State:
        return self.but(everyone={**self.everyone, combatant.id: combatant})


class Action(Stored):
    """What was declared, as it is stored.

    `with_ids` fixes its names and defaults, and `slots` says which roll each typed die is for. That
    much happens once. `take_time` and `decide` apply the rules, and run again whenever the entry is
    audited or disputed.
    """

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

    def with_ids(self, state: State) -> Self:
        return self

    def amended_from(self, old: Self, state: State) -> Self:
        """Let go of whatever was fixed for `old` and no longer fits, now that it is amended."""
        return self

    def slots(self, state: State) -> Iterator[Slot]:
        return iter(())

    def take_time(self, res: Resolution) -> None:
        """Pass the turns or phases that the action implies. These outlast a void."""

    def decide(self, res: Resolution) -> None:
        raise NotImplementedError


class Inputs(NamedTuple):
    """All that goes into deciding one entry."""

    action: Action
    rolls: tuple[Roll, ...] = ()
    edits: tuple[Edit, ...] = ()
    rules: Values = {}
    """With `edits`, what an amendment has changed from this entry on."""
    void: Literal["action", "effects"] | None = None
    """What a void has taken out. With only its effects gone, the action still uses up a turn."""


class Event(Stored):
    rule: ClassVar[str | None] = None
    """The clause that an event of this type always applies."""

    cause: Ref | None = None
    """The event that led to this one. None means the entry's own action."""
    applies: tuple[str, ...] = ()
    """Clauses that had a part in it without giving it a number."""
    veiled: bool = False
    """In the players' view only: it has lost all that would give an NPC away."""

    def evolve(self, state: State, at: Ref) -> State:
        return state

    @property
    def stops_attack(self) -> bool:
        """Whether this is a defense that leaves nothing of an attack that hit."""
        return False

    def parties(self) -> Iterator[str]:
        """The ids of those who have a part in it."""
        return (value for name, value in self if name in WHO_FIELDS and value)

    def numbers(self) -> Iterator[tuple[str, Workings]]:
        return ((name, value) for name, value in self if isinstance(value, Workings))

    def clauses(self) -> Iterator[str]:
        """The id of every rule that had a part in this event."""
        if self.rule:
            yield self.rule
        yield from self.applies
        for _, workings in self.numbers():
            yield from (part.rule for term in workings.terms for part in term.walk())


class Owed(Event):
    """The next step of a resolution. It is stored only if its dice did not come with the action."""

    kind: ClassVar[str]

    who: str
    index: tuple[int, ...] = ()
    origin: int = 0
    """The entry that it arose from, however many answers ago."""
    target_number: Workings | None = None
    spare: tuple[Roll, ...] = ()
    """Dice that were given for the steps after this one."""

    @property
    def key(self) -> RollKey:
        return RollKey(self.kind, self.who, self.index)

    @property
    def dice(self) -> Dice:
        raise NotImplementedError

    @property
    def asks(self) -> str:
        """How a prompt asks for it."""
        return f"{{who}} rolls {self.kind}"

    @property
    def optional(self) -> bool:
        """Whether the result is known without dice, so that their absence waives the roll."""
        return False

    def numbers(self) -> Iterator[tuple[str, Workings]]:
        """Whatever else it holds is for the steps to come."""
        if self.target_number:
            yield "target_number", self.target_number

    def lapsed(self, state: State) -> bool:
        return False

    def meaning(self, throw: Throw) -> Hashable:
        """All that `resolve` takes from the dice, so that `odds` can try just one of each."""
        return throw

    def resolve(self, res: Resolution, roll: Roll) -> None:
        raise NotImplementedError

    def waive(self, res: Resolution) -> None:
        """Carry on without the roll. For most rolls, nothing follows."""

    def evolve(self, state: State, at: Ref) -> State:
        return state.but(owed=(*state.owed, self))


class Settled(Event):
    type = "settled"
    origin: int
    kind: str
    who: str
    index: tuple[int, ...] = ()
    how: Literal["answered", "waived", "lapsed"]

    def evolve(self, state: State, at: Ref) -> State:
        this = (self.origin, (self.kind, self.who, self.index))
        return state.but(owed=tuple(o for o in state.owed if (o.origin, o.key) != this))


class Resolution:
    """One entry being decided: the events so far, the state they lead to, and the rolls to come."""

    def __init__(self, state: State, entry: int, inputs: Inputs) -> None:
        self.state = state
        self.entry = entry
        self.origin = entry
        """The entry that the rolls belong to: an earlier one, if this entry is an answer."""
        self.inputs = inputs
        self.events: list[Event] = []
        self._unused = {roll.key: roll for roll in inputs.rolls}
        self._needed: deque[Owed] = deque()

    def emit(self, event: Event) -> Ref:
        self.events.append(event)
        at = Ref(self.entry, len(self.events))
        self.state = event.evolve(self.state, at)
        return at

    def forbid(self, message: str, rule: str | None) -> None:
        """Refuse what the rules do not permit, unless the table insists."""
        if self.inputs.action.force is None:
            raise Forbidden(message, rule)

    def need(self, owed: Owed) -> None:
        self._needed.append(owed.but(origin=self.origin))

    def has_roll(self, owed: Owed) -> bool:
        roll = self._unused.get(owed.key)
        return roll is not None and roll.count == owed.dice.count

    def add_rolls(self, rolls: Iterable[Roll]) -> None:
        self._unused = {roll.key: roll for roll in rolls} | self._unused

    def close(self, owed: Owed, how: Literal["answered", "waived", "lapsed"]) -> None:
        self.emit(
            Settled(
                cause=owed.cause,
                origin=owed.origin,
                kind=owed.kind,
                who=owed.who,
                index=owed.index,
                how=how,
            )
        )

    def settle(self, *, last: bool = False) -> None:
        """Take each needed roll in turn, as far as the dice allow. The rest become owed."""
        waiting = []
        while self._needed:
            owed = self._needed.popleft()
            if owed.lapsed(self.state):
                continue
            if self.has_roll(owed):
                owed.resolve(self, self._unused.pop(owed.key))
            elif owed.optional:
                owed.waive(self)
            else:
                waiting.append(owed)
        for owed in self.state.owed:
            if owed.lapsed(self.state):
                self.close(owed, "lapsed")
        spare = tuple(self._unused.values()) if last else ()
        for owed in waiting:
            if not owed.lapsed(self.state):
                self.emit(owed.but(spare=spare))


class RollMissing(Refused):
    """An answer has no dice that fit the roll which it is for."""

    def __init__(self, owed: Owed) -> None:
        super().__init__(f"The {owed.kind} roll needs {owed.dice}.")
        self.owed = owed
