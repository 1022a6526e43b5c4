"""Entries and events to rows of JSON text, and back."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, TypeVar

from pydantic import ValidationError

from combatlog.engine.combat.events import Undone
from combatlog.engine.history.roster import ROSTER_EVENTS, RosterEvent
from combatlog.engine.history.timeline import Commit, Entry, Meta
from combatlog.engine.kernel.characters import Edit
from combatlog.engine.kernel.core import Event, Inputs, State, System
from combatlog.engine.kernel.dice import Roll
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import Model, Ref, Stored, complaint
from combatlog.store.chain import ROSTER, NewRow, Row
from combatlog.store.errors import Damaged, StoreError

S = TypeVar("S", bound=Stored)


class Header(Stored):
    """The first row of an entry: what was declared, and with which dice."""

    type = "entry"

    command: str
    action: dict[str, Any] = {}
    rolls: tuple[Roll, ...] = ()
    edits: tuple[Edit, ...] = ()
    rules: Values = {}
    void: Literal["action", "effects"] | None = None
    moot: str | None = None
    after: int | None = None
    meta: Meta
    rules_version: int
    events: int
    revisions: int = 0
    """With `events`, how much follows, so that an entry cut short cannot pass for whole."""


_HEADER = {Header.type: Header}


class TooNew(StoreError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The log has {what} from a newer release. Upgrade combatlog to read it.")


def encode_roster(event: RosterEvent, number: int) -> NewRow:
    return NewRow(ROSTER, number, 0, 0, event.type, event.version, _json(event))


def decode_roster(row: Row) -> RosterEvent:
    return _decode(row, ROSTER_EVENTS)


def encode(fight: int, commit: Commit) -> Iterator[NewRow]:
    yield from _encode_entry(fight, commit.entry, len(commit.revisions))
    for revision in commit.revisions:
        yield from _encode_entry(fight, revision, 0)


def _encode_entry(fight: int, entry: Entry, revisions: int) -> Iterator[NewRow]:
    action, rolls, edits, rules, void = entry.inputs
    header = Header(
        command=action.type,
        action=action.model_dump(mode="json", exclude_defaults=True),
        rolls=rolls,
        edits=edits,
        rules=rules,
        void=void,
        moot=entry.moot,
        after=entry.after,
        meta=entry.meta,
        rules_version=entry.rules_version,
        events=len(entry.events),
        revisions=revisions,
    )
    for position, part in enumerate((header, *entry.events)):
        place = (fight, entry.number, entry.revision, position)
        yield NewRow(*place, part.type, part.version, _json(part))


def _json(model: Model) -> str:
    try:
        return model.model_dump_json(exclude_defaults=True)
    except ValueError:
        raise Refused("That holds text which is not valid Unicode.") from None


def decode(system: System, rows: Iterable[Row]) -> Iterator[tuple[Commit, Row]]:
    """Each commit in one fight's rows, with its last row."""
    rows = iter(rows)
    for first in rows:
        entry, count, last = _decode_entry(system, first, rows, 0)
        revisions = []
        for _ in range(count):
            if (row := next(rows, None)) is None:
                raise _cut_short(first)
            revision, _, last = _decode_entry(system, row, rows, entry.number)
            revisions.append(revision)
        yield Commit(entry, tuple(revisions)), last


def skim(state: State, entries: int, rows: Sequence[Row]) -> tuple[State, int] | None:
    """Fold more rows, decoding only the events that change the state, and count their entries.

    Gives None for a correction, or anything out of the ordinary: those take `decode`.
    """
    kinds, header, expected = state.system.events, None, 0
    for _, _, _, entry, revision, position, kind, version, data, _ in rows:
        if position == 0:
            if not _is_whole(header, expected) or version != Header.version:
                return None
            header, entries, expected = data, entries + 1, 1
            if revision or entry != entries or '"after":' in data:
                return None
            continue
        event = kinds[kind]
        if position != expected or version != event.version or event is Undone:
            return None
        expected += 1
        if event.evolve is not Event.evolve:
            state = event.model_validate_json(data).evolve(state, Ref(entry, position))
    return (state, entries) if _is_whole(header, expected) else None


def _is_whole(header: str | None, rows: int) -> bool:
    """Whether an entry has the rows that its header counts, and no revisions after them."""
    return header is None or header.endswith(f'"events":{rows - 1}}}')


def _decode_entry(
    system: System, first: Row, rows: Iterator[Row], revision: int
) -> tuple[Entry, int, Row]:
    if (first.type, first.position, first.revision) != (Header.type, 0, revision):
        raise Damaged(f"event {first.seq} is out of place", first.fight, first.entry)
    header, last, events = _decode(first, _HEADER), first, []
    for position, last in enumerate(islice(rows, max(0, header.events)), 1):
        if last.position != position or last.entry != first.entry or last.revision != revision:
            raise _cut_short(first)
        events.append(_decode(last, system.events))
    if len(events) != header.events:
        raise _cut_short(first)
    if header.command not in system.actions:
        raise TooNew(f"a command ({header.command})")
    try:
        action = system.actions[header.command].model_validate(header.action)
    except ValidationError as error:
        raise _unreadable(first, error) from None
    inputs = Inputs(action, header.rolls, header.edits, header.rules, header.void)
    entry = Entry(
        first.entry,
        inputs,
        tuple(events),
        header.meta,
        header.rules_version,
        revision,
        header.after,
        header.moot,
    )
    return entry, header.revisions, last


def _decode(row: Row, kinds: Mapping[str, type[S]]) -> S:
    kind = kinds.get(row.type)
    if kind is None or not isinstance(row.version, int) or row.version > kind.version:
        raise TooNew(f"an event ({row.type}, version {row.version})")
    try:
        if row.version == kind.version:
            return kind.model_validate_json(row.data)
        data = json.loads(row.data)
        for version in range(row.version, kind.version):
            data = kind.upcast(data, version)
        return kind.model_validate(data)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _unreadable(row, error) from None


def _unreadable(row: Row, error: Exception) -> Damaged:
    fault = complaint(error.errors()[0]) if isinstance(error, ValidationError) else str(error)
    return Damaged(f"event {row.seq} cannot be read ({fault.rstrip('.')})", row.fight, row.entry)


def _cut_short(first: Row) -> Damaged:
    return Damaged(f"part of entry {first.entry} is missing", first.fight, first.entry)
