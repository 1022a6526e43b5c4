"""The exact chances of an attack, found by playing every roll through the engine itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import NamedTuple

from combatlog.engine import events as ev
from combatlog.engine.actions import Answer, Attacking, Play
from combatlog.engine.decide import decide, evolve
from combatlog.engine.dice import Throw
from combatlog.engine.drafts import Draft
from combatlog.engine.errors import Refused
from combatlog.engine.owed import Owed
from combatlog.engine.state import State

MOST_ROLLS = 150_000
"""How many rolls are tried before the sum is given up as too long."""

_BESIDE_THE_POINT = ("balance", "recovery", "consciousness")


class Tally(NamedTuple):
    """What has befallen the target so far."""

    hit: bool = False
    stopped: bool = False
    damage: int = 0
    knockback: int | None = None
    gained: frozenset[str] = frozenset()

    def after(self, events: Iterable[ev.Event], target: str) -> Tally:
        hit, stopped, damage, knockback, gained = self
        for event in events:
            if getattr(event, "target", getattr(event, "who", None)) != target:
                continue
            hit = hit or (event.type == "attack" and getattr(event, "hit", False))
            stopped = stopped or event.stops_attack
            if isinstance(event, ev.Damage):
                damage += event.amount.value
            elif isinstance(event, ev.Knockback):
                knockback = max(knockback or 0, event.distance.value)
            elif isinstance(event, ev.ConditionGained):
                gained |= {event.condition}
        return Tally(hit, stopped, damage, knockback, gained)


class Odds(NamedTuple):
    outcomes: dict[Tally, Fraction]

    @property
    def hit(self) -> Fraction:
        return self._chance(tally for tally in self.outcomes if tally.hit)

    @property
    def past_defense(self) -> Fraction:
        return self._chance(tally for tally in self.outcomes if tally.hit and not tally.stopped)

    @property
    def remainder(self) -> Fraction:
        """The open-ended rolls that were not followed."""
        return 1 - self._chance(self.outcomes)

    @property
    def damage(self) -> dict[int, Fraction]:
        spread = sorted({tally.damage for tally in self.outcomes})
        return {n: self._chance(t for t in self.outcomes if t.damage == n) for n in spread}

    @property
    def knockback(self) -> dict[int, Fraction]:
        spread = sorted({t.knockback for t in self.outcomes if t.knockback is not None})
        return {n: self._chance(t for t in self.outcomes if t.knockback == n) for n in spread}

    @property
    def conditions(self) -> dict[str, Fraction]:
        names = sorted({"stunned"}.union(*(tally.gained for tally in self.outcomes)))
        return {name: self._chance(t for t in self.outcomes if name in t.gained) for name in names}

    def _chance(self, tallies: Iterable[Tally]) -> Fraction:
        return sum((self.outcomes[tally] for tally in tallies), Fraction(0))


def odds(draft: Draft) -> Odds:
    """Dice that the draft already has are taken as rolled."""
    attack, number = draft.play.action, draft.number
    if not isinstance(attack, Attacking):
        raise Refused("Only an attack has odds.")
    events = draft.events()
    start = (evolve(draft.state, number, events), Tally().after(events, attack.target))
    outcomes: dict[Tally, Fraction] = defaultdict(Fraction)
    described: dict[int, tuple[Owed, str]] = {}

    def position(state: State) -> Hashable:
        waiting = _waiting(state, number)
        for owed in (owed for owed in waiting if id(owed) not in described):
            described[id(owed)] = owed, owed.model_dump_json(exclude={"cause"})
        return *state[attack.target].pools.values(), *(described[id(o)][1] for o in waiting)

    branches, tried = [(*start, Fraction(1))], 0
    while branches:
        # Many rolls lead to the same position, which is followed once with their chances added.
        merged: dict[Hashable, tuple[State, Tally, Fraction]] = {}
        for state, tally, chance in branches:
            if not (waiting := _waiting(state, number)):
                outcomes[tally] += chance
                continue
            owed = _soonest_done(waiting)
            for throw, share in owed.dice.chances():
                if (tried := tried + 1) > MOST_ROLLS:
                    raise Refused("That has too many outcomes to count exactly. Try fewer shots.")
                events = decide(state, number, _answer(state, owed, throw))
                after, so_far = evolve(state, number, events), tally.after(events, attack.target)
                key = (so_far, position(after))
                before = merged[key][2] if key in merged else 0
                merged[key] = after, so_far, before + chance * share
        branches = list(merged.values())
    return Odds(dict(outcomes))


def _waiting(state: State, number: int) -> list[Owed]:
    ours = (owed for owed in state.owed if owed.origin == number)
    return [owed for owed in ours if owed.kind not in _BESIDE_THE_POINT]


def _soonest_done(waiting: list[Owed]) -> Owed:
    """Finish with one hit of a burst before starting on the next, or the positions multiply."""
    return next((owed for owed in waiting if owed.kind not in ("damage", "location")), waiting[0])


def _answer(state: State, owed: Owed, throw: Throw) -> Play:
    answer = Answer(kind=owed.kind, who=owed.who, origin=owed.origin, index=owed.index)
    return Play(answer, (owed.dice.roll(owed.key, throw, "rolled"),))
