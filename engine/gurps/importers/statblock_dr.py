"""A stat block's DR: `3 (13 vs. fire)`, `8 (torso), 2 (limbs)`, and traits, which add to that."""

import re
from contextlib import suppress

from combatlog.engine.gurps import notation
from combatlog.engine.gurps.importers.body import SKULL_BONUS
from combatlog.engine.gurps.importers.outline import Outline, Part, Trait
from combatlog.engine.gurps.importers.traits import ARMOR
from combatlog.engine.gurps.notation import Armor
from combatlog.engine.gurps.tables import LOCATIONS
from combatlog.engine.importing.found import tidy
from combatlog.engine.kernel.names import fold

_PLACES = {f"{name}{plural}": [name] for name in LOCATIONS for plural in ("", "s")} | {
    "body": ["torso"],
    "head": ["skull", "face"],
    "limbs": ["arm", "leg"],
    "feet": ["foot"],
    "extremities": ["hand", "foot"],
}
_FILLERS = ("on", "at", "the", "and", "only", "partial", "dr")
_AGAINST = re.compile(r"(?<!not )\b(?:limited,|vs\.?|against|versus) ([^();]+)")
_FIGURE = re.compile(r"(\+?)([0-9]{1,6})\b")


class _Armoring:
    def __init__(self, armor: Armor) -> None:
        self.all_over = armor
        self.at = {"skull": armor.over(SKULL_BONUS)._replace(flexible=armor.flexible)}
        self.more_against: dict[str, int] = {}

    def take(self, words: str, points: int, *, adds: bool) -> bool:
        """Tells whether the words say where the points are, or what they are against."""
        if against := _AGAINST.search(words):
            self.more_against[against[1]] = points if adds else points - self.all_over.dr
            return True
        named = [word for word in re.findall("[a-z]+", words) if word not in _FILLERS]
        if not named or not _PLACES.keys() >= set(named):
            return False
        for place in (place for word in named for place in _PLACES[word]):
            under = self.at.get(place, self.all_over) if adds else Armor(0, 0)
            self.at[place] = under.over(Armor(points, points))
        return True

    def parts(self) -> list[Part]:
        torso = self.at.get("torso", self.all_over)
        every = {name: torso if name == "vitals" else self.all_over for name in LOCATIONS} | self.at
        return [
            Part(name, str(it), {kind: it.dr + more for kind, more in self.more_against.items()})
            for name, it in every.items()
        ]


def take_dr(figure: str | None, remarks: str, outline: Outline) -> None:
    traits = [trait for trait in outline.traits if trait.is_called(ARMOR)]
    if figure is None and not traits:
        return
    limited = [it for it in traits if _Armoring(Armor(0, 0)).take(_limits(it), 0, adds=True)]
    text = figure or "+".join(str(it.level) for it in traits if it.level and it not in limited)
    armoring = _Armoring(_armor(text.rstrip("†‡"), outline))
    for trait in limited:
        if trait.level or _FIGURE.search(trait.name):
            points = trait.level or int(_FIGURE.findall(trait.name)[0][1])
            armoring.take(_limits(trait), points, adds=True)
            outline.traits.remove(trait)
    for words in filter(None, map(str.strip, re.split(r";|, ?(?=\+?[0-9])", fold(remarks)))):
        given = _FIGURE.search(words)
        points = int(given[2]) if given else armoring.all_over.dr
        if words.startswith(("tough skin", "flexible", "hardened")):
            outline.traits.append(Trait("DR", armoring.all_over.dr, (words,)))
        elif not given and _AGAINST.search(words):
            outline.warnings.append(
                f"DR {text} counts against everything, not only '{tidy(words)}'."
            )
        elif not armoring.take(words, points, adds=bool(given and given[1])):
            outline.warnings.append(f"Of DR {text}, '{tidy(words)}' is not applied.")
    outline.parts = armoring.parts()


def _limits(trait: Trait) -> str:
    return re.sub(f"^(?:(?:{ARMOR}) ?)+", "", fold(" ".join([trait.name, *trait.details])))


def _armor(text: str, outline: Outline) -> Armor:
    with suppress(ValueError):
        return notation.armor(text if re.search("[0-9]", text) else "0")
    outline.warnings.append(f"DR '{tidy(text)}' is unclear, so it is 0.")
    return Armor(0, 0)
