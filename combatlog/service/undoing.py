"""Undo and redo, of whatever one command stored. Both only add to the log.

An entry is taken back by an `Undo` in its fight. A roster event, or a fight that had only just
started, is taken back by a `RosterUndo`. A redo takes back those in their turn.
"""

from typing import NamedTuple

from combatlog.engine.combat.lineup import Change
from combatlog.engine.history.roster import CampaignCreated, CharacterSaved, RosterRedo, RosterUndo
from combatlog.engine.history.timeline import Redo, Undo, Void
from combatlog.engine.kernel.errors import Refused
from combatlog.service import carrying
from combatlog.service.characters import sheets_following
from combatlog.service.log import Campaign, Fight
from combatlog.service.recording import Recording, meta_of
from combatlog.service.writes import Part, Write, latest_first


class Undoable(NamedTuple):
    write: Write
    since: list[Write]
    """All that came after it, latest first."""

    @property
    def is_the_last(self) -> bool:
        return not any(write.is_in_force for write in self.since)


def undoable(campaign: Campaign, fight: Fight | None = None) -> Undoable | None:
    """The latest write that is in force: of the whole campaign, or of those to one fight."""
    since: list[Write] = []
    for write in latest_first(campaign):
        if write.parts[0].kind == CampaignCreated.type:
            break
        if write.is_in_force and (fight is None or fight.number in _fights_of(write)):
            return Undoable(write, since)
        since.append(write)
    return None


def redoable(campaign: Campaign) -> Write | None:
    """The latest undo that is in force, unless something else has been recorded since."""
    for write in latest_first(campaign):
        if not write.reversals:
            break
        if not (write.is_a_redo or write.reversals[0].is_undone):
            return write
    return None


def undo(campaign: Campaign, fight: Fight | None, how: Recording) -> None:
    """Take back the last thing that was recorded in the campaign, or in one fight."""
    with campaign.writing():
        if (found := undoable(campaign, fight)) is None:
            raise Refused(f"There is nothing left to undo in {(fight or campaign).name}.")
        deeds = found.write.deeds
        is_hidden = how.secret and not any(part.is_secret for part in deeds)
        # An older log does not tie the change of a sheet in mid-fight to the roster's event.
        is_untied = [part.kind for part in deeds] == [Change.type]
        if found.is_the_last and not (is_hidden or is_untied):
            _go_back_to_before(campaign, found, how)
        else:
            _undo_entries_alone(campaign, found, how)


def redo(campaign: Campaign, how: Recording) -> None:
    """Take back the last undo. It is as secret as that was."""
    with campaign.writing():
        if (write := redoable(campaign)) is None:
            raise Refused(
                "There is nothing to redo. An undo can be redone only until something "
                "else is recorded."
            )
        _undo_on_the_roster(campaign, write.parts, how, RosterRedo)
        for part in reversed([part for part in write.parts if part.is_an_entry]):
            as_secret = how._replace(secret=part.is_secret)
            campaign.fight(part.fight).correct(_reverse_of(part), as_secret)


def _reverse_of(entry: Part) -> Undo:
    if entry.reverses:
        return Redo(entry=entry.number, restores=entry.reverses[0][1])
    return Undo(entry=entry.number)


def _go_back_to_before(campaign: Campaign, found: Undoable, how: Recording) -> None:
    """Also take whatever later writes have left on the roster, since sheets are stored whole."""
    deeds = found.write.deeds
    later = (part for write in found.since for part in write.parts)
    left_over = [part for part in later if not (part.is_undone or part.reverses)]
    _undo_on_the_roster(campaign, [*deeds, *left_over], how)
    started = {part.fight for part in deeds if part.is_a_start}
    for part in reversed(deeds):
        if part.is_an_entry and part.fight not in started:
            campaign.fight(part.fight).correct(Undo(entry=part.number), how)


def _undo_entries_alone(campaign: Campaign, found: Undoable, how: Recording) -> None:
    """Undo a write that is not the last, or one that the players are to go on believing.

    The roster cannot simply go back then, so the campaign's sheets follow those in the fight.
    """
    deeds = found.write.deeds
    entries = [part for part in deeds if part.is_an_entry and not part.is_a_start]
    if not entries:
        raise Refused(
            "Only a fight's entries can be undone in secret."
            if found.is_the_last
            else f"There is nothing left to undo in {campaign.fight(deeds[0].fight).name} but its "
            "start, and other things have been recorded since. `undo` alone takes those back."
        )
    moved_on = {
        number for write in found.since if write.is_in_force for number in _fights_of(write)
    }
    for number in sorted(moved_on & _fights_of(found.write)):
        origin, later = campaign.fight(entries[0].fight).name, campaign.fight(number).name
        raise Refused(
            f"The change to {origin} was carried, so it goes back as one, and {later} has had "
            f"entries since. Undo those with `undo --fight {number}`, or amend it back."
        )
    others = [part for part in deeds if not (part.is_an_entry or _is_a_sheet(part))]
    _undo_on_the_roster(campaign, others, how)
    origin_fight = campaign.fight(entries[0].fight)
    before = origin_fight.state()
    for part in reversed(entries):
        _undo_with_sheets(campaign.fight(part.fight), part.number, how)
    if not found.is_the_last:
        also = sorted({part.fight for part in entries} - {origin_fight.number})
        carrying.carry_on(origin_fight, before, how, also)


def _undo_on_the_roster(
    campaign: Campaign, parts: list[Part], how: Recording, kind: type[RosterUndo] = RosterUndo
) -> None:
    events = sorted(part.number for part in parts if not part.is_an_entry)
    fights = sorted(part.fight for part in parts if part.is_a_start)
    if events or fights:
        meta = campaign.log.meta(**meta_of(how))
        campaign.add_to_roster(kind(meta=meta, events=tuple(events), fights=tuple(fights)))


def _undo_with_sheets(fight: Fight, number: int, how: Recording) -> None:
    """Undo an entry. If it changed a sheet, or voided such a change, the roster follows."""
    about = fight.timeline()[number]
    if isinstance(about.action, Void):
        about = fight.timeline()[about.action.entry]
    with sheets_following(fight, about, how):
        fight.correct(Undo(entry=number), how)


def _fights_of(write: Write) -> set[int]:
    return {part.fight for part in write.deeds if part.is_an_entry}


def _is_a_sheet(part: Part) -> bool:
    return not part.is_an_entry and part.kind == CharacterSaved.type
