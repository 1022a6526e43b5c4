"""How an action and its events are put into words. The words are in the modules of `learn`."""

from collections.abc import Iterable, Iterator
from functools import cache, singledispatch
from importlib import import_module
from typing import NamedTuple

from combatlog.engine.combat.attacks import Attacking
from combatlog.engine.kernel.characters import Edit, is_obstacle
from combatlog.engine.kernel.core import Action, Event, State
from combatlog.engine.kernel.keys import Values, written
from combatlog.engine.kernel.names import fold, listed
from combatlog.render.text import NBSP, Tone, plural

_PAST_COUNTING = 100


class Line(NamedTuple):
    label: str
    text: str = ""
    result: str = ""
    tone: Tone = ""


class Scene(NamedTuple):
    """The fight just before and just after whatever is being told."""

    before: State
    after: State

    def name(self, who: str | None) -> str:
        if who and who in self.after.everyone:
            return self.after[who].name
        # A moot entry may name someone who, as the fight now stands, never came.
        return who[1:] if who and is_obstacle(who) else "someone"

    def pool(self, who: str, pool: str) -> str:
        """`Brute 14 → 5 HP`."""
        was, now = self.before[who].pools[pool], self.after[who].pools[pool]
        change = f"{was}{NBSP}→{NBSP}{now}" if was != now else f"still{NBSP}{now}"
        return f"{self.name(who)} {change} {self.after.system.pools[pool].label}"


@singledispatch
def headline(action: Action, scene: Scene) -> str:
    return action.type.capitalize()


@singledispatch
def tell(event: Event, scene: Scene) -> Iterator[Line]:
    """Most bookkeeping needs no line of its own."""
    return iter(())


@cache
def learn(system: str) -> None:
    """Load the words that all games share, and those of one game."""
    for module in ("headlines", "lines", system):
        import_module(f"combatlog.render.{module}")


def pairs(values: Values) -> str:
    return ", ".join(f"{key}={written(value)}".replace(" ", NBSP) for key, value in values.items())


def words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def path(attack: Attacking) -> str:
    """`, off the wall and the ceiling`."""
    return (
        f", off {listed(the(surface.name) for surface in attack.bounce)}" if attack.bounce else ""
    )


def the(thing: str) -> str:
    named = thing[0].isupper() or fold(thing).startswith(("the ", "a ", "an ", "his ", "her "))
    return thing if named else f"the {thing}"


def with_reason(text: str, reason: str | None) -> str:
    return f"{text}: {reason}" if reason else text


def entries(numbers: Iterable[int]) -> str:
    return listed(f"#{number}" for number in numbers)


def distance(value: int, unit: str) -> str:
    if unit == "yd":
        return f"{value}{NBSP}yd"
    from combatlog.engine.megs.tables import feet  # A GURPS command does not load MEGS.

    in_feet = f"{feet(value):,}" if value < _PAST_COUNTING else "countless"
    return f"{plural(value, 'AP')} ({in_feet}{NBSP}ft)"


def edit_in_words(edit: Edit, scene: Scene) -> str:
    name = scene.name(edit.who)
    if edit.name:
        return f"{name} is now called {edit.name}"
    if edit.remove:
        return f"{name} loses {edit.weapon}"
    return f"{name}'s {edit.weapon or 'sheet'}: {pairs(edit.values) or 'new'}"
