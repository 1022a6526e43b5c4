"""The commands that ask something of a whole campaign."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

import click

from combatlog.commands.terminal import completion
from combatlog.commands.terminal.output import write_text
from combatlog.commands.terminal.shell import Shell
from combatlog.commands.terminal.verbs import option, verb
from combatlog.render import data, figures
from combatlog.render import history as story
from combatlog.render.story import laid_out, passage
from combatlog.render.text import say
from combatlog.service.audience import Scope
from combatlog.service.fairness import dice
from combatlog.service.history import Filter
from combatlog.service.search import search

_DAY: dict[str, Any] = {"type": click.DateTime(["%Y-%m-%d"]), "metavar": "YYYY-MM-DD"}
_types = option(
    "--type", "types", multiple=True, metavar="TYPE...", help="Such as damage or bounce."
)
_players = option("--players", is_flag=True, help="Only what the players may see.")
_anyone = click.argument("who", required=False, shell_complete=completion.characters)


@verb("history", "history Ada --condition stunned\nhistory Ogre --type damage --against wall")
@click.argument("who", shell_complete=completion.characters)
@_types
@option("--condition", metavar="NAME", help="Only when it began or ended.")
@option(
    "--against", metavar="WHO", shell_complete=completion.characters, help="A foe or an obstacle."
)
@option(
    "--source", metavar="KIND", help="Damage that is direct, bounced, collision, fall or other."
)
@option("--since", help="From this day on.", **_DAY)
@option("--until", help="Up to and including this day.", **_DAY)
@option("--format", "form", type=click.Choice(["text", "csv", "json"]), help="Text by default.")
@option("-o", "--output", metavar="FILE", help="Write CSV to a file, ready for a spreadsheet.")
@_players
def history_command(
    shell: Shell,
    who: str,
    since: datetime | None,
    until: datetime | None,
    form: str | None,
    output: str | None,
    players: bool,
    **wanted: Any,
) -> None:
    """Tell a character's story across fights, or with --fight in one.

    Each line has the fight and the entry to give to `why`.
    """
    if output and form not in (None, "csv"):
        raise click.UsageError("-o writes CSV.")
    wanted |= {"since": since and since.date(), "until": until and until.date()}
    reply = shell.table(players=players).history(who, Filter(**wanted))
    found = reply.history
    if form == "json":
        shell.choose("json", True)
    if output == "-":
        form, output = "csv", None
    if output:
        # Without the byte-order mark, Excel misreads any accent.
        write_text(shell, output, ["\ufeff", story.as_csv(found), "\n"])
        shell.reply(lambda: {"file": output}, lambda: say(f"Written to {output}."))
    else:
        text = (lambda: [story.as_csv(found)]) if form == "csv" else (lambda: story.as_text(found))
        shell.reply(reply.as_data, text)


@verb("stats", "stats\nstats Ogre --fight Alley")
@_anyone
@_players
def stats_command(shell: Shell, who: str | None, players: bool) -> None:
    """Total up damage, hits, knockbacks and knockouts, for the campaign or with --fight for one.

    Damage from a collision is credited to whoever caused the knockback.
    """
    reply, system = shell.table(players=players).stats(who), shell.campaign().system
    shell.reply(reply.as_data, lambda: figures.stats(reply.totals, system, reply.title))


@verb("dice", "dice Ada")
@_anyone
def dice_command(shell: Shell, who: str | None) -> None:
    """Chart the rolls seen against the rolls expected, and test whether the dice look fair."""
    samples = dice(shell.campaign(), who, Scope(shell.chosen.get("fight")))
    shell.reply(lambda: figures.dice_as_data(samples), lambda: figures.dice(samples))


@verb("search", "search darkness")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@_types
@option("--rule", metavar="ID", help="A rule that was applied, as `why` names it.")
@option("--limit", type=click.IntRange(1, 10**9), default=100, help="The latest 100 by default.")
def search_command(shell: Shell, words: tuple[str, ...], **wanted: Any) -> None:
    """Find entries anywhere in the campaign, by their words, their events or a rule."""
    scope = Scope(shell.chosen.get("fight"))
    found, more = search(shell.campaign(), " ".join(words), scope=scope, **wanted)

    def text() -> Iterator[str]:
        if more:
            yield from say(f"These are the latest {len(found)}. --limit shows more.", "dim")
        for (name, number), matches in groupby(found, lambda match: match[:2]):
            yield from say(f"{name} (fight {number})", "accent")
            for match in matches:
                yield from laid_out(passage(match.step))
        if not found:
            yield "Nothing matches."

    def entries() -> list[data.Json]:
        return [
            {"fight": m.fight, "fight_number": m.fight_number, **data.entry(m.step)} for m in found
        ]

    shell.reply(lambda: {"entries": entries(), "more": more}, text)
