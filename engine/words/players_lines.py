"""The lines for an event of which the players see only the outcome."""

from collections.abc import Iterator
from functools import singledispatch

from combatlog.engine.combat import events as ev
from combatlog.engine.combat.effects import EffectEnded
from combatlog.engine.combat.powers import Switched
from combatlog.engine.kernel.core import Event
from combatlog.engine.words.lines import tell
from combatlog.engine.words.phrases import with_parts, words
from combatlog.engine.words.scene import Line, Scene, now


@singledispatch
def tell_outcome(event: Event, scene: Scene) -> Iterator[Line]:
    return iter(())


def hit_or_miss(label: str, name: str, *, hit: bool, critical: bool = False) -> Line:
    result = "hit" if hit else "miss"
    return Line(
        label, f"on {name}", f"critical {result}" if critical else result, "good" if hit else ""
    )


@tell_outcome.register
def _(event: ev.Attacked, scene: Scene) -> Iterator[Line]:
    yield hit_or_miss(event.type, scene.name(event.target), hit=event.hit)


@tell_outcome.register
def _(event: ev.Damage, scene: Scene) -> Iterator[Line]:
    change = scene.pool(event.target, event.pool) if scene.after[event.target].pools else ""
    yield Line("damage", f"{scene.name(event.target)} takes {event.amount.value}", change, "bad")


@tell_outcome.register
def _(event: ev.PoolChanged, scene: Scene) -> Iterator[Line]:
    yield Line(words(event.type), "", scene.pool(event.target, event.pool))


@tell_outcome.register
def _(event: ev.Knockback, scene: Scene) -> Iterator[Line]:
    far = scene.units.knockback(event.distance.value)
    yield Line("knockback", far, f"{scene.name(event.target)} flies", "accent")


@tell_outcome.register(ev.Blast)
@tell_outcome.register(ev.Caught)
@tell_outcome.register(ev.Collision)
@tell_outcome.register(EffectEnded)
@tell_outcome.register(Switched)
def _(event: Event, scene: Scene) -> Iterator[Line]:
    return tell(event, scene)


@tell_outcome.register
def _(event: ev.ConditionGained, scene: Scene) -> Iterator[Line]:
    state = with_parts(event.condition, event.parts)
    yield now(scene.name(event.target), state, "warn", event.condition)
