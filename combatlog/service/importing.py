"""Bringing characters in from files. One who is already there keeps their id and their history."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from combatlog.engine.history.roster import CharacterSaved
from combatlog.engine.importing.found import Found, Reading, Skipped, at
from combatlog.engine.kernel.characters import SHELVES, USUAL, Character, Item, Shelf
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Value, Values
from combatlog.engine.kernel.names import fold, listed, pick
from combatlog.engine.kernel.options import action_of
from combatlog.games import game
from combatlog.service import lineup, wounds
from combatlog.service.characters import PoolSet, save_with_pools
from combatlog.service.log import Campaign, Recorded
from combatlog.service.recording import Recording
from combatlog.sheets.files import expanded, read_bytes
from combatlog.sheets.reading import read, shown


class Importing(NamedTuple):
    """What the GM has asked of an import."""

    only: Sequence[str] = ()
    """Names, or their beginnings."""
    npc: bool = False
    wounds: bool = False
    strict: bool = False
    """Whether one character who cannot be read stops all the others."""
    dry_run: bool = False


class Changed(NamedTuple):
    item: str | None
    """A weapon's or a power's name, and None for the sheet."""
    key: str | None
    """None if the whole item is new."""
    before: Value | None = None
    after: Value | None = None


class ImportedCharacter(NamedTuple):
    character: Character
    outcome: Literal["added", "updated", "unchanged"]
    left: list[str]
    warnings: list[str]
    recorded: Recorded | None
    """The entry that brought the open fight up to date."""
    pools: tuple[PoolSet, ...] = ()
    changes: tuple[Changed, ...] = ()


class ImportedFile(NamedTuple):
    name: str
    format: str
    characters: list[ImportedCharacter]
    left: list[str]
    skipped: Sequence[Skipped] = ()


class _DryRunOver(Exception):
    pass


def import_characters(
    campaign: Campaign, files: Sequence[str], asked: Importing = Importing()
) -> list[ImportedFile]:
    """If any file is refused, nothing is stored. `-` is standard input."""
    readings = [
        (shown(file), read(read_bytes(file), file, campaign.system)) for file in expanded(files)
    ]
    return import_readings(campaign, readings, asked=asked)


def import_readings(
    campaign: Campaign,
    readings: Sequence[tuple[str, Reading]],
    how: Recording = Recording(),
    asked: Importing = Importing(),
) -> list[ImportedFile]:
    """Each with what to call its source."""
    results = []
    sources: dict[str, str] = {}
    wanted = _wanted(asked.only, [reading for _, reading in readings])
    with suppress(_DryRunOver), campaign.writing():
        by_hand = _added_by_hand(campaign)
        for file, reading in readings:
            skipped = [one for one in reading.skipped if one.name in wanted]
            if skipped and (asked.strict or asked.only):
                raise Refused(f"{file}: {skipped[0]}")
            results.append(ImportedFile(file, reading.format, [], reading.left, skipped))
            for found in (one for one in reading.characters if one.name in wanted):
                if earlier := sources.get(fold(found.name)):
                    found.warnings.append(f"This replaces the {found.name} in {earlier}.")
                sources[fold(found.name)] = file
                with at(file), at(found.place):
                    results[-1].characters.append(_import(campaign, found, by_hand, how, asked))
        if asked.dry_run:
            raise _DryRunOver
    return results


def _wanted(only: Sequence[str], readings: list[Reading]) -> set[str]:
    names = {one.name: one.name for each in readings for one in each.characters}
    names |= {one.name: one.name for each in readings for one in each.skipped}
    return {pick(typed, names, "character in the file") for typed in only} or set(names)


def _import(
    campaign: Campaign,
    found: Found,
    by_hand: Mapping[str, set[str]],
    how: Recording,
    asked: Importing,
) -> ImportedCharacter:
    system, roster = campaign.system, campaign.roster()
    old = roster.named(found.name)
    base = old or Character.of({"id": roster.next_id(), "name": found.name})
    kept = {key: value for key, value in base.sheet.items() if not key.startswith(found.families)}
    given = found.sheet | ({"npc": True} if asked.npc else {})
    new = base.but(sheet=system.sheets.character.revise(kept, given))
    if old and new.is_npc and not old.is_npc and any(wounds.fights_before(campaign, old.id)):
        raise Refused(
            f"That would replace {old.name}, a player's character who has fought, with an NPC. "
            f"Rename one of the two or, if they are the same, give {old.name} npc=yes first."
        )
    for shelf in reversed(SHELVES):
        new = _restocked(new, shelf, found, by_hand.get(base.id, set()), system)
    _, recorded, pools = save_with_pools(campaign, new, found.sheet, how)
    if not asked.wounds:
        found.warnings += _wounds_left(found, new, system)
    elif taken := _wounds_to_take(campaign, found, new):
        numbers = {each.pool: each.after for each in taken}
        ruling = {"who": new.id, "numbers": numbers, "reason": "as on the imported sheet"}
        recorded = lineup.record(campaign, action_of(system, "ruling", ruling), how)
        pools += taken
    return ImportedCharacter(
        new,
        "added" if old is None else "unchanged" if old == new and not pools else "updated",
        found.left,
        found.warnings,
        None if asked.dry_run else recorded,
        pools,
        tuple(_changes(old, new, system)) if old else (),
    )


def _wounds_left(found: Found, one: Character, system: System) -> list[str]:
    full = system.sheets.full_pools(one)
    lost = listed(
        f"{now} of {full[pool]} {system.pools[pool].label}"
        for pool, now in found.pools.items()
        if now < full[pool]
    )
    return [f"The sheet is at {lost}. --wounds takes that over."] if lost else []


def _wounds_to_take(campaign: Campaign, found: Found, one: Character) -> tuple[PoolSet, ...]:
    """A ruling sets them, so that there is no shock and no roll."""
    had, full = wounds.entrant(campaign, one).pools, campaign.system.sheets.full_pools(one)
    every = (PoolSet(pool, had[pool], min(now, full[pool])) for pool, now in found.pools.items())
    return tuple(each for each in every if each.before != each.after)


def _changes(old: Character, new: Character, system: System) -> Iterator[Changed]:
    """A key that goes to or from its default is shown with the value that the default has."""
    keys = system.sheets.character
    was, now = keys(old.sheet).filled(), keys(new.sheet).filled()
    for key in old.sheet | new.sheet:
        if was.get(key) != now.get(key):
            yield Changed(None, key, was.get(key), now.get(key))
    for shelf in SHELVES:
        had = {item.name: item.values for item in old.items(shelf)}
        for item in new.items(shelf):
            if (before := had.get(item.name)) is None:
                yield Changed(item.name, None)
                continue
            for key in before | item.values:
                if before.get(key) != item.values.get(key):
                    yield Changed(item.name, key, before.get(key), item.values.get(key))


def _restocked(
    one: Character, shelf: Shelf, found: Found, by_hand: set[str], system: System
) -> Character:
    if (given := found.items(shelf)) is None:
        return one
    had, items = {fold(item.name): item for item in one.items(shelf)}, []
    has_a_usual = any(
        item.values.get(USUAL) and (found.has(item.name) or fold(item.name) in by_hand)
        for each in SHELVES
        for item in one.items(each)
    )
    for name, values in given.items():
        old = had.pop(fold(name), None)
        if has_a_usual or (old and USUAL in old.values):  # The choice may have been the GM's.
            values = {key: value for key, value in values.items() if key != USUAL}
        if old:
            values = game(system.name).importer().weapon_changes(old.values, values)
        elif shelf == "power":
            values = _as_a_weapon_had(one, name, system) | values
        items.append(system.sheets.revised(shelf, old or Item.of({"name": name}), values))
    gone = [item.name for key, item in had.items() if key not in by_hand and not found.has(key)]
    if gone:
        found.warnings.append(f"No longer in the file, and so removed: {listed(gone)}.")
    return one.with_items(shelf, [*items, *(item for key, item in had.items() if key in by_hand)])


def _as_a_weapon_had(one: Character, name: str, system: System) -> Values:
    """An attack that was kept as a weapon brings along what was set on it by hand."""
    old = next((weapon for weapon in one.weapons if fold(weapon.name) == fold(name)), None)
    now = system.sheets.require_powers().as_weapon(Item(name=name))
    return {k: v for k, v in old.values.items() if k not in now.values} if old and now else {}


def _added_by_hand(campaign: Campaign) -> dict[str, set[str]]:
    """Each character's things that came as `weapon add` brings them: last, and in a save alone."""
    added: dict[str, set[str]] = defaultdict(set)
    latest: dict[str, Character] = {}
    for now in _saves(campaign):
        for shelf in SHELVES:
            items = now.items(shelf)
            if (
                items
                and now.id in latest
                and _same(latest[now.id], now.with_items(shelf, items[:-1]))
            ):
                added[now.id].add(fold(items[-1].name))
        added[now.id] &= set(map(fold, now.shelves()))
        latest[now.id] = now
    return added


def _same(old: Character, new: Character) -> bool:
    """A new usual attack takes that from another."""
    return all(edit.values == {USUAL: False} for edit in old.edits_to(new))


def _saves(campaign: Campaign) -> Iterable[Character]:
    events = (event for _, event in campaign.roster_events())
    return (event.character for event in events if isinstance(event, CharacterSaved))
