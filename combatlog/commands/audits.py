"""The commands that vouch for the log."""

import click

from combatlog.commands import completion
from combatlog.commands.shell import REFUSED, Shell
from combatlog.commands.verbs import option, verb
from combatlog.render import listings
from combatlog.service import audit


@verb("audit", "audit\naudit Alley")
@click.argument("name", required=False, metavar="[FIGHT]", shell_complete=completion.fights)
@option("--checkpoint", metavar="TEXT", help="Also prove that nothing up to this one has changed.")
def audit_command(shell: Shell, name: str | None, checkpoint: str | None) -> None:
    """Check the hash chain, the guards and the indexes, and decide every entry again.

    It covers the whole campaign, unless a fight is named. Tampering or damage is an error, and
    the exit status is then 1. Amendments, rulings and forced entries are listed.
    """
    with shell.progress("Auditing") as progress:
        fight = name or shell.chosen.get("fight")
        campaign = shell.campaign(trust_index=False)
        report = audit.audit(campaign, fight, checkpoint=checkpoint, progress=progress)
    shell.reply(report.as_data, lambda: listings.audit(report))
    if not report.ok:
        raise click.exceptions.Exit(REFUSED)


@verb("checkpoint", "checkpoint")
def checkpoint_command(shell: Shell) -> None:
    """Print a short line for the group's chat.

    `audit --checkpoint` can later prove that nothing up to here was changed or cut off.
    """
    line = audit.checkpoint(shell.campaign())
    shell.reply(lambda: {"checkpoint": line}, lambda: [line])
