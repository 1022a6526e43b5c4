"""Bringing characters in from files. One who is already there keeps their id and their history."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from combatlog.engine.history.roster import CharacterSaved
from combatlog.engine.importing.found import Found, at
from combatlog.engine.kernel.characters import MAX_WEAPONS, Character, Weapon
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.names import fold, listed
from combatlog.games import game
from combatlog.service.characters import save
from combatlog.service.log import Campaign, Recorded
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


class ImportedFile(NamedTuple):
    name: str
    format: str
    characters: list[ImportedCharacter]
    left: list[str]


def import_characters(campaign: Campaign, files: Sequence[str]) -> list[ImportedFile]:
    """All of them or none. `-` is standard input."""
    readings = [(shown(file), read(read_bytes(file), file, campaign.system)) for file in files]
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
                    results[-1].characters.append(_import(campaign, found, by_hand))
    return results


def _import(campaign: Campaign, found: Found, by_hand: Mapping[str, set[str]]) -> ImportedCharacter:
    system, roster = campaign.system, campaign.roster()
    old = roster.named(found.name)
    base = old or Character.of({"id": roster.next_id(), "name": found.name})
    new = base.but(sheet=system.sheets.character.revise(base.sheet, found.sheet))
    if found.weapons is not None:
        had = {fold(weapon.name): weapon for weapon in base.weapons}
        weapons = [
            _weapon(name, values, had.pop(fold(name), None), system)
            for name, values in found.weapons.items()
        ]
        weapons += [had.pop(name) for name in list(had) if name in by_hand.get(base.id, ())]
        if len(weapons) > MAX_WEAPONS:
            raise Refused(f"{new.name} has too many weapons: the limit is {MAX_WEAPONS}.")
        if had:
            gone = listed(weapon.name for weapon in had.values())
            found.warnings.append(f"No longer in the file, and so removed: {gone}.")
        new = new.but(weapons=tuple(weapons))
    recorded = save(campaign, new).recorded
    return ImportedCharacter(
        new,
        "added" if old is None else "unchanged" if old == new else "updated",
        found.left,
        found.warnings,
        recorded,
    )


def _weapon(name: str, values: Values, old: Weapon | None, system: System) -> Weapon:
    keys = system.sheets.weapon
    if old is None:
        return Weapon.of({"name": name, "values": keys.revise({}, values)})
    changes = game(system.name).importer().weapon_changes(old.values, values)
    return old.but(values=keys.revise(old.values, changes))


def _added_by_hand(campaign: Campaign) -> dict[str, set[str]]:
    """Each character's weapons that came as `weapon add` brings them: last, and in a save alone."""
    added: dict[str, set[str]] = defaultdict(set)
    latest: dict[str, Character] = {}
    for now in _saves(campaign):
        if now.weapons and latest.get(now.id) == now.but(weapons=now.weapons[:-1]):
            added[now.id].add(fold(now.weapons[-1].name))
        added[now.id] &= {fold(weapon.name) for weapon in now.weapons}
        latest[now.id] = now
    return added


def _saves(campaign: Campaign) -> Iterable[Character]:
    events = map(codec.decode_roster, campaign.stream.rows(ROSTER, ChainEnd()))
    return (event.character for event in events if isinstance(event, CharacterSaved))
