"""What a what-if or an amendment asks for, and the plays that it comes to."""

import shlex
from collections.abc import Mapping
from typing import Any

from combatlog.engine.actions import Action, Play
from combatlog.engine.characters import Edit
from combatlog.engine.decide import opening
from combatlog.engine.dice import Die
from combatlog.engine.dispute import rework
from combatlog.engine.drafts import Draft, dice_options
from combatlog.engine.errors import Refused
from combatlog.engine.events import Joined
from combatlog.engine.forms import Values, spelled, written
from combatlog.engine.lineup import Change, Join
from combatlog.engine.model import Count, Model, Names
from combatlog.engine.names import listed, matching, pick
from combatlog.engine.state import State
from combatlog.engine.timeline import Correction, Entry, Timeline, walk

_ADDED_TO = ("mod", "defense_mod")
# `--attacker` and `--target`, for the commands that have other words for those parts.
_PARTS = {"attacker": ("who",), "target": ("into", "against", "who")}
_FLAGS = {"weapon": "with", "kind": "for", "changes": "state"}
_NOT_OPTIONS = ("attacker", "target", "who", "into", "numbers", "conditions", "follows", "makes")


class Changes(Model):
    entry: Count | None = None
    """The last action by default. Sheets and rules change from here on, or else from the start."""
    options: dict[str, Any] = {}
    """Of the entry's own command. They replace the old ones, except that modifiers add."""
    without: Names = ()
    sheets: Values = {}
    """By `WHO.KEY`, or `WHO.WEAPON.KEY`."""
    rules: Values = {}

    def number(self, timeline: Timeline) -> int | None:
        if self.entry is None and (self.options or self.without):
            return timeline.last_action().number
        return self.entry

    def in_words(self) -> tuple[str, ...]:
        words = [f"--without {shlex.quote(option)}" for option in self.without]
        for name, given in self.options.items():
            for value in given if isinstance(given, tuple | list) else [given]:
                said = "" if value is True else f" {shlex.quote(str(value))}"
                words.append(f"{flag(name)}{said}")
        words += [f"--set {key}={written(value)}" for key, value in self.sheets.items()]
        return (*words, *(f"--rule {key}={written(value)}" for key, value in self.rules.items()))


def flag(option: str) -> str:
    return f"--{_FLAGS.get(option, option).replace('_', '-')}"


def changed_plays(timeline: Timeline, changes: Changes, die: Die) -> dict[int, Play]:
    if not (changes.options or changes.without or changes.sheets or changes.rules):
        raise Refused("Say what to change: an option, --without, --set or --rule.")
    plays: dict[int, Play] = {}

    def play(number: int) -> Play:
        return plays.get(number) or _open_to_change(timeline[number]).play

    if changes.rules:
        number = changes.entry or 1
        rules = timeline.system.house_rules.revise(play(number).rules, changes.rules)
        plays[number] = play(number)._replace(rules=rules)
    for path, value in changes.sheets.items():
        edit = _edit(timeline.state, path, value)
        number = _first_chance(timeline, edit.who, changes.entry)
        plays[number] = play(number)._replace(edits=(*play(number).edits, edit))
    if changes.options or changes.without:
        number = changes.number(timeline) or 0
        plays[number] = _with_options(timeline, plays, number, play(number), changes, die)
    return plays


def _open_to_change(entry: Entry) -> Entry:
    if isinstance(entry.action, Correction):
        raise Refused(f"Entry {entry.number} is a correction. Change the entry that it is about.")
    if entry.standing in ("void", "undone"):
        raise Refused(f"Entry {entry.number} is {entry.standing}, so there is nothing to change.")
    return entry


def _edit(state: State, path: str, value: bool | int | str) -> Edit:
    names = [one.name for one in state.everyone.values()]
    dots = [place for place, letter in enumerate(path) if letter == "."]
    if not dots:
        raise Refused(f"--set takes WHO.KEY=VALUE, and '{path}' names nobody.")
    # A name may have dots of its own, so the longest that fits is meant.
    dot = next((place for place in reversed(dots) if matching(path[:place], names)), dots[0])
    one, key = state.find(path[:dot]), path[dot + 1 :]
    weapon, _, weapon_key = key.rpartition(".")
    edit = Edit(who=one.id, values={key: value})
    if weapon and spelled(key.partition(".")[0]) not in state.form(one.id).fields():
        weapons = {each.name: each.name for each in one.character.weapons}
        weapon = pick(weapon, weapons, f"weapon of {one.name}'s")
        edit = Edit(who=one.id, weapon=weapon, values={weapon_key: value})
    one.character.edited(edit, state.system)
    return edit


def _first_chance(timeline: Timeline, who: str, wanted: int | None) -> int:
    """The entry `wanted`, or the one at which someone arrives if that is later."""
    if wanted is not None and who in timeline.step(wanted).before.everyone:
        return wanted
    return next(
        entry.number
        for entry in timeline
        for event in entry.events
        if isinstance(event, Joined) and event.character.id == who
    )


def _with_options(
    timeline: Timeline,
    plays: Mapping[int, Play],
    number: int,
    play: Play,
    changes: Changes,
    die: Die,
) -> Play:
    if isinstance(play.action, Join | Change):
        raise Refused(f"Entry {number} has no options to change. --set changes a sheet.")
    reworked = rework(timeline, plays).new if plays else ()
    revised = {entry.number: entry for entry in reworked}
    story = walk(State(timeline.system), (revised.get(entry.number, entry) for entry in timeline))
    before = next(step.before for step in story if step.entry.number == number)
    state = opening(before, number, play).state
    options = play.action.model_dump(exclude_defaults=True)
    for typed in changes.without:
        play = _drop(typed, options, play, state)
    for name, value in changes.options.items():
        field = _field(
            play.action, name, f"`{play.action.type}` (entry {number}) in {state.system.title}"
        )
        if field in _ADDED_TO:
            value = (*options.get(field, ()), *([value] if isinstance(value, str) else value))
        options[field] = value
    action = type(play.action).typed(options).unpinned(play.action, state)
    return Draft.of(state, number, play._replace(action=action), die).play


def _field(action: Action, option: str, where: str) -> str:
    for name in (option, *_PARTS.get(option, ())):
        if name in type(action).model_fields:
            return name
    raise Refused(f"{flag(option)} is not an option of {where}.")


def _drop(typed: str, options: dict[str, Any], play: Play, state: State) -> Play:
    """Take out an option, its dice, a part of a ruling, or one modifier, as in `mod=darkness`."""
    name, _, which = typed.lstrip("-").partition("=")
    name = next((field for field, word in _FLAGS.items() if word == name), spelled(name))
    if name in dice_options(type(play.action)):
        dropped = [slot.key[:2] for slot in play.action.slots(state) if slot.option == name]
        kept = tuple(roll for roll in play.rolls if roll.key[:2] not in dropped)
        if kept != play.rolls:
            return play._replace(rolls=kept)
    elif which and name in _ADDED_TO and name in options:
        reasons = {each.get("reason", "modifier"): each for each in options[name]}
        gone = pick(which, reasons, "modifier")
        options[name] = [each for each in options[name] if each is not gone]
        return play
    elif ruled := [
        r for r in ("numbers", "conditions") if name in map(spelled, options.get(r, ()))
    ]:
        options[ruled[0]] = {k: v for k, v in options[ruled[0]].items() if spelled(k) != name}
        return play
    elif name in options:
        del options[name]
        return play
    has = listed(flag(option) for option in options if option not in _NOT_OPTIONS)
    raise Refused(f"That entry has no {flag(name)} to leave out." + (f" It has {has}." * bool(has)))
