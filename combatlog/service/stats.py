"""Totals for each character, in all or by foe, weapon or session."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

from combatlog.engine.kernel.names import unknown
from combatlog.service.audience import Scope
from combatlog.service.log import Campaign
from combatlog.service.period import Period
from combatlog.service.tallies import RECORDS, WAS_THERE, tallies
from combatlog.store import indexes
from combatlog.store.summaries import Tally
from combatlog.store.totals import Total, records, sums

By = Literal["foe", "weapon", "session"]
_MEASURES = (
    *(WAS_THERE, "dealt", "taken", "spent", "attacks", "hits"),
    *("times_stunned", "knockouts", "knocked_out"),
)
_MEASURES_BY: dict[By, dict[str, str]] = {
    "foe": {"dealt_to": "dealt", "taken_from": "taken"},
    "weapon": {"dealt_with": "dealt", "taken_with": "taken", "attacks": "attacks", "hits": "hits"},
    "session": {name: name for name in (WAS_THERE, "dealt", "taken", "attacks", "hits")},
}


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
    spent: Counter[str] = field(default_factory=Counter)
    """By pool."""


def stats(campaign: Campaign, name: str | None = None, scope: Scope = Scope()) -> dict[str, Totals]:
    """By name. A character's copies count towards the character."""
    period = Period(campaign, scope)
    audience = period.audience
    only = None if name is None else audience.character(name).id
    totals = totals_by_id(period, only)
    wanted = [only] if only else [who for who in campaign.roster().characters if who in totals]
    return {one.name: totals[one.id] for one in map(audience.known, wanted) if one}


def totals_by_id(period: Period, who: str | None) -> dict[str, Totals]:
    totals: dict[str, Totals] = defaultdict(Totals)
    recent = _recent(period, who)
    for whose, measure, about, _, amount in _sums(period, who, _MEASURES, recent):
        theirs = totals[whose]
        if measure in ("dealt", "taken", "spent"):
            getattr(theirs, measure)[about] += amount
        elif measure != WAS_THERE:
            setattr(theirs, measure, getattr(theirs, measure) + amount)
    database = period.campaign.log.database
    older = (each for span in period.spans() for each in records(database, span, who, RECORDS))
    for each in (*older, *(tally for tally in recent if tally.measure in RECORDS)):
        best = getattr(totals[each.who], each.measure)
        if best is None or each.amount > best.distance:
            row = indexes.fight(database, period.campaign.id, each.fight)
            record = Longest(each.amount, row.name if row else "", each.entry or 0)
            setattr(totals[each.who], each.measure, record)
    return totals


def _recent(period: Period, who: str | None) -> list[Tally]:
    """Of the fights that the summaries do not reach."""
    return [
        tally
        for fight, steps in period.fights(who, start=period.reach + 1)
        for tally in tallies(steps, period.calendar.cut(fight), players=period.scope.players)
        if who in (None, tally.who) and period.has(tally.fight, tally.stint)
    ]


def _sums(
    period: Period,
    who: str | None,
    measures: Collection[str],
    recent: list[Tally],
    *,
    by_stint: bool = False,
) -> Iterator[Total]:
    for span in period.spans():
        yield from sums(period.campaign.log.database, span, who, measures, by_stint=by_stint)
    for each in recent:
        if each.measure in measures:
            yield Total(each.who, each.measure, each.about, each.stint, each.amount)


class Share(NamedTuple):
    """What one foe, weapon or session has had to do with a character."""

    name: str
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    session: int | None = None
    day: date | None = None


class Breakdown(NamedTuple):
    name: str
    """Whose it is."""
    by: By
    shares: list[Share]
    """Sessions come newest first, foes by the most taken, and weapons by the most dealt."""
    other: int
    """The damage taken that no share has, such as from a fall."""


def breakdown(campaign: Campaign, name: str | None, by: By, scope: Scope = Scope()) -> Breakdown:
    """With no name, it is of all the player characters together."""
    if by not in _MEASURES_BY:
        raise unknown(by, _MEASURES_BY, "way to divide the totals")
    period, columns = Period(campaign, scope), _MEASURES_BY[by]
    one, roster = period.audience.character(name) if name else None, campaign.roster()
    only, found, taken = one.id if one else None, defaultdict[Any, Counter[str]](Counter), 0
    measures = sorted({*columns, "taken"})
    for total in _sums(period, only, measures, _recent(period, only), by_stint=by == "session"):
        if only or not roster.hides(total.who):
            taken += total.amount if total.measure == "taken" else 0
            if total.measure in columns:
                key = (
                    period.calendar.session_of(total.stint or 0).number
                    if by == "session"
                    else total.about
                )
                found[key][columns[total.measure]] += total.amount
    shares = [_share(period, by, key, counts) for key, counts in found.items()]
    shares.sort(key=_ORDERS[by])
    other = taken - sum(share.taken for share in shares)
    return Breakdown(one.name if one else "The player characters", by, shares, other)


_ORDERS: dict[By, Callable[[Share], tuple[Any, ...]]] = {
    "foe": lambda share: (-share.taken, -share.dealt, share.name),
    "weapon": lambda share: (-share.dealt, -share.attacks, -share.taken, share.name),
    "session": lambda share: (-(share.day or date.min).toordinal(), -(share.session or 0)),
}


def _share(period: Period, by: By, key: Any, counts: Counter[str]) -> Share:
    share = Share(
        key or "no weapon", counts["dealt"], counts["taken"], counts["attacks"], counts["hits"]
    )
    if by == "session":
        session = period.calendar.session(key)
        day = period.calendar.day_of_session(session)
        return share._replace(name=session.title, session=key, day=day)
    if by == "foe":
        foe = period.audience.known(key)
        return share._replace(name=foe.name if foe else "someone")
    return share
