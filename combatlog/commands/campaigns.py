"""The commands for campaigns and their house rules."""

import click

from combatlog.commands import completion
from combatlog.commands.options import pairs, rule_option
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import Verbs, option, subverb, verb
from combatlog.engine.games import GAMES
from combatlog.engine.kernel.errors import CombatlogError
from combatlog.render import listings
from combatlog.render.data import Json
from combatlog.render.text import say, table
from combatlog.service.log import Campaign

campaign_command = Verbs(
    "campaign",
    help="A campaign is one game's characters, house rules and fights.",
    example="campaign new Harbour --system megs",
)


def _as_data(campaign: Campaign) -> Json:
    return {"campaign": campaign.name, "name": campaign.name, "system": campaign.system.name}


@subverb(campaign_command, "new", "campaign new Harbour --system megs --rule knockback=planned")
@click.argument("name")
@option("--system", required=True, type=click.Choice(GAMES, case_sensitive=False), help="The game.")
@rule_option()
def new(shell: Shell, name: str, system: str, rules: tuple[str, ...]) -> None:
    """Start a campaign, and make it the usual one."""
    campaign = shell.log(create=True).new_campaign(name, system, pairs(rules))
    shell.use(campaign)
    said = f"{campaign.name} is a new {campaign.system.title} campaign."
    shell.reply(lambda: _as_data(campaign), lambda: say(said))


@subverb(campaign_command, "use", "campaign use Harbour")
@click.argument("name", shell_complete=completion.campaigns)
def use(shell: Shell, name: str) -> None:
    """Make a campaign the usual one for this database."""
    campaign = shell.log().campaign(name)
    shell.use(campaign)
    shell.reply(lambda: _as_data(campaign), lambda: say(f"Now using {campaign.name}."))


@subverb(campaign_command, "list", "campaign list")
def list_all(shell: Shell) -> None:
    """List the campaigns."""
    campaigns = shell.log().campaigns()
    try:
        current = shell.campaign()
    except CombatlogError:
        current = None
    rows = [["▶" * (each is current), each.name, each.system.title] for each in campaigns]
    shell.reply(
        lambda: {"campaigns": [_as_data(c) | {"current": c is current} for c in campaigns]},
        lambda: table(rows) or say("There is no campaign yet."),
    )


@verb("rules", "rules\nrules ricochet=off")
@click.argument(
    "changes", nargs=-1, metavar="[KEY=VALUE]...", shell_complete=completion.house_rules
)
def rules_command(shell: Shell, changes: tuple[str, ...]) -> None:
    """List the house rules, or change them for fights that have not started.

    For a fight that has, use `amend --rule`.
    """
    campaign = shell.campaign()
    if changes:
        campaign.set_house_rules(pairs(changes))
    rules = campaign.house_rules()
    shell.reply(
        lambda: {"rules": rules}, lambda: listings.house_rules(campaign.system.house_rules, rules)
    )
