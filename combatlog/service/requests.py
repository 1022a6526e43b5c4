"""Writes that come over a network, where an answer can be lost and a writer can be out of date.

Nothing is kept but the log. A key goes into the meta of what it records, and the answer is read
back from the log as it stood just then, by the same code the first time and on every retry.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from combatlog.engine.combat.lineup import Change
from combatlog.engine.history.rework import Rework
from combatlog.engine.history.roster import CharacterSaved, Roster, RulesSet
from combatlog.engine.history.timeline import Correction, Meta, Timeline, walk
from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.errors import Refused
from combatlog.service.log import Campaign, Fight, Recorded
from combatlog.store import codec, indexes
from combatlog.store.chain import ROSTER
from combatlog.store.indexes import RequestRow


class KeyReused(Refused):
    def __init__(self) -> None:
        super().__init__("That Idempotency-Key was used for another request. Send a new key.")


class MovedOn(Refused):
    def __init__(self, fight: str, expected: int, latest: int) -> None:
        super().__init__(f"{fight} is at entry {latest}, not {expected}. Read it and try again.")
        self.latest = latest


class Signature(NamedTuple):
    token: str
    key: str | None
    request: str
    """A digest of all that was asked."""


class Receipt(NamedTuple):
    """What one request stored. Nothing that is recorded later changes it."""

    campaign: Campaign
    rows: list[RequestRow]
    """The first row of each entry and of each change to the roster."""
    is_repeat: bool = False

    def recorded(self) -> Recorded | None:
        """Its last entry. One between fights may have needed others before it."""
        rows = [row for row in self.rows if row.fight != ROSTER]
        return _as_it_was(self.campaign.fight(rows[-1].fight), rows[-1].entry) if rows else None

    def roster(self) -> Roster:
        if not self.rows:
            return self.campaign.roster()
        roster, stored = Roster(), self.campaign.stream.rows(ROSTER)
        for row in takewhile(lambda row: row.seq <= self.rows[-1].seq, stored):
            roster = codec.decode_roster(row).evolve(roster)
        return roster

    def character(self, typed: str) -> Character:
        """The one that it added or changed, who was called `typed` until then."""
        ours = {row.seq for row in self.rows}
        for row in self.campaign.stream.rows(ROSTER):
            if row.seq in ours and isinstance(saved := codec.decode_roster(row), CharacterSaved):
                return saved.character
        if (recorded := self.recorded()) and isinstance(recorded.entry.action, Change):
            return recorded.state[recorded.entry.action.edits[0].who].character
        return self.roster().find(typed)

    def meta(self) -> Meta:
        first = self.rows[0]
        if first.fight != ROSTER:
            return self.campaign.fight(first.fight).timeline().commits[first.entry - 1].entry.meta
        row = next(row for row in self.campaign.stream.rows(ROSTER) if row.seq == first.seq)
        return codec.decode_roster(row).meta


def once(campaign: Campaign, signature: Signature, write: Callable[[], object]) -> Receipt:
    """Run `write` under the campaign's lock, unless its key shows that it has been run."""
    log, key = campaign.log, signature.key
    with campaign.writing():
        if key and (rows := indexes.requests(log.database, campaign.id, key)):
            first = Receipt(campaign, rows, is_repeat=True)
            if first.meta().request != signature.request:
                raise KeyReused
            return first
        head = campaign.stream.head()
        log.signature = signature._asdict() if key else {"token": signature.token}
        try:
            write()
            if key and campaign.stream.head() == head:
                # It changed nothing, but a late retry might, so the key needs an event to live in.
                campaign.add_to_roster(RulesSet(meta=log.meta(), rules=campaign.roster().rules))
        finally:
            log.signature = {}
        firsts = (r for r in campaign.stream.rows(after=head) if not (r.position or r.revision))
        rows = [RequestRow(r.campaign, r.seq, key or "", r.fight, r.entry) for r in firsts]
        return Receipt(campaign, rows)


def expect(fight: Fight | None, entry: int | None) -> None:
    """Refuse unless `entry` is still the fight's latest. For the `write` of `once` to call."""
    if entry is None:
        return
    latest = len(fight.timeline().commits) if fight else 0
    if latest != entry:
        raise MovedOn(fight.name if fight else "The campaign", entry, latest)


def _as_it_was(fight: Fight, number: int) -> Recorded:
    *earlier, commit = fight.timeline().commits[:number]
    timeline, entry = Timeline(fight.campaign.system, earlier), commit.entry
    old, before = tuple(timeline), timeline.state
    if entry.after is not None:
        before = timeline.state_before(timeline.place_after(entry.after))
    timeline.add(commit)
    rewrites = entry.after is not None or isinstance(entry.action, Correction)
    rework = Rework(State(timeline.system), old, tuple(timeline)) if rewrites else None
    return Recorded(fight, next(walk(before, [entry])), timeline.state, rework)
