"""Which entries the players know of, and in which revision."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.combat.actions import Note
from combatlog.engine.history.comparing import same_outcome
from combatlog.engine.history.timeline import Entry, Redo, Timeline, Undo
from combatlog.engine.kernel.characters import original
from combatlog.engine.kernel.core import Inputs


class Told(NamedTuple):
    entry: Entry
    first: Entry
    """As it was first recorded."""
    is_secret: bool
    is_undecided: bool = False
    """Whether an open correction has changed it after a secret one did. No stored revision is
    free of the secret, so it has the open inputs, and must be decided again from those."""


class Hidden:
    """What a whole fight shows to be kept from the players."""

    def __init__(self, timeline: Timeline) -> None:
        self.entries: set[int] = set()
        """Those that were marked secret, those that follow from them, and notes that are undone."""
        self.npcs: set[str] = set()
        """Whoever is one at any time in it."""
        self.has_rewritten = False
        """Whether a secret has changed an earlier entry."""
        self._timeline, self._read = timeline, 0
        self._sheets_seen: set[str] = set()
        self._undone_notes: set[int] = set()

    def catch_up(self) -> bool:
        """Take in the new commits, and say whether they change what was hidden in the old."""
        new, self._read = self._timeline.commits[self._read :], len(self._timeline.commits)
        before = self.npcs & self._sheets_seen, self.has_rewritten, set(self._undone_notes)
        for entry, revisions in new:
            self._follow_undone_notes(entry)
            if entry.meta.secret or self.entries & {1, entry.action.follows_from}:
                self.entries.add(entry.number)
                self.has_rewritten |= bool(revisions) or isinstance(entry.action, Undo)
        sheets = list(
            _sheets(entry for commit in new for entry in (commit.entry, *commit.revisions))
        )
        if all(commit.only_adds for commit in new):
            self.npcs |= {who for who, is_npc in sheets if is_npc}
        else:
            self.npcs = {who for who, is_npc in _sheets(self._timeline) if is_npc}
        now = self.npcs & self._sheets_seen, self.has_rewritten, self._undone_notes
        self._sheets_seen.update(who for who, _ in sheets)
        return now != before

    def _follow_undone_notes(self, entry: Entry) -> None:
        """A note that was meant to be secret can be taken from the players by undoing it."""
        action = entry.action
        if not isinstance(action, Undo) or entry.meta.secret:
            return
        if isinstance(action, Redo):
            self.entries -= self._undone_notes & {action.restores}
            self._undone_notes -= {action.restores}
        elif isinstance(self._timeline[action.entry].action, Note):
            self._undone_notes |= {action.entry} - self.entries
            self.entries.add(action.entry)


def _sheets(entries: Iterable[Entry]) -> Iterator[tuple[str, bool]]:
    """Whose each is, and whether it is an NPC's."""
    for entry in entries:
        for event in entry.events:
            if isinstance(event, ev.Joined | ev.SheetChanged):
                yield original(event.character.id), event.character.is_npc


def open_story(timeline: Timeline, secret: Collection[int]) -> list[Told]:
    """In the order of the story. A secret correction leaves an open entry as it was."""
    commits = timeline.commits
    told = {e.number: Told(e, e, e.number in secret) for e, _ in commits}
    true = {entry.number: [entry] for entry, _ in commits}
    undone: set[int] = set()
    for entry, _ in commits:
        if isinstance(entry.action, Undo) and entry.number not in secret:
            undone.add(entry.action.entry)
            undone -= {entry.action.restores} if isinstance(entry.action, Redo) else set()
    for entry, revisions in commits:
        if isinstance(entry.action, Redo):
            for revision in commits[entry.action.restores - 1].revisions:
                true[revision.number].append(revision)
        elif isinstance(entry.action, Undo):
            for revision in commits[entry.action.entry - 1].revisions:
                true[revision.number].pop()
        for revision in revisions:
            number = revision.number
            if entry.number not in secret and entry.number not in undone:
                told[number] = _corrected(told[number], true[number][-1], revision)
            true[number].append(revision)
    for number in undone:
        taken_back = told[number].first._replace(events=(), undone=True)
        told[number] = told[number]._replace(entry=taken_back, is_undecided=False)
    # A secret entry is read only for the time that it took, which must be as it now stands.
    return [
        told[entry.number]._replace(entry=entry) if entry.number in secret else told[entry.number]
        for entry in timeline
    ]


def _corrected(told: Told, was: Entry, now: Entry) -> Told:
    """What the players know of an entry, once an open correction has made it `now`."""
    if told.entry == was:
        return told._replace(entry=now)
    if (was.inputs, was.moot) == (now.inputs, now.moot) and same_outcome(was.events, now.events):
        return told
    known, old, new = (_as_plain(each.inputs) for each in (told.entry, was, now))
    changed = _with_change(known, old, new)
    inputs = Inputs(
        told.entry.action.but(**changed["action"]),
        tuple(changed["rolls"].values()),
        *(changed[name] for name in ("edits", "rules", "void")),
    )
    entry = told.entry._replace(inputs=inputs, revision=now.revision)
    return told._replace(entry=entry, is_undecided=True)


def _as_plain(inputs: Inputs) -> dict[str, Any]:
    rolls = {roll.key: roll for roll in inputs.rolls}
    return inputs._asdict() | {"action": dict(inputs.action), "rolls": rolls}


def _with_change(known: Any, old: Any, new: Any) -> Any:
    """`known`, with no more done to it than turned `old` into `new`."""
    if old == new:
        return known
    if all(isinstance(each, dict) for each in (known, old, new)):
        kept = {key: value for key, value in known.items() if key in new or key not in old}
        return kept | {
            key: _with_change(known.get(key), old.get(key), value)
            for key, value in new.items()
            if key not in old or old[key] != value
        }
    if known != old and all(type(each) is tuple for each in (known, old, new)):
        kept_items = (item for item in known if item in new or item not in old)
        return (*kept_items, *(item for item in new if item not in old))
    return new
