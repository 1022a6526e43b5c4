"""Bringing characters in from files. One who is already there keeps their id and their history."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from combatlog.engine.history.roster import CharacterSaved
from combatlog.engine.importing.found import Found, Reading, at
from combatlog.engine.kernel.characters import SHELVES, USUAL, Character, Item, Shelf
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.names import fold, listed
from combatlog.games import game
from combatlog.service.characters import PoolSet, save_with_pools
from combatlog.service.log import Campaign, Recorded
from combatlog.service.recording import Recording
from combatlog.sheets.files import read_bytes
from combatlog.sheets.reading import read, shown
from combatlog.store import codec
from combatlog.store.chain import ROSTER, ChainEnd


class ImportedCharacter(NamedTuple):
    character: Character
    outcome: Literal["added", "updated", "unchanged"]
    left: list[str]
    warnings: list[str]
    recorded: Recorded | None
    """The entry that brought the open fight up to date."""
    pools: tuple[PoolSet, ...] = ()


class ImportedFile(NamedTuple):
    name: str
    format: str
    characters: list[ImportedCharacter]
    left: list[str]


def import_characters(campaign: Campaign, files: Sequence[str]) -> list[ImportedFile]:
    """All of them or none. `-` is standard input."""
    readings = [(shown(file), read(read_bytes(file), file, campaign.system)) for file in files]
    return import_readings(campaign, readings)


def import_readings(
    campaign: Campaign, readings: Sequence[tuple[str, Reading]], how: Recording = Recording()
) -> list[ImportedFile]:
    """Each with what to call its source."""
    results = []
    sources: dict[str, str] = {}
    with campaign.writing():
        by_hand = _added_by_hand(campaign)
        for file, reading in readings:
            results.append(ImportedFile(file, reading.format, [], reading.left))
            for found in reading.characters:
                if earlier := sources.get(fold(found.name)):
                    found.warnings.append(f"This replaces the {found.name} in {earlier}.")
                sources[fold(found.name)] = file
                with at(file), at(found.place):
                    results[-1].characters.append(_import(campaign, found, by_hand, how))
    return results


def _import(
    campaign: Campaign, found: Found, by_hand: Mapping[str, set[str]], how: Recording
) -> ImportedCharacter:
    system, roster = campaign.system, campaign.roster()
    old = roster.named(found.name)
    base = old or Character.of({"id": roster.next_id(), "name": found.name})
    new = base.but(sheet=system.sheets.character.revise(base.sheet, found.sheet))
    for shelf in reversed(SHELVES):
        new = _restocked(new, shelf, found, by_hand.get(base.id, set()), system)
    _, recorded, pools = save_with_pools(campaign, new, found.sheet, how)
    return ImportedCharacter(
        new,
        "added" if old is None else "unchanged" if old == new and not pools else "updated",
        found.left,
        found.warnings,
        recorded,
        pools,
    )


def _restocked(
    one: Character, shelf: Shelf, found: Found, by_hand: set[str], system: System
) -> Character:
    if (given := found.items(shelf)) is None:
        return one
    had, items = {fold(item.name): item for item in one.items(shelf)}, []
    for name, values in given.items():
        if old := had.pop(fold(name), None):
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
    events = map(codec.decode_roster, campaign.stream.rows(ROSTER, ChainEnd()))
    return (event.character for event in events if isinstance(event, CharacterSaved))
