"""What there is to draw of an entry: strokes on the map, and chains for when there is no map.

An attack often takes several entries, so one that follows from another adds to its sketch.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.combat.effects import EffectEnded
from combatlog.engine.combat.powers import PowerEvent
from combatlog.engine.history.comparing import first_change
from combatlog.engine.history.timeline import Correction, Step
from combatlog.engine.kernel.characters import GROUND
from combatlog.engine.kernel.core import Event, Owed, Settled, State
from combatlog.engine.kernel.dice import Stage
from combatlog.engine.kernel.geometry import Point, closest
from combatlog.engine.words.phrases import words
from combatlog.engine.words.scene import Scene

Way = Literal["hit", "miss", "thrown", "walked", "aimed"]
Kind = Way | Literal["bounce", "crash", "blast"]

_IN_PASSING = (
    *(ev.TimePassed, ev.ConditionEnded, ev.Marked, ev.Unmarked),
    *(EffectEnded, PowerEvent, Owed, Settled),
)
"""These come to anyone as time passes, and do not make an entry theirs."""


class Stroke(NamedTuple):
    kind: Kind
    points: tuple[Point, ...]
    label: str = ""
    source: str | None = None
    target: str | None = None
    """Who was at each end. Of a crash, who ran into whom."""
    earlier: bool = False
    """Whether it was drawn by an entry that this one follows from."""


class Stop(NamedTuple):
    """A link of a chain: somewhere that a blow or a body gets to, and how."""

    kind: Literal["who", "bounce", "air", "ground", "blast"]
    name: str = ""
    who: str | None = None
    way: Way | None = None
    label: str = ""
    mover: str | None = None
    """Whose body it is that gets there."""
    earlier: bool = False


class _Blow(NamedTuple):
    """Where an attack lies in a sketch, since a later roll can change how it ends."""

    attacker: str
    target: str
    chain: int
    stroke: int | None
    is_in_doubt: bool = False
    """The players do not know how many hits a defense avoided, so they go by what follows."""


class Sketch(NamedTuple):
    strokes: tuple[Stroke, ...] = ()
    chains: tuple[tuple[Stop, ...], ...] = ()
    hurts: tuple[tuple[str, str], ...] = ()
    involved: tuple[str, ...] = ()
    unmapped: bool = False
    """Whether the chains tell of something that the strokes cannot."""
    blows: tuple[_Blow, ...] = ()
    caught: tuple[tuple[str, Point | None], ...] = ()
    """Whoever is within reach of a blast, and its centre."""
    focus: tuple[str, ...] = ()
    """For a roll that follows a blast, those whom it is about."""

    def focused(self) -> "Sketch":
        """What a blast did to everyone else would hide what is new."""
        if not self.focus:
            return self
        theirs = [s for s in self.strokes if s.target in self.focus]
        theirs = [s for s in theirs if not s.earlier] or theirs
        strokes = (s for s in self.strokes if s.kind == "blast" or s in theirs)
        chains = (each for each in self.chains if any(s.who in self.focus for s in each[1:]))
        return self._replace(strokes=tuple(strokes), chains=tuple(chains), involved=self.focus)


class Sketchbook:
    """It draws only the steps that differ from those that it was last given."""

    def __init__(self) -> None:
        self._steps: Sequence[Step] = ()
        self._sketches: list[Sketch] = []

    def draw(self, steps: Sequence[Step]) -> list[Sketch]:
        del self._sketches[first_change(self._steps, steps) :]
        first: dict[int, int] = {}  # Of the entries that each follows from.
        latest: dict[int, Sketch] = {}  # By that first entry.
        for place, step in enumerate(steps):
            number, action = step.entry.number, step.entry.action
            is_blank = step.entry.standing or isinstance(action, Correction)
            thread = first[number] = first.get(action.follows_from or number, number)
            if place == len(self._sketches):
                so_far = latest.get(thread, Sketch())
                self._sketches.append(Sketch() if is_blank else _Pen(step, so_far).sketch())
            if not is_blank:
                latest[thread] = self._sketches[place]
        self._steps = steps
        return [sketch.focused() for sketch in self._sketches]


class _Pen:
    def __init__(self, step: Step, so_far: Sketch) -> None:
        self.step = step
        self.strokes = [stroke._replace(earlier=True) for stroke in so_far.strokes]
        self.chains = [[stop._replace(earlier=True) for stop in each] for each in so_far.chains]
        self.blows, self.unmapped = list(so_far.blows), so_far.unmapped
        self.involved, self.caught = dict.fromkeys(so_far.involved), dict(so_far.caught)

    def sketch(self) -> Sketch:
        lost: dict[str, Counter[str]] = {}
        centre, follows_a_blast = None, bool(self.caught)
        parties: dict[str, None] = {}
        for position, (event, before, after) in enumerate(self.step.moments(), 1):
            scene = Scene(before, after)
            self._follow_the_blows(event)
            if not isinstance(event, _IN_PASSING):
                parties |= dict.fromkeys(event.parties())
            match event:
                case ev.Attacked():
                    self._attack(event, self.step.entry.events[position:], scene)
                case ev.Blast():
                    centre = event.at
                    self._stroke("blast", [centre], "blast")
                case ev.Caught():
                    self.caught[event.target] = centre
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
                    if event.target in self.caught and event.source != "collision":
                        self._blasted(event.target, "hit", scene)
                case ev.Fall():
                    self._fall(event.target, scene)
        hurts = tuple(
            (who, ", ".join(f"−{points} {label}" for label, points in pools.items()))
            for who, pools in lost.items()
        )
        if not (self.strokes or self.chains):
            parties |= dict.fromkeys(self._aim())
        untouched = self.caught.keys() - {stop.who for each in self.chains for stop in each}
        return Sketch(
            tuple(self.strokes),
            tuple(map(tuple, self.chains)),
            hurts,
            tuple(who for who in self.involved | parties if who not in untouched),
            self.unmapped,
            tuple(self.blows),
            tuple(self.caught.items()),
            tuple(who for who in parties if who in self.caught) if follows_a_blast else (),
        )

    def _aim(self) -> list[str]:
        """An aim, a feint or a struggle is no blow, but it is against someone."""
        action, state = self.step.entry.action, self.step.after
        pair = [who for who in (action.actor, *action.points_at) if who in state.everyone][:2]
        if len(set(pair)) < 2 or action.actor != pair[0]:
            return []
        source, target = map(str, pair)
        if (start := _spot(state, source)) and (end := _spot(state, target, start)):
            self._stroke("aimed", [start, end], "", source, target)
        return [source, target]

    def _attack(self, attack: ev.Attacked, later: tuple[Event, ...], scene: Scene) -> None:
        attacker, target = attack.attacker, attack.target
        bounces = [e for e in later if isinstance(e, ev.Bounce) and e.target == target]
        way: Way = "hit" if attack.hit else "miss"
        if target in self.caught:
            self._blasted(target, way, scene)
            return
        self.chains.append(
            [
                _someone(attacker, scene),
                *(Stop("bounce", bounce.surface, way=way) for bounce in bounces),
                _someone(target, scene)._replace(way=way, label=way),
            ]
        )
        points = [_spot(scene.before, attacker), *(bounce.at for bounce in bounces)]
        points.append(attack.at or _spot(scene.before, target, points[-1]))
        label = "" if attack.at and attack.hit else way  # Beside a bystander, it would mislead.
        is_drawn = self._stroke(way, points, label, attacker, None if attack.at else target)
        stroke = len(self.strokes) - 1 if is_drawn else None
        self.blows += [_Blow(attacker, target, len(self.chains) - 1, stroke)] if attack.hit else []
        for bounce in bounces if is_drawn else ():
            self._stroke("bounce", [bounce.at], bounce.surface)

    def _follow_the_blows(self, event: Event) -> None:
        """The latest that an event could be about is stopped by it, or is shown to land."""
        for place, blow in reversed(list(enumerate(self.blows))):
            if event.stopped_by and event.subject == blow.target:
                self.blows[place] = blow._replace(is_in_doubt=event.outcome_only)
                self._ends(blow, "miss", words(event.stopped_by))
                return
            if _lands(event, blow):
                if blow.is_in_doubt:
                    self.blows[place] = blow._replace(is_in_doubt=False)
                    self._ends(blow, "hit", "hit")
                return

    def _ends(self, blow: _Blow, way: Way, label: str) -> None:
        chain = self.chains[blow.chain]
        end = next(n for n, stop in enumerate(chain) if n and stop.kind != "bounce")
        chain[1 : end + 1] = (stop._replace(way=way, earlier=False) for stop in chain[1 : end + 1])
        chain[end] = chain[end]._replace(label=label)
        if blow.stroke is not None:
            stroke = self.strokes[blow.stroke]
            self.strokes[blow.stroke] = stroke._replace(kind=way, label=label, earlier=False)

    def _blasted(self, who: str, way: Way, scene: Scene) -> None:
        """From the centre, and once for each whom it reaches."""
        if any(stop.who == who and not stop.earlier for each in self.chains for stop in each[1:]):
            return
        whom = _someone(who, scene)._replace(way=way, label=way)
        self.chains.append([Stop("blast", "the blast"), whom])
        centre = self.caught[who]
        if (spot := _spot(scene.before, who, centre)) != centre or spot is None:
            self._stroke(way, [centre, spot], target=who)

    def _flies(self, who: str, label: str, scene: Scene) -> None:
        self._chain_of(who, scene).append(Stop("air", way="thrown", label=label, mover=who))

    def _moved(self, event: ev.Moved, way: Way, before: State) -> None:
        flights = (s for each in self.chains[::-1] for s in each if s.mover == event.target)
        first = next(flights, None)
        label = first.label if first and not first.earlier and way == "thrown" else ""
        labelled = any(stroke.label == label for stroke in self.strokes)
        points = [_spot(before, event.target), event.at]
        self._stroke(way, points, "" if labelled else label, event.target, event.target)

    def _collision(self, event: ev.Collision, scene: Scene) -> None:
        chain = self._chain_of(event.target, scene)
        label = chain.pop().label if chain[-1].kind == "air" else "slam" if event.slam else ""
        struck = _someone(event.into, scene)
        chain.append(struck._replace(way="thrown", label=label, mover=event.target))
        mover = _spot(scene.before, event.target)
        spot = mover and _spot(scene.before, event.into, mover)
        self._stroke("crash", [spot], "", event.target, event.into)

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
        self,
        kind: Kind,
        points: list[Point | None],
        label: str = "",
        source: str | None = None,
        target: str | None = None,
    ) -> bool:
        known = tuple(point for point in points if point is not None)
        if len(known) < len(points):
            self.unmapped = True
            return False
        self.strokes.append(Stroke(kind, known, label, source, target))
        return True


def _lands(event: Event, blow: _Blow) -> bool:
    if isinstance(event, Owed):
        return event.who == blow.attacker and event.stage in (Stage.LOCATING, Stage.WOUNDING)
    return isinstance(event, ev.Damage) and (event.by, event.target) == blow[:2]


def _someone(who: str, scene: Scene) -> Stop:
    return Stop("ground", scene.name(who)) if who == GROUND else Stop("who", scene.name(who), who)


def _spot(state: State, who: str, seen_from: Point | None = None) -> Point | None:
    """Of a wall, the nearest point."""
    place = state[who].place if who in state.everyone else None
    return place and closest(place.shape, seen_from or place.shape.start)
