"""The commands that serve the log, and say who may use it."""

import os
import socket
from collections.abc import Iterator
from ipaddress import ip_address

import click

from combatlog.commands.terminal import settings
from combatlog.commands.terminal.shell import Shell
from combatlog.commands.terminal.verbs import Verbs, option, subverb, verb
from combatlog.engine.kernel.errors import Refused, Unknown
from combatlog.render.data import Json
from combatlog.render.text import plain, say, table
from combatlog.service import tokens
from combatlog.service.log import Campaign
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
    campaign = shell.campaign()
    served_at = settings.recall("servers", shell.log().database.location.key)
    address = url or served_at or f"http://{HOST}:{PORT}"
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


@verb("serve", "serve\nserve --host 0.0.0.0 --port 8080", shell_only=True)
@option("--host", default=HOST, metavar="H", help="0.0.0.0 lets other machines in.")
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"{PORT} by default; 0 for any that is free.",
)
@url_option
def serve_command(shell: Shell, host: str, port: int, url: str | None) -> None:
    """Serve live pages for the table and an HTTP API, until Ctrl-C.

    If the campaign has no token, this makes a GM's and a players' and prints their links.
    """
    try:
        from combatlog.web.app import serve
    except ModuleNotFoundError:
        advice = "In the checkout, run: pip install '.[server]'"
        raise Refused(f"`serve` needs the extra combatlog[server]. {advice}") from None

    campaign = _campaign(shell)
    shell.sum_up()
    # Tokens are made only once the port is ours, or a failure would take their secrets with it.
    with _listen(host, port) as listener:
        address, issued = (
            url or _address(listener),
            tokens.issue_first(campaign) if campaign else [],
        )
        settings.remember("servers", shell.log().database.location.key, address)
        is_private = ip_address(listener.getsockname()[0]).is_loopback

        def text() -> Iterator[str]:
            yield from say(f"Serving at {address} until Ctrl-C.", "bold")
            for each in issued:
                yield f"  {each.token.name:<8} {plain(link(each, address))}"
            kept = f"Keep these links to {campaign.name}: they" if campaign and issued else "Links"
            yield from say(f"{kept} are shown only once. `token new` makes more.", "dim")
            if not is_private:
                yield from say("This is plain HTTP: beyond a network you trust, use TLS.", "warn")
            elif not url:
                yield from say("Only this machine can reach it. For phones: --host 0.0.0.0", "dim")

        shell.reply(
            lambda: {"url": address, "tokens": [issued_as_data(i, address) for i in issued]}, text
        )
        shell.close()
        serve(shell.where(), listener)


def _campaign(shell: Shell) -> Campaign | None:
    """Every campaign is served, so among several none need be chosen."""
    try:
        return shell.campaign()
    except Refused as refusal:
        if isinstance(refusal, Unknown) or "campaign" in shell.chosen:
            raise
        return None


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found, key=lambda each: each[0])
        bound = socket.create_server(address[:2], family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise Refused(f"--host must be an address of this machine, not '{host}'.") from None
    except OSError as error:
        fault = f"{host} port {port} cannot be used: {os.strerror(error.errno or 0).lower()}"
        raise Refused(f"{fault}. Choose another with --port or --host.") from None
    # asyncio turns off Nagle's delay only for a socket that names its protocol.
    return socket.socket(family, kind, protocol, bound.detach())


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
