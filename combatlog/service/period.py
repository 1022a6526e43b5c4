"""The part of a campaign that a question is about: a fight, a session, or some days."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.errors import Refused
from combatlog.service.audience import Audience, Scope
from combatlog.service.log import Campaign, Fight
from combatlog.service.sessions import Calendar, calendar_of, in_stints
from combatlog.store import indexes, summaries
from combatlog.store.indexes import FightRow
from combatlog.store.summaries import Stint
from combatlog.store.totals import Span


class Period:
    """Make a new one for each question."""

    def __init__(self, campaign: Campaign, scope: Scope) -> None:
        if scope.since and scope.until and scope.since > scope.until:
            raise Refused(f"--since {scope.since} is after --until {scope.until}.")
        self.campaign, self.scope = campaign, scope
        self.audience = Audience(campaign, players=scope.players)
        self._fight = None if scope.fight is None else self.audience.fight(scope.fight).row
        self._stints: dict[int, Stint] | None = None
        """None if it goes by whole fights."""
        if scope.session is not None or scope.since or scope.until:
            self._stints = {stint.seq: stint for stint in self._chosen()}

    @cached_property
    def calendar(self) -> Calendar:
        return calendar_of(self.campaign)

    @cached_property
    def reach(self) -> int:
        """The last fight for which the summaries answer."""
        return summaries.reach(self.campaign.log.database, self.campaign.id)

    @property
    def goes_on(self) -> bool:
        """Whether it runs up to the present."""
        fight, _, session, _, until = self.scope
        return (
            fight is None and session is None and (until is None or until >= self.calendar.today())
        )

    def _chosen(self) -> Iterator[Stint]:
        calendar, (_, _, session, since, until) = self.calendar, self.scope
        for stint in calendar.stints if session is None else self.audience.session(session).stints:
            day = calendar.day_of(stint)
            is_the_fight = self._fight is None or self._fight.fight == stint.fight
            if is_the_fight and (since or day) <= day <= (until or day):
                yield stint

    def has(self, fight: int, stint: int) -> bool:
        if self._stints is not None:
            return stint in self._stints
        return self._fight is None or self._fight.fight == fight

    def ends_before(self, stint: Stint) -> bool:
        if self.scope.until and self.calendar.day_of(stint) > self.scope.until:
            return True
        if self.scope.session and self.calendar.session_of(stint.seq).number > self.scope.session:
            return True
        return self._fight is not None and stint.fight > self._fight.fight

    def rows(self, who: str | None = None, *, start: int = 0) -> Iterator[FightRow]:
        """In order, from fight `start` on. With `who`, it may leave out those without them."""
        if self._fight:
            yield from [self._fight] if self._fight.fight >= start else []
            return
        numbers = self._stints and {stint.fight for stint in self._stints.values()}
        if self._stints is not None:
            start = max(start, min(numbers or [2**31 - 1]))
        for page in indexes.fights_from(
            self.campaign.log.database, self.campaign.id, start, who=who
        ):
            yield from (row for row in page if not numbers or row.fight in numbers)
            if numbers and page[-1].fight >= max(numbers):
                return

    def fights(
        self, who: str | None = None, *, start: int = 0
    ) -> Iterator[tuple[Fight, list[Step]]]:
        """Each with all of its steps, since what is `within` may follow from the rest."""
        for row in self.rows(who, start=start):
            if steps := self.audience.steps_of(row):
                yield self.campaign.fight_at(row), steps

    def within(self, fight: int, steps: list[Step]) -> list[Step]:
        if self._stints is None:
            return steps
        placed = in_stints(steps, self.calendar.stints_of(fight))
        return [step for step, stint in placed if stint.seq in self._stints]

    def spans(self) -> Iterator[Span]:
        """As much of it as the summaries hold."""
        whose = self.campaign.id, self.scope.players
        if self._stints is None:
            first, last = (self._fight.fight,) * 2 if self._fight else (1, self.reach)
            yield from [Span(*whose, first, last)] if first <= self.reach else []
            return
        summed_up = (stint for stint in self.calendar.stints if stint.fight <= self.reach)
        for is_ours, alike in groupby(summed_up, lambda stint: self.has(stint.fight, stint.seq)):
            if is_ours:
                run = list(alike)
                fights = [stint.fight for stint in run]
                yield Span(*whose, min(fights), max(fights), run[0].seq, run[-1].seq)
