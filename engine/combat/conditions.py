"""Conditions and marks coming and going, some of them with a pool."""

from combatlog.engine.combat.events import ConditionEnded, ConditionGained, PoolChanged, Unmarked
from combatlog.engine.kernel.core import Resolution
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.workings import Workings


def change_pool(res: Resolution, event: PoolChanged) -> Ref:
    """Emit the change, and the conditions that come and go with it."""
    before = res.state.system.implied(res.state[event.target])
    at = res.emit(event)
    follow_pools(res, event.target, before, at)
    return at


def follow_pools(res: Resolution, who: str, before: frozenset[str], cause: Ref) -> None:
    after = res.state.system.implied(res.state[who])
    for condition in sorted(after - before, reverse=True):
        impose(res, who, condition, cause, None)
    for condition in sorted(before - after):
        lift(res, who, condition, cause)


def impose(
    res: Resolution,
    who: str,
    condition: str,
    cause: Ref | None,
    clause: str | None,
    *,
    level: Workings | None = None,
    until: int | None = None,
) -> None:
    had = res.state[who].conditions.get(condition)
    if had and (had.level, had.until) == (level.value if level else 0, until):
        return
    res.emit(
        ConditionGained(
            cause=cause,
            target=who,
            condition=condition,
            applies=(clause,) if clause else (),
            level=level,
            until=until,
        )
    )


def lift(res: Resolution, who: str, condition: str, cause: Ref | None) -> None:
    if res.state[who].has(condition):
        res.emit(ConditionEnded(cause=cause, target=who, condition=condition))


def unmark(res: Resolution, who: str, *marks: str, cause: Ref | None = None) -> None:
    for mark in marks:
        if mark in res.state[who].marks:
            res.emit(Unmarked(cause=cause, target=who, mark=mark))


def expire(res: Resolution, cause: Ref) -> None:
    """End the conditions whose time has come."""
    for one in res.state.combatants:
        for condition, effect in one.conditions.items():
            if effect.until is not None and effect.until <= res.state.round:
                lift(res, one.id, condition, cause)
