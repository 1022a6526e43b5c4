"""The two functions that everything else is made of."""

from collections.abc import Iterable

from combatlog.engine.actions import Play
from combatlog.engine.characters import Edit
from combatlog.engine.errors import Refused
from combatlog.engine.events import Acted, Event
from combatlog.engine.lineup import apply_changes
from combatlog.engine.model import Ref
from combatlog.engine.resolution import Resolution
from combatlog.engine.state import State


def decide(state: State, entry: int, play: Play) -> tuple[Event, ...]:
    """What follows from an action and its dice. Raises `Refused` if it cannot be done."""
    action = play.action
    if state.ended and not action.after_the_end:
        raise Refused(f"{state.name} has ended.")
    res = opening(state, entry, play)
    action.take_time(res)
    res.settle()
    if play.void is None:
        action.decide(res)
    elif play.void == "effects" and action.actor:
        res.emit(Acted(who=action.actor))
    res.settle(last=True)
    return tuple(res.events)


def evolve(state: State, entry: int, events: Iterable[Event]) -> State:
    for position, event in enumerate(events, 1):
        state = event.evolve(state, Ref(entry, position))
    return state


def decide_again(state: State, entry: int, play: Play) -> tuple[tuple[Event, ...], str | None]:
    """The events of a stored entry in a changed past, and why it is moot if it now is."""
    try:
        return decide(state, entry, play), None
    except Refused as refusal:
        return tuple(opening(state, entry, play).events), str(refusal)


def opening(state: State, entry: int, play: Play) -> Resolution:
    """An entry before its action, with what amendments have changed from here on."""
    res = Resolution(state, entry, play)
    if state.name and (play.edits or play.rules):
        present = [edit for edit in play.edits if _still_applies(edit, state)]
        apply_changes(res, present, play.rules)
    return res


def _still_applies(edit: Edit, state: State) -> bool:
    one = state.everyone.get(edit.who)
    return one is not None and edit.weapon in (None, *(w.name for w in one.character.weapons))
