"""What-if, amend, void and undo."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from combatlog.engine.combat.lineup import Change, Start
from combatlog.engine.history.changes import Changes, changed_inputs
from combatlog.engine.history.rework import Rework, rework, voiding
from combatlog.engine.history.timeline import Amend, Commit, Correction, Entry, Undo, Void, decided
from combatlog.engine.kernel.core import Inputs, State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.proposals import Proposal
from combatlog.service import carrying, characters
from combatlog.service.log import Campaign, Fight
from combatlog.service.openings import StaleOpening, stale_openings
from combatlog.service.recording import Recording, meta_of
from combatlog.service.view import View, knowledge_of
from combatlog.service.wounds import Supposed


class Finding(NamedTuple):
    fight: Fight
    rework: Rework
    changes: tuple[str, ...] = ()
    about: int | None = None
    """The entry that the changes are to, if they are not to the whole fight."""
    revised: tuple[int, ...] = ()
    entry: Entry | None = None
    """The entry that records it. A what-if has none."""
    stale: tuple[StaleOpening, ...] = ()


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
    carry: bool = False,
    how: Recording = Recording(),
) -> Finding:
    """Store a what-if. With `let_stand` only the finding is stored, and the fight stands.

    With `carry`, later fights open as this one now ends. That needs no other change.
    """
    if carry and let_stand:
        raise Refused("--let-stand changes nothing, so there is nothing to --carry.")
    with fight.campaign.writing():
        finding = _as_it_stands(fight) if carry and changes.is_empty else what_if(fight, changes)
        action = {
            "entry": finding.about,
            "changes": finding.changes,
            "reason": reason,
            "let_stand": let_stand,
            "changed": finding.rework.changed,
            "moot": finding.rework.moot,
            "revised": finding.revised,
            "carries": carry,
        }
        return _store(finding, Amend.of(action), how, revise=not let_stand)


def _as_it_stands(fight: Fight) -> Finding:
    if not any(carrying.later_fights(fight, Supposed())):
        raise Refused(f"There is nothing to carry: each later fight opens as {fight.name} ends.")
    return Finding(fight, Rework(fight.state(), (), ()))


def void(
    fight: Fight, number: int, reason: str, how: Recording = Recording(), *, carry: bool = False
) -> Finding:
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
        action = Void.of({"entry": number, "reason": reason, "carries": carry})
        with _roster_following(fight, entry, how):
            return _store(finding, action, how, revise=True)


def undo(fight: Fight, how: Recording = Recording()) -> Finding:
    """Reverse the latest entry that is still in force. What was carried goes back as one."""
    with fight.campaign.writing():
        fight, undone = _to_undo(fight)
        timeline = fight.timeline()
        old = tuple(timeline)
        blank = Rework(State(timeline.system), old, old)
        about = timeline[undone.action.entry] if isinstance(undone.action, Void) else undone
        action = Undo(
            entry=undone.number,
            carries=isinstance(undone.action, Correction) and undone.action.carries,
        )
        with _roster_following(fight, about, how):
            finding = _store(Finding(fight, blank), action, how, revise=False)
        timeline = fight.timeline()
        new = tuple(entry for entry in timeline if entry is not timeline.commits[-1].entry)
        return finding._replace(rework=blank._replace(new=new))


def _to_undo(fight: Fight) -> tuple[Fight, Entry]:
    if (undone := fight.timeline().undoable()) is None:
        raise Refused(f"There is nothing left to undo in {fight.name}.")
    if isinstance(undone.action, Correction) and undone.action.carried_from:
        source, number = undone.action.carried_from
        fight = fight.campaign.fight(source)
        undone = fight.timeline()[number]
    for each, entry in [(fight, undone), *carrying.carried_on(fight, undone.number)]:
        latest = each.timeline().undoable()
        if latest and latest.number != entry.number:
            advice = f"Undo those with `undo --fight {each.number}`, or amend it back with --carry."
            raise Refused(
                f"The correction in {fight.name} was carried, so it goes back as one, "
                f"and {each.name} has had entries since. {advice}"
            )
    return fight, undone


def carried_last(campaign: Campaign) -> Fight | None:
    """A fight of the latest thing that was recorded, if that was a correction that carries."""
    number = campaign.stream.fight_written_last()
    if number is None:
        return None
    action = (fight := campaign.fight(number)).timeline().commits[-1].entry.action
    is_carried = isinstance(action, Amend | Void) and (action.carries or action.carried_from)
    return fight if is_carried else None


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


def _store(finding: Finding, action: Correction, how: Recording, *, revise: bool) -> Finding:
    fight = finding.fight
    entry = _commit(fight, action, how, finding.rework if revise else None)
    if action.carries:
        _carry_on(fight, entry, how)
    return finding._replace(entry=entry, stale=tuple(stale_openings(fight)))


def _commit(fight: Fight, action: Correction, how: Recording, changes: Rework | None) -> Entry:
    timeline = fight.timeline()
    number = timeline.next_number
    meta = fight.campaign.log.meta(**meta_of(how._replace(reason=None)))
    entry = decided(Proposal(timeline.state, number, Inputs(action)), meta).entry
    fight.commit(Commit(entry, changes.revisions(number) if changes else ()))
    return entry


def _carry_on(fight: Fight, entry: Entry, how: Recording) -> None:
    """What the players do not see of a correction, they do not see carried."""
    seen = (step.entry.number for step in View(fight, players=True).steps())
    how = Recording(secret=entry.number not in seen, signature=how.signature.unkeyed())
    action, origin = entry.action, (fight.number, entry.number)
    if isinstance(action, Undo):
        for later, carried in list(carrying.carried_on(fight, action.entry)):
            _commit(later, Undo(entry=carried.number, carried_from=origin), how, None)
    elif isinstance(action, Amend | Void):
        for later, changes, _ in carrying.later_fights(fight, Supposed()):
            found = {"changed": changes.changed, "moot": changes.moot, "carried_from": origin}
            amendment = Amend.of({"changes": (), "reason": action.reason, **found})
            _commit(later, amendment, how, changes)
