"""One entry being decided: the events so far, the state they lead to, and the rolls to come."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from combatlog.engine.dice import Roll
from combatlog.engine.errors import Forbidden
from combatlog.engine.events import (
    ConditionEnded,
    ConditionGained,
    Event,
    PoolChanged,
    Unmarked,
)
from combatlog.engine.model import Ref
from combatlog.engine.owed import Owed, Settled
from combatlog.engine.state import State
from combatlog.engine.workings import Workings

if TYPE_CHECKING:
    from combatlog.engine.actions import Play


class Resolution:
    def __init__(self, state: State, entry: int, play: Play) -> None:
        self.state = state
        self.entry = entry
        self.origin = entry
        """The entry that the rolls belong to: an earlier one, if this entry is an answer."""
        self.play = play
        self.events: list[Event] = []
        self._unused = {roll.key: roll for roll in play.rolls}
        self._needed: deque[Owed] = deque()

    def emit(self, event: Event) -> Ref:
        self.events.append(event)
        at = Ref(self.entry, len(self.events))
        self.state = event.evolve(self.state, at)
        return at

    def forbid(self, message: str, rule: str | None) -> None:
        """Refuse what the rules do not permit, unless the table insists."""
        if self.play.action.force is None:
            raise Forbidden(message, rule)

    # Pools and conditions

    def change_pool(self, event: PoolChanged) -> Ref:
        """Emit the change, and the conditions that come and go with it."""
        before = self.state.system.implied(self.state[event.target])
        at = self.emit(event)
        self.follow_pools(event.target, before, at)
        return at

    def follow_pools(self, who: str, before: frozenset[str], cause: Ref) -> None:
        after = self.state.system.implied(self.state[who])
        for condition in sorted(after - before, reverse=True):
            self.impose(who, condition, cause, None)
        for condition in sorted(before - after):
            self.lift(who, condition, cause)

    def impose(
        self,
        who: str,
        condition: str,
        cause: Ref | None,
        clause: str | None,
        *,
        level: Workings | None = None,
        until: int | None = None,
    ) -> None:
        had = self.state[who].conditions.get(condition)
        if had and (had.level, had.until) == (level.value if level else 0, until):
            return
        self.emit(
            ConditionGained(
                cause=cause,
                target=who,
                condition=condition,
                applies=(clause,) if clause else (),
                level=level,
                until=until,
            )
        )

    def lift(self, who: str, condition: str, cause: Ref | None) -> None:
        if self.state[who].has(condition):
            self.emit(ConditionEnded(cause=cause, target=who, condition=condition))

    def unmark(self, who: str, *marks: str, cause: Ref | None = None) -> None:
        for mark in marks:
            if mark in self.state[who].marks:
                self.emit(Unmarked(cause=cause, target=who, mark=mark))

    def expire(self, cause: Ref) -> None:
        """End the conditions whose time has come."""
        for one in self.state.combatants:
            for condition, effect in one.conditions.items():
                if effect.until is not None and effect.until <= self.state.round:
                    self.lift(one.id, condition, cause)

    # Rolls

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
