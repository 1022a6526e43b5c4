"""Going through a campaign's fights as they now stand, reading only those that matter."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.history.causes import Occurrence, chain, links
from combatlog.engine.history.roster import Roster
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import Character, is_obstacle, original
from combatlog.engine.kernel.core import Event
from combatlog.engine.kernel.errors import Refused, Unknown
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.names import fold
from combatlog.service.log import Campaign, Fight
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
        rows = [named_fight(campaign, scope).row]
    elif who is not None:
        rows = indexes.fights_of(campaign.log.database, campaign.id, who)
    else:
        rows = campaign.fights()
    for row in rows:
        fight = campaign.fight_at(row)
        if steps := View(fight, players=scope.players).steps():
            yield fight, steps


def named_fight(campaign: Campaign, scope: Scope) -> Fight:
    """For the players, a secret fight is as one that is not there, and is never suggested."""
    if not scope.players:
        return campaign.fight(scope.fight)
    with suppress(Refused):
        if not View(fight := campaign.fight(scope.fight), players=True).is_hidden:
            return fight
    raise Unknown("There is no such fight.")


def roster_for(campaign: Campaign, typed: str, scope: Scope) -> Roster:
    """Those among whom a name is looked for. The players cannot find an NPC they have not met."""
    roster = campaign.roster()
    if not scope.players:
        return roster

    def is_met(one: Character) -> bool:
        seen = fights(campaign, Scope(players=True), one.id)
        return any(one.id in map(original, steps[-1].after.everyone) for _, steps in seen)

    def may_be_meant(one: Character) -> bool:
        return typed == one.id or fold(one.name).startswith(fold(typed))

    known = {
        who: one
        for who, one in roster.characters.items()
        if not one.sheet.get("npc") or (may_be_meant(one) and is_met(one))
    }
    return roster._replace(characters=known)


def character(campaign: Campaign, typed: str, scope: Scope) -> Character:
    return roster_for(campaign, typed, scope).find(typed)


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
