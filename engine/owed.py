"""Rolls that the rules need. Each holds all that is needed to carry on once its dice arrive."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, ClassVar, Literal

from combatlog.engine.dice import Dice, Roll, RollKey, Throw
from combatlog.engine.errors import Refused
from combatlog.engine.events import Event
from combatlog.engine.model import Ref
from combatlog.engine.state import State
from combatlog.engine.workings import Workings

if TYPE_CHECKING:
    from combatlog.engine.resolution import Resolution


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


class RollMissing(Refused):
    """An answer has no dice that fit the roll which it is for."""

    def __init__(self, owed: Owed) -> None:
        super().__init__(f"The {owed.kind} roll needs {owed.dice}.")
        self.owed = owed
