"""Every change to one of a character's pools, with what it was for and the balance."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import spelled
from combatlog.engine.kernel.names import pick
from combatlog.service import wounds
from combatlog.service.audience import Scope
from combatlog.service.log import Campaign
from combatlog.service.period import Period
from combatlog.service.postings import ARRIVAL, postings
from combatlog.store.errors import Damaged
from combatlog.store.summaries import Posting
from combatlog.store.totals import postings_of


class LedgerLine(NamedTuple):
    kind: str
    change: int
    balance: int
    about: dict[str, Any] = {}
    """The reasons and names that the log has for it."""
    fight: str | None = None
    """With the rest, None for a change since their last fight that no entry holds."""
    fight_number: int | None = None
    entry: int | None = None
    session: int | None = None
    day: date | None = None


class Ledger(NamedTuple):
    name: str
    pool: str
    label: str
    opening: int
    lines: list[LedgerLine]

    @property
    def balance(self) -> int:
        return self.lines[-1].balance if self.lines else self.opening

    def totals(self) -> dict[str, int]:
        """The changes of each kind, added up."""
        totals = Counter[str]()
        for line in self.lines:
            totals[line.kind] += line.change
        return dict(totals)


def ledger(
    campaign: Campaign, name: str, pool: str | None = None, scope: Scope = Scope()
) -> Ledger:
    """The pool is by default the first that has no maximum, or else the first."""
    period, pools = Period(campaign, scope), campaign.system.pools
    one = period.audience.character(name)
    if not period.audience.sees_sheet(one.id):
        raise Refused(f"Only the GM sees the points of {one.name}.")
    usual = next((name for name, each in pools.items() if not each.capped), next(iter(pools)))
    pool = pick(spelled(pool), {name: name for name in pools}, "pool") if pool else usual
    book = _Book(period, one, pool)
    lines = [line for line, is_wanted in book.lines() if is_wanted]
    opening = lines[0].balance - lines[0].change if lines else book.by_then
    return Ledger(one.name, pool, pools[pool].label, opening, lines)


class _Book:
    """A pool can also move between two entries, as when someone starts a fight rested."""

    def __init__(self, period: Period, one: Character, pool: str) -> None:
        self._period, self._campaign, self._one, self._pool = period, period.campaign, one, pool
        self._fights = {row.fight: row for row in self._campaign.fights()}
        self._stints = {stint.seq: stint for stint in period.calendar.stints}
        self._is_capped = self._campaign.system.pools[pool].capped
        self.by_then = 0
        """Once the lines have been read: the balance as the period ends."""

    def lines(self) -> Iterator[tuple[LedgerLine, bool]]:
        """All of them, each with whether it is in the period."""
        found = sorted(self._postings(), key=lambda each: (each.arrived, each.place))
        now, full = self._now(), None
        balance = self.by_then = found[0].balance if found else now
        shift = 0
        for posting in found:
            about, before = _about(posting), posting.balance - posting.change
            if posting.kind == ARRIVAL:
                is_as_it_was, full = full in (None, about.get("full")), about.get("full")
                shift = balance - before if is_as_it_was and self._is_decided_again(posting) else 0
                why = self._why(about.get("reset"), is_as_it_was=is_as_it_was)
            else:
                why = self._why(None, is_as_it_was=True)
            if not shift and before != balance:
                yield self._placed(LedgerLine(why, before - balance, before), posting)
                balance = before
            if posting.change:
                after = posting.balance + shift
                after = min(after, max(posting.balance, full or 0)) if self._is_capped else after
                yield self._placed(LedgerLine(posting.kind, after - balance, after, about), posting)
                balance = after
            if not self._period.ends_before(self._stints[posting.stint]):
                self.by_then = balance
        if now != balance:
            sheet = self._campaign.system.sheets.full_pools(self._one)[self._pool]
            why = self._why(None, is_as_it_was=sheet == full)
            yield LedgerLine(why, now - balance, now), self._period.goes_on

    def _postings(self) -> Iterator[Posting]:
        campaign, players, who = self._campaign, self._period.scope.players, self._one.id
        whole = Period(campaign, Scope(players=players))
        for span in whole.spans():
            yield from postings_of(campaign.log.database, span, who, self._pool)
        for fight, steps in whole.fights(who, start=whole.reach + 1):
            recent = postings(fight, steps, whole.calendar.cut(fight), players=players)
            yield from (each for each in recent if (each.who, each.pool) == (who, self._pool))

    def _now(self) -> int:
        true = self._campaign.roster().characters[self._one.id]
        return wounds.entrant(self._campaign, true).pools[self._pool]

    def _is_decided_again(self, arrival: Posting) -> bool:
        """What happens between fights follows an amendment, whether or not that is carried."""
        return self._fights[arrival.fight].interlude and not self._period.scope.players

    def _why(self, reset: str | None, *, is_as_it_was: bool) -> str:
        if reset == "fresh" or (reset and self._is_capped):
            return reset
        if not is_as_it_was:
            return "sheet"
        return "unseen" if self._period.scope.players else "uncarried"

    def _placed(self, line: LedgerLine, at: Posting) -> tuple[LedgerLine, bool]:
        calendar, name = self._period.calendar, self._fights[at.fight].name
        when = calendar.session_of(at.stint).number, calendar.day_of(self._stints[at.stint])
        return LedgerLine(*line[:4], name, at.fight, at.entry, *when), self._period.has(
            at.fight, at.stint
        )


def _about(posting: Posting) -> dict[str, Any]:
    try:
        return dict(json.loads(posting.about))
    except (ValueError, TypeError):
        raise Damaged(f"the index of fight {posting.fight} cannot be read") from None
