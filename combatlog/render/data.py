"""The public JSON. Names stand for ids, and each number's terms are set apart as `workings`."""

from collections.abc import Iterable
from typing import Any

from combatlog.engine.combat.events import Altitude
from combatlog.engine.combat.pools import next_threshold, rounds_left
from combatlog.engine.history.rework import Rework
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import GROUND, SHELVES, Character, Item
from combatlog.engine.kernel.combatants import Combatant, Effect
from combatlog.engine.kernel.core import Event, Owed, State, System
from combatlog.engine.kernel.dice import Roll
from combatlog.engine.kernel.geometry import STEPS, Point
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import Mark, Model, Ref
from combatlog.engine.kernel.questions import Sequel
from combatlog.engine.kernel.workings import Workings
from combatlog.engine.words.effects import ending
from combatlog.engine.words.phrases import NBSP
from combatlog.engine.words.scene import Scene
from combatlog.render.status import still_on
from combatlog.render.wording import headline_of

Json = dict[str, Any]


def _plain(value: object, scene: Scene) -> Any:
    match value:
        case Workings():
            return value.value
        case Ref():
            return value._asdict()
        case Point():
            return [value.x / STEPS, value.y / STEPS]
        case Character():
            things = {f"{shelf}s": _items(value.items(shelf)) for shelf in SHELVES}
            return {"name": value.name, "sheet": value.sheet, **things}
        case Roll():
            return value.model_dump(mode="json", include={"dice", "sum", "faces", "source"})
        case Model():
            return _fields(value, scene)
        case dict():
            return {key: _plain(item, scene) for key, item in value.items()}
        case tuple():
            return [_plain(item, scene) for item in value]
    return value


def _fields(model: Model, scene: Scene, *, only_given: bool = False) -> Json:
    parties, internal = model.marked(Mark.PARTY), model.marked(Mark.INTERNAL)
    return {
        name: _party(value, scene) if name in parties and value else _plain(value, scene)
        for name, value in model
        if name not in internal and not (only_given and value is None)
    }


def _party(who: str, scene: Scene) -> str:
    """As it can be typed."""
    return "ground" if who == GROUND else scene.name(who)


def event(event: Event, at: Ref, state: State) -> Json:
    scene = Scene(state, state)
    if isinstance(event, Owed):
        return {
            "type": "owed",
            **owed(event, state),
            "cause": _plain(event.cause, scene),
            "position": at.position,
        }
    if isinstance(event, Altitude):
        event = event.but(height=event.height / STEPS)
    workings = {name: _plain(number.terms, scene) for name, number in event.numbers()}
    return {
        "type": event.type,
        **_fields(event, scene, only_given=event.outcome_only),
        "position": at.position,
        "workings": workings,
    }


def events(step: Step) -> list[Json]:
    numbered = enumerate(step.entry.events, 1)
    return [event(each, Ref(step.entry.number, place), step.after) for place, each in numbered]


def entry(step: Step) -> Json:
    it, scene = step.entry, Scene(step.before, step.after)
    return {
        "entry": it.number,
        "command": it.action.type,
        "text": headline_of(step),
        "events": events(step),
        "rolls": [
            {"for": r.kind, "who": scene.name(r.who), **_plain(r, scene)} for r in it.inputs.rolls
        ],
        **it.meta.model_dump(exclude={"key", "request", "utc_offset"}),
        "force": it.action.force,
        "after": it.after,
        "revision": it.revision,
        "standing": it.standing,
    }


def owed(roll: Owed, state: State) -> Json:
    target = {"target_number": roll.target_number.value} if roll.target_number else {}
    who = state[roll.who].name
    return {"entry": roll.origin, "for": roll.kind, "who": who, **target, "dice": str(roll.dice)}


def all_owed(state: State) -> list[Json]:
    return [owed(roll, state) for roll in state.owed]


def combatant(one: Combatant, state: State) -> Json:
    system = state.system
    ends = {name: system.ends(state, one, name) for name in (*one.conditions, *one.marks)}
    numbers = {**one.pools, **system.gauges(one), "damage_taken": one.damage_taken}
    start, end = one.place.shape if one.place else (None, None)
    scene = Scene(state, state)
    return {
        **(numbers if one.pools else {}),
        "conditions": sorted(one.conditions),
        "position": _plain(start, scene),
        **({"to": _plain(end, scene)} if start != end else {}),
        "marks": {name: mark.level for name, mark in one.marks.items()},
        "ends": {name: when for name, when in ends.items() if when},
        **({} if one.is_obstacle else _of_a_person(one, state)),
    }


def _of_a_person(one: Combatant, state: State) -> Json:
    threshold = next_threshold(one, state)
    return {
        "side": one.character.side,
        "effects": [effect(each, state) for each in still_on(one.effects.values(), state)],
        "parts": {name: list(each.parts) for name, each in one.conditions.items() if each.parts},
        "rounds": {name: left for name, (left, _) in rounds_left(one, state).items()},
        "height": one.height / STEPS,
        "powers": [power._asdict() for power in state.system.powers(state, one)],
        "threshold": threshold and {"at": threshold.points, "what": threshold.what},
    }


def effect(it: Effect, state: State) -> Json:
    return {
        "name": it.name,
        "keys": it.keys,
        "against": it.against and Scene(state, state).name(it.against),
        "ends": ending(it, state).replace(NBSP, " "),
    }


def sequel(offer: Sequel) -> Json:
    return {"text": offer.text, "answer": {"command": offer.typed[0], **offer.options}}


def status(state: State) -> Json:
    def each(group: Iterable[Combatant]) -> Json:
        return {one.name: combatant(one, state) for one in group}

    return {
        "fight": state.name,
        state.system.units.round: state.round,
        "turn": state.turn and state[state.turn].name,
        "ended": state.ended,
        "effects": [effect(each, state) for each in still_on(state.scene.values(), state)],
        "combatants": each(state.in_order()),
        "obstacles": each(state.obstacles),
        "left": each(one for one in state.everyone.values() if not one.present),
        "owed": all_owed(state),
    }


def rework(changes: Rework) -> Json:
    return {
        "before": status(changes.before),
        "after": status(changes.after),
        "changed": changes.changed,
        "moot": changes.moot,
    }


def character(one: Character, system: System) -> Json:
    """Its `weapons` have the powers that are attacks among them."""
    sheets = system.sheets
    return {
        "name": one.name,
        "sheet": _numeric(sheets.of(one).filled()),
        "weapons": [
            {"name": w.name, **sheets.weapon(w.values).filled()} for w in sheets.attacks(one)
        ],
        "powers": [
            {"name": power.name, **power.values, "does": sheets.require_powers().does(power)}
            for power in one.powers
        ],
    }


def _items(items: Iterable[Item]) -> list[Json]:
    return [{"name": item.name, **item.values} for item in items]


def _numeric(values: Values) -> Json:
    """The engine has no floats, so it keeps a value such as 5.25 as text."""
    return {
        key: float(value) if isinstance(value, str) and value.replace(".", "").isdigit() else value
        for key, value in values.items()
    }
