"""The exact chances of an attack, found by playing every roll through the engine itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.combat.actions import Answer
from combatlog.engine.combat.attacks import Attacking
from combatlog.engine.decide import decide, evolve
from combatlog.engine.kernel.core import Event, Inputs, Owed, State
from combatlog.engine.kernel.dice import Stage, Throw
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.proposals import Proposal

MOST_ROLLS = 40_000
"""How many rolls are tried before the sum is given up as too long."""


class Tally(NamedTuple):
    """What has befallen the target so far."""

    hit: bool = False
    stopped: bool = False
    damage: int = 0
    knockback: int | None = None
    gained: frozenset[str] = frozenset()

    def after(self, events: Iterable[Event], target: str) -> Tally:
        hit, stopped, damage, knockback, gained = self
        for event in events:
            if event.subject != target:
                continue
            stopped = stopped or event.stopped_by is not None
            if isinstance(event, ev.Attacked):
                hit = hit or event.hit
            elif isinstance(event, ev.Damage):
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


class _Branch(NamedTuple):
    state: State
    tally: Tally
    waiting: list[Owed]
    chance: Fraction


def odds(proposal: Proposal) -> Odds:
    """Dice that the proposal already has are taken as rolled."""
    attack = proposal.inputs.action
    if not isinstance(attack, Attacking):
        raise Refused("Only an attack has odds.")
    tree = _Tree(proposal.number, attack.target)
    tree.add(proposal.state, Tally(), proposal.events(), Fraction(1))
    tried = 0
    while tree.open:
        for state, tally, waiting, chance in tree.open.pop(max(tree.open)).values():
            owed = _soonest_done(waiting)
            for throw, share in _throws(owed):
                if (tried := tried + 1) > MOST_ROLLS:
                    raise Refused(
                        "That has too many outcomes to count exactly. Give some of its dice."
                    )
                events = decide(state, proposal.number, _answer(owed, throw))
                tree.add(state, tally, events, chance * share)
    return Odds(dict(tree.outcomes))


class _Tree:
    """Many rolls lead to the same position, which is followed once with their chances added."""

    def __init__(self, number: int, target: str) -> None:
        self.number, self.target = number, target
        self.outcomes: dict[Tally, Fraction] = defaultdict(Fraction)
        self.open: dict[tuple[int, ...], dict[Hashable, _Branch]] = defaultdict(dict)
        """By how much is left to do. Taking the most first lets branches meet."""
        self._described: dict[int, tuple[Owed, str]] = {}

    def add(self, state: State, tally: Tally, events: Sequence[Event], chance: Fraction) -> None:
        state, tally = evolve(state, self.number, events), tally.after(events, self.target)
        ours = (owed for owed in state.owed if owed.origin == self.number)
        waiting = [owed for owed in ours if owed.stage is not None]
        if not waiting:
            self.outcomes[tally] += chance
            return
        stages = [owed.stage for owed in waiting]
        alike = self.open[tuple(map(stages.count, Stage))]
        key = (tally, *state[self.target].pools.values(), *map(self._describe, waiting))
        before = alike[key].chance if key in alike else 0
        alike[key] = _Branch(state, tally, waiting, before + chance)

    def _describe(self, owed: Owed) -> str:
        if id(owed) not in self._described:
            # Which hit of a burst it is matters only if dice were given for some of them.
            unimportant = {"cause"} if owed.spare else {"cause", "index"}
            self._described[id(owed)] = owed, owed.model_dump_json(exclude=unimportant)
        return self._described[id(owed)][1]


def _soonest_done(waiting: list[Owed]) -> Owed:
    """Finish with one hit of a burst before starting on the next, or the positions multiply."""
    of_each_hit = (Stage.LOCATING, Stage.WOUNDING)
    return next((owed for owed in waiting if owed.stage not in of_each_hit), waiting[0])


def _throws(owed: Owed) -> Iterable[tuple[Throw, Fraction]]:
    """One for each thing that the roll can mean."""
    meanings: dict[Hashable, tuple[Throw, Fraction]] = {}
    for throw, share in owed.dice.chances():
        meaning = owed.meaning(throw)
        meanings[meaning] = throw, share + (meanings[meaning][1] if meaning in meanings else 0)
    return meanings.values()


def _answer(owed: Owed, throw: Throw) -> Inputs:
    answer = Answer(kind=owed.kind, who=owed.who, origin=owed.origin, index=owed.index)
    return Inputs(answer, (owed.dice.roll(owed.key, throw, "rolled"),))
