"""The reply to an undo or a redo. It is read back from the log, so a retry gets the same."""

from combatlog.render.undo import in_words
from combatlog.service import lineup, requests, undoing, writes
from combatlog.service.log import Campaign
from combatlog.service.writes import Part, Write
from combatlog.table.recorder import reply_to
from combatlog.table.replies import EntryReply, UndoReply


def reply_to_undo(campaign: Campaign, until: int | None = None) -> UndoReply:
    """Of the undo or redo that ends at row `until`, or else of the one that was just stored."""
    earlier = writes.latest_first(campaign, until)
    write = next(earlier)
    parts = writes.taken_back_by(write, earlier)
    fights = sorted({part.fight for part in write.reversals if part.is_an_entry})
    return UndoReply(
        in_words(campaign, parts),
        write.is_a_redo,
        _in_its_fight(campaign, write, fights[0]) if fights else None,
        tuple(fights[1:]),
        None if write.is_a_redo else _resumed(campaign, parts),
        not write.is_a_redo and write.reversals[0].is_secret and not parts[-1].is_secret,
    )


def what_can_be_redone(campaign: Campaign) -> str | None:
    if (write := undoing.redoable(campaign)) is None:
        return None
    earlier = writes.latest_first(campaign, write.parts[0].seq - 1)
    return in_words(campaign, writes.taken_back_by(write, earlier))


def _in_its_fight(campaign: Campaign, write: Write, number: int) -> EntryReply:
    ours = [part.number for part in write.reversals if part.fight == number]
    return reply_to(requests.as_it_was(campaign.stored_fight(number), ours[-1], ours[0]))


def _resumed(campaign: Campaign, undone: list[Part]) -> str | None:
    started = (campaign.stored_fight(part.fight) for part in undone if part.is_a_start)
    ended = next((lineup.ended_by(fight) for fight in started if not fight.is_interlude), None)
    return ended and ended[0].name
