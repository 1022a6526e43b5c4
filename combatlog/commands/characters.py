"""The commands for characters and their weapons."""

from collections.abc import Callable, Iterator
from typing import Any

import click

from combatlog.commands import completion
from combatlog.commands.importing import import_characters
from combatlog.commands.options import options, pairs
from combatlog.commands.recording import as_data, recording
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import F, Verbs, subverb
from combatlog.engine.kernel.characters import Edit
from combatlog.render import data, listings
from combatlog.render.story import laid_out, passage
from combatlog.render.text import say, table
from combatlog.service import characters, wounds
from combatlog.service.characters import Saved

character_command = Verbs(
    "character",
    help="""A character has a sheet of KEY=VALUE pairs. Whatever is left out has a default.

    MEGS: dex str body int will mind infl aura spirit weight hero_points armor ov
    knockback_resistance knockback_immune growth density_increase initiative npc.

    GURPS: st dx iq ht hp fp will per vision speed dodge parry block sm dr dr.LOCATION flexible_dr
    high_pain_threshold perfect_balance balance injury_tolerance npc.""",
    example="character add Anvil dex=6 str=8 body=7",
)
weapon_command = Verbs(
    "weapon",
    help="""A weapon is any attack or power, with KEY=VALUE pairs.

    MEGS: av ev kind ranged lethal.

    GURPS: skill damage range acc rof rcl affliction effect binding follow_up follow_up_external
    ignores_dr malediction.""",
    example='weapon add Ada Bolt skill=18 damage="5d cr" range=20/200',
)

_character = click.argument("name", shell_complete=completion.characters)
_owner = click.argument("owner", shell_complete=completion.characters)
_weapon = click.argument("name", shell_complete=completion.weapons)


def _keys(complete: completion.Completer, *, required: bool = False) -> Callable[[F], F]:
    usage = "KEY=VALUE..." if required else "[KEY=VALUE]..."
    return click.argument(
        "keys", nargs=-1, required=required, metavar=usage, shell_complete=complete
    )


def _report(shell: Shell, saved: Saved, weapon: str | None = None) -> None:
    system, (character, recorded) = shell.campaign().system, saved

    def text() -> Iterator[str]:
        if recorded:
            yield from laid_out(passage(recorded.step))
        else:
            yield from listings.changed(character, weapon)

    shell.reply(
        lambda: data.character(character, system) | (as_data(recorded) if recorded else {}), text
    )


@subverb(character_command, "add", "character add Brute st=12 hp=14 dodge=9 dr=4")
@click.argument("name")
@_keys(completion.sheet_keys)
def add(shell: Shell, name: str, keys: tuple[str, ...]) -> None:
    """Add a character. `character --help` lists the keys."""
    _report(shell, Saved(characters.add_character(shell.campaign(), name, pairs(keys))))


@subverb(character_command, "set", "character set Brute dr=6")
@_character
@_keys(completion.sheet_keys, required=True)
@options("secret note")
def set_keys(shell: Shell, name: str, keys: tuple[str, ...], **typed: Any) -> None:
    """Change a sheet, in the open fight too. KEY= puts a key back to its default."""
    edit = Edit.of({"who": name, "values": pairs(keys)})
    _report(shell, characters.edit_character(shell.campaign(), edit, recording(shell, typed)))


@subverb(character_command, "rename", 'character rename Brute "Big Tom"')
@_character
@click.argument("new_name")
@options("secret note")
def rename(shell: Shell, name: str, new_name: str, **typed: Any) -> None:
    """Rename a character, who keeps their history."""
    edit = Edit.of({"who": name, "name": new_name})
    _report(shell, characters.edit_character(shell.campaign(), edit, recording(shell, typed)))


@subverb(character_command, "show", "character show Brute")
@_character
def show(shell: Shell, name: str) -> None:
    """Show a sheet with its defaults, its weapons, and the wounds that are being carried."""
    campaign = shell.campaign()
    character = characters.find(campaign, name)
    known = character.id in campaign.roster().characters
    now = wounds.entrant(campaign, character) if known else None
    carried = {"now": {**now.pools, "conditions": list(now.conditions)}} if now else {}
    shell.reply(
        lambda: data.character(character, campaign.system) | carried,
        lambda: listings.sheet(character, campaign.system, now),
    )


@subverb(character_command, "list", "character list")
def list_all(shell: Shell) -> None:
    """List the characters, as their last fights left them."""
    campaign = shell.campaign()
    everyone = campaign.roster().characters.values()

    def rows() -> Iterator[list[str]]:
        for one in everyone:
            carried = listings.wounds(wounds.entrant(campaign, one), campaign.system)
            yield [one.name, carried, ", ".join(weapon.name for weapon in one.weapons)]

    shell.reply(
        lambda: {"characters": [data.character(one, campaign.system) for one in everyone]},
        lambda: table(rows()) or say("There is nobody yet. Use `character add NAME`."),
    )


character_command.add_command(import_characters)


def _edit_weapon(
    shell: Shell, edit: dict[str, Any], typed: dict[str, Any], *, new: bool = False
) -> None:
    how = recording(shell, typed)
    _report(
        shell, characters.edit_weapon(shell.campaign(), Edit.of(edit), how, new=new), edit["weapon"]
    )


@subverb(
    weapon_command,
    "add",
    'weapon add Ada Bolt skill=18 damage="5d cr" range=20/200\n'
    "weapon add Anvil Disc av=8 ev=10 ranged=yes",
)
@_owner
@click.argument("name")
@_keys(completion.weapon_keys)
@options("secret note")
def add_weapon(shell: Shell, owner: str, name: str, keys: tuple[str, ...], **typed: Any) -> None:
    """Give a character a weapon or a power. `weapon --help` lists the keys."""
    _edit_weapon(shell, {"who": owner, "weapon": name, "values": pairs(keys)}, typed, new=True)


@subverb(weapon_command, "set", "weapon set Ada Bolt skill=19")
@_owner
@_weapon
@_keys(completion.weapon_keys, required=True)
@options("secret note")
def set_weapon(shell: Shell, owner: str, name: str, keys: tuple[str, ...], **typed: Any) -> None:
    """Change a weapon. KEY= puts a key back to its default."""
    _edit_weapon(shell, {"who": owner, "weapon": name, "values": pairs(keys)}, typed)


@subverb(weapon_command, "remove", "weapon remove Ada Bolt")
@_owner
@_weapon
@options("secret note")
def remove_weapon(shell: Shell, owner: str, name: str, **typed: Any) -> None:
    """Take a weapon away."""
    _edit_weapon(shell, {"who": owner, "weapon": name, "remove": True}, typed)
