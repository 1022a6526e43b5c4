"""Following a fight as the players do, and taking only what is new as it grows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from combatlog.engine.history.players.open_fight import Background
from combatlog.engine.history.players.story import Hidden, Told
from combatlog.engine.history.players.watcher import Watcher
from combatlog.engine.history.timeline import Commit, Entry, Step, Timeline
from combatlog.engine.kernel.core import State


class Watched(NamedTuple):
    steps: list[Step]
    state: State
    """Now. It can be ahead of the last step, since the players' pools are always true."""
    open_state: State
    """For working out what they know later on. It has the sheets of NPCs."""
    latest_entry: int


class Watch:
    """It holds for as long as its background does."""

    def __init__(self, timeline: Timeline, background: Background) -> None:
        self.timeline, self._background, self._hidden = timeline, background, Hidden(timeline)
        self._start_again()

    def _start_again(self) -> None:
        self._watcher, self._read = self._new_watcher(), 0
        self._steps: list[Step] = []
        self._then, self._watcher_then = Timeline(self.timeline.system), self._new_watcher()
        self._steps_then: list[Step] = []

    def _new_watcher(self) -> Watcher:
        return Watcher(self.timeline.system, self._hidden, self._background)

    @contextmanager
    def _catching_up(self) -> Iterator[None]:
        """The background can fail in mid-entry, and half an entry is of no use later."""
        if self._hidden.catch_up():
            self._start_again()
        try:
            yield
        except BaseException:
            self._start_again()
            raise

    def corrected(self) -> Watched:
        with self._catching_up():
            self._follow(self.timeline)
        watcher, latest = self._watcher, max(self._watcher.listed, default=0)
        return Watched(self._steps, watcher.seen(self.timeline.state), watcher.fight.state, latest)

    def _follow(self, timeline: Timeline) -> None:
        if all(commit.only_adds for commit in timeline.commits[self._read :]):
            seen = (self._watcher.take(self._told(s.entry), s) for s in timeline.steps(self._read))
            self._steps = [*self._steps, *filter(None, seen)]
        else:
            self._watcher = self._new_watcher()
            self._steps = self._watcher.follow(timeline)
        self._read = len(timeline.commits)

    def as_played(self) -> list[Step]:
        """Each entry as the players saw it at the time."""
        with self._catching_up():
            for commit in self.timeline.commits[len(self._then.commits) :]:
                if step := self._played(commit):
                    self._steps_then.append(step)
        return list(self._steps_then)

    def _played(self, commit: Commit) -> Step | None:
        entry, then, before = commit.entry, self._then, self._then.state
        then.add(commit)
        if commit.only_adds:
            return self._watcher_then.take(self._told(entry), Step(entry, before, then.state))
        step = None
        if entry.after is None:
            self._watcher_then.listed = {each.entry.number for each in self._steps_then}
            step = self._watcher_then.take(self._told(entry), Step(entry, before, before))
        self._watcher_then = self._new_watcher()
        again = {each.entry.number: each for each in self._watcher_then.follow(then)}
        step = step or again.get(entry.number)
        return step and step._replace(after=self._watcher_then.seen(then.state))

    def _told(self, entry: Entry) -> Told:
        return Told(entry, entry, entry.number in self._hidden.entries)
