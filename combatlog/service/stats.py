"""Totals for each character, in one fight or the whole campaign."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.kernel.characters import is_obstacle, original
from combatlog.service.audience import Audience, Scope
from combatlog.service.happenings import Happening, dealer, happenings
from combatlog.service.log import Campaign


class Longest(NamedTuple):
    """A knockback, and where to find it."""

    distance: int
    fight: str
    entry: int


@dataclass
class Totals:
    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    """Both by source."""
    attacks: int = 0
    hits: int = 0
    longest_knockback: Longest | None = None
    longest_flight: Longest | None = None
    times_stunned: int = 0
    knockouts: int = 0
    knocked_out: int = 0
    hero_points_spent: int = 0
    """The same as `spent["hero_points"]`."""
    spent: Counter[str] = field(default_factory=Counter)
    """By pool."""


def stats(campaign: Campaign, name: str | None = None, scope: Scope = Scope()) -> dict[str, Totals]:
    """By name. A character's copies count towards the character."""
    audience = Audience(campaign, players=scope.players)
    only = None if name is None else audience.character(name).id
    totals: dict[str, Totals] = defaultdict(Totals)
    for fight, steps in audience.fights(scope.fight, only):
        for happening in happenings(steps):
            _count(totals, happening, fight.name)
    wanted = [only] if only else [who for who in campaign.roster().characters if who in totals]
    return {one.name: totals[one.id] for one in map(audience.known, wanted) if one}


def _count(totals: dict[str, Totals], happening: Happening, fight: str) -> None:
    event, link = happening.event, happening.link

    def of(who: str | None) -> Totals:
        return Totals() if who is None or is_obstacle(who) else totals[original(who)]

    if harm := happening.harm():
        damage, points = harm
        of(damage.target).taken[damage.source] += points
        of(dealer(damage)).dealt[damage.source] += points
    match event:
        case ev.Joined():
            of(event.character.id)
        case ev.Knockback():
            record = Longest(event.distance.value, fight, link.at.entry)
            of(event.by).longest_knockback = _longer(of(event.by).longest_knockback, record)
            of(event.target).longest_flight = _longer(of(event.target).longest_flight, record)
        case ev.Spent():
            spender = of(event.target)
            spender.spent[event.pool] += event.amount.value
            spender.hero_points_spent = spender.spent["hero_points"]
        case ev.ConditionGained(condition="stunned") if not link.before[event.target].has(
            "stunned"
        ):
            of(event.target).times_stunned += 1
        case ev.ConditionGained(condition="unconscious" | "dead") if not link.before[
            event.target
        ].is_out:
            of(event.target).knocked_out += 1
            if (culprit := happening.culprit()) != event.target:
                of(culprit).knockouts += 1
        case ev.Attacked():
            of(event.attacker).attacks += 1
            of(event.attacker).hits += int(event.hit)


def _longer(best: Longest | None, record: Longest) -> Longest:
    return record if best is None or record.distance > best.distance else best
