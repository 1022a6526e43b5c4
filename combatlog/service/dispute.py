"""What-if, amend, void and undo."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from combatlog.engine.combat.lineup import Change, Start
from combatlog.engine.decide import decide
from combatlog.engine.history.changes import Changes, changed_inputs
from combatlog.engine.history.rework import Rework, rework, voiding
from combatlog.engine.history.timeline import Amend, Commit, Correction, Entry, Undo, Void
from combatlog.engine.kernel.core import Action, Inputs, State
from combatlog.engine.kernel.errors import Refused
from combatlog.service import characters, wounds
from combatlog.service.log import Fight
from combatlog.service.recording import Recording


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
        changes.in_words(),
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
        finding = _store(finding, Void.of({"entry": number, "reason": reason}), how, revise=True)
        _follow_on_the_roster(fight, entry, finding.rework.before)
        return finding


def undo(fight: Fight, how: Recording = Recording()) -> Finding:
    """Reverse the latest entry that is still in force."""
    with fight.campaign.writing():
        timeline = fight.timeline()
        undone = timeline.undoable()
        if undone is None:
            raise Refused(f"There is nothing left to undo in {fight.name}.")
        old, before = tuple(timeline), timeline.state
        blank = Rework(State(timeline.system), old, old)
        finding = _store(Finding(fight, blank), Undo(entry=undone.number), how, revise=False)
        timeline = fight.timeline()
        voided = undone.action.entry if isinstance(undone.action, Void) else None
        _follow_on_the_roster(fight, timeline[voided] if voided else undone, before)
        new = tuple(entry for entry in timeline if entry is not timeline.commits[-1].entry)
        return finding._replace(rework=blank._replace(new=new))


def _follow_on_the_roster(fight: Fight, entry: Entry, before: State) -> None:
    """A change in mid-fight went on the campaign's sheet too, so that follows it out and back in.

    Whatever has been changed again since is left alone.
    """
    if not isinstance(entry.action, Change):
        return
    campaign, after = fight.campaign, fight.state()
    for who in dict.fromkeys(edit.who for edit in entry.action.edits):
        saved = campaign.roster().characters.get(who)
        if saved and who in before.everyone and who in after.everyone:
            with suppress(Refused):  # Its old name may have been taken.
                merged = saved.following(before[who].character, after[who].character)
                characters.save(campaign, merged, edits=[])


def _store(finding: Finding, action: Action, how: Recording, *, revise: bool) -> Finding:
    fight, timeline = finding.fight, finding.fight.timeline()
    number, inputs = timeline.next_number, Inputs(action)
    meta = fight.campaign.log.meta(secret=how.secret, note=how.note)
    entry = Entry(
        number, inputs, decide(timeline.state, number, inputs), meta, timeline.system.version
    )
    fight.commit(Commit(entry, finding.rework.revisions(number) if revise else ()))
    return finding._replace(entry=entry, stale=tuple(wounds.stale_openings(fight)))
