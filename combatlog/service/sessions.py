"""When a campaign was played: its game sessions, and the day of each part of each fight.

No entry says which session it is in. That follows from its time, and from the starts and ends
that the roster marks, so a log from before there were sessions has them too.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from combatlog.engine.history.roster import (
    FightLabelled,
    Label,
    RosterEvent,
    SessionEnded,
    SessionLabelled,
    SessionStarted,
)
from combatlog.engine.history.timeline import Correction, Step
from combatlog.engine.kernel.errors import Unknown
from combatlog.service.days import day_at
from combatlog.service.log import Campaign, Fight
from combatlog.store import codec, indexes, summaries
from combatlog.store.chain import ROSTER, ChainEnd
from combatlog.store.errors import Damaged
from combatlog.store.indexes import FightRow
from combatlog.store.summaries import Stint

LONGEST_PAUSE = timedelta(hours=6)
_OVERLAPPING = 20
"""A fight's stint can outlast those of the interludes that begin during it."""
_MARKS = {kind.type for kind in (SessionStarted, SessionEnded, SessionLabelled, FightLabelled)}


class Mark(NamedTuple):
    seq: int
    event: RosterEvent


@dataclass
class Session:
    number: int
    began: str
    """When it was started or its first entry was recorded, in UTC."""
    seq: int
    """And where that is in the campaign."""
    was_started: bool
    """By `session start`. Any other is a sitting, which a long pause ends."""
    name: str | None = None
    dated: date | None = None
    has_ended: bool = False
    stints: list[Stint] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.name or f"Session {self.number}"

    def takes(self, stint: Stint) -> bool:
        """One that has ended still takes the awards, and the tidying up of its last fight."""
        if self.was_started and not self.has_ended:
            return True
        if self.has_ended and stint.interlude:
            return True
        if self.has_ended and stint.entry == 1:
            return False
        latest = max((each.ended for each in self.stints[-_OVERLAPPING:]), default=self.began)
        return not _is_a_pause(latest, stint.began)

    def label(self, label: Label) -> None:
        self.name = label.name or self.name
        self.dated = date.fromisoformat(label.date) if label.date else self.dated


def _is_a_pause(earlier: str, later: str) -> bool:
    return datetime.fromisoformat(later) - datetime.fromisoformat(earlier) > LONGEST_PAUSE


def calendar_of(campaign: Campaign) -> Calendar:
    return campaign.kept(_Diary).calendar()


class _Diary:
    """What a campaign keeps, so that each new calendar needs only what is new."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.marks = campaign, list[Mark]()
        self._roster_end, self._finished = ChainEnd(), list[Stint]()
        self._latest: tuple[int, Calendar] | None = None

    def calendar(self) -> Calendar:
        stream = self.campaign.stream
        seq = stream.head().seq
        if self._latest is None or self._latest[0] != seq:
            for row in stream.rows(ROSTER, self._roster_end):
                if row.type in _MARKS:
                    self.marks.append(Mark(row.seq, codec.decode_roster(row)))
                self._roster_end = ChainEnd(row.seq, row.hash)
            self._latest = seq, Calendar(self)
        return self._latest[1]

    def stints(self, calendar: Calendar) -> list[Stint]:
        """From the summaries as far as they go, and then from the entries."""
        database, campaign, finished = self.campaign.log.database, self.campaign, self._finished
        finished += summaries.stints_after(database, campaign.id, _last_fight(finished))
        pages = indexes.fights_from(database, campaign.id, _last_fight(finished) + 1)
        rest = (stint for page in pages for row in page for stint in self._read(row, calendar))
        return sorted([*finished, *rest], key=lambda stint: stint.seq)

    def _read(self, row: FightRow, calendar: Calendar) -> list[Stint]:
        try:
            return calendar.cut(self.campaign.fight_at(row))
        except (Damaged, codec.TooNew):  # It must not stand in the way of every list.
            began = codec.time_of(self.campaign.stream.at(row.seq - 1))
            return [Stint(row.fight, row.seq - 1, 1, began, began, row.interlude)]


def _last_fight(stints: Sequence[Stint]) -> int:
    return stints[-1].fight if stints else 0


class Calendar:
    """As of one row of the campaign. It is the same for the GM and for the players."""

    def __init__(self, diary: _Diary) -> None:
        self._diary, self._marks = diary, list(diary.marks)
        self._breaks = [
            seq for seq, e in self._marks if isinstance(e, SessionStarted | SessionEnded)
        ]
        labels = [event for _, event in self._marks if isinstance(event, Label) and event.date]
        self._has_dates = bool(labels)
        self._fight_days = {
            label.fight: date.fromisoformat(str(label.date))
            for label in labels
            if isinstance(label, FightLabelled)
        }

    # Stints

    def cut(self, fight: Fight) -> list[Stint]:
        """Corrections, and whatever was added once the next fight had begun, are no play."""
        campaign, stints = fight.campaign, list[Stint]()
        following = indexes.fight_after(campaign.log.database, campaign.id, fight.number)
        for entry, _ in fight.timeline().commits:
            seq, at = fight.written_at(entry.number), entry.meta.at
            if following and seq > following.seq:
                break
            if isinstance(entry.action, Correction) or entry.after is not None:
                continue
            if stints and not self._is_broken(stints[-1], seq, at):
                stints[-1] = stints[-1]._replace(ended=at)
            else:
                stints.append(Stint(fight.number, seq, entry.number, at, at, fight.is_interlude))
        return stints

    def _is_broken(self, stint: Stint, seq: int, at: str) -> bool:
        is_marked = bisect_left(self._breaks, stint.seq) != bisect_left(self._breaks, seq)
        return is_marked or _is_a_pause(stint.ended, at)

    @cached_property
    def stints(self) -> list[Stint]:
        return self._diary.stints(self)

    @cached_property
    def _by_fight(self) -> dict[int, list[Stint]]:
        by_fight = defaultdict(list)
        for stint in self.stints:
            by_fight[stint.fight].append(stint)
        return by_fight

    def has(self, fight: int) -> bool:
        return fight in self._by_fight

    def stints_of(self, fight: int) -> list[Stint]:
        if not self.has(fight):
            raise Damaged(f"the index has no time for fight {fight}")
        return self._by_fight[fight]

    # Sessions

    @cached_property
    def sessions(self) -> list[Session]:
        sessions: list[Session] = []
        in_order: list[Stint | Mark] = [*self.stints, *self._marks]
        for each in sorted(in_order, key=lambda each: each.seq):
            number = len(sessions) + 1
            match each:
                case Stint():
                    if not (sessions and sessions[-1].takes(each)):
                        sessions.append(Session(number, each.began, each.seq, was_started=False))
                    sessions[-1].stints.append(each)
                case Mark(event=SessionStarted() as started):
                    sessions.append(Session(number, started.meta.at, each.seq, was_started=True))
                    sessions[-1].label(started)
                case Mark(event=SessionEnded()) if sessions:
                    sessions[-1].has_ended = True
                case Mark(event=SessionLabelled() as label) if label.session < number:
                    sessions[label.session - 1].label(label)
        return sessions

    @cached_property
    def _by_stint(self) -> dict[int, Session]:
        return {stint.seq: session for session in self.sessions for stint in session.stints}

    def session(self, number: int) -> Session:
        if not 0 < number <= len(self.sessions):
            raise Unknown(f"There is no session {number}. `session list` shows them.")
        return self.sessions[number - 1]

    def session_at(self, seq: int) -> Session:
        """The latest that had begun by then."""
        return self.session(bisect_right(self.sessions, seq, key=lambda session: session.seq))

    def is_open(self, session: Session) -> bool:
        """Whether `session start` began it, and nothing has ended it."""
        return session.was_started and not session.has_ended and session is self.sessions[-1]

    def session_of(self, stint: int) -> Session:
        if stint not in self._by_stint:
            raise Damaged(f"the index has no session for event {stint}")
        return self._by_stint[stint]

    # Days

    def day_of(self, stint: Stint) -> date:
        """On which it was played."""
        return self._day_given(stint) or day_at(stint.began)

    def day_of_session(self, session: Session) -> date:
        first = next((self.day_of(stint) for stint in session.stints), None)
        return session.dated or first or day_at(session.began)

    def days_given(self, fight: int, steps: Iterable[Step]) -> dict[int, date | None]:
        """By entry, where the GM has said when it was played. Without dates, it reads nothing."""
        placed = in_stints(steps, self.stints_of(fight)) if self._has_dates else ()
        return {step.entry.number: self._day_given(stint) for step, stint in placed}

    def _day_given(self, stint: Stint) -> date | None:
        """What follows a fight that was typed up is of that fight's day."""
        session = self.session_of(stint.seq)
        if not stint.interlude:
            return self._fight_days.get(stint.fight) or session.dated
        earlier = (s for s in reversed(session.stints) if s.seq < stint.seq and not s.interlude)
        last = next(earlier, None) if self._fight_days else None
        return self._day_given(last) if last else session.dated


def in_stints(steps: Iterable[Step], stints: Sequence[Stint]) -> Iterator[tuple[Step, Stint]]:
    """An entry that was put in later goes with the one before it in the story."""
    firsts, stint = [stint.entry for stint in stints], stints[0]
    for step in steps:
        if step.entry.after is None:
            stint = stints[max(0, bisect_right(firsts, step.entry.number) - 1)]
        yield step, stint
