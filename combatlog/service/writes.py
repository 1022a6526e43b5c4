"""Reading a campaign backwards as a series of writes: all that each command stored."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from combatlog.engine.combat.lineup import Start
from combatlog.engine.history.roster import RequestKept, RosterEvent, RosterRedo, RosterUndo
from combatlog.engine.history.timeline import Redo, Undo
from combatlog.service.log import Campaign
from combatlog.store import codec
from combatlog.store.chain import ROSTER
from combatlog.store.codec import Header
from combatlog.store.errors import Damaged

Address = tuple[int, int]
"""A fight's number and an entry's, or else `ROSTER` and the number of a roster event."""


class Part(NamedTuple):
    """An entry or a roster event."""

    seq: int
    fight: int
    number: int
    kind: str
    """The entry's command, or the event's type."""
    continues: bool
    """Whether the same command stored the part before it."""
    is_secret: bool
    is_carried: bool = False
    """Whether it carries on a change to an earlier fight."""
    reverses: tuple[Address, ...] = ()
    """For an undo or a redo, the parts that it takes back."""
    is_undone: bool = False

    @property
    def address(self) -> Address:
        return self.fight, self.number

    @property
    def is_an_entry(self) -> bool:
        return self.fight != ROSTER

    @property
    def is_a_start(self) -> bool:
        return self.is_an_entry and self.kind == Start.type


class Write(NamedTuple):
    parts: list[Part]
    """Oldest first."""

    @property
    def is_a_redo(self) -> bool:
        return any(part.kind in (Redo.type, RosterRedo.type) for part in self.parts)

    @property
    def reversals(self) -> list[Part]:
        return [part for part in self.parts if part.reverses]

    @property
    def deeds(self) -> list[Part]:
        """What `undo` would take back. Of an undo, that is only its carrying into later fights."""
        if self.reversals:
            return [part for part in self.parts if part.is_carried and not part.reverses]
        return self.parts

    @property
    def is_in_force(self) -> bool:
        return bool(self.deeds) and not any(part.is_undone for part in self.deeds)


def latest_first(campaign: Campaign, until: int | None = None) -> Iterator[Write]:
    """The writes that stored something, as they stood at row `until` or else as they stand."""
    undone: set[Address] = set()
    parts: list[Part] = []
    for row in campaign.stream.first_rows(until or campaign.stream.head().seq):
        part = _part(row.seq, (row.fight, row.entry), codec.decode_first_row(row))
        if part.address in undone or (part.is_an_entry and (part.fight, 1) in undone):
            part = part._replace(is_undone=True)
        else:
            undone.update(part.reverses)
        if part.kind != RequestKept.type:
            parts.append(part)
        if parts and not part.continues:
            yield Write(parts[::-1])
            parts = []


def _part(seq: int, address: Address, stored: Header | RosterEvent) -> Part:
    fight, is_secret = address[0], stored.meta.secret
    if isinstance(stored, RosterUndo):
        events, starts = ((ROSTER, n) for n in stored.events), ((n, 1) for n in stored.fights)
        reverses = (*events, *starts)
        return Part(seq, *address, stored.type, stored.continues, is_secret, reverses=reverses)
    if isinstance(stored, RosterEvent):
        return Part(seq, *address, stored.type, stored.continues, is_secret)
    is_carried = "carried_from" in stored.action
    continues = stored.continues or is_carried  # Older logs say it only by the carrying.
    is_an_undo = stored.command in (Undo.type, Redo.type)
    reverses = ((fight, stored.action["entry"]),) if is_an_undo else ()
    return Part(seq, *address, stored.command, continues, is_secret, is_carried, reverses)


def taken_back_by(reversal: Write, earlier: Iterable[Write]) -> list[Part]:
    """The parts of the write that an undo took back, or that a redo put back."""
    wanted = {address for part in reversal.parts for address in part.reverses}
    for write in earlier:
        started = {part.fight for part in write.parts if part.is_a_start and part.address in wanted}
        found = [part for part in write.parts if part.address in wanted or part.fight in started]
        wanted -= {part.address for part in found}
        wanted.update(address for part in found for address in part.reverses)
        if not wanted:
            return found
    raise Damaged(f"event {reversal.parts[0].seq} undoes something that is not there")
