"""One character's story across fights."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.history.causes import Occurrence
from combatlog.engine.history.roster import CharacterSaved
from combatlog.engine.history.timeline import Meta, Step
from combatlog.engine.kernel.characters import Character, original
from combatlog.engine.kernel.core import Owed, System
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import complete, fold, matching, slug, unknown
from combatlog.service.audience import Audience, Scope
from combatlog.service.happenings import Happening, dealer, happenings
from combatlog.service.log import Campaign, Fight
from combatlog.service.period import Period
from combatlog.service.sessions import calendar_of, in_stints
from combatlog.service.stats import totals_by_id

SOURCES = ("direct", "bounced", "collision", "fall", "other")
_SHEET, _RENAME = "sheet_changed", "renamed"


class Filter(NamedTuple):
    types: tuple[str, ...] = ()
    condition: str | None = None
    against: str | None = None
    """A character, or whole words in the name of an obstacle or a copy."""
    source: str | None = None
    since: date | None = None
    until: date | None = None
    """Both days count. They are the days of play, or else of recording by the table's clock."""


class Moment(NamedTuple):
    fight: str
    fight_number: int
    link: Occurrence
    by: str | None
    """Whoever is behind it."""
    day: date | None = None
    """On which it was played."""


class Revision(NamedTuple):
    """A change to the sheet outside any fight."""

    meta: Meta
    before: Character | None
    after: Character
    day: date

    @property
    def type(self) -> str:
        return _RENAME if self.before and self.before.name != self.after.name else _SHEET

    @property
    def is_secret(self) -> bool:
        return self.meta.secret or self.after.is_npc


class History(NamedTuple):
    character: Character
    system: System
    story: list[Moment | Revision]
    damage_taken: int
    damage_dealt: int
    """Both follow the filter, except for its types and its condition."""


def event_types(system: System, typed: Iterable[str], *more: str) -> set[str]:
    kinds = (name for name, kind in system.events.items() if not issubclass(kind, Owed))
    known = {slug(kind): kind for kind in (*kinds, *more)}
    return {known[complete(name, known, "event type")] for name in typed}


def history(
    campaign: Campaign, name: str, wanted: Filter = Filter(), scope: Scope = Scope()
) -> History:
    return Story(campaign, name, wanted, scope).whole()


class Story:
    """Only the fights that are wanted are read."""

    def __init__(self, campaign: Campaign, name: str, wanted: Filter, scope: Scope) -> None:
        wanted = wanted._replace(
            since=wanted.since or scope.since, until=wanted.until or scope.until
        )
        self._period = Period(campaign, scope._replace(since=None, until=None))
        self._audience, self._scope = self._period.audience, scope
        self.character, self.system = self._audience.character(name), campaign.system
        self._sieve = _Sieve(self._audience, self.character.id, wanted)
        self._damage: tuple[int, int] | None = None

    def items(self, start: int = 0) -> Iterator[tuple[str, Moment | Revision]]:
        """From fight `start` on. Each has a key, which begins with a start that leads to it."""
        audience, sieve, who = self._audience, self._sieve, self.character.id
        is_whole = self._scope.fight is None and self._scope.session is None
        revisions = deque(enumerate(_revisions(audience, who)) if is_whole else ())
        told_in_fights: list[Character] = []
        taken = dealt = last = 0

        def revised_before(until: float) -> Iterator[tuple[str, Revision]]:
            while revisions and revisions[0][1][0] < until:
                place, (_, revision) = revisions.popleft()
                if revision.after in told_in_fights:
                    told_in_fights.remove(revision.after)
                elif sieve.passes(revision) and not (audience.players and revision.is_secret):
                    yield f"{last}.sheet.{place}", revision
            told_in_fights.clear()

        for fight, steps in self._period.fights(who, start=start):
            yield from revised_before(fight.row.seq)
            sieve.learn_names(steps)
            days = self._days(fight, steps)
            for happening in happenings(steps):
                if not ((day := days.get(happening.link.at.entry)) and sieve.concerns(happening)):
                    continue
                last = fight.number
                if isinstance(happening.event, ev.SheetChanged):
                    told_in_fights.append(happening.event.character)
                if harm := happening.harm():
                    damage, points = harm
                    taken += points if original(damage.target) == who else 0
                    dealt += points if dealer(damage) == who else 0
                if sieve.lists(happening):
                    moment = Moment(fight.name, last, happening.link, happening.culprit(), day)
                    yield f"{last}.{happening.link.at.entry}.{happening.link.at.position}", moment
        yield from revised_before(float("inf"))
        if not start:
            sieve.check_names()
            self._damage = taken, dealt

    def _days(self, fight: Fight, steps: list[Step]) -> dict[int, date]:
        """Of the entries that are wanted."""
        calendar = self._period.calendar
        wanted = {step.entry.number for step in self._period.within(fight.number, steps)}
        stints = calendar.cut(fight)
        days = {stint: calendar.day_of(stint) for stint in stints}
        return {
            step.entry.number: days[stint]
            for step, stint in in_stints(steps, stints)
            if step.entry.number in wanted and self._sieve.is_in_time(days[stint])
        }

    @property
    def has_its_totals(self) -> bool:
        """Whether they can be had without reading the whole story, or reading it again."""
        return self._damage is not None or not self._sieve.needs_every_hit

    def whole(self) -> History:
        return self.with_totals([item for _, item in self.items()])

    def with_totals(self, items: list[Moment | Revision]) -> History:
        """The totals are of the whole story, whichever of its items these are."""
        who = self.character.id
        if not self.has_its_totals:
            deque(self.items(), maxlen=0)
        if self._damage is None:
            totals = totals_by_id(self._period, who)[who]
            source = self._sieve.source
            taken, dealt = (
                by[source] if source else by.total() for by in (totals.taken, totals.dealt)
            )
            self._damage = taken, dealt
        return History(self.character, self.system, items, *self._damage)


def _revisions(audience: Audience, who: str) -> Iterator[tuple[int, Revision]]:
    before, calendar = None, calendar_of(audience.campaign)
    for seq, meta, character in _sheets(audience, who):
        yield seq, Revision(meta, before, character, calendar.day_of_change(seq, meta))
        before = character


def _sheets(audience: Audience, who: str) -> Iterator[tuple[int, Meta, Character]]:
    if audience.players:
        yield from audience.knowledge.sheets[who] if audience.sees_sheet(who) else ()
        return
    last = None
    for seq, saved in audience.campaign.roster_events():
        if (
            isinstance(saved, CharacterSaved)
            and saved.character.id == who
            and saved.character != last
        ):
            yield seq, saved.meta, (last := saved.character)


class _Sieve:
    def __init__(self, audience: Audience, who: str, wanted: Filter) -> None:
        campaign = audience.campaign
        if wanted.since and wanted.until and wanted.since > wanted.until:
            raise Refused(f"--since {wanted.since} is after --until {wanted.until}.")
        self.who, self.wanted, self.system = who, wanted, campaign.system
        self.types = event_types(campaign.system, wanted.types, _RENAME)
        self.source = wanted.source and complete(wanted.source, SOURCES, "source of damage")
        self.conditions = set(campaign.system.conditions)
        self.names: set[str] = set()
        self.foe = None
        if against := wanted.against:
            roster = audience.cast()
            self.names = {one.name for one in roster.characters.values()}
            # `wall` is not short for Wallace.
            is_scenery = any(
                fold(against) in name.split("-") for name in self.system.sheets.presets
            )
            if roster.named(against) or (matching(against, self.names) and not is_scenery):
                self.foe = roster.find(against).id

    @property
    def needs_every_hit(self) -> bool:
        """Whether it narrows the damage in a way that the totals of whole fights cannot."""
        return bool(self.wanted.against or self.wanted.since or self.wanted.until)

    def learn_names(self, steps: list[Step]) -> None:
        """Whatever the filter lets through, so that a true name is never called unknown."""
        for event in (event for step in steps for event in step.entry.events):
            if isinstance(event, ev.Joined | ev.SheetChanged):
                self.names.add(event.character.name)
            elif isinstance(event, ev.ConditionGained):
                self.conditions.add(event.condition)

    def concerns(self, happening: Happening) -> bool:
        event = happening.event
        theirs = self.who in map(original, event.parties())
        if (not theirs and isinstance(event, ev.ConditionGained)) or isinstance(event, ev.Averted):
            theirs = theirs or original(happening.culprit() or "") == self.who
        if not theirs:
            return False
        if self.source and not ((harm := happening.harm()) and harm[0].source == self.source):
            return False
        return not self.wanted.against or self._is_against(happening)

    def _is_against(self, happening: Happening) -> bool:
        parties = {who for event in happening.causes() for who in event.parties()}
        if self.foe:
            # To be against oneself takes two copies.
            return [*map(original, parties)].count(self.foe) > (self.foe == self.who)
        everyone = happening.link.after.everyone
        others = (who for who in parties if original(who) != self.who)
        return any(self._answers_to(everyone[who].name) for who in others)

    def _answers_to(self, name: str) -> bool:
        return f"-{slug(self.wanted.against or '')}-" in f"-{slug(name)}-"

    def lists(self, happening: Happening) -> bool:
        event = happening.event
        if self.wanted.condition:
            if not isinstance(event, ev.ConditionGained | ev.ConditionEnded):
                return False
            named = slug(event.condition).startswith(slug(self.wanted.condition))
            if not (named and self.who in map(original, event.parties())):
                return False
        if not self.types:
            return not event.bookkeeping
        renames = isinstance(event, ev.SheetChanged) and (
            happening.link.before[event.target].name != event.character.name
        )
        return event.type in self.types or (renames and _RENAME in self.types)

    def passes(self, revision: Revision) -> bool:
        narrowed = self.wanted.condition or self.wanted.against or self.source
        typed = not self.types or revision.type in self.types
        return typed and not narrowed and self.is_in_time(revision.day)

    def is_in_time(self, day: date) -> bool:
        return (self.wanted.since or day) <= day <= (self.wanted.until or day)

    def check_names(self) -> None:
        """An empty answer to a misspelled question would pass for `never`."""
        condition, against = self.wanted.condition, self.wanted.against
        if condition and not matching(slug(condition), self.conditions):
            raise unknown(condition, sorted(self.conditions), "condition")
        known = [*sorted(self.names), *self.system.sheets.presets]
        if against and not self.foe and not any(map(self._answers_to, known)):
            raise unknown(against, known, "opponent")
