"""The commands that ask something of a whole campaign."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Any, get_args

import click

from combatlog.commands.terminal import completion
from combatlog.commands.terminal.copies import Copy
from combatlog.commands.terminal.output import format_for, output_options, write_text
from combatlog.commands.terminal.periods import session_number, within_options
from combatlog.commands.terminal.shell import Shell
from combatlog.commands.terminal.verbs import option, verb
from combatlog.render import figures, ledger
from combatlog.render import history as story
from combatlog.render.story import laid_out, passage
from combatlog.render.text import say
from combatlog.service.history import Filter, Story
from combatlog.service.stats import By
from combatlog.table.within import Within

if TYPE_CHECKING:
    from combatlog.table.table import Table

_types = option(
    "--type", "types", multiple=True, metavar="TYPE...", help="Such as damage or bounce."
)
_players = option("--players", is_flag=True, help="Only what the players may see.")
_anyone = click.argument("who", required=False, shell_complete=completion.characters)


@verb("recap", "recap\nrecap --format chat\nrecap --session 1 -o evening.md")
@click.argument("name", required=False, metavar="[FIGHT]", shell_complete=completion.fights)
@option("--session", type=session_number, metavar="N", help="A whole game session.")
@option("--all", "everything", is_flag=True, help="The whole campaign.")
@option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "html", "chat"]),
    help="Text by default. A chat's messages have at most 2,000 characters each.",
)
@output_options("Write a file. Its ending can choose the format.")
@option("--links", is_flag=True, help="Give each sentence its entry, or in HTML link it there.")
@option(
    "--url", metavar="URL", help="Link each sentence to its page on the server at this address."
)
@option("--gm", is_flag=True, help="Put in the secrets, and the numbers of NPCs.")
@option("--players", is_flag=True, help="Leave them out, which is the default.")
def recap_command(
    shell: Shell,
    name: str | None,
    session: int | None,
    everything: bool,
    form: str | None,
    output: str | None,
    gm: bool,
    players: bool,
    **linking: Any,
) -> None:
    """Tell the story of a fight, a session or the campaign, in plain sentences to post.

    It is the corrected story as the players know it, with no dice or bookkeeping. `replay` has
    the full record.
    """
    from combatlog.commands.terminal.recaps import laid_out_as, links_for
    from combatlog.render.recap import as_messages

    if sum(map(bool, (name or shell.chosen.get("fight"), session, everything))) > 1:
        raise click.UsageError("Choose one of a fight, --session and --all.")
    copy = Copy(shell, gm=gm, players=players, is_to_pass_on=True)
    if not (session or everything):
        copy.refuse_a_secret_fight(name)
    reply = copy.ask(lambda table: table.recap(session, everything=everything), name)
    form, recap = format_for(form, output), reply.recap
    title = recap.sections[0].title

    def data() -> dict[str, Any]:
        if form != "chat":
            return reply.as_data()
        return {"messages": as_messages(recap, links_for(form, recap, shell.campaign(), **linking))}

    def text() -> Iterator[str]:
        return laid_out_as(form, recap, shell.campaign(), **linking)

    if output in (None, "-"):
        copy.show(data, text)
        return
    write_text(shell, str(output), (f"{click.unstyle(line)}\n" for line in text()))
    copy.report({"title": title, "file": output}, f"{title} is written to {output}.")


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
@option("--format", "form", type=click.Choice(["text", "csv", "json"]), help="Text by default.")
@output_options("Write CSV to a file, ready for a spreadsheet.")
@option("--gm", is_flag=True, help="Put the secrets in a file too, which has none by default.")
@_players
@within_options
def history_command(
    shell: Shell,
    who: str,
    within: Within,
    form: str | None,
    output: str | None,
    gm: bool,
    players: bool,
    **wanted: Any,
) -> None:
    """Tell a character's story across fights, or with --fight in one.

    Each line has the fight and the entry to give to `why`.
    """
    if output and form not in (None, "csv"):
        raise click.UsageError("-o writes CSV.")
    copy = Copy(shell, gm=gm, players=players, is_to_pass_on=output not in (None, "-"))

    def story_from(table: "Table") -> Story:
        return table.story_of(who, Filter(**wanted), within)

    if copy.is_to_pass_on:
        items = copy.ask(lambda table: _items(story_from(table)))
        # Without the byte-order mark, Excel misreads any accent.
        write_text(
            shell, str(output), chain("\ufeff", story.as_csv(items, shell.campaign().system))
        )
        copy.report({"file": output}, f"Written to {output}.")
        return
    found = copy.ask(story_from)
    if form == "json":
        shell.choose("json", True)
    if shell.json:
        shell.pour(story.as_json(found))
    elif form == "csv" or output:
        shell.pour(story.as_csv(_items(found), found.system))
    else:
        shell.pour(f"{line}\n" for line in _history_in_words(found))


def _items(found: Story) -> Iterator[story.Item]:
    """A misspelled name matches nothing, so it is refused before anything is printed."""
    items = (item for _, item in found.items())
    return chain(list(islice(items, 1)), items)


def _history_in_words(found: Story) -> Iterator[str]:
    """The totals come first. If they need the whole story, its lines wait in a file."""
    lines = story.as_lines(_items(found), found.system)
    with SpooledTemporaryFile(2**20, "w+", encoding="utf-8", newline="\n") as waiting:
        if not found.has_its_totals:
            for line in lines:
                waiting.write(f"{line}\n")
            waiting.seek(0)
        yield from story.heading(found.with_totals([]))
        yield from chain((line.removesuffix("\n") for line in waiting), lines)


@verb("ledger", "ledger Anvil\nledger Anvil --since 2026\nledger Anvil --pool body --session 1")
@click.argument("who", shell_complete=completion.characters)
@option("--pool", metavar="NAME", help="Which, if not one such as Hero Points, or else the first.")
@_players
@within_options
def ledger_command(shell: Shell, who: str, pool: str | None, players: bool, within: Within) -> None:
    """List every change to one of a character's pools, with what it was for and the balance.

    What is spent in a fight is told apart from advancement, which is any `spend` between fights.
    """
    reply = shell.table(players=players).ledger(who, pool, within)
    shell.reply(reply.as_data, lambda: ledger.as_text(reply.ledger))


@verb("stats", "stats\nstats Ogre --fight Alley\nstats Ada --by foe --since 2026")
@_anyone
@option("--by", type=click.Choice(get_args(By)), help="Divide up the damage dealt and taken.")
@_players
@within_options
def stats_command(
    shell: Shell, who: str | None, by: By | None, players: bool, within: Within
) -> None:
    """Total up damage, hits, knockbacks and knockouts, for the campaign or a part of it.

    Damage from a collision is credited to whoever caused the knockback. With --by and no name, it
    is of the player characters together.
    """
    table, system = shell.table(players=players), shell.campaign().system
    if by:
        divided = table.stats_by(by, who, within)
        shell.reply(divided.as_data, lambda: figures.breakdown(divided.breakdown, str(within)))
    else:
        reply = table.stats(who, within)
        shell.reply(reply.as_data, lambda: figures.stats(reply.totals, system, reply.title))


@verb("dice", "dice Ada")
@_anyone
@_players
@within_options
def dice_command(shell: Shell, who: str | None, players: bool, within: Within) -> None:
    """Chart the rolls seen against the rolls expected, and test whether the dice look fair."""
    reply = shell.table(players=players).dice(who, within)
    shell.reply(reply.as_data, lambda: figures.dice(reply.samples))


@verb("search", "search darkness\nsearch critical --session 1")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@_types
@option("--rule", metavar="ID", help="A rule that was applied, as `why` names it.")
@option("--limit", type=click.IntRange(1, 10**9), default=100, help="The latest 100 by default.")
@_players
@within_options
def search_command(
    shell: Shell, words: tuple[str, ...], players: bool, within: Within, **wanted: Any
) -> None:
    """Find entries anywhere in the campaign, by the words they show, their events or a rule."""
    reply = shell.table(players=players).search(" ".join(words), within, **wanted)
    found, more = reply.matches

    def text() -> Iterator[str]:
        if more:
            yield from say(f"These are the latest {len(found)}. --limit shows more.", "dim")
        for (name, number), matches in groupby(found, lambda match: match[:2]):
            yield from say(f"{name} (fight {number})", "accent")
            for match in matches:
                yield from laid_out(passage(match.step))
        if not found:
            yield "Nothing matches."

    shell.reply(reply.as_data, text)
