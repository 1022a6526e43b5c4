"""The part of a `Table` that looks back over the campaign, or over its one fight.

Each use case is imported where it is used, since start-up is most of a command's time.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from combatlog.engine.words.outcomes import in_brief
from combatlog.service.sessions import calendar_of
from combatlog.table.onlooker import Onlooker, addressed
from combatlog.table.replies import ListedFight, ListedSession
from combatlog.table.within import Within

if TYPE_CHECKING:
    from combatlog.service.history import Filter, Story
    from combatlog.service.stats import By
    from combatlog.table import findings


class Chronicler(Onlooker):
    def fights(
        self, start: int | None = None, *, backwards: bool = False, who: str | None = None
    ) -> Iterator[ListedFight]:
        """From fight `start`, or else from one end. With `who`, those that they were in."""
        audience, newest = self._audience(), self.campaign.newest()
        theirs, calendar = who and audience.character(who).id, calendar_of(self.campaign)
        for row, began, outcome, is_secret in audience.listed(
            start, backwards=backwards, who=theirs
        ):
            if not calendar.has(row.fight):  # It has begun since the calendar was made.
                calendar = calendar_of(self.campaign)
            is_newest = newest is not None and row.fight == newest.number
            is_open = is_newest and not audience.view(self.campaign.fight_at(row)).state().ended
            first = calendar.stints_of(row.fight)[0]
            when = str(calendar.day_of(first)), calendar.session_of(first.seq).number
            how = in_brief(outcome, self.campaign.system.units.round)
            yield ListedFight(
                row.fight, row.name, is_open, row.interlude, began, *when, how, is_secret
            )

    def sessions(self, latest: int | None = None) -> list[ListedSession]:
        """Oldest first: all of them, or only the latest so many."""
        known = list(islice(self._audience().sessions(backwards=True), latest))[::-1]
        calendar = calendar_of(self.campaign)
        return [
            ListedSession(
                session.number,
                session.title,
                str(calendar.day_of_session(session)),
                calendar.is_open(session),
                session.has_ended or session is not calendar.sessions[-1],
                [row.name for row in rows if not row.interlude],
                [row.fight for row in rows if not row.interlude],
            )
            for session, rows in known
        ]

    def recap(self, session: int | None = None, *, everything: bool = False) -> findings.RecapReply:
        """Of the table's fight, or of a session, or of the whole campaign."""
        from combatlog.service.recaps import recap
        from combatlog.table.findings import RecapReply

        with addressed():
            scope = self._scope(Within(session))
            if not (everything or session is not None):
                scope = scope._replace(fight=self.fight_number())
            return RecapReply(recap(self.campaign, scope))

    def ledger(
        self, who: str, pool: str | None = None, within: Within = Within()
    ) -> findings.LedgerReply:
        from combatlog.service.ledger import ledger
        from combatlog.table.findings import LedgerReply

        return LedgerReply(ledger(self.campaign, who, pool, self._scope(within)))

    def history(
        self, who: str, wanted: Filter | None = None, within: Within = Within()
    ) -> findings.HistoryReply:
        from combatlog.table.findings import HistoryReply

        return HistoryReply(self.story_of(who, wanted, within).whole())

    def story_of(self, who: str, wanted: Filter | None = None, within: Within = Within()) -> Story:
        """The same, to be read a little at a time."""
        from combatlog.service.history import Filter, Story

        return Story(self.campaign, who, wanted or Filter(), self._scope(within))

    def stats(self, who: str | None = None, within: Within = Within()) -> findings.StatsReply:
        from combatlog.service.stats import stats
        from combatlog.table.findings import StatsReply

        title = self.campaign.name if self._named is None else self._fight().name
        totals = stats(self.campaign, who, self._scope(within))
        return StatsReply(", ".join(filter(None, (title, str(within)))), totals)

    def stats_by(
        self, by: By, who: str | None = None, within: Within = Within()
    ) -> findings.BreakdownReply:
        """With nobody named, of the player characters together."""
        from combatlog.service.stats import breakdown
        from combatlog.table.findings import BreakdownReply

        return BreakdownReply(breakdown(self.campaign, who, by, self._scope(within)))

    def dice(self, who: str | None = None, within: Within = Within()) -> findings.DiceReply:
        from combatlog.service.fairness import dice
        from combatlog.table.findings import DiceReply

        return DiceReply(dice(self.campaign, who, self._scope(within)))

    def search(
        self,
        text: str = "",
        within: Within = Within(),
        *,
        types: tuple[str, ...] = (),
        rule: str | None = None,
        limit: int = 100,
    ) -> findings.SearchReply:
        from combatlog.service.search import search
        from combatlog.table.findings import SearchReply

        scope = self._scope(within)
        return SearchReply(
            search(self.campaign, text, types=types, rule=rule, limit=limit, scope=scope)
        )
