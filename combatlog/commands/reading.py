"""The commands that look at a fight."""

from collections.abc import Iterator

import click

from combatlog.commands import completion
from combatlog.commands.recording import entry_number, is_entry_number
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import option, verb
from combatlog.engine.timeline import Step
from combatlog.render import data
from combatlog.render.status import status
from combatlog.render.story import laid_out, passage
from combatlog.service.fight import Fight


@verb("status", "status\nstatus --at 7")
@option("--at", metavar="N", help="As it stood just after this entry.")
def status_command(shell: Shell, at: str | None) -> None:
    """Show everyone's pools and conditions, when those end, and what is owed."""
    fight = shell.fight()
    state = fight.state(None if at is None else entry_number(fight, at))
    if at is None and fight.is_superseded():
        state = state.but(ended=True)
    shell.reply(lambda: data.status(state), lambda: status(state))


@verb("replay", "replay\nreplay Alley --from 3 --to 7")
@click.argument("name", required=False, metavar="[FIGHT]", shell_complete=completion.fights)
@option("--from", "first", metavar="N", help="The first entry to show.")
@option("--to", "last", metavar="N", help="The last.")
@option("--step", is_flag=True, help="Go forward and back an entry at a time.")
@option("--as-played", is_flag=True, help="What the table saw at the time, before any amendment.")
def replay_command(
    shell: Shell,
    name: str | None,
    first: str | None,
    last: str | None,
    step: bool,
    as_played: bool,
) -> None:
    """Tell a fight again, as corrected, with marks on what has been changed."""
    fight = shell.fight(name)
    timeline = fight.timeline()
    steps = _between(
        fight, list(timeline.as_played() if as_played else timeline.steps()), first, last
    )
    if step and not shell.json:
        from combatlog.commands.stepping import step_through

        step_through(shell, steps)
        return

    def text() -> Iterator[str]:
        for each in steps:
            yield from laid_out(passage(each))
        yield from ["", *status(steps[-1].after)]

    shell.reply(lambda: {"fight": fight.name, "entries": list(map(data.entry, steps))}, text)


def _between(fight: Fight, steps: list[Step], first: str | None, last: str | None) -> list[Step]:
    numbers = [step.entry.number for step in steps]
    start = numbers.index(entry_number(fight, first)) if first else 0
    stop = numbers.index(entry_number(fight, last)) + 1 if last else len(steps)
    if start >= stop:
        raise click.UsageError(f"Entry {first} comes after entry {last}.")
    return steps[start:stop]


@verb("why", "why 7\nwhy Thug stunned\nwhy Thug body")
@click.argument(
    "subject", default="last", metavar="[N | WHO]", shell_complete=completion.combatants
)
@click.argument("about", required=False, metavar="[CONDITION | POOL]")
def why_command(shell: Shell, subject: str, about: str | None) -> None:
    """Show every term of every number in an entry, or walk back what led to someone's state."""
    from combatlog.engine.causes import reasons
    from combatlog.render import why

    fight = shell.fight()
    timeline = fight.timeline()
    if about is None and is_entry_number(subject):
        step = timeline.step(entry_number(fight, subject))
        shell.reply(
            lambda: (
                data.entry(step)
                | {"rules": why.clauses(step), "house_rules": why.house_rules(step)}
            ),
            lambda: why.why_entry(step),
        )
        return
    one = timeline.state.find(subject)
    found = reasons(timeline, one.id, about)
    shell.reply(
        lambda: why.reasons_as_data(one, timeline.state, found),
        lambda: why.why_state(one, timeline.state, found),
    )
