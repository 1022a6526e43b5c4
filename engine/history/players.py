"""A fight as the players may see it. What they may not is taken out of the data, not the display.

Left out are secret entries and all that follows from them, and the sheets, pools and workings of
`npc` characters. Players always see their own pools as they truly are.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeGuard

from combatlog.engine.combat import events as ev
from combatlog.engine.combat.lineup import Change, Entrant, Join
from combatlog.engine.combat.pools import Award, Heal, Hurt, Spend
from combatlog.engine.history.timeline import Amend, Entry, Step
from combatlog.engine.kernel.characters import Character, original
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Action, Event, Inputs, Owed, Settled, State
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.workings import Workings

# What anyone at the table can see of an event in which an NPC has a part.
_IN_PLAIN_SIGHT = {
    *("cause", "applies", "origin", "attacker", "target", "who", "against", "by", "into"),
    *("weapon", "maneuver", "out_of_turn", "surface", "at", "to", "how", "defense", "location"),
    *("hit", "critical", "success", "resisted", "pool", "amount", "source", "lethal"),
    *("distance", "unit", "sharp", "slam", "height", "condition", "until", "reason"),
}
_PRIVATE = (ev.SheetChanged, ev.Adjusted, ev.Recounted, ev.Marked, ev.Unmarked, ev.Spent)
_PREMISES = (ev.SheetChanged, ev.RulesChanged)


class Veil:
    def __init__(self, entries: Iterable[Entry], npcs: Collection[str] = ()) -> None:
        """`npcs` are hidden as well as those whose sheets in these entries say so."""
        entries = list(entries)
        sheets = (e.character for entry in entries for e in entry.events if _has_sheet(e))
        self._npcs = {original(one.id) for one in sheets if one.sheet.get("npc")}.union(npcs)
        self._secret_entries: set[int] = set()
        self._secret_events: set[Ref] = set()
        self._secretly_amended: set[int] = set()
        self._known: set[str] = set()
        for entry in entries:
            self._find_secrets(entry)

    def _find_secrets(self, entry: Entry) -> None:
        about = entry.action.follows_from
        caused = any(event.cause in self._secret_events for event in entry.events)
        if entry.meta.secret or self._secret_entries & {1, about} or (about and caused):
            self._secret_entries.add(entry.number)
            if isinstance(entry.action, Amend):
                self._secretly_amended.update(entry.action.revised)
        for position, event in enumerate(entry.events, 1):
            if entry.number in self._secret_entries or event.cause in self._secret_events:
                self._secret_events.add(Ref(entry.number, position))

    def is_npc(self, who: str | None) -> bool:
        return who is not None and original(who) in self._npcs

    def steps(self, steps: Iterable[Step]) -> Iterator[Step]:
        """In order, since someone who came in secret stays unknown until they are seen to act."""
        self._known = set()
        for step in steps:
            entry = step.entry
            if entry.number in self._secret_entries or self._is_npc_bookkeeping(entry.action):
                continue
            for position, event in enumerate(entry.events, 1):
                if not (Ref(entry.number, position) in self._secret_events or _is_routine(event)):
                    self._known.update(event.parties())
            yield Step(self._entry(step), self.state(step.before), self.state(step.after))

    def _is_npc_bookkeeping(self, action: Action) -> bool:
        if isinstance(action, Change):
            return all(self.is_npc(edit.who) for edit in action.edits)
        return isinstance(action, Heal | Spend | Award) and self.is_npc(action.who)

    def state(self, state: State) -> State:
        """As far as `steps` has gone."""
        in_order = {one.id: one for one in state.system.order(state)} | dict(state.everyone)
        return state.but(
            veiled=True,
            everyone={who: self._one(one) for who, one in in_order.items() if who in self._known},
            owed=tuple(owed for owed in state.owed if self._may_see_roll(owed)),
            turn=state.turn if state.turn in self._known else None,
            acted=state.acted & self._known,
        )

    def _may_see_roll(self, owed: Owed) -> bool:
        secret = owed.origin in self._secret_entries or owed.cause in self._secret_events
        return owed.who in self._known and not (secret or self.is_npc(owed.who))

    def _one(self, one: Combatant) -> Combatant:
        secret = self._secret_events
        conditions = {name: e for name, e in one.conditions.items() if e.cause not in secret}
        place = None if one.place and one.place.cause in secret else one.place
        if self.is_npc(one.id):
            conditions = {name: effect._replace(level=0) for name, effect in conditions.items()}
            return Combatant(_bare(one.character), {}, conditions, present=one.present, place=place)
        marks = {name: effect for name, effect in one.marks.items() if effect.cause not in secret}
        return one._replace(conditions=conditions, marks=marks, place=place, wounds=(), flight=None)

    def _entry(self, step: Step) -> Entry:
        entry = step.entry
        secretly = entry.revision in self._secret_entries
        altered = secretly or (entry.revision > 0 and entry.number in self._secretly_amended)
        events = tuple(
            self._event(event, Ref(entry.number, position), before, altered=altered)
            for position, (event, before, _) in enumerate(step.moments(), 1)
        )
        shown = {getattr(event, "roll", None) for event in events}
        edits = (e for e in entry.inputs.edits if e.who in self._known and not self.is_npc(e.who))
        inputs = Inputs(
            self._action(entry),
            tuple(roll for roll in entry.inputs.rolls if roll in shown),
            () if altered else tuple(edits),
            void=entry.inputs.void,
        )
        return entry._replace(
            inputs=inputs,
            events=events,
            meta=entry.meta.but(key=None, request=None),
            revision=0 if secretly else entry.revision,
            moot=entry.moot and "It is no longer possible.",
        )

    def _action(self, entry: Entry) -> Action:
        match action := entry.action:
            case Amend():
                return action.but(changes=(), changed=(), moot=(), revised=())
            case Join():
                bare = (Entrant(character=_bare(e.character), pools={}) for e in action.entrants)
                return action.but(entrants=tuple(bare))
            case Hurt() if self.is_npc(action.who):
                lost = (e.amount.value for e in entry.events if isinstance(e, ev.Damage))
                return action.but(amount=sum(lost))
        return action

    def _event(self, event: Event, at: Ref, before: State, *, altered: bool) -> Event:
        """One that cannot be shown leaves a blank, so that the others keep their positions."""
        if not self._is_seen(event, at, before) or (altered and isinstance(event, _PREMISES)):
            return ev.Unseen()
        if isinstance(event, ev.Joined) and self.is_npc(event.character.id):
            return event.but(character=_bare(event.character), pools={})
        if not (altered or self._gives_away(event, before)):
            return event
        if isinstance(event, Owed) and event.target_number:
            return event.but(target_number=Workings(value=event.target_number.value))
        if not (any(event.numbers()) or hasattr(event, "roll")):
            return event
        return ev.Unseen() if isinstance(event, ev.Marked) else _outside_of(event)

    def _is_seen(self, event: Event, at: Ref, before: State) -> bool:
        if at in self._secret_events or not self._known.issuperset(event.parties()):
            return False
        if isinstance(event, Owed | Settled):
            return not self.is_npc(event.who)
        if isinstance(event, ev.ConditionEnded):
            effect = before[event.target].conditions.get(event.condition)
            return effect is None or effect.cause not in self._secret_events
        unharmed = isinstance(event, ev.PoolChanged) and not isinstance(event, ev.Damage)
        private = unharmed or isinstance(event, _PRIVATE)
        return not (private and self.is_npc(getattr(event, "target", None)))

    def _gives_away(self, event: Event, before: State) -> bool:
        """Whether its numbers could tell of an NPC's sheet, or of a condition that is secret."""
        parties = set(event.parties())
        everyone = (before[who] for who in parties if who in before.everyone)
        effects = (e for one in everyone for e in (*one.conditions.values(), *one.marks.values()))
        if any(effect.cause in self._secret_events for effect in effects):
            return True
        if event.type in ("attack", "bounce"):
            parties.discard(getattr(event, "target", ""))
        owners = (part.whose for _, n in event.numbers() for t in n.terms for part in t.walk())
        return any(map(self.is_npc, (*parties, *owners)))


def _outside_of(event: Event) -> Event:
    return event.but(**{name: _glimpse(name, value) for name, value in event} | {"veiled": True})


def _has_sheet(event: Event) -> TypeGuard[ev.Joined | ev.SheetChanged]:
    return isinstance(event, ev.Joined | ev.SheetChanged)


def _is_routine(event: Event) -> bool:
    """The bookkeeping of time, which does not give anyone away."""
    return event.type == "turn" or isinstance(event, Owed | Settled | ev.Unmarked)


def _bare(character: Character) -> Character:
    return Character(id=character.id, name=character.name)


def _glimpse(name: str, value: object) -> object:
    if name not in _IN_PLAIN_SIGHT:
        return None
    return Workings(value=value.value) if isinstance(value, Workings) else value
