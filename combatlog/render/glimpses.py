"""The words for an event that the players see only the outside of."""

from collections.abc import Iterator
from types import SimpleNamespace

from combatlog.engine.kernel.core import Event
from combatlog.render.telling import Line, Scene, distance, tell, words


def lines(event: Event, scene: Scene) -> Iterator[Line]:
    return _glimpse(event, scene) if event.veiled else tell(event, scene)


def _glimpse(event: Event, scene: Scene) -> Iterator[Line]:
    seen = SimpleNamespace(**dict(event))
    name = scene.name(getattr(event, "who", None) or getattr(event, "target", None))
    match event.type:
        case "attack" | "impact":
            critical = "critical " * bool(getattr(event, "critical", False))
            result = critical + ("hit" if seen.hit else "miss")
            yield Line(event.type, f"on {name}", result, "good" if seen.hit else "")
        case "damage":
            has_pools = scene.after[seen.target].pools
            change = scene.pool(seen.target, seen.pool) if has_pools else ""
            yield Line("damage", f"{name} takes {seen.amount.value}", change, "bad")
        case "knockback":
            yield Line(
                "knockback", distance(seen.distance.value, seen.unit), f"{name} flies", "accent"
            )
        case "collision":
            yield Line("collision", f"{name} hits {scene.name(seen.into)}", tone="accent")
        case "condition":
            yield Line("now", f"{name} is {words(seen.condition)}", tone="warn")
        case "condition_ended" | "broke_through" | "moved":
            yield from tell(event, scene)
        case _ if (
            success := getattr(event, "resisted", getattr(event, "success", None))
        ) is not None:
            label = getattr(event, "defense", None) or event.type
            yield Line(label, name, "succeeds" if success else "fails")
