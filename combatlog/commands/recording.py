"""What every recording command does with its options."""

from collections.abc import Iterator
from typing import Any

import click

from combatlog.commands.options import given
from combatlog.commands.shell import Shell
from combatlog.render import data
from combatlog.render.story import laid_out, passage
from combatlog.render.text import say
from combatlog.service import lineup, wounds
from combatlog.service.log import Fight, Recorded
from combatlog.service.recording import Recording, action_of


def entry_number(fight: Fight, typed: str) -> int:
    """`7`, `#7` or `last`."""
    if typed.lower() == "last":
        return fight.timeline().last_action().number
    if not is_entry_number(typed):
        raise click.UsageError(f"'{typed}' is not an entry's number, or `last`.")
    return fight.timeline()[int(typed.removeprefix("#"))].number


def is_entry_number(typed: str) -> bool:
    digits = typed.removeprefix("#")
    return typed.lower() == "last" or (digits.isascii() and digits.isdigit() and len(digits) < 19)


def recording(shell: Shell, options: dict[str, Any], *, keeps_reason: bool = False) -> Recording:
    """Take the options that say how to record out from among those that say what."""
    after = options.pop("after", None)
    reason = options.get("reason") if keeps_reason else options.pop("reason", None)
    return Recording(
        auto=options.pop("auto", False),
        secret=options.pop("secret", False),
        note=options.pop("note", None),
        after=None if after is None else entry_number(shell.fight(), after),
        reason=None if keeps_reason and after is None else reason,
    )


def record(shell: Shell, command: str, options: dict[str, Any]) -> None:
    campaign = shell.campaign()
    kind = campaign.system.actions.get(command)
    how = recording(shell, options, keeps_reason=kind is not None and "reason" in kind.model_fields)
    action = action_of(campaign.system, command, given(options))
    named = "fight" in shell.chosen or how.after is not None
    if shell.on_terminal:
        fight = shell.fight() if named else lineup.fight_for(campaign, action)
        if fight:
            from combatlog.commands.asking import with_rolls

            draft = fight.draft(action, how._replace(auto=False))
            report(shell, fight.record(with_rolls(shell, draft, auto=how.auto), how))
            return
    report(
        shell, shell.fight().record(action, how) if named else lineup.record(campaign, action, how)
    )


def report(shell: Shell, recorded: Recorded, *more: str, **extra: object) -> None:
    shell.recorded = recorded
    stale = list(wounds.stale_openings(recorded.fight)) if recorded.is_in_the_past else []

    def text() -> Iterator[str]:
        owed = recorded.state.owed if recorded.rework is None else None
        if recorded.fight.is_interlude:
            yield from say(f"Between fights (--fight {recorded.fight.number}):", "dim")
        yield from laid_out(passage(recorded.step, owed=owed))
        if recorded.rework:
            from combatlog.render.dispute import comparison

            yield from comparison(recorded.rework, "before", "now", skip=recorded.entry.number)
        for line in (*map(str, stale), *more):
            yield from say(line, "warn")

    shell.reply(lambda: {**as_data(recorded), "stale": list(map(str, stale)), **extra}, text)


def as_data(recorded: Recorded) -> data.Json:
    told = {
        "fight": recorded.fight.name,
        "entry": recorded.entry.number,
        "events": data.events(recorded.step),
        "owed": data.all_owed(recorded.state),
    }
    return told | data.rework(recorded.rework) if recorded.rework else told
