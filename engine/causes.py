"""Walking back from a state to the events that made it."""

from collections.abc import Iterator
from typing import NamedTuple

from combatlog.engine import events as ev
from combatlog.engine.model import Ref
from combatlog.engine.names import pick, slug
from combatlog.engine.state import State
from combatlog.engine.timeline import Step, Timeline


class Link(NamedTuple):
    at: Ref
    event: ev.Event
    step: Step
    before: State
    after: State


class Reason(NamedTuple):
    about: str
    """A pool, a condition or a mark."""
    holds: bool
    chains: list[list[Link]]
    """Each from an effect back to its first cause."""


def links(steps: Iterator[Step]) -> Iterator[Link]:
    for step in steps:
        for position, (event, before, after) in enumerate(step.moments(), 1):
            yield Link(Ref(step.entry.number, position), event, step, before, after)


def reasons(timeline: Timeline, who: str, about: str | None = None) -> list[Reason]:
    """Why someone is as they are: in one respect, or in all that the fight has changed."""
    one = timeline.state[who]
    known = {link.at: link for link in links(timeline.steps())}
    theirs = [link for link in known.values() if _subject(link.event) == who]

    def chain(link: Link | None) -> Iterator[Link]:
        while link:
            yield link
            cause = link.event.cause
            link = known.get(cause) if cause and cause != link.at else None

    def reason(name: str) -> Reason:
        ends = [link for link in theirs if _changes(link, name)]
        if name not in one.pools:
            ends = ends[-1:]
        holds = name in one.pools or name in one.conditions or name in one.marks
        return Reason(name, holds, [list(chain(link)) for link in ends])

    if about is None:
        found = map(reason, (*one.conditions, *one.marks, *one.pools))
        return [each for each in found if each.chains]
    system = timeline.system
    had = (getattr(link.event, "condition", "") for link in theirs)
    names = {*one.pools, *one.marks, *one.conditions, *system.conditions, *filter(None, had)}
    names |= {"shock"} & system.gauges(one).keys()
    return [
        reason(pick(slug(about), {slug(name): name for name in sorted(names)}, "condition or pool"))
    ]


def _subject(event: ev.Event) -> str | None:
    if isinstance(event, ev.Joined):
        return event.character.id
    return event.target if isinstance(event, ev.About) else None


def _changes(link: Link, name: str) -> bool:
    event = link.event
    if isinstance(event, ev.Joined):
        full = link.after.form(event.character.id)
        return name in event.conditions or (name in event.pools and event.pools[name] != full[name])
    return name in (getattr(event, key, None) for key in ("pool", "condition", "mark"))
