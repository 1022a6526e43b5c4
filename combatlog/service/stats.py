"""Totals for each character, in one fight or the whole campaign."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.kernel.characters import is_obstacle, original
from combatlog.service import browsing
from combatlog.service.browsing import Happening, Scope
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


def stats(campaign: Campaign, name: str | None = None, scope: Scope = Scope()) -> dict[str, Totals]:
    """By name. A character's copies count towards the character."""
    roster = campaign.roster()
    only = None if name is None else browsing.character(campaign, name, scope).id
    totals: dict[str, Totals] = defaultdict(Totals)
    for fight, steps in browsing.fights(campaign, scope, only):
        for happening in browsing.happenings(steps):
            _count(totals, happening, fight.name)
    return {
        one.name: totals[who]
        for who, one in roster.characters.items()
        if who == only or (only is None and who in totals)
    }


def _count(totals: dict[str, Totals], happening: Happening, fight: str) -> None:
    event, link = happening.event, happening.link

    def of(who: str | None) -> Totals:
        return Totals() if who is None or is_obstacle(who) else totals[original(who)]

    if harm := happening.harm():
        damage, points = harm
        of(damage.target).taken[damage.source] += points
        of(browsing.dealer(damage)).dealt[damage.source] += points
    match event:
        case ev.Joined():
            of(event.character.id)
        case ev.Knockback():
            record = Longest(event.distance.value, fight, link.at.entry)
            of(event.by).longest_knockback = _longer(of(event.by).longest_knockback, record)
            of(event.target).longest_flight = _longer(of(event.target).longest_flight, record)
        case ev.Spent(pool="hero_points"):
            of(event.target).hero_points_spent += event.amount.value
        case ev.ConditionGained(condition="stunned"):
            of(event.target).times_stunned += not link.before[event.target].has("stunned")
        case ev.ConditionGained(condition="unconscious" | "dead") if _is_the_knockout(happening):
            of(event.target).knocked_out += 1
            culprit = happening.culprit()
            of(culprit).knockouts += culprit != event.target
        case _ if event.type == "attack":
            attacker = of(happening.culprit())
            attacker.attacks += 1
            attacker.hits += getattr(event, "hit", False)


def _is_the_knockout(happening: Happening) -> bool:
    """Someone who is out already is not knocked out again by dying."""
    link, target = happening.link, getattr(happening.event, "target", "")
    return not link.before[target].is_out


def _longer(best: Longest | None, record: Longest) -> Longest:
    return record if best is None or record.distance > best.distance else best
