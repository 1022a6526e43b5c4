"""Everything that the page shows, worked out beforehand, so that the page needs no rules.

It is all made from steps that have come through a `View`, so it holds only what they do.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from combatlog.engine.history.timeline import Correction, Step
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.geometry import Point, Shape
from combatlog.engine.words.effects import titled
from combatlog.engine.words.scene import Scene
from combatlog.render import why
from combatlog.render.data import Json
from combatlog.render.html.sketches import Sketch, Sketchbook
from combatlog.render.status import details, loads, moment, period, powers, still_on
from combatlog.render.story import owed_in_words, passage
from combatlog.render.text import plain
from combatlog.service.view import View


class Gauge(NamedTuple):
    label: str
    points: int
    full: int | None
    """None for a pool that has no limit."""


class Standing(NamedTuple):
    """Someone, or an obstacle, at one moment."""

    who: str
    name: str
    obstacle: bool
    present: bool
    down: bool
    place: Shape | None
    pools: tuple[Gauge, ...]
    conditions: tuple[str, ...]
    effects: tuple[str, ...]
    """Conditions and marks, each with when it ends."""
    owed: tuple[str, ...]


class _Shared:
    """A long fight repeats itself, so each part is kept once, and a frame holds its index."""

    def __init__(self) -> None:
        self._indexes: dict[tuple[type, Hashable], int] = {}

    def __call__(self, parts: Iterable[Hashable]) -> list[int]:
        return [self._indexes.setdefault((type(p), p), len(self._indexes)) for p in parts]

    def parts(self) -> list[Any]:
        return [_as_json(part) for _, part in self._indexes]


def replay_data(view: View, steps: Sequence[Step]) -> Json:
    """A frame for each step. Every list of numbers in a frame is of indexes into `shared`."""
    shared, sketches = _Shared(), Sketchbook()
    steps = [*steps[:-1], view.up_to_date(steps[-1])]
    frames = [_frame(step, sketches.draw(step), shared) for step in steps]
    revised = {
        step.entry.number: frame
        for step, frame in zip(steps, frames, strict=True)
        if step.entry.revision or step.entry.undone
    }
    if revised:
        sketches = Sketchbook()
        for step in view.steps(as_played=True):
            sketch = sketches.draw(step)
            if step.entry.number in revised:
                revised[step.entry.number]["played"] = _frame(step, sketch, shared)
    end = steps[-1].after
    return {
        "name": plain(end.name),
        "game": end.system.title,
        "unit": end.system.units.map,
        "players": view.players,
        "frames": frames,
        "shared": shared.parts(),
    }


def _frame(step: Step, sketch: Sketch, shared: _Shared) -> Json:
    """With nothing that is empty or false."""
    told, state = passage(step), step.after
    in_force = ", ".join(f"{name}={value}" for name, value in why.house_rules(step).items())
    frame = {
        "entry": told.number,
        "headline": plain(told.headline),
        "marks": list(map(str, told.marks)),
        "chip": told.marks and told.marks[-1].word,
        "struck": told.struck,
        "correction": isinstance(step.entry.action, Correction),
        "round": state.round,
        "period": period(state),
        "moment": plain(moment(state)),
        "actor": step.entry.action.actor in state.everyone and step.entry.action.actor,
        "lines": shared(line[:4] for line in told.lines),
        "workings": shared(_workings(step)),
        "rules": shared([*why.clauses(step).items(), *([("House", in_force)] if in_force else [])]),
        "cast": shared(_standing(one, state) for one in _everyone(state)),
        "strokes": shared(sketch.strokes),
        "chains": shared(sketch.chains),
        "hurts": shared(sketch.hurts),
        "unmapped": sketch.unmapped,
    }
    return {key: value for key, value in frame.items() if value}


def _workings(step: Step) -> Iterator[tuple[str, ...]]:
    """For each event, its title alone in a row, and then its terms."""
    for event, before, after in step.moments():
        scene = Scene(before, after)
        if rows := list(why.workings(event, scene)):
            yield (why.title(event, scene),)
            yield from rows


def _everyone(state: State) -> list[Combatant]:
    gone = (one for one in state.everyone.values() if not one.present)
    return [*state.in_order(), *gone, *state.obstacles]


def _standing(one: Combatant, state: State) -> Standing:
    sheet, kinds = state.sheet(one.id), state.system.pools
    return Standing(
        who=one.id,
        name=one.name,
        obstacle=one.is_obstacle,
        present=one.present,
        down=one.is_out or one.has("broken"),
        place=one.place.shape if one.place and one.present else None,
        pools=tuple(
            Gauge(kind.label, one.pools[name], sheet[name] if kind.capped else None)
            for name, kind in kinds.items()
            if name in one.pools
        ),
        conditions=tuple(details(one._replace(marks={}, effects={}), state, ends=False)),
        effects=(
            *powers(one, state),
            *details(one, state),
            *_shared_effects(one, state),
            *loads(one, state),
        ),
        owed=tuple(owed_in_words(owed) for owed in state.owed if owed.who == one.id),
    )


def _shared_effects(one: Combatant, state: State) -> Iterator[str]:
    shared = (effect for effect in one.effects.values() if effect.is_on_the_scene)
    return (titled(effect, state) for effect in still_on(shared, state) if not one.is_out)


def _as_json(part: Any) -> Any:
    match part:
        case str():
            return plain(part)
        case Shape() | Point():
            return [_as_json(each) for each in part]
        case tuple() if hasattr(part, "_fields"):
            return dict(zip(part._fields, map(_as_json, part), strict=True))
        case tuple():
            return [_as_json(each) for each in part]
    return part
