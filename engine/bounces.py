"""The path of a ricochet, in any game."""

from collections.abc import Iterable

from combatlog.engine.events import Bounce
from combatlog.engine.model import Ref
from combatlog.engine.resolution import Resolution


def record_bounces(
    res: Resolution, attacker: str, target: str, surfaces: Iterable[str], attack: Ref
) -> Ref:
    """Each bounce is caused by the one before. Whatever the attack does is caused by the last."""
    at = attack
    for surface in surfaces:
        at = res.emit(Bounce(cause=at, attacker=attacker, target=target, surface=surface))
    return at
