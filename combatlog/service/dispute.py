"""What-if, amend and void."""

from typing import NamedTuple

from combatlog.engine.combat.lineup import Start
from combatlog.engine.history.changes import Changes, changed_inputs
from combatlog.engine.history.rework import Rework, rework, voiding
from combatlog.engine.history.timeline import Amend, Correction, Entry, Void
from combatlog.engine.kernel.errors import Refused
from combatlog.service import carrying, characters
from combatlog.service.log import Fight
from combatlog.service.recording import Recording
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
    carry: bool | None = None,
    how: Recording = Recording(),
) -> Finding:
    """Store a what-if. With `let_stand` only the finding is stored, and the fight stands.

    `carry` is as in a `Recording`. If it is true, no other change is needed.
    """
    how = how if carry is None else how._replace(carry=carry)
    if how.carry and let_stand:
        raise Refused("--let-stand changes nothing, so there is nothing to --carry.")
    with fight.campaign.writing():
        only_carries = how.carry and changes.is_empty
        finding = _as_it_stands(fight) if only_carries else what_if(fight, changes)
        action = {
            "entry": finding.about,
            "changes": finding.changes,
            "reason": reason,
            "let_stand": let_stand,
            "changed": finding.rework.changed,
            "moot": finding.rework.moot,
            "revised": finding.revised,
            "carries": bool(how.carry),
        }
        entry = fight.correct(Amend.of(action), how, None if let_stand else finding.rework)
        return finding._replace(entry=entry) if let_stand else _carried(finding, entry, how)


def _as_it_stands(fight: Fight) -> Finding:
    if not any(carrying.later_fights(fight, Supposed())):
        raise Refused(f"There is nothing to carry: each later fight opens as {fight.name} ends.")
    return Finding(fight, Rework(fight.state(), (), ()))


def void(
    fight: Fight,
    number: int,
    reason: str,
    how: Recording = Recording(),
    *,
    carry: bool | None = None,
) -> Finding:
    """Take an entry out. It stays in the log, and so does the time that it took."""
    how = how if carry is None else how._replace(carry=carry)
    with fight.campaign.writing():
        timeline = fight.timeline()
        entry = timeline[number]
        if isinstance(entry.action, Start):
            raise Refused("A fight's start cannot be voided. `undo` takes it back.")
        if isinstance(entry.action, Correction):
            raise Refused(f"Entry {number} is a correction. `undo` takes back the latest one.")
        if entry.standing in ("void", "undone"):
            raise Refused(f"Entry {number} is already {entry.standing}.")
        finding = Finding(fight, rework(timeline, {number: voiding(timeline, number)}))
        action = Void.of({"entry": number, "reason": reason, "carries": bool(how.carry)})
        with characters.sheets_following(fight, entry, how):
            stored = fight.correct(action, how, finding.rework)
        return _carried(finding, stored, how)


def _carried(finding: Finding, entry: Entry, how: Recording) -> Finding:
    carrying.carry_on(finding.fight, finding.rework.before, how)
    return finding._replace(entry=entry)
