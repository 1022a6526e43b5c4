"""One fight: reading it, and recording into it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from combatlog.engine.actions import Action, Play
from combatlog.engine.changes import flag
from combatlog.engine.dispute import Rework, rework
from combatlog.engine.drafts import Draft
from combatlog.engine.errors import CombatlogError, Refused
from combatlog.engine.state import State
from combatlog.engine.system import System
from combatlog.engine.timeline import Commit, Entry, Step, Timeline, walk
from combatlog.store import codec
from combatlog.store.chain import Link
from combatlog.store.errors import Damaged, StoreError
from combatlog.store.indexes import FightRow

if TYPE_CHECKING:
    from combatlog.service.campaign import Campaign


class Recording(NamedTuple):
    """How an action is to be recorded."""

    auto: bool = False
    """Have the program roll all the dice that were not given."""
    secret: bool = False
    note: str | None = None
    after: int | None = None
    reason: str | None = None
    """With `after`: it was forgotten at the time, and goes in after that entry."""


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


def action_of(system: System, command: str, options: Mapping[str, Any]) -> Action:
    """The action of a command, from its options as typed."""
    if command not in system.actions:
        raise Refused(f"`{command}` is not part of {system.title}.")
    kind = system.actions[command]
    for option in options:
        if option not in kind.model_fields:
            raise Refused(f"{flag(option)} is not an option of `{command}` in {system.title}.")
    return kind.typed(options)


class Fight:
    def __init__(self, campaign: Campaign, row: FightRow) -> None:
        self.is_starting = False
        self.campaign = campaign
        self.row = row
        self.number, self.name, self.is_interlude = row.fight, row.name, row.interlude
        self._restart()

    def _restart(self) -> None:
        self._timeline, self.end = Timeline(self.campaign.system), Link()
        self._epoch = self.campaign.epoch

    def timeline(self) -> Timeline:
        """Up to date with whatever anyone has recorded."""
        if self._epoch is not self.campaign.epoch:
            self._restart()
        rows = self.campaign.stream.rows(self.number, self.end)
        try:
            for commit, last in codec.decode(self.campaign.system, rows):
                add_stored(self._timeline, commit, self.number)
                self.end = Link(last.seq, last.hash)
        except BaseException:
            self._restart()
            raise
        if not (self._timeline.commits or self.is_starting):
            raise Damaged(f"the index lists {self.name}, which has no events")
        return self._timeline

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`."""
        return self.timeline().state if at is None else self.timeline().step(at).after

    def last_written(self) -> int:
        self.timeline()
        return self.end.seq

    def is_superseded(self) -> bool:
        """Whether a later fight has started, which ends this one."""
        newest = self.campaign.newest(interludes=self.is_interlude)
        return newest is not None and newest.number > self.number

    def draft(self, action: Action, how: Recording = Recording()) -> Draft:
        """The entry that an action would make. Nothing is stored, and no lock is held."""
        timeline = self.timeline()
        state = self._state_for(timeline, action, how)
        draft = Draft.of(state, timeline.next_number, Play(action), self.campaign.log.die)
        return draft.rolled_out(self.campaign.log.die, everything=how.auto)

    def record(self, action: Action | Draft, how: Recording = Recording()) -> Recorded:
        meta = self.campaign.log.meta(secret=how.secret, note=how.note, reason=how.reason)
        with self.campaign.writing():
            if isinstance(action, Draft):
                timeline = self.timeline()
                state = self._state_for(timeline, action.play.action, how)
                draft = action._replace(state=state, number=timeline.next_number)
            else:
                draft, timeline = self.draft(action, how), self._timeline
                if action.needs_dice and not (draft.play.rolls or action.overrules or how.auto):
                    raise Refused("It has no dice. Give --roll DICE, --auto, or an --outcome.")
            version = timeline.system.version
            entry = Entry(draft.number, draft.play, draft.events(), meta, version, after=how.after)
            changes = None if how.after is None else rework(timeline, {}, entry)
            self.commit(Commit(entry, changes.revisions(entry.number) if changes else ()))
        return Recorded(self, next(walk(draft.state, [entry])), timeline.state, changes)

    def commit(self, commit: Commit) -> None:
        """Append, under the campaign's lock and with the timeline up to date."""
        rows = self.campaign.append(codec.encode(self.number, commit))
        # Nothing is committed that does not read back as it was meant.
        if [stored for stored, _ in codec.decode(self.campaign.system, rows)] != [commit]:
            raise StoreError("That entry would not read back as it was written, so it was dropped.")
        self._timeline.add(commit)
        self.end = Link(rows[-1].seq, rows[-1].hash)

    def _state_for(self, timeline: Timeline, action: Action, how: Recording) -> State:
        if (how.after is None) != (how.reason is None):
            raise Refused("--after and --reason go together, to put in what was forgotten.")
        if how.after is not None:
            return timeline.state_before(timeline.place_after(how.after))
        if not action.after_the_end and (timeline.state.ended or self.is_superseded()):
            advice = "Start another, or put in what was forgotten with --after N --reason TEXT."
            raise Refused(f"{self.name} has ended. {advice}")
        return timeline.state


def add_stored(timeline: Timeline, commit: Commit, fight: int) -> None:
    """Add a commit from the log, which has its hashes right but may still have been forged."""
    number = commit.entry.number
    if number != timeline.next_number:
        raise Damaged(f"entry {timeline.next_number} is missing", fight, timeline.next_number)
    try:
        timeline.add(commit)
    except (CombatlogError, LookupError, ArithmeticError):
        raise Damaged(f"entry {number} does not follow from those before", fight, number) from None
