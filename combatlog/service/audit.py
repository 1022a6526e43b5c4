"""Checking a campaign: the chain, the guards, the indexes, and every entry against the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, islice
from typing import NamedTuple

from combatlog.engine.history.review import Severity
from combatlog.engine.history.roster import (
    Challenged,
    CharacterSaved,
    Roster,
    RosterEvent,
    RosterRedo,
    RosterUndo,
    Verdict,
    folded,
)
from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import listed
from combatlog.service import challenges
from combatlog.service.characters import pools_set_by
from combatlog.service.checkpoints import CHECKPOINT
from combatlog.service.fight_audits import (
    WRONG,
    Remark,
    Task,
    check_fight,
    check_in_processes,
    check_summary,
    sentence,
    unchecked_rows,
)
from combatlog.service.log import Campaign
from combatlog.service.progress import Progress, quietly
from combatlog.store import codec, guards, indexes, summaries
from combatlog.store.chain import ROSTER, ChainEnd, Row, digest
from combatlog.store.drivers import tolerate_bad_text
from combatlog.store.errors import Damaged, StoreError

MOST_ERRORS = 100
"""Of each kind. Past that many, the rest say nothing new."""
ROWS_FOR_A_PROCESS = 5_000
"""Fewer are checked in less time than it takes to start one."""


class Audit(NamedTuple):
    findings: list[Remark]
    events: int
    entries: int
    fights: int
    checkpoint: int | None = None
    """The event up to which a checkpoint was found to hold."""

    @property
    def ok(self) -> bool:
        return _is_sound(self.findings)

    def as_data(self) -> dict[str, object]:
        findings = [finding._asdict() for finding in self.findings]
        return {"ok": self.ok, **self._asdict(), "findings": findings}


def audit(
    campaign: Campaign,
    fight: str | int | None = None,
    *,
    checkpoint: str | None = None,
    progress: Progress = quietly,
    processes: int = 1,
) -> Audit:
    """The chain is always checked whole. With `fight`, only that fight is decided again.

    With more `processes`, the program's main module must be safe to import again.
    """
    promised = None if checkpoint is None else CHECKPOINT.search(checkpoint.lower())
    if checkpoint is not None and promised is None:
        raise Refused("That is no checkpoint. One looks like combatlog:1a2b3c4d:57: and 32 digits.")
    only = None if fight is None else campaign.fight(fight).number
    auditor = _Auditor(campaign, progress)
    findings = [*auditor.guards(), *islice(auditor.chain(), MOST_ERRORS), *auditor.roster(only)]
    held = None
    if promised:
        fault = auditor.checkpoint_fault(promised[1], int(promised[2]), promised[3])
        findings += [Remark("error", fault)] if fault else []
        held = None if fault else int(promised[2])
    numbers = [number for number in auditor.spans if only in (None, number)]
    findings += auditor.fights(numbers, processes, is_sound=_is_sound(findings))
    findings += auditor.stray_summaries()
    if only is None and not auditor.too_new and _is_sound(findings):
        findings += auditor.pools_set()
    findings = list(dict.fromkeys(findings))
    report = Audit(findings, auditor.head.seq, auditor.entries, len(numbers), held)
    if auditor.too_new and report.ok:  # It is no sign of tampering, but it cannot be vouched for.
        raise auditor.too_new
    return report


def broken_neighbours(campaign: Campaign) -> Iterator[Remark]:
    """Check the hash chain of each other campaign in the same log."""
    for other in campaign.log.campaigns():
        if other is not campaign and any(_Auditor(other, quietly).chain()):
            said = f"{other.name}, in the same log, is damaged. Its own audit says where."
            yield Remark("error", said)


def _is_sound(findings: Iterable[Remark]) -> bool:
    return all(finding.severity != "error" for finding in findings)


class _Auditor:
    def __init__(self, campaign: Campaign, progress: Progress) -> None:
        self.campaign, self.stream, self.database = campaign, campaign.stream, campaign.log.database
        self.progress = progress
        self.head = ChainEnd()
        """Where the chain ended when it was read. Whatever is added meanwhile is left alone."""
        self.total = self.done = self.entries = 0
        self.broken_at: int | None = None
        self.too_new: codec.TooNew | None = None
        self.names: dict[int, str] = {}
        self.real_fights: set[int] = set()
        self.changes = indexes.FightChanges({}, set(), set())
        """Read again whenever the index differs from the rows, since there may be a new one."""
        self.spans: dict[int, tuple[int, int]] = {}
        """Each fight's first and last event."""

    def error(self, message: str, fight: object = None, entry: object = None) -> Remark:
        if not isinstance(fight, int) or fight == ROSTER:
            return Remark("error", message)
        name = self.names.get(fight, f"fight {fight}")
        return Remark("error", message, name, entry if isinstance(entry, int) else None)

    def guards(self) -> Iterator[Remark]:
        with self.database.connection() as connection:
            tolerate_bad_text(connection)
            for name in guards.missing(connection):
                yield self.error(f"The guard {name} is missing or altered. `reindex` restores it.")

    def chain(self) -> Iterator[Remark]:
        self.total = 2 * self.stream.size()
        self._read_changes()
        for page in self.stream.pages(after=-(2**62)):
            start, derived = self.head.seq or -(2**62), set()
            for row in page:
                try:
                    if found := indexes.derive(row):
                        derived.add(found)
                except Damaged:
                    found = None  # It is reported when its fight is read.
                if isinstance(found, indexes.FightRow):
                    self.names.setdefault(found.fight, str(found.name))
                    self.real_fights.update([] if found.interlude else [found.fight])
                yield from self._link(row)
            yield from self._indexes(derived, start, self.head.seq)
            self._advance(len(page))
        # Index rows beyond the end are the trace of a tail that was cut off, unless it has grown.
        beyond = indexes.between(self.database, self.campaign.id, self.head.seq, 2**62)
        if any(row.seq > self.stream.head().seq for row in beyond):
            yield self.error(f"The indexes know of events after {self.head.seq}, which are gone.")
        if self.head.seq == 0:
            yield self.error("All of the campaign's events are gone.")

    def _link(self, row: Row) -> Iterator[Remark]:
        expected, fault = self.head.seq + 1, None
        if not isinstance(row.seq, int) or row.seq < expected:
            self.broken_at = self.broken_at or expected
            yield self.error(f"An event has the impossible number {row.seq!r}.", *row[2:4])
            return
        if row.seq > expected:
            which = f"Events {expected} to {row.seq - 1} are" if row.seq > expected + 1 else ""
            fault = f"{which or f'Event {expected} is'} missing from the chain."
        elif digest(self.head.hash, row) != row.hash:
            fault = f"Event {row.seq} ({row.type}) does not match its hash: it has been changed."
        if fault:
            self.broken_at = self.broken_at or expected
            yield self.error(fault, row.fight, row.entry)
        self.head = ChainEnd(row.seq, row.hash)
        if isinstance(row.fight, int) and row.fight != ROSTER:
            self.spans[row.fight] = (self.spans.get(row.fight, (row.seq,))[0], row.seq)

    def _indexes(self, derived: set[indexes.IndexRow], after: int, until: int) -> Iterator[Remark]:
        stored = indexes.between(self.database, self.campaign.id, after, until)
        if self._as_changed(derived) != stored:
            self._read_changes()
        for row in sorted(self._as_changed(derived) ^ stored, key=lambda r: str(r.seq).zfill(20)):
            table = indexes.TABLES[type(row)].name
            yield self.error(WRONG.format(table, f"event {row.seq}"), getattr(row, "fight", None))

    def _as_changed(self, derived: set[indexes.IndexRow]) -> set[indexes.IndexRow]:
        return set(filter(None, map(self.changes.applied, derived)))

    def _read_changes(self) -> None:
        with suppress(Damaged, codec.TooNew):  # It is reported when the roster is read.
            self.changes = indexes.fight_changes(self.database, self.campaign.id)
        self.names |= self.changes.names

    def checkpoint_fault(self, campaign: str, seq: int, promised: str) -> str | None:
        if campaign != self.campaign.id[:8]:
            return "The checkpoint is of another campaign."
        if seq > self.head.seq:
            return f"The log was cut off at event {self.head.seq}, before the checkpoint at {seq}."
        intact = self.broken_at is None or self.broken_at > seq
        if not (intact and str(self.stream.hash_at(seq))[:32] == promised):
            return f"The checkpoint does not hold: something up to event {seq} has been changed."
        return None

    def _advance(self, rows: int) -> None:
        self.done += rows
        self.progress(min(self.done, self.total), self.total)

    def roster(self, only: int | None) -> Iterator[Remark]:
        roster, events = Roster(), dict[int, RosterEvent]()
        try:
            for row in unchecked_rows(self.stream, ROSTER, self.head.seq):
                events[row.entry] = event = codec.decode_roster(row)
                if isinstance(event, Verdict) and not event.is_awaited_in(roster):
                    yield self.error(f"Event {row.seq} settles a challenge that was not open.")
                if isinstance(event, Challenged | Verdict):
                    roster = event.evolve(roster)
                elif isinstance(event, RosterUndo):
                    roster = folded(events)
                    yield from self._undo_on_the_roster(event, events) if only is None else ()
        except codec.TooNew as error:
            self.too_new = error
        except StoreError as error:
            yield self.error(sentence(error))
        for challenge in roster.challenges.values():
            made = challenge.made
            severity: Severity = "info" if challenge.verdict else "warning"
            if only in (None, made.fight):
                said = challenges.in_words(challenge)
                yield Remark(severity, said, self.names.get(made.fight), made.entry)

    def _undo_on_the_roster(
        self, undo: RosterUndo, events: dict[int, RosterEvent]
    ) -> Iterator[Remark]:
        named = [events.get(number) for number in undo.events]
        if None in named or 1 in undo.events:
            yield self.error("An undo names an event of the roster that cannot be undone.")
            return
        signed = f"by {undo.meta.by} at {undo.meta.at}"
        if isinstance(undo, RosterRedo):
            yield Remark("info", f"Redo of the last undo outside a fight {signed}.")
            return
        things = [f"the start of {self.names[n]}" for n in undo.fights if n in self.real_fights]
        things += dict.fromkeys(event.in_brief for event in named if event)
        yield Remark("info", f"Undo of {listed(things) or 'an entry between fights'} {signed}.")

    def pools_set(self) -> Iterator[Remark]:
        """A pool with no maximum takes any new value that its sheet is given."""
        campaign, latest = self.campaign, dict[str, Character]()
        for seq, saved in campaign.roster_events():
            if isinstance(saved, CharacterSaved):
                new, signed = saved.character, f"by {saved.meta.by} at {saved.meta.at}"
                for pool, before, after in pools_set_by(
                    campaign, latest.get(new.id, new), new, seq
                ):
                    what = f"{new.name}'s {campaign.system.pools[pool].label} set on the sheet"
                    yield Remark("info", f"{what}, from {before} to {after}, {signed}.")
                latest[new.id] = new

    def fights(self, numbers: list[int], processes: int, *, is_sound: bool) -> Iterator[Remark]:
        """A summary is checked only while all else is sound, since it is made from the rest."""
        campaign, tasks = self.campaign, list(map(self._task, numbers))
        sizes = [self.spans[number][1] - self.spans[number][0] + 1 for number in numbers]
        processes = min(processes, len(tasks), sum(sizes) // ROWS_FOR_A_PROCESS)
        results = (
            check_in_processes(campaign, tasks, processes)
            if processes > 1 and is_sound and not self.database.is_in_a_transaction
            else (check_fight(campaign, task) for task in tasks)
        )
        for task, size, checked in zip(tasks, sizes, results, strict=True):
            remarks, of_its_summary = checked.remarks, checked.of_its_summary
            if is_sound and _is_sound(remarks):
                remarks += (
                    check_summary(campaign, task) if of_its_summary is None else of_its_summary
                )
            is_sound = is_sound and _is_sound(remarks)
            self.entries += checked.entries
            self.too_new = codec.TooNew(checked.too_new) if checked.too_new else self.too_new
            self._advance(size)
            yield from remarks

    def _task(self, number: int) -> Task:
        later = (n for n in count(number + 1) if n not in self.changes.undone)
        following, is_undone = self.spans.get(next(later)), number in self.changes.undone
        overlaps = following is not None and following[0] < self.spans[number][1]
        may_be_stale = overlaps and self.broken_at is None and not is_undone
        name = self.names.get(number, f"fight {number}")
        return Task(number, name, self.head.seq, may_be_stale, is_undone)

    def stray_summaries(self) -> Iterator[Remark]:
        for name in summaries.beyond_the_newest(self.database, self.campaign.id):
            yield self.error(WRONG.format(name, "a fight that is not over"))
