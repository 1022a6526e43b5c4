"""Checking a campaign: the chain, the guards, the indexes, and every entry against the rules."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from combatlog.engine.history.review import Severity, review
from combatlog.engine.history.roster import Challenged, CharacterSaved, Roster, Verdict
from combatlog.engine.history.timeline import Timeline
from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.errors import CombatlogError, Refused
from combatlog.service import challenges, summing_up
from combatlog.service.characters import pools_set_by
from combatlog.service.checkpoints import CHECKPOINT
from combatlog.service.log import Campaign
from combatlog.service.openings import stale_openings
from combatlog.service.progress import Progress, quietly
from combatlog.service.reader import add_stored
from combatlog.store import codec, guards, indexes, summaries
from combatlog.store.chain import ROSTER, ChainEnd, Row, digest
from combatlog.store.drivers import tolerate_bad_text
from combatlog.store.errors import Damaged, StoreError

MOST_ERRORS = 100
"""Of each kind. Past that many, the rest say nothing new."""

_WRONG = "The index table {} is wrong about {}. `reindex` rebuilds it."


class Remark(NamedTuple):
    severity: Severity
    message: str
    fight: str | None = None
    entry: int | None = None


class Audit(NamedTuple):
    findings: list[Remark]
    events: int
    entries: int
    fights: int
    checkpoint: int | None = None
    """The event up to which a checkpoint was found to hold."""

    @property
    def ok(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)

    def as_data(self) -> dict[str, object]:
        findings = [finding._asdict() for finding in self.findings]
        return {"ok": self.ok, **self._asdict(), "findings": findings}


def audit(
    campaign: Campaign,
    fight: str | int | None = None,
    *,
    checkpoint: str | None = None,
    progress: Progress = quietly,
) -> Audit:
    """The chain is always checked whole. With `fight`, only that fight is decided again."""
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
    for number in numbers:
        findings += auditor.fight(number)
        if all(finding.severity != "error" for finding in findings):
            findings += auditor.summary(number)
    findings += auditor.stray_summaries()
    if only is None and not auditor.too_new and all(each.severity != "error" for each in findings):
        findings += auditor.pools_set()
    findings = list(dict.fromkeys(findings))
    report = Audit(findings, auditor.head.seq, auditor.entries, len(numbers), held)
    if auditor.too_new and report.ok:  # It is no sign of tampering, but it cannot be vouched for.
        raise auditor.too_new
    return report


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
        self.new_names: dict[int, str] = {}
        """Read when the index first differs from the fights' own rows, as a renaming makes it."""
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
        if self._renamed(derived) != stored:
            self.new_names = self._read_new_names()
        for row in sorted(self._renamed(derived) ^ stored, key=lambda row: str(row.seq).zfill(20)):
            table = indexes.TABLES[type(row)].name
            yield self.error(_WRONG.format(table, f"event {row.seq}"), getattr(row, "fight", None))

    def _renamed(self, derived: set[indexes.IndexRow]) -> set[indexes.IndexRow]:
        return {
            row._replace(name=self.new_names.get(row.fight, row.name))
            if isinstance(row, indexes.FightRow)
            else row
            for row in derived
        }

    def _read_new_names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        for row in (row for page in self.stream.pages(ROSTER) for row in page):
            with suppress(Damaged, TypeError):  # It is reported when the roster is read.
                names.update(filter(None, [indexes.new_name(row)]))
        self.names |= names
        return names

    def checkpoint_fault(self, campaign: str, seq: int, promised: str) -> str | None:
        if campaign != self.campaign.id[:8]:
            return "The checkpoint is of another campaign."
        if seq > self.head.seq:
            return f"The log was cut off at event {self.head.seq}, before the checkpoint at {seq}."
        intact = self.broken_at is None or self.broken_at > seq
        if not (intact and str(self.stream.hash_at(seq))[:32] == promised):
            return f"The checkpoint does not hold: something up to event {seq} has been changed."
        return None

    def _rows(self, fight: int) -> Iterator[Row]:
        """Unchecked, since the chain has been, and as far as it was."""
        for page in self.stream.pages(fight):
            yield from (r for r in page if isinstance(r.seq, int) and r.seq <= self.head.seq)
            self._advance(len(page))

    def _advance(self, rows: int) -> None:
        self.done += rows
        self.progress(min(self.done, self.total), self.total)

    def roster(self, only: int | None) -> Iterator[Remark]:
        roster = Roster()
        try:
            for row in self._rows(ROSTER):
                event = codec.decode_roster(row)
                if isinstance(event, Verdict) and not event.is_awaited_in(roster):
                    yield self.error(f"Event {row.seq} settles a challenge that was not open.")
                if isinstance(event, Challenged | Verdict):
                    roster = event.evolve(roster)
        except codec.TooNew as error:
            self.too_new = error
        except StoreError as error:
            yield self.error(_sentence(error))
        for challenge in roster.challenges.values():
            made = challenge.made
            severity: Severity = "info" if challenge.verdict else "warning"
            if only in (None, made.fight):
                said = challenges.in_words(challenge)
                yield Remark(severity, said, self.names.get(made.fight), made.entry)

    def pools_set(self) -> Iterator[Remark]:
        """A pool with no maximum takes any new value that its sheet is given."""
        campaign, latest = self.campaign, dict[str, Character]()
        for row in campaign.stream.rows(ROSTER):
            if isinstance(saved := codec.decode_roster(row), CharacterSaved):
                new, signed = saved.character, f"by {saved.meta.by} at {saved.meta.at}"
                for pool, before, after in pools_set_by(
                    campaign, latest.get(new.id, new), new, row.seq
                ):
                    what = f"{new.name}'s {campaign.system.pools[pool].label} set on the sheet"
                    yield Remark("info", f"{what}, from {before} to {after}, {signed}.")
                latest[new.id] = new

    def fight(self, number: int) -> Iterator[Remark]:
        name = self.names.get(number, f"fight {number}")
        timeline = Timeline(self.campaign.system)
        commits = (commit for commit, _ in codec.decode(timeline.system, self._rows(number)))
        try:
            add = lambda commit: add_stored(timeline, commit, number)  # noqa: E731
            for severity, entry, message in review(timeline, commits, add):
                yield Remark(severity, message, name, entry)
            yield from self._later_openings(number)
        except codec.TooNew as error:
            self.too_new = error
            yield Remark("warning", str(error), name)
        except CombatlogError as error:
            where = error.entry if isinstance(error, Damaged) else timeline.next_number
            yield self.error(_sentence(error), number, where)
        self.entries += len(timeline.commits)

    def summary(self, number: int) -> Iterator[Remark]:
        """If something was recorded during the comparing, that may be why they differ."""
        database, campaign = self.database, self.campaign
        while number <= summaries.reach(database, campaign.id):
            head, stored = self.stream.head(), summaries.get(database, campaign.id, number)
            made = summing_up.summary_of(campaign.fight(number))
            if stored == made:
                return
            if head == self.stream.head():
                parts = zip(summaries.TABLES, stored or [None] * len(made), made, strict=True)
                wrong = (table.name for table, theirs, ours in parts if theirs != ours)
                yield from (self.error(_WRONG.format(name, "this fight"), number) for name in wrong)
                return

    def stray_summaries(self) -> Iterator[Remark]:
        for name in summaries.beyond_the_newest(self.database, self.campaign.id):
            yield self.error(_WRONG.format(name, "a fight that is not over"))

    def _later_openings(self, number: int) -> Iterator[Remark]:
        """Only a fight that was written to after the next had begun can have left it stale."""
        following = self.spans.get(number + 1)
        if following and following[0] < self.spans[number][1] and self.broken_at is None:
            for stale in stale_openings(self.campaign.fight(number)):
                yield Remark("warning", str(stale), stale.fight, stale.entry)


def _sentence(error: CombatlogError) -> str:
    if isinstance(error, Damaged):
        return f"{error.problem[0].upper()}{error.problem[1:]}."
    return str(error)
