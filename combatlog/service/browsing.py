"""Going through a campaign's fights as they now stand, reading only those that matter."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from combatlog.engine import events as ev
from combatlog.engine.causes import Link, chain, links
from combatlog.engine.characters import is_obstacle, original
from combatlog.engine.model import Ref
from combatlog.engine.timeline import Step
from combatlog.service.campaign import Campaign
from combatlog.service.fight import Fight
from combatlog.service.view import View
from combatlog.store import indexes


class Scope(NamedTuple):
    """Which part of a campaign is asked about, and by whom."""

    fight: str | int | None = None
    players: bool = False


def fights(
    campaign: Campaign, scope: Scope, who: str | None = None
) -> Iterator[tuple[Fight, list[Step]]]:
    """In order: those that `who` was in, or all."""
    if scope.fight is not None:
        rows = [campaign.fight(scope.fight).row]
    elif who is not None:
        rows = indexes.fights_of(campaign.log.database, campaign.id, who)
    else:
        rows = campaign.fights()
    for row in rows:
        fight = campaign.fight_at(row)
        if steps := View(fight, players=scope.players).steps():
            yield fight, steps


class Happening(NamedTuple):
    """An event, with what is needed to walk back from it."""

    link: Link
    known: Mapping[Ref, Link]

    @property
    def event(self) -> ev.Event:
        return self.link.event

    def causes(self) -> list[ev.Event]:
        """The event itself first."""
        return [link.event for link in chain(self.link, self.known)]

    def culprit(self) -> str | None:
        """Whoever is behind it. For a collision, that is whoever caused the knockback."""
        for event in self.causes():
            if isinstance(event, ev.Damage | ev.Knockback | ev.Collision):
                return event.by
            if who := getattr(event, "attacker", None):
                return str(who)
        return None

    def harm(self) -> tuple[ev.Damage, int] | None:
        """Points lost, or with a minus bought back, and the damage that they belong to."""
        event = self.event
        if isinstance(event, ev.Damage):
            return event, event.amount.value
        if event.type == "last_ditch" and isinstance(event, ev.PoolChanged):
            hit = next((cause for cause in self.causes() if isinstance(cause, ev.Damage)), None)
            return (hit, -event.amount.value) if hit else None
        return None


def happenings(steps: list[Step]) -> Iterator[Happening]:
    known = {link.at: link for link in links(steps)}
    return (Happening(link, known) for link in known.values())


def dealer(damage: ev.Damage) -> str | None:
    """The character who is credited with it. Scenery does not count, and nor does oneself."""
    if damage.by is None or damage.by == damage.target or is_obstacle(damage.target):
        return None
    return original(damage.by)
