"""Where an amendment has changed a sheet in one fight, and left the campaign's as it was."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from combatlog.engine.history.timeline import Timeline
from combatlog.engine.kernel.characters import Character, Edit
from combatlog.engine.kernel.keys import Value
from combatlog.service import wounds
from combatlog.service.log import Campaign, Fight
from combatlog.store.errors import Damaged


class Mend(NamedTuple):
    fight: str
    character: Character
    edit: Edit
    """It has one key, and would mend the sheet."""
    was: Value | None
    """None if the sheet leaves it to the default."""


def _mends(fight: Fight) -> list[Mend]:
    """The latest amendment of each key, unless the sheet has been changed there since."""
    timeline, roster = fight.timeline(), fight.campaign.roster()
    found: dict[tuple[str, str | None, str], Mend] = {}
    for edit in _amended(fight.campaign, timeline):
        one, (key,) = roster.characters.get(edit.who), edit.values
        came = next((came for *_, came in wounds.arrivals(timeline, edit.who)), None)
        if one and came and (edit.item is None or edit.item in one.shelves()):
            found[edit.who, edit.item, key] = Mend(
                fight.name, one, edit, _value(came.character, edit)
            )
    sheets = fight.campaign.system.sheets
    return [
        mend
        for mend in found.values()
        if _value(mend.character, mend.edit) == mend.was
        and sheets.edited(mend.character, mend.edit) != mend.character
    ]


def _amended(campaign: Campaign, timeline: Timeline) -> Iterator[Edit]:
    """A key at a time. A pool with no maximum is carried, and so is no matter for the sheet."""
    system = campaign.system
    loose = {name for name, pool in system.pools.items() if not pool.capped}
    for edit in (system.sheets.spelled(edit) for entry in timeline for edit in entry.inputs.edits):
        keys = (key for key in edit.values if edit.item or key not in loose)
        yield from (edit.but(values={key: edit.values[key]}) for key in keys)


def _value(one: Character, edit: Edit) -> Value | None:
    item = next((item for item in one.items(edit.shelf) if item.name == edit.item), None)
    return (item.values if item else one.sheet).get(next(iter(edit.values)))


def made_by(fight: Fight, amendment: int) -> list[Mend]:
    revised = fight.timeline().commits[amendment - 1].revisions
    return _mends(fight) if any(entry.inputs.edits for entry in revised) else []


def left_by_their_last_fights(fight: Fight, arriving: Iterable[Character]) -> list[Mend]:
    """For those who have just joined this one."""
    campaign, found = fight.campaign, []
    for one in arriving:
        earlier = wounds.fights_before(campaign, one.id, fight.row.seq)
        with suppress(Damaged):  # It must not stand in the way of the next.
            last = next((each for each in earlier if not each.is_interlude), None)
            if last and last.state()[one.id].character != one:
                found += [mend for mend in _mends(last) if mend.character.id == one.id]
    return found
