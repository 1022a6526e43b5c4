"""Which entries the players know of, and in which revision."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from combatlog.engine.combat.lineup import Join
from combatlog.engine.history.timeline import Amend, Commit, Entry, Timeline, Undo, Void
from combatlog.engine.kernel.core import Action


class Told(NamedTuple):
    entry: Entry
    first: Entry
    """As it was first recorded."""
    is_secret: bool
    has_secret_inputs: bool = False
    """Whether it was amended in secret before it was amended in the open."""


def secret_entries(commits: Iterable[Commit]) -> set[int]:
    """Those that were marked so, and those that follow from them."""
    secret: set[int] = set()
    for entry, _ in commits:
        if entry.meta.secret or secret & {1, entry.action.follows_from}:
            secret.add(entry.number)
    return secret


def open_story(timeline: Timeline, secret: Collection[int]) -> list[Told]:
    """In the order of the story. A secret correction leaves an open entry as it was."""
    commits = timeline.commits
    told = {e.number: Told(e, e, e.number in secret) for e, _ in commits}
    undos = (entry for entry, _ in commits if entry.number not in secret)
    undone = {entry.action.entry for entry in undos if isinstance(entry.action, Undo)}
    secretly_about: dict[int, Collection[int]] = {}
    for entry, revisions in commits:
        about = _about(entry.action)
        if isinstance(entry.action, Undo):
            secretly_about.pop(entry.action.entry, None)
        if entry.number in secret:
            secretly_about[entry.number] = about
            continue
        for revision in () if entry.number in undone else revisions:
            was = told[revision.number]
            if not any(revision.number in each for each in secretly_about.values()):
                told[revision.number] = was._replace(entry=revision, has_secret_inputs=False)
            elif revision.number in about and not isinstance(revision.action, Join):
                known = was.entry.inputs
                inputs = revision.inputs._replace(edits=known.edits, rules=known.rules)
                told[revision.number] = Told(
                    revision._replace(inputs=inputs), was.first, was.is_secret, True
                )
    for number in undone:
        taken_back = told[number].first._replace(events=(), undone=True)
        told[number] = told[number]._replace(entry=taken_back)
    # A secret entry is read only for the time that it took, which must be as it now stands.
    return [
        told[entry.number]._replace(entry=entry) if entry.number in secret else told[entry.number]
        for entry in timeline
    ]


def _about(action: Action) -> Collection[int]:
    """The entries whose inputs a correction changes."""
    if isinstance(action, Amend) and not action.let_stand:
        return action.revised
    return [action.entry] if isinstance(action, Void) else []
