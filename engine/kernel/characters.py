"""A character as written down: a name, a sheet and weapons."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, Self, TypeVar

from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import CharacterKeys, KeyValues, Values
from combatlog.engine.kernel.model import Flag, Model, Name, Who
from combatlog.engine.kernel.names import fold

MAX_WEAPONS = 500
GROUND = "@"
"""Stands for the target of an attack that is aimed at a spot."""
SIDE = "#side:"
"""With a side's name after it, stands for everyone on that side. Alone, for one that is hidden."""

T = TypeVar("T")


class Weapon(Model):
    name: Name
    values: Values = {}


class Edit(Model):
    """A change to a name, a sheet, or one weapon, which is added if it is new."""

    who: Who
    name: Name | None = None
    weapon: Name | None = None
    values: Values = {}
    remove: Flag = False


class Character(Model):
    id: str
    """`#3` is the campaign's third character, `#3.1` a copy of it, and `@wall` an obstacle."""
    name: Name
    sheet: Values = {}
    weapons: tuple[Weapon, ...] = ()

    def following(self, old: Self, new: Self) -> Self:
        """Changed as `old` has changed into `new`, wherever it is still as `old` was."""
        ours, before, after = ({w.name: w.values for w in c.weapons} for c in (self, old, new))
        kept = ours.keys() & before.keys() & after.keys()
        weapons = _merged(ours, before, after)
        weapons |= {name: _merged(ours[name], before[name], after[name]) for name in kept}
        return self.but(
            name=new.name if self.name == old.name else self.name,
            sheet=_merged(self.sheet, old.sheet, new.sheet),
            weapons=tuple(Weapon(name=name, values=values) for name, values in weapons.items()),
        )

    def learning(self, edits: Iterable[Edit], truth: Self) -> Self:
        """With whatever these edits touch as it truly is, and all the rest as it was.

        The edits' keys must be spelled as they are stored.
        """
        name, sheet = self.name, self.sheet
        weapons, true_weapons = ({fold(w.name): w for w in c.weapons} for c in (self, truth))
        for edit in edits:
            name, key = truth.name if edit.name else name, fold(edit.weapon or "")
            if edit.weapon is None:
                sheet = _copied(edit.values, truth.sheet, sheet)
            elif key not in true_weapons:
                weapons.pop(key, None)
            else:
                true = true_weapons[key]
                values = _copied(edit.values, true.values, weapons.get(key, true).values)
                weapons[key] = true.but(values=values)
        return self.but(name=name, sheet=sheet, weapons=tuple(weapons.values()))

    def copy_number(self, number: int) -> Self:
        """`Thug3`, or `Unit 7 3`."""
        gap = " " if self.name[-1].isdecimal() else ""
        return self.but(id=f"{self.id}.{number}", name=f"{self.name}{gap}{number}")

    def bare(self) -> "Character":
        """All that the players are told of an NPC."""
        return Character(id=self.id, name=self.name)

    @property
    def is_npc(self) -> bool:
        return bool(self.sheet.get("npc"))

    @property
    def is_mook(self) -> bool:
        return bool(self.sheet.get("mook"))

    @property
    def side(self) -> str:
        return CharacterKeys(self.sheet).side

    def edits_to(self, new: Self) -> list[Edit]:
        """The edits that turn this character into `new`."""
        edits = []
        if new.name != self.name:
            edits.append(Edit(who=self.id, name=new.name))
        if changes := _changes(self.sheet, new.sheet):
            edits.append(Edit(who=self.id, values=changes))
        old = {fold(weapon.name): weapon for weapon in self.weapons}
        for weapon in new.weapons:
            was = old.pop(fold(weapon.name), None)
            if was is None or was.values != weapon.values:
                changes = _changes(was.values if was else {}, weapon.values)
                edits.append(Edit(who=self.id, weapon=weapon.name, values=changes))
        return edits + [Edit(who=self.id, weapon=gone.name, remove=True) for gone in old.values()]


class Pool(NamedTuple):
    """Points that go up and down. It starts at the sheet's key of the same name."""

    label: str
    capped: bool = True
    """Whether the sheet's value is also the most it can hold."""


class Sheets(NamedTuple):
    """What a game writes down about its characters, weapons and obstacles."""

    character: type[KeyValues]
    weapon: type[KeyValues]
    obstacle: type[KeyValues]
    pools: Mapping[str, Pool]
    """Wounds come off the first, and `spend` off the last, unless another is named."""
    presets: Mapping[str, Values] = {}
    """Obstacles that need only be named."""
    effect: type[KeyValues] = KeyValues

    def of(self, one: Character) -> KeyValues:
        keys = self.obstacle if is_obstacle(one.id) else self.character
        return keys(one.sheet, one.id)

    def full_pools(self, one: Character) -> dict[str, int]:
        sheet = self.of(one)
        return {pool: sheet[pool] for pool in self.pools if pool in sheet.fields()}

    def spelled(self, edit: Edit) -> Edit:
        """With its keys as they are stored."""
        keys = (
            self.weapon
            if edit.weapon
            else self.obstacle
            if is_obstacle(edit.who)
            else self.character
        )
        return edit.but(values={keys.find(key)[0]: value for key, value in edit.values.items()})

    def edited(self, one: Character, edit: Edit) -> Character:
        named = one.but(name=edit.name or one.name)
        if edit.weapon is None:
            return named.but(sheet=self.of(one).revise(one.sheet, edit.values))
        weapons = {fold(weapon.name): weapon for weapon in one.weapons}
        key = fold(edit.weapon)
        if edit.remove:
            weapons.pop(key, None)
        else:
            old = weapons.get(key) or Weapon(name=edit.weapon)
            weapons[key] = old.but(values=self.weapon.revise(old.values, edit.values))
        if len(weapons) > MAX_WEAPONS:
            raise Refused(f"{one.name} has too many weapons: the limit is {MAX_WEAPONS}.")
        return named.but(weapons=tuple(weapons.values()))


def _merged(ours: Mapping[str, T], old: Mapping[str, T], new: Mapping[str, T]) -> dict[str, T]:
    merged = {
        key: (new if ours.get(key) == old.get(key) else ours).get(key) for key in {**ours, **new}
    }
    return {key: value for key, value in merged.items() if value is not None}


def _copied(keys: Collection[str], source: Values, into: Values) -> Values:
    copied = into | {key: source[key] for key in keys if key in source}
    return {key: value for key, value in copied.items() if key in source or key not in keys}


def _changes(old: Values, new: Values) -> Values:
    cleared: Values = {key: "" for key in old if key not in new}
    return cleared | {key: value for key, value in new.items() if old.get(key) != value}


def is_obstacle(who: str) -> bool:
    """The ground counts as one."""
    return who.startswith("@")


def is_side(who: str) -> bool:
    return who.startswith(SIDE)


def original(who: str) -> str:
    """The character whose history a combatant shares: `#3` for the copy `#3.1`."""
    return who if is_obstacle(who) else who.partition(".")[0]


def check_name(name: str) -> None:
    if name.lstrip().startswith(("#", "@")) or not fold(name):
        raise Refused(f"'{name}' will not do: a name cannot be blank or begin with # or @.")
