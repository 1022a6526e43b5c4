"""The commands that start and end fights, and say who and what is in them."""

from typing import Any

import click

from combatlog.commands import completion
from combatlog.commands.options import ALWAYS, options, pairs, rule_option, who
from combatlog.commands.recording import record, recording, report
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import F, Verbs, option, subverb
from combatlog.engine.combat.lineup import Reset
from combatlog.engine.kernel.errors import CombatlogError
from combatlog.render import data
from combatlog.render.story import owed_lines
from combatlog.render.text import say, table
from combatlog.service import lineup
from combatlog.service.log import Campaign

fight_command = Verbs(
    "fight",
    help="A fight opens with its house rules and each character's sheet and wounds.",
    example="fight start Alley Anvil Thug",
)
obstacle_command = Verbs(
    "obstacle", help="An obstacle is something to be knocked into.", example="obstacle add door"
)


def _reset_options(command: F) -> F:
    command = option("--fresh", is_flag=True, help="Everyone is as their sheet says.")(command)
    return option("--rested", is_flag=True, help="The living are healed.")(command)


def _reset(typed: dict[str, Any]) -> Reset | None:
    if typed["fresh"] and typed["rested"]:
        raise click.UsageError("Choose --rested or --fresh, not both.")
    return "fresh" if typed["fresh"] else "rested" if typed["rested"] else None


@subverb(fight_command, "start", "fight start Alley Anvil Thug --rested")
@click.argument("name")
@click.argument("characters", nargs=-1, shell_complete=completion.characters)
@rule_option()
@_reset_options
@options("auto secret note")
def start(
    shell: Shell, name: str, characters: tuple[str, ...], rules: tuple[str, ...], **typed: Any
) -> None:
    """Start a fight, which ends the one before. Wounds carry over from each one's last."""
    campaign, how = shell.campaign(), recording(shell, typed)
    warnings, left_owed = _left_owed(campaign)
    started = lineup.start_fight(
        campaign, name, characters, rules=pairs(rules), reset=_reset(typed), how=how
    )
    report(shell, started, *warnings, left_owed=left_owed)


def _left_owed(campaign: Campaign) -> tuple[list[str], list[data.Json]]:
    try:
        fight = campaign.open_fight()
    except CombatlogError:  # A damaged fight must not stand in the way of the next.
        return [], []
    if fight is None or not (state := fight.state()).owed:
        return [], []
    rolls = "; ".join(line.text for line in owed_lines(state.owed, state))
    advice = f"`roll DICE --fight {fight.number}` answers them."
    return [f"{fight.name} has ended with rolls owed by {rolls}. {advice}"], data.all_owed(state)


@subverb(fight_command, "join", "fight join Thug --count 3")
@click.argument("characters", nargs=-1, required=True, shell_complete=completion.characters)
@option("--count", type=int, metavar="N", help="Add this many whole copies: Thug1, Thug2...")
@_reset_options
@options("auto", ALWAYS)
def join(shell: Shell, characters: tuple[str, ...], count: int | None, **typed: Any) -> None:
    """Bring characters into the fight."""
    how, reset = recording(shell, typed), _reset(typed)
    report(shell, lineup.join_fight(shell.fight(), characters, count=count, reset=reset, how=how))


@subverb(fight_command, "leave", "fight leave Thug")
@who()
@options(ALWAYS)
def leave(shell: Shell, **typed: Any) -> None:
    """Take someone out of the fight, with the wounds that they have."""
    record(shell, "leave", typed)


@subverb(fight_command, "end", "fight end")
@options("force secret note")
def end(shell: Shell, **typed: Any) -> None:
    """End the fight, and list the rolls that are still owed."""
    record(shell, "end", typed)


@subverb(fight_command, "list", "fight list")
def list_all(shell: Shell) -> None:
    """List the fights. --fight takes a name or a number."""
    campaign = shell.campaign()
    rows, now = campaign.fights(), campaign.open_fight()
    current = now and now.number

    def described(*, interludes: bool) -> list[data.Json]:
        chosen = (row for row in rows if row.interlude == interludes)
        return [{"number": r.fight, "name": r.name, "open": r.fight == current} for r in chosen]

    lines = [
        [
            str(row.fight),
            row.name,
            "between fights" if row.interlude else "open" * (row.fight == current),
        ]
        for row in rows
    ]
    shell.reply(
        lambda: {"fights": described(interludes=False), "interludes": described(interludes=True)},
        lambda: table(lines, right=[0]) or say("There is no fight yet. Use `fight start NAME`."),
    )


@subverb(obstacle_command, "add", "obstacle add Shopfront like=window\nobstacle add Crate body=2")
@click.argument("name")
@click.argument("keys", nargs=-1, metavar="[KEY=VALUE]...", shell_complete=completion.obstacle_keys)
@options(ALWAYS)
def add_obstacle(shell: Shell, keys: tuple[str, ...], **typed: Any) -> None:
    """Put an obstacle in the fight.

    like=PRESET starts from window, door, house-wall, brick-wall, steel-wall, spikes, or in GURPS
    concrete-wall. The keys are body, sharp and thin in MEGS; dr, hp, sharp and soft in GURPS.

    On the map, a wall has from=X,Y and to=X,Y, and a post has at=X,Y.
    """
    record(shell, "obstacle", {"values": pairs(keys), **typed})
