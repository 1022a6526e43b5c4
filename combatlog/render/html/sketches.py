"""What there is to draw of an entry: strokes on the map, and chains for when there is no map.

An attack often takes several entries, so one that follows from another adds to its sketch.
"""

from collections import Counter
from typing import Literal, NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import GROUND
from combatlog.engine.kernel.core import Event, State
from combatlog.engine.kernel.geometry import Point, closest
from combatlog.engine.words.phrases import words
from combatlog.engine.words.scene import Scene

Way = Literal["hit", "miss", "thrown", "walked"]


class Stroke(NamedTuple):
    kind: Way | Literal["bounce", "crash"]
    points: tuple[Point, ...]
    label: str = ""
    earlier: bool = False
    """Whether it was drawn by an entry that this one follows from."""


class Stop(NamedTuple):
    """A link of a chain: somewhere that a blow or a body gets to, and how."""

    kind: Literal["who", "bounce", "air", "ground"]
    name: str = ""
    who: str | None = None
    way: Way | None = None
    label: str = ""
    mover: str | None = None
    """Whose body it is that gets there."""
    earlier: bool = False


class Sketch(NamedTuple):
    strokes: tuple[Stroke, ...] = ()
    chains: tuple[tuple[Stop, ...], ...] = ()
    hurts: tuple[tuple[str, str], ...] = ()
    unmapped: bool = False
    """Whether the chains tell of something that the strokes cannot."""


class Sketchbook:
    def __init__(self) -> None:
        self._first: dict[int, int] = {}
        self._latest: dict[int, Sketch] = {}

    def draw(self, step: Step) -> Sketch:
        """Steps come in the order of the story."""
        number, follows = step.entry.number, step.entry.action.follows_from
        if step.entry.standing:
            return Sketch()
        first = self._first[number] = self._first.get(follows or number, number)
        self._latest[first] = _Pen(step, self._latest.get(first, Sketch())).sketch()
        return self._latest[first]


class _Pen:
    def __init__(self, step: Step, so_far: Sketch) -> None:
        self.step = step
        self.strokes = [stroke._replace(earlier=True) for stroke in so_far.strokes]
        self.chains = [[stop._replace(earlier=True) for stop in each] for each in so_far.chains]
        self.unmapped = so_far.unmapped

    def sketch(self) -> Sketch:
        lost: dict[str, Counter[str]] = {}
        centre = None
        for position, (event, before, after) in enumerate(self.step.moments(), 1):
            scene = Scene(before, after)
            match event:
                case ev.Attacked():
                    self._attack(event, self.step.entry.events[position:], scene)
                case ev.Blast():
                    centre = event.at
                    self._stroke("crash", [centre], "blast")
                case ev.Caught():
                    self._caught(event, centre, scene)
                case ev.Knockback():
                    self._flies(event.target, scene.units.knockback(event.distance.value), scene)
                case ev.BrokeThrough():
                    self._flies(event.target, "through", scene)
                case ev.Moved() if event.how != "placed":
                    self._moved(event, event.how, before)
                case ev.Collision():
                    self._collision(event, scene)
                case ev.Damage() if event.amount.value:
                    label = after.system.pools[event.pool].label
                    lost.setdefault(event.target, Counter())[label] += event.amount.value
                case ev.Fall():
                    self._fall(event.target, scene)
        hurts = tuple(
            (who, ", ".join(f"−{points} {label}" for label, points in pools.items()))
            for who, pools in lost.items()
        )
        return Sketch(tuple(self.strokes), tuple(map(tuple, self.chains)), hurts, self.unmapped)

    def _attack(self, attack: ev.Attacked, later: tuple[Event, ...], scene: Scene) -> None:
        attacker, target = attack.attacker, attack.target
        bounces = [e for e in later if isinstance(e, ev.Bounce) and e.target == target]
        stopped = _what_stopped_it([e for e in later if target in e.parties()])
        way: Way = "hit" if attack.hit and not stopped else "miss"
        label = words(stopped) if stopped else way
        self.chains.append(
            [
                _someone(attacker, scene),
                *(Stop("bounce", bounce.surface, way=way) for bounce in bounces),
                _someone(target, scene)._replace(way=way, label=label),
            ]
        )
        points = [_spot(scene.before, attacker), *(bounce.at for bounce in bounces)]
        points.append(attack.at or _spot(scene.before, target, points[-1]))
        if self._stroke(way, points, label):
            for bounce in bounces:
                self._stroke("bounce", [bounce.at], bounce.surface)

    def _caught(self, event: ev.Caught, centre: Point | None, scene: Scene) -> None:
        far = scene.units.knockback(event.distance)
        whom = _someone(event.target, scene)._replace(way="hit", label=far)
        self.chains.append([Stop("bounce", "the blast"), whom])
        if (spot := _spot(scene.before, event.target, centre)) != centre or spot is None:
            self._stroke("hit", [centre, spot])

    def _flies(self, who: str, label: str, scene: Scene) -> None:
        self._chain_of(who, scene).append(Stop("air", way="thrown", label=label, mover=who))

    def _moved(self, event: ev.Moved, way: Way, before: State) -> None:
        flights = (s for each in self.chains[::-1] for s in each if s.mover == event.target)
        first = next(flights, None)
        label = first.label if first and not first.earlier and way == "thrown" else ""
        labelled = any(stroke.label == label for stroke in self.strokes)
        self._stroke(way, [_spot(before, event.target), event.at], "" if labelled else label)

    def _collision(self, event: ev.Collision, scene: Scene) -> None:
        chain = self._chain_of(event.target, scene)
        label = chain.pop().label if chain[-1].kind == "air" else "slam" if event.slam else ""
        struck = _someone(event.into, scene)
        chain.append(struck._replace(way="thrown", label=label, mover=event.target))
        mover = _spot(scene.before, event.target)
        self._stroke("crash", [mover and _spot(scene.before, event.into, mover)])

    def _fall(self, who: str, scene: Scene) -> None:
        ground = Stop("ground", "the ground", way="thrown", label="falls", mover=who)
        self.chains.append([_someone(who, scene), ground])
        self.unmapped = True

    def _chain_of(self, who: str, scene: Scene) -> list[Stop]:
        """The one that ends with this body, or else a new one."""
        for chain in reversed(self.chains):
            if (chain[-1].mover or chain[-1].who) == who:
                return chain
        self.chains.append([_someone(who, scene)])
        return self.chains[-1]

    def _stroke(
        self, kind: Way | Literal["bounce", "crash"], points: list[Point | None], label: str = ""
    ) -> bool:
        known = tuple(point for point in points if point is not None)
        if len(known) < len(points):
            self.unmapped = True
            return False
        self.strokes.append(Stroke(kind, known, label))
        return True


def _what_stopped_it(later: list[Event]) -> str | None:
    """The players do not know how many hits a defense avoided, so they go by the damage too."""
    unhurt = not any(isinstance(event, ev.Damage) for event in later)
    ways = (event.stopped_by for event in later if unhurt or not event.outcome_only)
    return next(filter(None, ways), None)


def _someone(who: str, scene: Scene) -> Stop:
    return Stop("ground", scene.name(who)) if who == GROUND else Stop("who", scene.name(who), who)


def _spot(state: State, who: str, seen_from: Point | None = None) -> Point | None:
    """Of a wall, the nearest point."""
    place = state[who].place if who in state.everyone else None
    return place and closest(place.shape, seen_from or place.shape.start)
