"""Asking the GM for each roll as the rules need it. Nothing is stored or locked meanwhile."""

import re
from typing import Any

import click

from combatlog.commands.shell import Shell
from combatlog.engine.collisions import Collide
from combatlog.engine.dice import Die
from combatlog.engine.drafts import AUTO, Draft, read_roll
from combatlog.engine.errors import Refused
from combatlog.engine.names import matching
from combatlog.engine.owed import Owed
from combatlog.render.text import plain

LEAVE_OWED = "?"
_CHOICES: dict[str, dict[str, Any]] = {
    **{defense: {"defense": defense} for defense in ("dodge", "parry", "block", "none")},
    "retreat": {"retreat": True},
    "drop": {"drop": True},
}


def with_rolls(shell: Shell, draft: Draft) -> Draft:
    ask, die, left_owed = shell.ask or _from_terminal, shell.log().die, set()
    while owed := next((owed for owed in draft.wanted() if owed.key not in left_owed), None):
        answer = ask(question(owed, draft)).strip()
        if answer == LEAVE_OWED:
            left_owed.add(owed.key)
            continue
        try:
            answered = _answered(draft, owed, answer, die).rolled_out(die, everything=False)
            answered.wanted()
        except Refused as refusal:
            shell.write(plain(str(refusal)), True)
        else:
            draft = answered
    return draft


def question(owed: Owed, draft: Draft) -> str:
    """`Brute dodges at 7: `."""
    one = draft.state.everyone.get(owed.who)
    name = plain(one.name if one else owed.who.removeprefix("@"))
    needs = f"at {owed.target_number.value}" if owed.target_number else f"({owed.dice})"
    return f"{owed.asks.format(who=name)} {needs}: "


def _answered(draft: Draft, owed: Owed, answer: str, die: Die) -> Draft:
    """Dice, or the roller's own choices (`parry`, `retreat`, `rv=2`), or both."""
    choices: dict[str, Any] = {}
    points, dice = [], []
    for word in answer.lower().split():
        if owed.kind == "defense" and len(found := matching(word, _CHOICES)) == 1:
            choices |= _CHOICES[found[0]]
        elif re.match(r"[aeor]v=", word):
            points.append(word)
        else:
            dice.append(word)
    action = draft.play.action
    if points:
        struck = isinstance(action, Collide) and owed.who == action.into
        choices["other_hero" if struck else "hero"] = ",".join(points)
    if choices:
        if choices.keys() - type(action).model_fields.keys():
            raise Refused("That choice cannot be made for this roll.")
        changed = type(action).typed(action.model_dump(exclude_defaults=True) | choices)
        draft = draft._replace(play=draft.play._replace(action=changed))
        if not dice:
            return draft
    return draft.with_rolls([read_roll(" ".join(dice) or AUTO, owed.key, owed.dice, die)])


def _from_terminal(question: str) -> str:
    click.echo(question, nl=False)
    try:
        return input()
    except EOFError:
        raise KeyboardInterrupt from None
