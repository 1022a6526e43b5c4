"""The commands that settle an argument."""

from collections.abc import Iterator
from typing import Any

import click

from combatlog.commands import completion
from combatlog.commands.actions import parties
from combatlog.commands.options import (
    ATTACK,
    OPTIONS,
    RECORDING,
    given,
    options,
    pairs,
    rule_option,
    who,
)
from combatlog.commands.recording import entry_number, recording
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import F, option, verb
from combatlog.engine.history.changes import Changes
from combatlog.engine.history.timeline import Step, Undo
from combatlog.render import data
from combatlog.render.dispute import comparison
from combatlog.render.story import laid_out, passage
from combatlog.render.text import say
from combatlog.service import dispute, lineup
from combatlog.service.dispute import Finding
from combatlog.service.log import Fight
from combatlog.service.recording import action_of

_ANY_OPTION = " ".join(name for name, spec in OPTIONS.items() if spec.section != RECORDING)


def _change_options(command: F) -> F:
    names: dict[str, Any] = {"metavar": "WHO", "shell_complete": completion.combatants}
    for add in reversed(
        [
            click.argument("number", required=False, metavar="[N]"),
            option("--attacker", help="Someone else did it.", **names),
            option("--target", help="It was done to someone else.", **names),
            option(
                "--without",
                multiple=True,
                metavar="OPTION...",
                help="Drop an option, or one modifier as mod=REASON.",
            ),
            option(
                "--set",
                "sheets",
                multiple=True,
                metavar="WHO.KEY=VALUE...",
                help="A sheet value, or a weapon's as WHO.WEAPON.KEY.",
            ),
            rule_option(),
            option("--height", metavar="HEIGHT", help="Of a fall."),
            option("--at", metavar="X,Y", help="Of a place, a move or an obstacle."),
            option("--to", metavar="X,Y", help="The other end of a wall."),
            option("--amount", type=int, metavar="N", help="Of a heal, hurt, spend or award."),
            option("--points", type=int, metavar="N", help="Of a Last Ditch Defense."),
            option("--waive", is_flag=True, help="Of a roll: it should not have been made."),
            option(
                "--state",
                "changes",
                multiple=True,
                metavar="KEY=VALUE...",
                help="Of a ruling: hp=5, or prone=no.",
            ),
            option("--text", metavar="TEXT", help="Of a note."),
            options(_ANY_OPTION, "force"),
        ]
    ):
        command = add(command)
    return command


def _changes(fight: Fight, typed: dict[str, Any]) -> Changes:
    number = typed.pop("number")
    asked = {
        "entry": number and entry_number(fight, number),
        "without": typed.pop("without"),
        "sheets": pairs(typed.pop("sheets")),
        "rules": pairs(typed.pop("rules")),
    }
    return Changes.of(asked | {"options": given(typed)})


def _report(shell: Shell, finding: Finding, was: str, now: str, *closing: str) -> None:
    entry, state = finding.entry, finding.fight.state()

    subject = f"#{finding.about} had" if finding.about else "the fight had"

    def text() -> Iterator[str]:
        if entry:
            yield from laid_out(passage(Step(entry, state, state))._replace(lines=[]))
        else:
            yield from say(f"What if {subject} {' '.join(finding.changes)}", "bold")
        yield from comparison(
            finding.rework, was, now, brief=isinstance(entry and entry.action, Undo)
        )
        for stale in finding.stale:
            yield from say(str(stale), "warn")
        for line in closing:
            yield from say(line, "dim")

    def as_data() -> data.Json:
        stored = {"entry": entry.number, "owed": data.all_owed(state)} if entry else {}
        return {**stored, **data.rework(finding.rework), "stale": list(map(str, finding.stale))}

    shell.reply(as_data, text)


@verb("what-if", 'what-if 7 --mod "-3 darkness"\nwhat-if --rule column_shifts=exceed')
@_change_options
def what_if_command(shell: Shell, **typed: Any) -> None:
    """Change something, keep all the dice, and see the rest of the fight decided again.

    Nothing is stored. Options replace those of entry N, the last action by default, except that
    --mod and --defense-mod add. --set and --rule hold from entry N on, or else from the start.
    """
    fight = shell.fight()
    finding = dispute.what_if(fight, _changes(fight, typed))
    _report(
        shell, finding, "as it stands", "what if", "Nothing was stored. `amend` would store it."
    )


@verb("amend", 'amend 7 --mod "-3 darkness" --reason "the lamp was out"')
@option("--reason", required=True, metavar="TEXT", help="Why.")
@option("--let-stand", is_flag=True, help="Record the finding, and leave the fight as played.")
@_change_options
@options("secret note")
def amend_command(shell: Shell, reason: str, let_stand: bool, **typed: Any) -> None:
    """Store a what-if, with its reason. What it replaces stays in the log.

    Options replace those of entry N, the last action by default, except that --mod and
    --defense-mod add. --set and --rule hold from entry N on, or else from the start, in this fight.
    """
    fight, how = shell.fight(), recording(shell, typed)
    finding = dispute.amend(fight, _changes(fight, typed), reason, let_stand=let_stand, how=how)
    if let_stand:
        _report(
            shell, finding, "as it stands", "would have been", "The fight stays as it was played."
        )
    else:
        _report(shell, finding, "before", "now")


@verb("void", 'void 4 --reason "the wall was on the other side"')
@click.argument("number", metavar="N")
@option("--reason", required=True, metavar="TEXT", help="Why.")
@options("secret note")
def void_command(shell: Shell, number: str, reason: str, **typed: Any) -> None:
    """Take an entry out, and decide the rest again. The time that it took still passes."""
    fight = shell.fight()
    finding = dispute.void(fight, entry_number(fight, number), reason, recording(shell, typed))
    _report(shell, finding, "before", "now")


@verb("undo", "undo")
@options("secret note")
def undo_command(shell: Shell, **typed: Any) -> None:
    """Reverse the latest entry that is in force, even an amendment. Again goes further back."""
    fights = [shell.fight()] if "fight" in shell.chosen else lineup.last_written(shell.campaign())
    fight = next((fight for fight in fights if fight.timeline().undoable()), fights[0])
    _report(shell, dispute.undo(fight, recording(shell, typed)), "before", "now")


@verb("odds", "odds Anvil Thug --knockback\nodds Ada Brute --range 13 --bounce wall")
@who("names", nargs=-1, required=True, metavar="[ATTACKER] TARGET")
@options(ATTACK, "force")
def odds_command(shell: Shell, names: tuple[str, ...], **typed: Any) -> None:
    """Give the exact chances of an attack before it is rolled. Nothing is stored.

    Dice that are given are taken as already rolled.
    """
    from combatlog.engine.history.odds import odds
    from combatlog.render import odds as render

    fight = shell.fight()
    draft = fight.draft(action_of(fight.campaign.system, "attack", parties(names) | given(typed)))
    chances = odds(draft)
    shell.reply(lambda: render.as_data(chances), lambda: render.odds(chances, draft))
