"""A line as a GM might say it, as the words of a command."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from combatlog.commands.terminal.completion import offered
from combatlog.commands.terminal.shell import Shell
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.errors import CombatlogError, Unknown
from combatlog.engine.kernel.names import fold, matching

LONGEST_NAME = 5
"""In words, for one that is typed without quotes."""
_ATTACKS = ("attack", "attacks", "hits", "shoots", "strikes", "punches")
_NAMING_A_WEAPON = ("--with", "--parry-with")


def as_a_command(shell: Shell, words: Sequence[str]) -> list[str]:
    with suppress(CombatlogError):
        state = shell.fight().state()
        said = _from_a_sentence(state, with_whole_names(shell, words), shell.commands())
        return _with_whole_weapons(state, said)
    return with_whole_names(shell, words)


def with_whole_names(shell: Shell, words: Sequence[str]) -> list[str]:
    """`attack Old Tom` needs no quotes, unless there is also someone called Old."""
    names: set[str] = set()
    with suppress(CombatlogError):
        people = list(shell.campaign().roster().characters.values())
        with suppress(Unknown):
            people += [one.character for one in shell.fight().state().everyone.values()]
        names = {fold(one.name) for one in people}
        names |= {fold(weapon.name) for one in people for weapon in one.weapons}
    whole, rest = [], list(words)
    while rest:
        sizes = range(1, min(len(rest), LONGEST_NAME) + 1)
        size = next((size for size in sizes if fold(" ".join(rest[:size])) in names), 1)
        whole.append(" ".join(rest[:size]))
        del rest[:size]
    return whole


def _from_a_sentence(state: State, words: list[str], commands: Iterable[str]) -> list[str]:
    """`Ada attacks Orc with Mace`, `Ada grapples Orc` or `Ada aims at Orc`."""
    if len(words) < 2 or not _is_a_name(state, words[0], commands):
        return words
    who, verb, *rest = words
    verb = verb.lower()
    forms = {verb, verb.removesuffix("s"), verb.removesuffix("es"), re.sub("ies$", "y", verb)}
    rest = ["--with" if word == "with" else word for word in rest if word not in ("at", "into")]
    if verb in _ATTACKS:
        return ["attack", who, *rest]
    for maneuver in forms.intersection(offered(state.system, "act")):
        return ["act", who, maneuver, *rest]
    for maneuver in forms.intersection(offered(state.system, "attack")):
        return ["attack", who, *rest, "--maneuver", maneuver]
    return words


def _is_a_name(state: State, word: str, commands: Iterable[str]) -> bool:
    """`ac` and `n` are commands, even if someone is called Ace or Ned."""
    names = matching(word, (one.name for one in state.combatants))
    is_a_command = any(name.startswith(word.lower()) for name in commands)
    return bool(names) and (not is_a_command or fold(names[0]) == fold(word))


def _with_whole_weapons(state: State, words: list[str]) -> list[str]:
    """`--with mace swing` for `Mace (Swing)`. The words must not be needed to name the target."""
    weapons = {weapon.name for one in state.combatants for weapon in one.character.weapons}
    everyone = [one.name for one in state.everyone.values()]
    for start in (n + 1 for n, word in enumerate(words) if word in _NAMING_A_WEAPON):
        for stop in range(min(len(words), start + LONGEST_NAME), start, -1):
            typed, others = words[start:stop], [*words[1 : start - 1], *words[stop:]]
            found = [name for name in weapons if _begins_like(name, " ".join(typed))]
            has_a_target = any(matching(word, everyone) for word in others)
            if len(found) == 1 and (has_a_target or not matching(typed[-1], everyone)):
                return [*words[:start], *found, *_with_whole_weapons(state, words[stop:])]
    return words


def _begins_like(name: str, typed: str) -> bool:
    """Word by word, for two words or more."""
    whole, begun = (re.findall(r"\w+", fold(text)) for text in (name, typed))
    return (
        "--" not in typed
        and 1 < len(begun) <= len(whole)
        and all(map(str.startswith, whole, begun))
    )
