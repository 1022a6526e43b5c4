"""What a reader makes of a file, before it meets a campaign."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from combatlog.engine.kernel.characters import MAX_WEAPONS, SHELVES, Shelf
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Value, Values
from combatlog.engine.kernel.model import MAX_NAME
from combatlog.engine.kernel.names import fold

MAX_CHARACTERS = 1_000
MAX_ROWS = 10_000


@dataclass
class Found:
    """One character. As in `character set`, an empty value is the default.

    A key that is absent is one that the file cannot speak for.
    """

    name: str
    place: str = ""
    """Where in the file, if it can hold several."""
    sheet: Values = field(default_factory=dict)
    weapons: dict[str, Values] | None = None
    """None where the file has no place for weapons."""
    powers: dict[str, Values] | None = None
    left: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def items(self, shelf: Shelf) -> dict[str, Values] | None:
        return self.weapons if shelf == "weapon" else self.powers

    def arm(self, name: str, values: Mapping[str, Value]) -> str:
        self.weapons = self.weapons or {}
        return self._add(self.weapons, "weapon", name, values)

    def grant(self, name: str, values: Mapping[str, Value]) -> str:
        self.powers = self.powers or {}
        return self._add(self.powers, "power", name, values)

    def has(self, name: str) -> bool:
        return fold(name) in self._taken()

    def _taken(self) -> set[str]:
        return {fold(name) for shelf in SHELVES for name in self.items(shelf) or ()}

    def _add(
        self, items: dict[str, Values], shelf: Shelf, name: str, values: Mapping[str, Value]
    ) -> str:
        """With a number after its name, if that is taken."""
        if len(items) == MAX_WEAPONS:
            raise Refused(f"{self.name} has too many {shelf}s: the limit is {MAX_WEAPONS}.")
        taken = self._taken()
        unique = name = tidy(name, MAX_NAME - len(" 999")) or "Attack"
        for number in range(2, len(taken) + 2):
            if fold(unique) not in taken:
                break
            unique = f"{name} {number}"
        items[unique] = dict(values)
        return unique


@dataclass
class Reading:
    format: str
    game: str
    characters: list[Found] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    """What belongs to no one character."""
    _places: dict[str, str] = field(default_factory=dict)

    def add(self, new: Found) -> None:
        if len(self.characters) == MAX_CHARACTERS:
            raise Refused(f"There are too many characters: the limit is {MAX_CHARACTERS:,} a file.")
        if place := self._places.get(fold(new.name)):
            raise Refused(f"{new.name} is also at {place}. Rename or remove one of them.")
        self._places[fold(new.name)] = new.place
        self.characters.append(new)


def tidy(text: str, limit: int = MAX_NAME, *, keep: str = "") -> str:
    """On one line, with nothing unprintable, and cut to fit."""
    line = " ".join(text.split())[: 2 * limit]
    line = "".join(letter for letter in line if letter.isprintable() or letter in keep).strip()
    return line if len(line) <= limit else line[: limit - 1] + "…"


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place in front of any refusal."""
    try:
        yield
    except Refused as refusal:
        if not place:
            raise
        raise Refused(f"{place}: {refusal}", refusal.rule) from None
