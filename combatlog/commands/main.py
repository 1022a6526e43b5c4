"""The `combatlog` program. A command's cost is its imports, so each is loaded only when it runs."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from combatlog.commands.shell import Shell
from combatlog.commands.verbs import Verbs

# Under each heading: the command, its module, and what it is for.
COMMANDS = {
    "Start here": {
        "demo": ("demo", "Watch two short fights be recorded, replayed and audited."),
        "play": ("play", "Run a fight at a prompt that asks for each roll."),
        "run": ("run", "Record the commands in a fight file."),
    },
    "Set up": {
        "campaign": ("campaigns", "Start a campaign, list them, or choose one."),
        "rules": ("campaigns", "List or change the house rules."),
        "character": ("characters", "Add, import, change or show a character."),
        "weapon": ("characters", "Add, change or remove a weapon or a power."),
        "fight": ("fights", "Start, join, leave, end or list fights."),
        "obstacle": ("fights", "Put a wall, a window or the like in the fight."),
    },
    "Record": {
        "attack": ("actions", "An attack, with any bounces."),
        "collide": ("actions", "A knockback carries someone into something."),
        "fall": ("actions", "Someone falls."),
        "roll": ("actions", "Answer a roll that is owed."),
        "next": ("actions", "The next turn or phase."),
        "act": ("actions", "A turn with no attack: aim, dodge, stand..."),
        "initiative": ("actions", "MEGS: roll initiative for this phase."),
        "last-ditch": ("pools", "MEGS: buy off damage with Hero Points."),
        "recover": ("pools", "MEGS: a recovery roll."),
        "heal": ("pools", "Restore points."),
        "hurt": ("pools", "Injury from anything that is not an attack."),
        "spend": ("pools", "Spend Hero Points or FP."),
        "award": ("pools", "Award Hero Points or FP."),
        "ruling": ("pools", "Set any pool or condition by the GM's word."),
        "place": ("actions", "Put someone or something on the map."),
        "move": ("actions", "Move someone on the map."),
        "note": ("actions", "Write something in the log."),
    },
    "Look and dispute": {
        "status": ("reading", "Everyone's pools and conditions, and what is owed."),
        "replay": ("reading", "Tell a fight again, entry by entry."),
        "why": ("reading", "Show the working of an entry, or what led to a state."),
        "odds": ("disputes", "The exact chances of an attack."),
        "what-if": ("disputes", "See how a change would have played out."),
        "amend": ("disputes", "Make such a change, with its reason."),
        "void": ("disputes", "Take an entry out."),
        "undo": ("disputes", "Reverse the latest entry."),
        "audit": ("audits", "Check the log against its hashes and the rules."),
        "checkpoint": ("audits", "Print a line that vouches for the log so far."),
    },
    "Across a campaign": {
        "history": ("questions", "A character's story, fight by fight."),
        "stats": ("questions", "Damage, hits, knockbacks and knockouts."),
        "dice": ("questions", "Are the dice cursed?"),
        "search": ("questions", "Find entries by text, event type or rule."),
        "export": ("transfer", "Write the campaign to a file, with its hashes."),
        "import": ("transfer", "Verify such a file and load it."),
        "backup": ("transfer", "Copy the whole database."),
        "reindex": ("transfer", "Rebuild the indexes from the events."),
    },
    "Share": {
        "serve": ("serve", "Live pages for the table, and an HTTP API."),
        "token": ("tokens", "Make, list or revoke the server's tokens."),
    },
}
MODULES = {name: module for group in COMMANDS.values() for name, (module, _) in group.items()}
_INITIALS = {"a": "attack", "r": "roll", "n": "next", "s": "status", "u": "undo"}


class Program(Verbs):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, _INITIALS.get(cmd_name.lower(), cmd_name))

    def load(self, name: str) -> click.Command:
        module = import_module(f"combatlog.commands.{MODULES[name]}")
        command: click.Command = getattr(module, f"{name.replace('-', '_')}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, group in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(10), about) for name, (_, about) in group.items()])


program = Program(
    "combatlog",
    help="A combat log for GURPS and DC Heroes (MEGS) that shows its working.",
    example="demo\nattack --help",
    context_settings={"help_option_names": ["--help"], "max_content_width": 80},
)
click.version_option(package_name="combatlog")(program)


def main(args: Sequence[str] | None = None) -> int:
    gc.disable()  # Importing makes many objects and little garbage; `Shell` turns it back on.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every package.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if "_COMBATLOG_COMPLETE" in os.environ:
        program.main(prog_name="combatlog")
    shell = Shell(program)
    try:
        return shell.attempt(sys.argv[1:] if args is None else args)
    except KeyboardInterrupt:
        click.echo("\nStopped. Whatever was not finished was not stored.", err=True)
        return 130
    except BrokenPipeError:
        _abandon_output()
        return 0
    except OSError as error:
        _abandon_output()
        click.echo(f"That could not be finished: {error.strerror or error}.", err=True)
        return 1
    finally:
        shell.close()
        gc.freeze()  # Spares the last collection on the way out.


def _abandon_output() -> None:
    """Or Python would try to flush it again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
