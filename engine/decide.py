"""The two functions that everything else is made of."""

from collections.abc import Iterable

from combatlog.engine.combat.events import Acted
from combatlog.engine.combat.lineup import apply_changes
from combatlog.engine.kernel.characters import Edit
from combatlog.engine.kernel.core import Event, Inputs, Resolution, State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import Ref


def decide(state: State, entry: int, inputs: Inputs) -> tuple[Event, ...]:
    """What follows from an action and its dice. Raises `Refused` if it cannot be done."""
    action = inputs.action
    if state.ended and not action.after_the_end:
        raise Refused(f"{state.name} has ended.")
    res = opening(state, entry, inputs)
    action.take_time(res)
    res.settle()
    if inputs.void is None:
        action.decide(res)
    elif inputs.void == "effects" and action.actor:
        res.emit(Acted(who=action.actor))
    res.settle(last=True)
    return tuple(res.events)


def evolve(state: State, entry: int, events: Iterable[Event]) -> State:
    for position, event in enumerate(events, 1):
        state = event.evolve(state, Ref(entry, position))
    return state


def decide_again(state: State, entry: int, inputs: Inputs) -> tuple[tuple[Event, ...], str | None]:
    """The events of a stored entry in a changed past, and why it is moot if it now is."""
    try:
        return decide(state, entry, inputs), None
    except Refused as refusal:
        return tuple(opening(state, entry, inputs).events), str(refusal)


def opening(state: State, entry: int, inputs: Inputs) -> Resolution:
    """An entry before its action, with what amendments have changed from here on."""
    res = Resolution(state, entry, inputs)
    if state.name and (inputs.edits or inputs.rules):
        present = [edit for edit in inputs.edits if _still_applies(edit, state)]
        apply_changes(res, present, inputs.rules)
    return res


def _still_applies(edit: Edit, state: State) -> bool:
    one = state.everyone.get(edit.who)
    return one is not None and edit.weapon in (None, *(w.name for w in one.character.weapons))
