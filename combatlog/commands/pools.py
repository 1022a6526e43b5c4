"""The commands that change pools and conditions directly."""

import re
from typing import Any

import click

from combatlog.commands.options import ALWAYS, options, who
from combatlog.commands.recording import entry_number, record
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import Verb, option, verb


def _pool_command(name: str, example: str, about: str, more: str = "") -> Verb:
    @verb(name, example, help=f"{about} It works between fights too.", words=r"-\d")
    @who()
    @click.argument("amount")
    @options("pool", more, ALWAYS)
    def command(shell: Shell, amount: str, **typed: Any) -> None:
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", amount):
            raise click.UsageError(f"AMOUNT is a whole number, not '{amount}'.")
        record(shell, name, {"amount": int(amount), **typed})

    return command


heal_command = _pool_command(
    "heal", 'heal Brute 4 --reason "first aid"', "Restore Body or HP, up to the sheet's."
)
hurt_command = _pool_command(
    "hurt",
    'hurt Brute 3 --reason "the fire"',
    "Take Body or HP, past any armor, with all that follows from such a wound.",
    "lethal auto",
)
spend_command = _pool_command("spend", "spend Anvil 5", "Spend Hero Points (MEGS) or FP (GURPS).")
award_command = _pool_command(
    "award", 'award Anvil 20 --reason "saved the ferry"', "Give Hero Points (MEGS) or FP (GURPS)."
)


@verb("ruling", 'ruling Thug -stunned body=3 --reason "smelling salts"', words=r"-[^-]")
@who()
@click.argument("changes", nargs=-1, metavar="[KEY=VALUE | +CONDITION | -CONDITION]...")
@options(ALWAYS)
def ruling_command(shell: Shell, **typed: Any) -> None:
    """Set any pool or condition, one of your own included. It needs a --reason.

    It works between fights too, and every audit lists it.
    """
    if typed["reason"] is None:
        raise click.UsageError("A ruling needs its --reason TEXT.")
    record(shell, "ruling", typed)


@verb("last-ditch", "last-ditch Anvil 3")
@who()
@click.argument("points", type=int)
@option("--for", "hit", metavar="N", help="The entry of the hit, if not their latest.")
@options(ALWAYS)
def last_ditch_command(shell: Shell, hit: str | None, **typed: Any) -> None:
    """MEGS: spend POINTS Hero Points to buy off RAPs that were taken in this phase."""
    record(shell, "last-ditch", {"hit": hit and entry_number(shell.fight(), hit), **typed})


@verb("recover", "recover Anvil --roll 14")
@who()
@options("pool roll hero auto", ALWAYS)
def recover_command(shell: Shell, **typed: Any) -> None:
    """MEGS: a recovery roll for their lowest wounded pool.

    It is free between fights. In a fight it costs the house rule desperation_cost.
    """
    record(shell, "recover", typed)
