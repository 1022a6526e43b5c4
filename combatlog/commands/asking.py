"""Asking the GM for each roll as the rules need it. Nothing is stored or locked meanwhile."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import click

from combatlog.commands.shell import Shell
from combatlog.engine.combat.actions import Answer
from combatlog.engine.combat.collisions import Collide
from combatlog.engine.history.timeline import Entry, walk
from combatlog.engine.kernel.core import Action, Owed, RollMissing
from combatlog.engine.kernel.dice import Die
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import matching
from combatlog.engine.proposals import AUTO, Proposal, read_roll
from combatlog.render.story import line_laid_out, passage
from combatlog.render.sums import summed
from combatlog.render.telling import Line
from combatlog.render.text import hanging, plain, say

Ask = Callable[[str], str]
"""Puts the last line of a text as a question. The lines before it matter only until the answer."""

LEAVE_OWED = "?"
_KEYS = "Type the roll. Enter rolls it, ? leaves it owed, Ctrl-C drops the action."
_INDENT = " " * 4
_CHOICES: dict[str, dict[str, Any]] = {
    **{defense: {"defense": defense} for defense in ("dodge", "parry", "block", "none")},
    "retreat": {"retreat": True},
    "drop": {"drop": True},
}


def with_rolls(shell: Shell, draft: Proposal, *, auto: bool = False) -> Proposal:
    ask, die, left_owed = shell.ask or _plain_prompt(shell), shell.log().die, set()
    draft = _with_range(shell, ask, draft).rolled_out(die, everything=auto)
    trouble: list[str] = []
    while owed := next((owed for owed in draft.wanted() if owed.key not in left_owed), None):
        lines = [*_so_far(shell, draft), *_advice(owed, draft), *trouble, question(owed, draft)]
        answer, trouble = ask("\n".join(lines)).strip(), []
        if answer == LEAVE_OWED:
            left_owed.add(owed.key)
            continue
        try:
            answered = _answered(draft, owed, answer, die).rolled_out(die, everything=False)
            answered.wanted()
        except Refused as refusal:
            trouble = say(str(refusal), "bad")
        else:
            draft = answered
    try:
        draft.events()
    except RollMissing as missing:
        raise Refused(f"The {missing.owed.kind} roll is still owed.") from None
    return draft


def question(owed: Owed, draft: Proposal) -> str:
    """`Brute dodges at 7: `."""
    one = draft.state.everyone.get(owed.who)
    name = plain(one.name if one else owed.who.removeprefix("@"))
    needs = f"at {owed.target_number.value}" if owed.target_number else f"({owed.dice})"
    return f"{owed.asks.format(who=name)} {needs}: "


def _so_far(shell: Shell, draft: Proposal) -> Iterator[str]:
    """The entry as the rolls have made it up to now. It has no number until it is stored."""
    with suppress(RollMissing):
        version = draft.state.system.version
        entry = Entry(draft.number, draft.inputs, draft.events(), shell.log().meta(), version)
        told = passage(next(walk(draft.state, [entry])), owed=())
        yield from hanging(_INDENT, told.headline, "bold")
        for line in told.lines:
            yield from line_laid_out(line, _INDENT)


def _advice(owed: Owed, draft: Proposal) -> Iterator[str]:
    needed, takes = owed.target_number, type(draft.inputs.action).model_fields
    if needed and len(needed.terms) > 1:
        yield from line_laid_out(Line("needs", summed(needed), tone="dim"), _INDENT)
    yield from say(_KEYS, "dim")
    if owed.kind == "defense":
        yield from say("Or first choose: dodge, parry, block, none, retreat or drop.", "dim")
    elif needed and "hero" in takes and _is_its_own(owed, draft):
        points = "av=2 ev=2, or the target's ov=2 rv=2" if owed.kind == "attack" else "ov=2 rv=2"
        if owed.kind in ("attack", "collision") and not owed.who.startswith("@"):
            yield from say(f"Or first spend Hero Points, such as {points}.", "dim")


def _answered(draft: Proposal, owed: Owed, answer: str, die: Die) -> Proposal:
    """Dice, or the roller's own choices (`parry`, `retreat`, `rv=2`), or both."""
    choices: dict[str, Any] = {}
    points, dice = [], []
    for word in re.sub(r"\s*=\s*", "=", answer.lower()).split():
        if owed.kind == "defense" and len(found := matching(word, _CHOICES)) == 1:
            choices |= _CHOICES[found[0]]
        elif re.match(r"[aeor]v=", word):
            points.append(word)
        else:
            dice.append(word)
    if points and not _is_its_own(owed, draft):
        raise Refused("To spend points on this roll, leave it owed with ? and use `roll --hero`.")
    if points:
        action = draft.inputs.action
        field = "other_hero" if isinstance(action, Collide) and owed.who == action.into else "hero"
        choices[field] = _with_earlier(",".join(points), action, field)
    if choices:
        draft = _with_choices(draft, choices)
        if not dice:
            return draft
    return draft.with_rolls([read_roll(" ".join(dice) or AUTO, owed.key, owed.dice, die)])


def _is_its_own(owed: Owed, draft: Proposal) -> bool:
    """Whether `--hero` is about this roll, and not about the blow that led to it on the map."""
    action = draft.inputs.action
    if isinstance(action, Answer):
        return owed.key == (action.kind, action.who, action.index)
    return not owed.index


def _with_earlier(points: str, action: Action, field: str) -> str:
    """The target's `rv=2` does not take back the attacker's `av=3`."""
    earlier = action.model_dump(exclude_defaults=True).get(field) or {}
    return ",".join([*(f"{on}={n}" for on, n in earlier.items() if on not in points), points])


def _with_choices(draft: Proposal, choices: dict[str, Any]) -> Proposal:
    action = draft.inputs.action
    if choices.keys() - type(action).model_fields.keys():
        raise Refused("That choice cannot be made for this roll.")
    changed = type(action).typed(action.model_dump(exclude_defaults=True) | choices)
    return draft._replace(inputs=draft.inputs._replace(action=changed))


def _with_range(shell: Shell, ask: Ask, draft: Proposal) -> Proposal:
    """G2: a ranged attack that was typed without its range."""
    if not _lacks_range(draft):
        return draft
    attack: Any = draft.inputs.action
    usual = "" if attack.bounce else _last_range(shell, {attack.attacker, attack.target})
    what = "Path" if attack.bounce else "Range"
    asked = f"{what} to {plain(draft.state[attack.target].name)} in yards"
    trouble: list[str] = []
    while True:
        answer = ask("\n".join([*trouble, asked + f" [{usual}]" * bool(usual) + ": "])).strip()
        try:
            ranged = _with_choices(draft, {"range": answer or usual})
        except Refused:
            trouble = say("Type whole yards, like 13. Ctrl-C drops the action.", "bad")
        else:
            return ranged


def _lacks_range(draft: Proposal) -> bool:
    try:
        draft.wanted()
    except Refused as refusal:
        if refusal.rule == "G2" and getattr(draft.inputs.action, "range", None) == ():
            return True
        raise
    return False


def _last_range(shell: Shell, pair: set[str]) -> str:
    """Of the latest straight shot between the two, by either of them."""
    timeline = shell.fight().timeline()
    for number in range(timeline.next_number - 1, 0, -1):
        shot: Any = timeline[number].action
        straight = shot.type == "attack" and shot.range and not shot.bounce
        if straight and {shot.attacker, shot.target} == pair and not timeline[number].standing:
            return str(sum(shot.range))
    return ""


def _plain_prompt(shell: Shell) -> Ask:
    """It cannot take back what it has written, so it writes only what is new."""
    shown: list[str] = []

    def ask(text: str) -> str:
        *lines, asked = text.split("\n")
        for line in lines:
            if line in shown:
                shown.remove(line)
            else:
                shell.write(line, False)
        shown[:] = lines
        click.echo(asked, nl=False)
        try:
            return input()
        except EOFError:
            raise KeyboardInterrupt from None

    return ask
