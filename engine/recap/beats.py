"""Gathering each action with the rolls, collisions and defenses that were recorded after it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from combatlog.engine.combat import events as ev
from combatlog.engine.history.causes import Occurrence, chain, occurrences
from combatlog.engine.history.timeline import Correction, Step
from combatlog.engine.kernel.characters import is_obstacle
from combatlog.engine.kernel.core import Action, Owed
from combatlog.engine.kernel.dice import Stage
from combatlog.engine.words.narrator import Narrator, Upshot
from combatlog.engine.words.scene import Scene

_FELT = (ev.Damage, ev.ConditionGained, ev.Knockback, ev.Collision)


@dataclass
class Beat:
    steps: list[Step]
    """The action's own, and then those that carry it on."""
    events: list[Occurrence] = field(default_factory=list)
    asides: list[Occurrence] = field(default_factory=list)
    """What its entries hold that it did not cause, such as a stun that wears off."""

    @property
    def action(self) -> Action:
        return self.steps[0].entry.action

    @property
    def round(self) -> int:
        return self.steps[0].after.round

    @property
    def scene(self) -> Scene:
        return Scene(self.steps[0].before, self.steps[-1].after)

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(step.entry.number for step in self.steps)

    @property
    def is_secret(self) -> bool:
        return any(step.entry.meta.secret for step in self.steps)

    @property
    def owed(self) -> list[Owed]:
        """The rolls that it still waits for. The players see none that are an NPC's."""
        return [owed for owed in self.scene.after.owed if owed.origin in self.entries]

    @property
    def owes_damage(self) -> bool:
        return any(owed.stage in (Stage.LOCATING, Stage.WOUNDING) for owed in self.owed)

    @property
    def is_known_to_be_over(self) -> bool:
        """The players can never be sure of that where an NPC has a part."""
        parties = (who for link in self.events for who in link.event.parties())
        return not (self.owed or any(map(self._rolls_unseen, parties)))

    def has_landed_on(self, who: str) -> bool:
        """Whether an attack that was on target is known to have got past every defense."""
        felt = (link.event for link in self.events if isinstance(link.event, _FELT))
        if self.owes_damage or any(who in event.parties() for event in felt):
            return True
        return not (self._rolls_unseen(who) or any(owed.who == who for owed in self.owed))

    def _rolls_unseen(self, who: str) -> bool:
        """This goes only by what the players see, so that the words give no secret away."""
        seen = self.scene.after
        return seen.for_players and who in seen.everyone and not seen[who].pools


def beats(steps: Iterable[Step]) -> list[Beat]:
    """Of the corrected fight, without the corrections."""
    told = [s for s in steps if not (s.entry.standing or isinstance(s.entry.action, Correction))]
    of_entry: dict[int, Beat] = {}
    found: list[Beat] = []
    for step in told:
        if (beat := of_entry.get(step.entry.action.follows_from or 0)) is None:
            found.append(beat := Beat([]))
        beat.steps.append(step)
        of_entry[step.entry.number] = beat
    known = {link.at: link for link in occurrences(told)}
    for link in known.values():
        beat, first = of_entry[link.at.entry], chain(link, known)[-1]
        is_its_own = of_entry[first.at.entry] is beat and not isinstance(first.event, ev.TimePassed)
        (beat.events if is_its_own else beat.asides).append(link)
    return found


@dataclass
class Fate:
    """All that some events come to for one combatant."""

    who: str
    lost: Counter[str] = field(default_factory=Counter)
    healed: Counter[str] = field(default_factory=Counter)
    awarded: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)
    """All four by pool."""
    hits: int = 0
    """How often the attack itself wounds them."""
    bounces: list[str] = field(default_factory=list)
    thrown: int | None = None
    struck: dict[str, bool] = field(default_factory=dict)
    """What they run into, each with whether they go through it."""
    upshots: list[Upshot] = field(default_factory=list)
    conditions: set[str] = field(default_factory=set)
    """Those that they have gained, told or not."""

    @property
    def is_put_out(self) -> bool:
        return bool(self.conditions & {"unconscious", "dead"})

    def told(self, *kinds: str) -> list[str]:
        texts = (each.text for each in self.upshots if each.kind in kinds)
        return list(dict.fromkeys(texts))


class Fates(dict[str, Fate]):
    def __missing__(self, who: str) -> Fate:
        self[who] = Fate(who)
        return self[who]


def fates(events: list[Occurrence], narrator: Narrator, implied: Iterable[str] = ()) -> Fates:
    found, untold = Fates(), set(implied)
    for link in _without_what_is_undone(events):
        event, scene = link.event, Scene(link.before, link.after)
        match event:
            case ev.Damage():
                found[event.target].lost[event.pool] += event.amount.value
                found[event.target].hits += event.source in ("direct", "bounced")
            case ev.Bounce():
                found[event.target].bounces.append(event.surface)
            case ev.Averted():
                found[event.target].lost[event.pool] -= event.amount.value
            case ev.Healed():
                found[event.target].healed[event.pool] += event.amount.value
            case ev.Awarded():
                found[event.target].awarded[event.pool] += event.amount.value
            case ev.Spent():
                found[event.target].spent[event.pool] += event.amount.value
            case ev.Knockback():
                found[event.target].thrown = max(
                    event.distance.value, found[event.target].thrown or 0
                )
            case ev.Collision() if not event.slam:
                found[event.target].struck[event.into] = False
            case ev.BrokeThrough():
                found[event.target].struck[event.into] = True
            case ev.ConditionGained() if not link.before[event.target].has(event.condition):
                found[event.target].conditions.add(event.condition)
        if not (isinstance(event, ev.ConditionGained) and event.condition in untold):
            for upshot in narrator.upshots(event, scene):
                found[upshot.who].upshots.append(upshot)
    for fate in found.values():
        if not (fate.lost.total() or fate.thrown is not None or is_obstacle(fate.who)):
            fate.upshots = [each._replace(text=each.unhurt or each.text) for each in fate.upshots]
    return found


def _without_what_is_undone(events: list[Occurrence]) -> Iterator[Occurrence]:
    """A condition that comes and goes again, as when a wound is bought off, was never felt."""
    gained: dict[tuple[str, str], Occurrence] = {}
    undone = set()
    for link in events:
        match link.event:
            case ev.ConditionGained(target=who, condition=name):
                gained[who, name] = link
            case ev.ConditionEnded(target=who, condition=name) if (who, name) in gained:
                undone |= {link.at, gained.pop((who, name)).at}
    return (link for link in events if link.at not in undone)
