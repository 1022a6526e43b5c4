"""Events with their causes, to say who is behind each and whose harm it is."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.history.causes import Occurrence, chain, occurrences
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import is_obstacle, original
from combatlog.engine.kernel.core import Event
from combatlog.engine.kernel.errors import BUGS, Unworkable
from combatlog.engine.kernel.model import Ref


class Happening(NamedTuple):
    """An event, with what is needed to walk back from it."""

    link: Occurrence
    known: Mapping[Ref, Occurrence]

    @property
    def event(self) -> Event:
        return self.link.event

    def causes(self) -> list[Event]:
        """The event itself first."""
        return [link.event for link in chain(self.link, self.known)]

    def culprit(self) -> str | None:
        """Whoever is behind it. For a collision, that is whoever caused the knockback."""
        for event in self.causes():
            if isinstance(event, ev.Damage | ev.Knockback | ev.Collision):
                return event.by
            if isinstance(event, ev.Aimed):
                return event.attacker
        return None

    def deed(self) -> Occurrence | None:
        """Where someone used their action on whatever this follows from."""
        causes = chain(self.link, self.known)
        return next((link for link in causes if isinstance(link.event, ev.Acted)), None)

    def weapon(self) -> str | None:
        deed = self.deed()
        return deed.event.weapon if deed and isinstance(deed.event, ev.Acted) else None

    def harm(self) -> tuple[ev.Damage, int] | None:
        """Points lost, or with a minus taken back, and the damage that they belong to."""
        event = self.event
        if isinstance(event, ev.Damage):
            return event, event.amount.value
        if isinstance(event, ev.Averted):
            hit = next((cause for cause in self.causes() if isinstance(cause, ev.Damage)), None)
            return (hit, -event.amount.value) if hit else None
        return None


def happenings(steps: list[Step]) -> Iterator[Happening]:
    known = {link.at: link for link in occurrences(steps)}
    return (Happening(link, known) for link in known.values())


def for_each_happening(steps: list[Step], take: Callable[[Happening], None]) -> None:
    """If that fails on one, the error says which entry it is in."""
    for happening in happenings(steps):
        try:
            take(happening)
        except BUGS as error:
            raise Unworkable(happening.link.at.entry) from error


def dealer(damage: ev.Damage) -> str | None:
    """The character who is credited with it. Scenery does not count, and nor does oneself."""
    if damage.by is None or damage.by == damage.target or is_obstacle(damage.target):
        return None
    return original(damage.by)
