"""Totals for each character, in one fight or the whole campaign."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.kernel.characters import is_obstacle, original
from combatlog.service.audience import Audience, Scope
from combatlog.service.happenings import Happening, dealer, happenings
from combatlog.service.log import Campaign
from combatlog.store import summaries
from combatlog.store.indexes import FightRow
from combatlog.store.summaries import Tally

_RECORDS = ("longest_knockback", "longest_flight")
_WAS_THERE = "fights"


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
    totals = totals_by_id(audience, only, scope.fight)
    wanted = [only] if only else [who for who in campaign.roster().characters if who in totals]
    return {one.name: totals[one.id] for one in map(audience.known, wanted) if one}


def totals_by_id(audience: Audience, who: str | None, fight: str | int | None) -> dict[str, Totals]:
    """From the summaries as far as they reach, and then from the events."""
    database, campaign = audience.campaign.log.database, audience.campaign.id
    number = None if fight is None else audience.fight(fight).number
    reach = summaries.reach(database, campaign)
    totals: dict[str, Totals] = defaultdict(Totals)
    if (number or 1) <= reach:
        span = summaries.Span(campaign, audience.players, number or 1, number or reach)
        for total in summaries.totals(database, span, who, _RECORDS):
            _restore(totals[total.who], total)
    if number is None or number > reach:
        for each, steps in audience.fights(number, who, start=reach + 1):
            for happening in happenings(steps):
                _count(totals, happening, each.name)
    return totals


def tallies(audience: Audience, row: FightRow) -> Iterator[Tally]:
    """One fight's totals, to be stored."""
    totals: dict[str, Totals] = defaultdict(Totals)
    for happening in happenings(audience.steps_of(row)):
        _count(totals, happening, row.name)
    for who, theirs in totals.items():
        tally = partial(Tally, audience.players, who)
        yield tally(_WAS_THERE, "", row.fight, 1)
        for measure, value in vars(theirs).items():
            if isinstance(value, Counter):
                yield from (tally(measure, about, row.fight, n) for about, n in value.items())
            elif isinstance(value, Longest):
                yield tally(measure, "", row.fight, value.distance, value.entry)
            elif value:
                yield tally(measure, "", row.fight, value)


def _restore(totals: Totals, total: summaries.Total) -> None:
    if total.fight is not None and total.entry is not None:
        setattr(totals, total.measure, Longest(total.amount, total.fight, total.entry))
    elif total.about:
        getattr(totals, total.measure)[total.about] = total.amount
    elif total.measure != _WAS_THERE:
        setattr(totals, total.measure, total.amount)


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
