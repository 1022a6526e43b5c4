"""An open database, its campaigns and their fights. Each hands out the next, which knows it."""

from __future__ import annotations

import getpass
import os
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from combatlog.engine.combat.actions import Answer
from combatlog.engine.history.placing import Placed, put_in_after, where_it_arose
from combatlog.engine.history.rework import Rework, rework
from combatlog.engine.history.roster import CampaignCreated, Roster, RosterEvent, RulesSet
from combatlog.engine.history.timeline import (
    Commit,
    Correction,
    Entry,
    Meta,
    Step,
    Timeline,
    decided,
)
from combatlog.engine.kernel.core import Action, Inputs, State, System
from combatlog.engine.kernel.dice import Die
from combatlog.engine.kernel.errors import Refused, Unknown
from combatlog.engine.kernel.keys import Value, Values
from combatlog.engine.kernel.names import fold, listed, matching, pick, unknown
from combatlog.engine.proposals import Proposal, typed_dice
from combatlog.games import game
from combatlog.service.reader import Kept, Latest, Reader
from combatlog.service.recording import Recording, meta_of
from combatlog.service.roster_reader import Dated, RosterReader
from combatlog.store import codec, indexes, summaries
from combatlog.store.chain import ChainEnd, NewRow, Row
from combatlog.store.database import Database
from combatlog.store.errors import Damaged, StoreError
from combatlog.store.indexes import FightRow
from combatlog.store.stream import Stream

CAMPAIGN_NAMES = "campaign names"
"""The lock that is held to add a campaign."""
FIGHTS_KEPT, ROWS_KEPT = 12, 20_000
"""How much stays folded in memory, so that the next question reads only what is new. The two
fights that were used last are kept whatever their size."""

T = TypeVar("T")


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Log:
    """One connection to a SQLite file or a Postgres database. Use it from one thread at a time."""

    def __init__(
        self,
        where: str | Path,
        *,
        create: bool = False,
        author: str | None = None,
        die: Die = fair_die,
    ) -> None:
        self.database = Database(where, create=create)
        self.author = author or _whoever_is_here()
        self.die = die
        self.signature: dict[str, str] = {}
        """More for the meta of every entry. A `Recording` has the same for one."""
        self.writes = 0
        self._campaigns: dict[str, Campaign] = {}
        self._fights: dict[tuple[str, int], Fight] = {}
        """The one that was used last comes last."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def transaction(self, lock: str | None = None) -> Iterator[None]:
        """Store all that is recorded inside, or none of it."""
        writes = self.writes
        try:
            with self.database.transaction(lock):
                yield
        except BaseException:
            if self.writes != writes:  # What was read back since is no longer there.
                for campaign in self._campaigns.values():
                    campaign.forget()
            raise

    def fight_at(self, campaign: Campaign, row: FightRow) -> Fight:
        kept = self._fights
        fight = kept.pop((campaign.id, row.fight), None)
        if fight is None or fight.row != row:
            fight = Fight(campaign, row)
        kept[campaign.id, row.fight] = fight
        while len(kept) > FIGHTS_KEPT or (
            len(kept) > 2 and sum(each.rows_read for each in kept.values()) > ROWS_KEPT
        ):
            kept.pop(next(iter(kept))).let_go()
        return fight

    def meta(self, **more: object) -> Meta:
        now = datetime.now(UTC)
        ahead = (now.astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)
        when = {"at": now.strftime("%Y-%m-%dT%H:%M:%SZ"), "utc_offset": ahead}
        return Meta.of({**when, "by": self.author, **self.signature, **more})

    def campaigns(self) -> list[Campaign]:
        return [self.campaign_at(row) for row in indexes.campaigns(self.database)]

    def campaign_at(self, row: indexes.CampaignRow) -> Campaign:
        if row.campaign not in self._campaigns:
            self._campaigns[row.campaign] = Campaign(self, row.campaign, row.name, row.system)
        return self._campaigns[row.campaign]

    def campaign(
        self,
        name: str | None = None,
        *,
        usual: Callable[[], str | None] = lambda: None,
        trust_index: bool = True,
    ) -> Campaign:
        """The campaign of that name; else the only one, or the one whose id `usual` gives."""
        known = {row.campaign: row for row in indexes.campaigns(self.database)}
        if not (trust_index and known):
            known |= {row.campaign: row for row in indexes.campaigns_in_the_log(self.database)}
        rows = {row.name: row for row in known.values()}
        if name is not None:
            by_id = [row for row in rows.values() if row.campaign == name]
            return self.campaign_at(by_id[0] if by_id else pick(name, rows, "campaign"))
        chosen = usual() if len(rows) > 1 else None
        for row in rows.values():
            if len(rows) == 1 or row.campaign == chosen:
                return self.campaign_at(row)
        if not rows:
            raise Unknown("There is no campaign yet. Start one with `campaign new NAME --system`.")
        raise Refused(f"Which campaign: {listed(rows, 'or')}? Choose with `campaign use NAME`.")

    def new_campaign(
        self, name: str, system: str, rules: Mapping[str, Value] | None = None
    ) -> Campaign:
        values = game(system).system().house_rules.revise({}, rules or {})
        created = CampaignCreated.of(
            {"meta": self.meta(), "name": name, "system": system, "rules": values}
        )
        with self.transaction(CAMPAIGN_NAMES):
            self.check_name_is_free(created.name)
            row = indexes.CampaignRow(secrets.token_hex(8), 1, created.name, system)
            campaign = self.campaign_at(row)
            campaign.add_to_roster(created)
        return campaign

    def check_name_is_free(self, name: str) -> None:
        for row in indexes.campaigns(self.database):
            if fold(row.name) == fold(name):
                raise Refused(f"There is already a campaign called {row.name}.")


class Campaign:
    def __init__(self, log: Log, campaign_id: str, name: str, system: System | str) -> None:
        self.log = log
        self.id = campaign_id
        self.name = name
        self.game = system if isinstance(system, str) else system.name
        self.stream = Stream(log.database, campaign_id)
        self.has_written: bool | None = None
        """Whether the command in hand has stored anything yet. None outside `writing`."""
        self.forget()

    @cached_property
    def system(self) -> System:
        """Loaded when it is needed, so a campaign whose game is not installed can be listed."""
        return game(self.game).system()

    @property
    def row(self) -> indexes.CampaignRow:
        return indexes.CampaignRow(self.id, 1, self.name, self.game)

    def forget(self) -> None:
        """Drop all that has been read."""
        self.roster_reader = RosterReader(self.stream)
        self.epoch = object()  # A fight that sees a new one starts its reading again.
        self.stream.furthest, self._kept = ChainEnd(), Kept()

    def refresh(self) -> None:
        """After a pause, in which a backup may have taken the log's place."""
        seq, hash_then = self.stream.furthest
        if self.stream.hash_at(seq) != hash_then:
            self.forget()

    def kept(self, kind: Callable[[Campaign], T]) -> T:
        """Something that is made from the campaign once, and keeps up with it by itself."""
        return self._kept.get(kind, lambda: kind(self))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Read, decide and append under one lock. All that is stored inside is undone as one."""
        before = self.has_written
        self.has_written = bool(before)
        try:
            with self.log.transaction(self.id):
                yield
        except BaseException:
            self.has_written = before
            raise
        if before is None:
            self.has_written = None

    def append(self, records: Iterable[NewRow]) -> list[Row]:
        self.log.writes += 1
        rows, self.has_written = self.stream.append(records), True
        return rows

    # The roster

    def roster(self) -> Roster:
        self.roster_reader.catch_up()
        return self.roster_reader.roster

    def roster_events(self) -> list[Dated]:
        """Those in force, oldest first. It is the same list until something is undone or redone."""
        self.roster_reader.catch_up()
        return self.roster_reader.in_force

    def add_to_roster(self, event: RosterEvent) -> None:
        with self.writing():
            before, event = self.roster(), event.but(continues=bool(self.has_written))
            self.append([codec.encode_roster(event, self.roster_reader.next_number)])
            self.note_changes_since(before)  # And nothing is committed that cannot be read back.

    def note_changes_since(self, before: Roster) -> None:
        """Outdate the summaries that a change to the roster has made wrong."""
        database, now = self.log.database, self.roster()
        # Whoever becomes an NPC, or stops being one, changes what the players know of the past.
        for who in (*before.characters, *before.undone_characters):
            if before.hides(who) != now.hides(who):
                for first in indexes.appearances(database, self.id, who, limit=1):
                    summaries.outdate(database, self.id, first.fight)
        # The fight before one whose start is undone is no longer finished.
        if undone := now.undone_fights - before.undone_fights:
            earlier = indexes.fight_before(database, self.id, min(undone))
            summaries.clear(database, self.id, earlier and earlier.fight)

    def house_rules(self) -> Values:
        return self.system.house_rules(self.roster().rules).filled()

    def set_house_rules(self, changes: Mapping[str, Value], how: Recording = Recording()) -> None:
        """For fights that have not started."""
        with self.writing():
            rules = self.system.house_rules.revise(self.roster().rules, changes)
            if rules != self.roster().rules:
                self.add_to_roster(RulesSet(meta=self.log.meta(**meta_of(how)), rules=rules))

    # Fights

    def fights(self) -> list[FightRow]:
        return indexes.fights(self.log.database, self.id)

    def fight(self, name: str | int | None = None) -> Fight:
        """The fight of that name or number, or else the latest."""
        if name is None:
            if fight := self.newest():
                return fight
            raise Unknown("There is no fight yet. Start one with `fight start NAME WHO...`.")
        if isinstance(name, int):
            row = indexes.fight(self.log.database, self.id, name) if 0 < name < 2**31 else None
            if row is None:
                raise Unknown(f"There is no fight {name}. `fight list` shows them.")
            return self.fight_at(row)
        rows = self.fights()
        number = name.removeprefix("#")
        if number.isascii() and number.isdigit() and all(row.name != name for row in rows):
            return self.fight(int(number[:12]))
        names = set(matching(name, {row.name for row in rows}))
        found = [row for row in rows if row.name in names]
        if len(found) > 1:
            choices = listed((f"{row.fight} ({row.name})" for row in found), "or")
            raise Refused(f"'{name}' could be fight {choices}. Give its number.")
        if not found:
            raise unknown(name, (row.name for row in rows), "fight")
        return self.fight_at(found[0])

    def stored_fight(self, number: int) -> Fight:
        """The fight of that number, even if its start has been undone."""
        if number not in self.roster().undone_fights:
            return self.fight(number)
        if (row := indexes.as_started(self.log.database, self.id, number)) is None:
            raise Damaged(f"fight {number} has no start")
        return self.fight_at(row)

    def newest(self, *, interludes: bool = False) -> Fight | None:
        row = indexes.newest_fight(self.log.database, self.id, interludes=interludes)
        return row and self.fight_at(row)

    def opening(self, row: FightRow) -> Meta:
        """Of a fight's first entry, without reading the rest."""
        return codec.decode_meta(self.system, self.stream.at(row.seq - 1))

    def bearing_on(self, fight: int, seq: int) -> set[int]:
        """Where rows have been written since `seq` that could change how a fight is seen."""
        written = self.stream.fights_written_after(seq)
        newest = self.newest() if max(written, default=0) > fight else None
        return written - {newest.number} if newest and newest.number > fight else written

    def open_fight(self) -> Fight | None:
        fight = self.newest()
        return fight if fight and not fight.state().ended else None

    def fight_at(self, row: FightRow) -> Fight:
        return self.log.fight_at(self, row)


class Fight:
    def __init__(self, campaign: Campaign, row: FightRow) -> None:
        self.is_starting = False
        self.campaign = campaign
        self.row = row
        self.number, self.name, self.is_interlude = row.fight, row.name, row.interlude
        self._reader = Reader(campaign.stream, campaign.system, self.number)
        self._epoch, self._kept = campaign.epoch, Kept()

    def timeline(self) -> Timeline:
        """Up to date with whatever anyone has recorded."""
        timeline = self._current_reader().timeline()
        self._check_it_exists()
        return timeline

    def latest(self) -> Latest:
        latest = self._current_reader().latest()
        self._check_it_exists()
        return latest

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`."""
        return self.latest().state if at is None else self.timeline().step(at).after

    def last_written(self) -> int:
        self.latest()
        return self._reader.end.seq

    def written_at(self, entry: int) -> int:
        """Where in the campaign an entry of the timeline was recorded."""
        return self._reader.written_at[entry - 1]

    def timeline_before(self, seq: int) -> Timeline:
        """As it stood before that row of the campaign."""
        commits = (c for c in self.timeline().commits if self.written_at(c.entry.number) < seq)
        return Timeline(self.campaign.system, commits)

    @property
    def rows_read(self) -> int:
        return self._reader.rows_read

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is made from the fight once, and goes when the fight leaves memory."""
        self._current_reader()
        return self._kept.get(key, make)

    def let_go(self) -> None:
        """What it keeps refers back to it, and would wait for the garbage collector."""
        self._kept = Kept()

    def _current_reader(self) -> Reader:
        if self._epoch is not self.campaign.epoch:
            self._reader.restart()
            self._epoch, self._kept = self.campaign.epoch, Kept()
        return self._reader

    def _check_it_exists(self) -> None:
        if not (self._reader.end.seq or self.is_starting):
            raise Damaged(f"the index lists {self.name}, which has no events")

    def is_superseded(self) -> bool:
        """Whether a later fight has started, which ends this one."""
        newest = self.campaign.newest(interludes=self.is_interlude)
        return newest is not None and newest.number > self.number

    def propose(
        self, action: Action, how: Recording = Recording(), die: Die | None = None
    ) -> Proposal:
        """The entry that an action would make. Nothing is stored, and no lock is held."""
        die = die or self.campaign.log.die
        placed = self._place(action, how)
        return Proposal.of(placed.state, placed.number, Inputs(placed.action), die)

    def draft(self, action: Action, how: Recording = Recording()) -> Proposal:
        """The same, with the dice that the program is to roll."""
        return self.propose(action, how).rolled_out(self.campaign.log.die, everything=how.auto)

    def record(self, action: Action | Proposal, how: Recording = Recording()) -> Recorded:
        meta, die = self.campaign.log.meta(**meta_of(how)), self.campaign.log.die
        with self.campaign.writing():
            if isinstance(action, Proposal):  # The fight may have moved on since.
                placed = self._place(action.inputs.action, how)
                proposal = Proposal(placed.state, placed.number, action.inputs)
            else:
                placed = self._place(action, how)
                proposal = Proposal.of(placed.state, placed.number, Inputs(placed.action), die)
                proposal = proposal.rolled_out(die, everything=how.auto)
                has_dice = typed_dice(action) or proposal.inputs.rolls or how.auto
                if action.needs_dice and not (has_dice or action.overrules):
                    raise Refused("The attack has no dice. Give --roll DICE, --auto or --outcome.")
            step = decided(proposal, meta, placed.after)
            entry = step.entry
            if placed.after is None:
                self.commit(Commit(entry))
                return Recorded(self, step, step.after)
            changes = rework(self.timeline(), placed.gives_way, entry)
            self.commit(Commit(entry, changes.revisions(entry.number)))
            return Recorded(self, step, changes.after, changes)

    def correct(self, action: Correction, how: Recording, changes: Rework | None = None) -> Entry:
        """Append a correction, with the revisions that put `changes` in force."""
        state, entries = self.latest()
        meta = self.campaign.log.meta(**meta_of(how._replace(reason=None)))
        entry = decided(Proposal(state, entries + 1, Inputs(action)), meta).entry
        self.commit(Commit(entry, changes.revisions(entry.number) if changes else ()))
        return entry

    def commit(self, commit: Commit) -> None:
        """Append. The campaign's lock must have been held since the fight was last read."""
        continues = bool(self.campaign.has_written)
        rows = self.campaign.append(codec.encode(self.number, commit, continues=continues))
        # Nothing is committed that does not read back as it was meant.
        if [stored for stored, _ in codec.decode(self.campaign.system, rows)] != [commit]:
            raise StoreError("That entry would not read back as it was written, so it was dropped.")
        self._reader.take(rows)
        self.outdate_summary()

    def outdate_summary(self) -> None:
        """Someone may have come from an interlude into the fight during which it lay."""
        database, campaign = self.campaign.log.database, self.campaign.id
        during = self.is_interlude and indexes.fight_before(database, campaign, self.number)
        summaries.outdate(database, campaign, during.fight if during else self.number, self.number)

    def _place(self, action: Action, how: Recording) -> Placed:
        """Find where in the story a new entry goes, and the state that it is decided in."""
        if how.after is not None:
            if how.reason is None:
                raise Refused("To put in what was forgotten, --after needs its --reason TEXT.")
            return put_in_after(self.timeline(), action, how.after)
        state, entries = self.latest()
        if not action.after_the_end and (state.ended or self.is_superseded()):
            advice = "Start another, or put in what was forgotten with --after N --reason TEXT."
            raise Refused(f"{self.name} has ended. {advice}")
        at_the_end = Placed(action, state, entries + 1)
        if isinstance(action, Answer) and self._reader.may_have_corrections:
            return where_it_arose(self.timeline(), action) or at_the_end
        return at_the_end


class Recorded(NamedTuple):
    fight: Fight
    step: Step
    state: State
    """Of the whole fight, now."""
    rework: Rework | None = None
    """What it has changed in other entries."""

    @property
    def entry(self) -> Entry:
        return self.step.entry

    @property
    def is_in_the_past(self) -> bool:
        """Whether a later fight may have opened with wounds that this has changed."""
        late = self.rework is not None or self.entry.action.after_the_end
        return late and self.fight.is_superseded()


def _whoever_is_here() -> str:
    try:
        return os.environ.get("COMBATLOG_GM", "").strip() or getpass.getuser()
    except (OSError, KeyError):
        return "GM"
