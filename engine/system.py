"""What a game must supply. Nothing outside its own package asks which game it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from combatlog.engine.actions import Action
    from combatlog.engine.dice import Dice, Roll
    from combatlog.engine.events import Event
    from combatlog.engine.forms import Form, Values
    from combatlog.engine.resolution import Resolution
    from combatlog.engine.state import Combatant, State


@dataclass(frozen=True)
class Pool:
    """Points that go up and down. It starts at the sheet's key of the same name."""

    label: str
    capped: bool = True
    """Whether the sheet's value is also the most it can hold."""


@dataclass(frozen=True, eq=False, repr=False)
class System:
    name: str
    title: str
    version: int
    """Of the rules code. Raise it whenever the same action and dice give other events."""

    sheet: type[Form]
    weapon: type[Form]
    obstacle: type[Form]
    house_rules: type[Form]
    presets: Mapping[str, Values]
    clauses: Mapping[str, str]
    """Each rule id, in a line of plain words."""

    actions: Mapping[str, type[Action]]
    events: Mapping[str, type[Event]]

    pools: Mapping[str, Pool]
    """Wounds come off the first, and `spend` off the last, unless another is named."""
    conditions: frozenset[str]
    lasting: frozenset[str]
    """The conditions that outlast a fight."""
    vocabulary: Mapping[str, Iterable[str]]
    """The words that some options take, for completion."""
    round_name: str
    distance_unit: str

    dice_of: Callable[[Roll], Dice]
    """The bare dice, with no adds, that a roll was made with."""
    implied: Callable[[Combatant], frozenset[str]]
    """The conditions that follow from someone's pools."""
    gauges: Callable[[Combatant], dict[str, int]]
    """Numbers to show beside the pools."""
    ends: Callable[[State, Combatant, str], str]
    """When a condition or a mark will end, in words."""
    order: Callable[[State], list[Combatant]]
    up_next: Callable[[State], list[Combatant]]
    """Those who can act, likeliest first."""
    open_fight: Callable[[Resolution], None]
