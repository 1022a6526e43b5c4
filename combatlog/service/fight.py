"""One fight: reading it, and recording into it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from combatlog.engine.actions import Action, Play
from combatlog.engine.changes import flag
from combatlog.engine.dispute import Rework, rework
from combatlog.engine.drafts import Draft
from combatlog.engine.errors import Refused
from combatlog.engine.state import State
from combatlog.engine.system import System
from combatlog.engine.timeline import Commit, Entry, Step, Timeline, walk
from combatlog.service.reader import Reader, Tip
from combatlog.store import codec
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
    """It was forgotten at the time, and goes in after that entry. That needs a `reason`."""
    reason: str | None = None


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
        self._reader = Reader(campaign.stream, campaign.system, self.number)
        self._epoch = campaign.epoch

    def timeline(self) -> Timeline:
        """Up to date with whatever anyone has recorded."""
        timeline = self._current_reader().timeline()
        self._check_it_exists()
        return timeline

    def tip(self) -> Tip:
        tip = self._current_reader().tip()
        self._check_it_exists()
        return tip

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`."""
        return self.tip().state if at is None else self.timeline().step(at).after

    def last_written(self) -> int:
        self.tip()
        return self._reader.end.seq

    def _current_reader(self) -> Reader:
        if self._epoch is not self.campaign.epoch:
            self._reader.restart()
            self._epoch = self.campaign.epoch
        return self._reader

    def _check_it_exists(self) -> None:
        if not (self._reader.end.seq or self.is_starting):
            raise Damaged(f"the index lists {self.name}, which has no events")

    def is_superseded(self) -> bool:
        """Whether a later fight has started, which ends this one."""
        newest = self.campaign.newest(interludes=self.is_interlude)
        return newest is not None and newest.number > self.number

    def draft(self, action: Action, how: Recording = Recording()) -> Draft:
        """The entry that an action would make. Nothing is stored, and no lock is held."""
        draft = Draft.of(*self._place_for(action, how), Play(action), self.campaign.log.die)
        return draft.rolled_out(self.campaign.log.die, everything=how.auto)

    def record(self, action: Action | Draft, how: Recording = Recording()) -> Recorded:
        meta = self.campaign.log.meta(secret=how.secret, note=how.note, reason=how.reason)
        with self.campaign.writing():
            if isinstance(action, Draft):  # The fight may have moved on since it was drafted.
                draft = Draft(*self._place_for(action.play.action, how), action.play)
            else:
                draft = self.draft(action, how)
                if action.needs_dice and not (draft.play.rolls or action.overrules or how.auto):
                    raise Refused("The attack has no dice. Give --roll DICE, --auto or --outcome.")
            version = self.campaign.system.version
            entry = Entry(draft.number, draft.play, draft.events(), meta, version, after=how.after)
            step = next(walk(draft.state, [entry]))
            if how.after is None:
                self.commit(Commit(entry))
                return Recorded(self, step, step.after)
            changes = rework(self.timeline(), {}, entry)
            self.commit(Commit(entry, changes.revisions(entry.number)))
            return Recorded(self, step, changes.after, changes)

    def commit(self, commit: Commit) -> None:
        """Append. The campaign's lock must have been held since the fight was last read."""
        rows = self.campaign.append(codec.encode(self.number, commit))
        # Nothing is committed that does not read back as it was meant.
        if [stored for stored, _ in codec.decode(self.campaign.system, rows)] != [commit]:
            raise StoreError("That entry would not read back as it was written, so it was dropped.")
        self._reader.take(rows)

    def _place_for(self, action: Action, how: Recording) -> tuple[State, int]:
        """The state that a new entry is decided in, and its number."""
        if how.after is not None:
            if how.reason is None:
                raise Refused("To put in what was forgotten, --after needs its --reason TEXT.")
            timeline = self.timeline()
            return timeline.state_before(timeline.place_after(how.after)), timeline.next_number
        state, entries = self.tip()
        if not action.after_the_end and (state.ended or self.is_superseded()):
            advice = "Start another, or put in what was forgotten with --after N --reason TEXT."
            raise Refused(f"{self.name} has ended. {advice}")
        return state, entries + 1
