"""An action's form, made from the game's own declarations."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from combatlog.engine.combat.effects import AddEffect, ignorable
from combatlog.engine.combat.lineup import Change, Join
from combatlog.engine.history.timeline import Correction, Step
from combatlog.engine.kernel.core import Action, State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Key, KeyValues, written
from combatlog.engine.kernel.options import Argument, DiceOption, Lookup, Option, Selector
from combatlog.engine.kernel.questions import Choice, OptionMissing
from combatlog.table.seat import owner_field

Kind = Literal["flag", "number", "text", "texts", "one", "several", "keys"]
Tier = Literal["needed", "usual", "rare"]

_WORDS = {"mod": "modifier", "hero": "Hero Points", "aps": "APs", "raps": "RAPs"}
_SHORT_WORDS = ("at", "by", "no", "on", "to", "up")


class Field(NamedTuple):
    name: str
    label: str
    about: str = ""
    kind: Kind = "text"
    offers: tuple[str, ...] = ()
    """For `keys`, their names. For `text`, only suggestions."""
    hint: str = ""
    """What it is if it is left blank, or else the shape of what is wanted."""
    tier: Tier = "usual"
    is_idle: bool = False
    idle_offers: tuple[str, ...] = ()
    """With `is_idle`, what the rules would refuse here."""


def fields_of(
    kind: type[Action], state: State, who: str | None, *, with_dice: bool = False
) -> Iterator[Field]:
    """`who` is whose action it is, which no field asks for."""
    declared = kind.markers(Option)
    for name, info in kind.model_fields.items():
        option = declared.get(name)
        if name == owner_field(kind) or isinstance(option, Selector):
            continue
        if option is None:
            if info.is_required() or name == "reason":
                tier: Tier = "needed" if info.is_required() else "usual"
                yield Field(name, name.capitalize(), tier=tier)
        elif issubclass(kind, AddEffect) and name == "values":
            keys = tuple(state.system.sheets.effect.fields())
            yield Field(name, "Modifiers", kind="keys", offers=keys, tier="needed")
        elif with_dice or not isinstance(option, DiceOption):
            yield _field(kind, name, option, _offers(option, state, who))


def _field(kind: type[Action], name: str, option: Option, offers: tuple[str, ...]) -> Field:
    repeats, shape = option.value.endswith("..."), option.value.removesuffix("...")
    has_a_list = bool(offers) or isinstance(option.offers, Lookup)
    is_free_text = isinstance(option, Argument) and not isinstance(option.offers, Lookup)
    field = Field(name, _label(option.flag), option.about)
    if not shape:
        field = field._replace(kind="flag")
    elif has_a_list and not is_free_text:
        field = field._replace(kind="several" if repeats else "one", is_idle=not offers)
    elif shape == "N" and not repeats:
        field = field._replace(kind="number")
    else:
        field = field._replace(kind="texts" if repeats else "text", hint=shape.lower())
    is_rare = kind.open_to_players is not None and name not in kind.open_to_players
    is_needed = isinstance(option, Argument)
    tier: Tier = "needed" if is_needed else "rare" if is_rare else "usual"
    return field._replace(offers=offers, tier=tier)


def _label(flag: str) -> str:
    """`--defense-mod` is `Defense modifier`, and `--dr` is `DR`."""
    words = [_WORDS.get(word, word) for word in flag.strip("-").split("-")]
    text = " ".join(w.upper() if len(w) == 2 and w not in _SHORT_WORDS else w for w in words)
    return text[0].upper() + text[1:]


def labelled(choices: Iterable[Choice]) -> list[dict[str, Any]]:
    """Of several numbers for one option, the first says what they all are."""
    told, named = [], set()
    for choice in choices:
        label = _label(choice.word.removesuffix("="))
        if choice.word.endswith("=") and not choice.is_bare and choice.option not in named:
            label = f"{_label(choice.option)} on {label}"
            named.add(choice.option)
        told.append(choice._asdict() | {"label": label})
    return told


def _offers(option: Option, state: State, who: str | None) -> tuple[str, ...]:
    names = [one.name for one in state.combatants]
    match option.offers:
        case Lookup.COMBATANTS:
            return tuple(o.name for o in (*state.combatants, *state.obstacles) if o.id != who)
        case Lookup.SIDES:
            return (*dict.fromkeys(one.character.side for one in state.combatants), *names)
        case Lookup.WEAPONS:
            return tuple(state.system.arms(state, state[who])) if who else ()
        case Lookup.POOLS:
            return tuple(state.system.pools)
        case Lookup.EFFECTS:
            return tuple(ignorable(state))
    return tuple(option.offers)


def with_what_applies(
    field: Field, options: Mapping[str, Any], tries: Callable[[Mapping[str, Any]], object]
) -> Field:
    """The rules themselves are asked, so that no game need list what goes with what."""

    def is_refused(value: object) -> bool:
        try:
            tries({**options, field.name: value})
        except Refused as refusal:
            return not isinstance(refusal, OptionMissing)
        return False

    chosen = options.get(field.name)
    if field.kind in ("one", "several"):
        kept = list(chosen or ()) if field.kind == "several" else [chosen]
        others = (offer for offer in field.offers if offer not in kept)
        tried = {offer: [*kept, offer] if field.kind == "several" else offer for offer in others}
        idle = tuple(offer for offer, value in tried.items() if is_refused(value))
        return field._replace(idle_offers=idle, is_idle=len(idle) == len(field.offers))
    if chosen or field.tier == "needed":
        return field
    trials: dict[str, list[object]] = {
        "flag": [True],
        "number": [1, 2],
        "texts": ["wall"] * (field.name == "bounce"),
    }
    values = trials.get(field.kind, [])
    return field._replace(is_idle=bool(values) and all(map(is_refused, values)))


def of_an_entry(step: Step, for_a_player: bool) -> tuple[list[Field], list[str]]:
    """What a what-if of it can change, and which of those it has. A player is told no values."""
    action, state = step.entry.action, step.before
    if isinstance(action, Join | Change | Correction) or step.entry.standing in ("void", "undone"):
        return [], []
    given = {} if for_a_player else _as_played(step)

    def as_it_stands(field: Field) -> Field:
        value = given.get(field.name)
        hint = state[value].name if isinstance(value, str) and value in state.everyone else value
        return field._replace(
            kind="text" if field.kind == "one" and not field.offers else field.kind,
            hint=str(hint) if isinstance(hint, str | int) else field.hint,
            tier="needed" if value or field.name in ("roll", "mod") else "rare",
            is_idle=False,
        )

    declared = fields_of(type(action), state, None, with_dice=True)
    return [as_it_stands(field) for field in declared if field.about], list(given)


def _as_played(step: Step) -> dict[str, Any]:
    """An entry's options, with its dice as they would be typed."""
    action, rolls = step.entry.action, step.entry.inputs.rolls
    given = action.model_dump(mode="json", exclude_defaults=True)
    with suppress(Refused):  # A moot entry may not fit the fight as it now is.
        for slot in action.slots(step.before):
            if totals := [slot.dice.total(roll.sum) for roll in rolls if slot.takes(roll.key)]:
                given[slot.option] = "; ".join(map(str, totals))
    return given


def key_fields(keys: type[KeyValues]) -> list[Field]:
    """Of a sheet, a weapon, a power or the house rules, each with its default as its hint."""
    defaults = keys({}).filled()

    def field(name: str, key: Key[Any]) -> Field:
        label = re.sub(r"\bnpc\b", "NPC", key.label)
        kind: Kind = "flag" if isinstance(key.default, bool) else "one" if key.options else "text"
        hint = written(defaults.get(name, ""))
        return Field(name, label[:1].upper() + label[1:], key.about, kind, key.options, hint)

    return [field(name, key) for name, key in keys.fields().items()]
