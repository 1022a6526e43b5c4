"""The commands that say who may use the server."""

from collections.abc import Iterator

import click

from combatlog.commands.shell import Shell
from combatlog.commands.verbs import Verbs, option, subverb
from combatlog.render.data import Json
from combatlog.render.text import plain, say, table
from combatlog.service import tokens
from combatlog.service.tokens import Issued, Role
from combatlog.store.tokens import Token

HOST, PORT = "127.0.0.1", 8000

token_command = Verbs(
    "token",
    help="A token opens one campaign on the server. A GM's reads and writes; a player's reads "
    "what --players shows.",
    example="token new player",
    shell_only=True,
)
url_option = option("--url", metavar="URL", help="The server's address, as others reach it.")


def _as_data(token: Token) -> Json:
    return {key: getattr(token, key) for key in ("id", "role", "name", "created", "revoked")}


def link(issued: Issued, url: str) -> str:
    return f"{url.rstrip('/')}/?token={issued.secret}"


def issued_as_data(issued: Issued, url: str) -> Json:
    return _as_data(issued.token) | {"token": issued.secret, "link": link(issued, url)}


@subverb(token_command, "new", 'token new player\ntoken new gm --name "Dice bot"')
@click.argument("role", type=click.Choice(["gm", "player"], case_sensitive=False))
@option("--name", metavar="TEXT", help="Whose it is. Entries give it as their author.")
@url_option
def new(shell: Shell, role: Role, name: str | None, url: str | None) -> None:
    """Make a token. It is shown this once, since only its hash is stored."""
    campaign, address = shell.campaign(), url or f"http://{HOST}:{PORT}"
    issued = tokens.issue(campaign, role, name)

    def text() -> Iterator[str]:
        token = issued.token
        yield from say(f"{token.name} has {role} token {token.id} for {campaign.name}.")
        yield f"  token  {issued.secret}"
        yield f"  link   {plain(link(issued, address))}"
        yield from say("Keep it now: it cannot be shown again.", "dim")

    shell.reply(lambda: issued_as_data(issued, address), text)


@subverb(token_command, "list", "token list")
def list_all(shell: Shell) -> None:
    """List the campaign's tokens, without their secrets."""
    known = tokens.all_of(shell.campaign())
    rows = [[t.id, t.role, t.name, t.created[:10], (t.revoked or "")[:10]] for t in known]
    shell.reply(
        lambda: {"tokens": list(map(_as_data, known))},
        lambda: (
            table(rows, ["id", "role", "name", "made", "revoked"])
            if rows
            else say("There is no token yet. Use `token new gm`, or `serve`.")
        ),
    )


@subverb(token_command, "revoke", "token revoke Players")
@click.argument("which", metavar="ID|NAME")
def revoke(shell: Shell, which: str) -> None:
    """Shut a token out at once, with its links, its browsers and its open streams."""
    token = tokens.revoke(shell.campaign(), which)
    shell.reply(
        lambda: _as_data(token), lambda: say(f"Token {token.id} ({token.name}) is revoked.")
    )
