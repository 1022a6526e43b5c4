"""A fight's frames for one audience. Each is made once, and a page is sent only what it lacks."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from combatlog.engine.history.comparing import first_change
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.geometry import Point, Shape
from combatlog.render.data import Json
from combatlog.render.html.frames import PARTS, Frame, Standing, cast_of, frame_of
from combatlog.render.html.sketches import Sketch, Sketchbook
from combatlog.render.status import moment
from combatlog.render.text import plain
from combatlog.service.view import View


class _Cut(NamedTuple):
    whole: Frame
    brief: Frame
    """In its cast, whoever stands as they did in the frame before is just their id."""
    digest: str
    """Of this and all before it."""


@dataclass(frozen=True)
class Edition:
    """The reel at one moment."""

    about: Json
    cuts: Sequence[_Cut]
    now: Frame
    """Whatever a secret has changed for the players since the last frame."""

    @property
    def mark(self) -> str:
        """By which any server can tell what a page has. It depends on nothing else."""
        return f"{len(self.cuts)}-{self.cuts[-1].digest}"

    @cached_property
    def data(self) -> Json:
        """Every list of numbers under a key of `PARTS` is of indexes into `shared`."""
        return self._packed([cut.whole for cut in self.cuts])

    def changes_since(self, mark: str, earlier: "Edition | None" = None) -> Json:
        """For a page that has the edition with that mark. One that is unknown gets all."""
        had = self._cuts_of(mark) or (earlier and earlier._cuts_of(mark)) or ()
        same = first_change([cut.digest for cut in had], [cut.digest for cut in self.cuts])
        old = {cut.brief["entry"]: cut.brief for cut in had[same:]}
        new = [cut.brief for cut in self.cuts[same:]]
        changed = (_difference(old.get(frame["entry"], {}), frame) for frame in new)
        order = [frame["entry"] for frame in new]
        told = self._packed([frame for frame in changed if len(frame) > 1])
        return told | {"fresh": not had, "kept": same, "order": _runs(order)}

    def _cuts_of(self, mark: str) -> Sequence[_Cut]:
        count, _, digest = mark.partition("-")
        cuts = self.cuts[: int(count)] if count.isdecimal() and len(count) < 10 else ()
        return cuts if cuts and cuts[-1].digest == digest else ()

    def _packed(self, frames: list[Frame]) -> Json:
        shared = _Shared()
        packed = {"frames": list(map(shared.pack, frames)), "now": shared.pack(self.now)}
        return self.about | packed | {"shared": shared.parts()}


def _difference(old: Frame, new: Frame) -> Frame:
    """A key that has gone is None."""
    keys = (key for key in {**old, **new} if key == "entry" or old.get(key) != new.get(key))
    return {key: new.get(key) for key in keys}


def _runs(numbers: list[int]) -> list[list[int]]:
    """`[4, 5, 6, 9]` is `[[4, 6], [9, 9]]`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return runs


class Reel:
    def __init__(self) -> None:
        self._steps: Sequence[Step] = ()
        self._sketches, self._played = Sketchbook(), Sketchbook()
        self._latest = Edition({}, (), {})

    @classmethod
    def kept_for(cls, view: View) -> Edition:
        return view.fight.kept(("reel", view.players), cls).edition(view, view.steps())

    def edition(self, view: View, steps: Sequence[Step]) -> Edition:
        same = first_change(self._steps, steps)
        cuts, played = list(self._latest.cuts[:same]), None
        for step, sketch in zip(steps[same:], self._sketches.draw(steps)[same:], strict=True):
            frame = frame_of(step, sketch)
            if step.entry.revision or step.entry.undone:
                played = self._as_played(view) if played is None else played
                if first := played.get(step.entry.number):
                    frame["played"] = frame_of(*first)
            cuts.append(_cut(frame, cuts[-1] if cuts else None))
        end = view.up_to_date(steps[-1]).after
        moved = tuple(one for one in cast_of(end) if one not in cuts[-1].whole.get("cast", ()))
        about = {
            "name": plain(view.fight.name),
            "game": end.system.title,
            "unit": end.system.units.map,
        }
        now = {"cast": moved, "moment": plain(moment(end))}
        edition = Edition(about | {"players": view.players}, cuts, now)
        self._steps, self._latest = steps, self._latest if edition == self._latest else edition
        return self._latest

    def _as_played(self, view: View) -> Mapping[int, tuple[Step, Sketch]]:
        steps = view.steps(as_played=True)
        drawn = zip(steps, self._played.draw(steps), strict=True)
        return {step.entry.number: (step, sketch) for step, sketch in drawn}


def _cut(frame: Frame, before: _Cut | None) -> _Cut:
    unchanged: set[Standing] = set(before.whole.get("cast", ())) if before else set()
    brief = frame | {"cast": tuple(o.who if o in unchanged else o for o in frame.get("cast", ()))}
    digest = sha256(f"{before and before.digest}{brief!a}".encode()).hexdigest()
    return _Cut(frame, brief, digest[:16])


class _Shared:
    """A long fight repeats itself, so each part is kept once, and a frame holds its index."""

    def __init__(self) -> None:
        self._indexes: dict[tuple[type, Hashable], int] = {}

    def pack(self, frame: Frame) -> Json:
        packed = dict(frame)
        for key, value in frame.items():
            if value and key in PARTS:
                packed[key] = [self._index(part) for part in value]
            elif value and key == "played":
                packed[key] = self.pack(value)
        return packed

    def _index(self, part: Hashable) -> int:
        return self._indexes.setdefault((type(part), part), len(self._indexes))

    def parts(self) -> list[Any]:
        return [_as_json(part) for _, part in self._indexes]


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
