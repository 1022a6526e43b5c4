"""What-if, amend, void and undo."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from combatlog.engine.combat.lineup import Change, Start
from combatlog.engine.history.changes import Changes, changed_inputs
from combatlog.engine.history.rework import Rework, rework, voiding
from combatlog.engine.history.timeline import Amend, Commit, Correction, Entry, Undo, Void, decided
from combatlog.engine.kernel.core import Action, Inputs, State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.proposals import Proposal
from combatlog.service import characters, wounds
from combatlog.service.log import Fight
from combatlog.service.recording import Recording, meta_of
from combatlog.service.view import knowledge_of


class Finding(NamedTuple):
    fight: Fight
    rework: Rework
    changes: tuple[str, ...] = ()
    about: int | None = None
    """The entry that the changes are to, if they are not to the whole fight."""
    revised: tuple[int, ...] = ()
    entry: Entry | None = None
    """The entry that records it. A what-if has none."""
    stale: tuple[wounds.StaleOpening, ...] = ()


def what_if(fight: Fight, changes: Changes) -> Finding:
    """Decide the fight again with something changed. Nothing is stored."""
    timeline = fight.timeline()
    by_entry = changed_inputs(timeline, changes, fight.campaign.log.die)
    return Finding(
        fight,
        rework(timeline, by_entry),
        changes.in_words(timeline.system),
        changes.number(timeline),
        tuple(by_entry),
    )


def amend(
    fight: Fight,
    changes: Changes,
    reason: str,
    *,
    let_stand: bool = False,
    how: Recording = Recording(),
) -> Finding:
    """Store a what-if. With `let_stand` only the finding is stored, and the fight stands."""
    with fight.campaign.writing():
        finding = what_if(fight, changes)
        action = {
            "entry": finding.about,
            "changes": finding.changes,
            "reason": reason,
            "let_stand": let_stand,
            "changed": finding.rework.changed,
            "moot": finding.rework.moot,
            "revised": finding.revised,
        }
        return _store(finding, Amend.of(action), how, revise=not let_stand)


def void(fight: Fight, number: int, reason: str, how: Recording = Recording()) -> Finding:
    """Take an entry out. It stays in the log, and so does the time that it took."""
    with fight.campaign.writing():
        timeline = fight.timeline()
        entry = timeline[number]
        if isinstance(entry.action, Start):
            raise Refused("A fight's start cannot be voided.")
        if isinstance(entry.action, Correction):
            raise Refused(f"Entry {number} is a correction. `undo` takes back the latest one.")
        if entry.standing in ("void", "undone"):
            raise Refused(f"Entry {number} is already {entry.standing}.")
        finding = Finding(fight, rework(timeline, {number: voiding(timeline, number)}))
        with _roster_following(fight, entry, how):
            return _store(finding, Void.of({"entry": number, "reason": reason}), how, revise=True)


def undo(fight: Fight, how: Recording = Recording()) -> Finding:
    """Reverse the latest entry that is still in force."""
    with fight.campaign.writing():
        timeline = fight.timeline()
        undone = timeline.undoable()
        if undone is None:
            raise Refused(f"There is nothing left to undo in {fight.name}.")
        old = tuple(timeline)
        blank = Rework(State(timeline.system), old, old)
        about = timeline[undone.action.entry] if isinstance(undone.action, Void) else undone
        with _roster_following(fight, about, how):
            finding = _store(Finding(fight, blank), Undo(entry=undone.number), how, revise=False)
        timeline = fight.timeline()
        new = tuple(entry for entry in timeline if entry is not timeline.commits[-1].entry)
        return finding._replace(rework=blank._replace(new=new))


@contextmanager
def _roster_following(fight: Fight, entry: Entry, how: Recording) -> Iterator[None]:
    """A change in mid-fight went on the campaign's sheet too, so that follows it out and back in.

    Whatever has been changed again since is left alone.
    """
    if not isinstance(entry.action, Change):
        yield
        return
    campaign, ambiguous = fight.campaign, _ambiguous_names(fight)
    before = fight.state(), knowledge_of(campaign).watch(fight).open_state
    yield
    after = fight.state(), knowledge_of(campaign).watch(fight).open_state
    for who in dict.fromkeys(edit.who for edit in entry.action.edits):
        roster = campaign.roster()
        if who not in roster.characters or not all(who in s.everyone for s in (*before, *after)):
            continue
        true, known = (
            saved.following(was[who].character, now[who].character)
            for saved, was, now in zip(
                (roster.characters[who], roster.known[who]), before, after, strict=True
            )
        )
        with suppress(Refused):  # Its old name may have been taken.
            characters.save(campaign, true, Recording(signature=how.signature), [], known)
    for name in sorted(_ambiguous_names(fight) - ambiguous):
        raise Refused(f"That would leave two characters called {name}. Rename the other first.")


def _ambiguous_names(fight: Fight) -> set[str]:
    """Those that mean one character in the current fight, and another on the roster."""
    if fight.is_superseded():
        return set()
    roster, everyone = fight.campaign.roster(), fight.state().everyone.values()
    return {
        one.name for one in everyone if (other := roster.named(one.name)) and other.id != one.id
    }


def _store(finding: Finding, action: Action, how: Recording, *, revise: bool) -> Finding:
    fight, timeline = finding.fight, finding.fight.timeline()
    number, meta = (
        timeline.next_number,
        fight.campaign.log.meta(**meta_of(how._replace(reason=None))),
    )
    entry = decided(Proposal(timeline.state, number, Inputs(action)), meta).entry
    fight.commit(Commit(entry, finding.rework.revisions(number) if revise else ()))
    return finding._replace(entry=entry, stale=tuple(wounds.stale_openings(fight)))
