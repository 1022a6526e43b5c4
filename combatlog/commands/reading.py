"""The commands that look at a fight."""

from collections.abc import Iterator

import click

from combatlog.commands import completion
from combatlog.commands.output import write_text
from combatlog.commands.recording import entry_number, is_entry_number
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import option, verb
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.errors import Refused
from combatlog.render import data, listings
from combatlog.render.status import status
from combatlog.render.story import laid_out, passage
from combatlog.render.text import say
from combatlog.service import wounds
from combatlog.service.log import Fight
from combatlog.service.view import View

_players = option("--players", is_flag=True, help="Leave out secrets, and the numbers of NPCs.")
_FORMATS = {".md": "markdown", ".html": "html", ".htm": "html"}


@verb("status", "status\nstatus --at 7")
@option("--at", metavar="N", help="As it stood just after this entry.")
@_players
def status_command(shell: Shell, at: str | None, players: bool) -> None:
    """Show everyone's pools and conditions, when those end, and what is owed."""
    fight = shell.fight()
    state = View(fight, players=players).state(None if at is None else entry_number(fight, at))

    def text() -> Iterator[str]:
        yield from status(state)
        if not (at or players) and (since := "; ".join(_since(fight))):
            yield from say(f"Since then, between fights: {since}.", "dim")

    shell.reply(lambda: data.status(state), text)


def _since(fight: Fight) -> Iterator[str]:
    campaign = fight.campaign
    newest = campaign.newest(interludes=True)
    if newest and newest.is_interlude and not fight.is_superseded():
        for one in newest.state().combatants:
            now = wounds.entrant(campaign, campaign.roster().characters[one.id])
            yield f"{now.character.name} {listings.wounds(now, campaign.system)}"


@verb("replay", "replay Alley --from 3 --to 7\nreplay --format html --players -o alley.html")
@click.argument("name", required=False, metavar="[FIGHT]", shell_complete=completion.fights)
@option("--from", "first", metavar="N", help="The first entry to show.")
@option("--to", "last", metavar="N", help="The last.")
@option("--step", is_flag=True, help="Go forward and back an entry at a time.")
@option("--as-played", is_flag=True, help="What the table saw at the time, before any amendment.")
@option(
    "--format", "form", type=click.Choice(["text", "markdown", "html"]), help="Text by default."
)
@option("-o", "--output", metavar="FILE", help="Write a file. Its ending can choose the format.")
@_players
def replay_command(
    shell: Shell,
    name: str | None,
    first: str | None,
    last: str | None,
    step: bool,
    as_played: bool,
    form: str | None,
    output: str | None,
    players: bool,
) -> None:
    """Tell a fight again, as corrected, with marks on what has been changed.

    Markdown is a recap for a wiki. HTML is one page, with a map, that opens offline.
    """
    view = View(shell.fight(name), players=players)
    steps = _between(view, first, last, as_played)
    if step and (form or output):
        raise click.UsageError("--step is for the terminal, so it takes no --format or -o.")
    if step and not shell.json:
        from combatlog.commands.stepping import step_through

        step_through(shell, steps)
        return
    by_ending = (kind for end, kind in _FORMATS.items() if (output or "").lower().endswith(end))
    form = form or next(by_ending, "text")

    def text() -> Iterator[str]:
        end = steps[-1].after if last else view.state()
        if form == "html":
            from combatlog.render.html import replay_page

            yield replay_page(view, steps)
        elif form == "markdown":
            from combatlog.render.markdown import recap

            yield from recap(steps, end)
        else:
            yield from (line for each in steps for line in laid_out(passage(each)))
            yield from ["", *status(end)]

    if output in (None, "-"):
        shell.reply(
            lambda: {"fight": view.fight.name, "entries": list(map(data.entry, steps))}, text
        )
        return
    write_text(shell, str(output), (f"{click.unstyle(line)}\n" for line in text()))
    said = f"{view.fight.name} is written to {output}."
    shell.reply(lambda: {"fight": view.fight.name, "file": output}, lambda: say(said))


def _between(view: View, first: str | None, last: str | None, as_played: bool) -> list[Step]:
    story = [commit.entry for commit in view.timeline.commits] if as_played else view.timeline
    numbers = [entry.number for entry in story]
    start = numbers.index(entry_number(view.fight, first)) if first else 0
    stop = numbers.index(entry_number(view.fight, last)) + 1 if last else len(numbers)
    if start >= stop:
        raise click.UsageError(f"Entry {first} comes after entry {last}.")
    wanted = set(numbers[start:stop])
    if steps := [s for s in view.steps(as_played=as_played) if s.entry.number in wanted]:
        return steps
    raise Refused("All of that is secret, so there is nothing for the players to see.")


@verb("why", "why 7\nwhy Thug stunned\nwhy Thug body")
@click.argument(
    "subject", default="last", metavar="[N | WHO]", shell_complete=completion.combatants
)
@click.argument("about", required=False, metavar="[CONDITION | POOL]")
@_players
def why_command(shell: Shell, subject: str, about: str | None, players: bool) -> None:
    """Show every term of every number in an entry, or walk back what led to someone's state."""
    from combatlog.engine.history.causes import reasons
    from combatlog.render import why

    view = View(shell.fight(), players=players)
    if about is None and is_entry_number(subject):
        step = view.step(entry_number(view.fight, subject))
        shell.reply(lambda: why.entry_as_data(step), lambda: why.why_entry(step))
        return
    state = view.state()
    one = state.find(subject)
    found = reasons(view.steps(), state, one.id, about)
    shell.reply(
        lambda: why.reasons_as_data(one, state, found), lambda: why.why_state(one, state, found)
    )
