"""Starting the server, for `serve` and for `table`."""

import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from ipaddress import ip_address

from combatlog.commands.screen_line import obey
from combatlog.commands.terminal import settings
from combatlog.commands.terminal.shell import Shell
from combatlog.engine.kernel.errors import Refused, Unknown
from combatlog.render.text import plain, say
from combatlog.render.tokens import screen_link
from combatlog.service import tokens
from combatlog.service.log import Campaign
from combatlog.web.host import Host

HOST, PORT = "127.0.0.1", 8000
_PORTS_TRIED = 20


def run(shell: Shell, listener: socket.socket, host: Host | None = None) -> None:
    from combatlog.web.app import serve

    shell.close()
    serve(shell.where(), listener, host=host, obey=partial(obey, shell.program))


def open_the_table(
    shell: Shell, *, share: bool, port: int | None, url: str | None, in_a_browser: bool
) -> None:
    log = shell.log(create=True)
    with log.transaction():  # It makes the database, if there is none.
        first = chosen_campaign(shell) if log.campaigns() else None
    shell.sum_up()
    with _listen_from("0.0.0.0" if share else HOST, port) as listener:
        port = listener.getsockname()[1]
        here, secret = f"http://{HOST}:{port}", tokens.new_secret()
        shared = url or (f"http://{_on_the_network()}:{port}" if share else None)
        settings.remember("servers", log.database.location.key, shared or here)
        link = screen_link(secret, here)

        def text() -> Iterator[str]:
            yield from say(
                "The table is open until Ctrl-C. Your own link, to keep private:", "bold"
            )
            yield f"  {plain(link)}"
            if shared:
                yield from say(f"Phones reach it at {shared}. Give them their codes from Players.")
                yield from say("This is plain HTTP: use it on a network that you trust.", "warn")
            else:
                yield from say("Only this machine can reach it. For phones: table --share", "dim")

        shell.reply(lambda: {"url": here, "link": link, "shared": shared}, text)
        if in_a_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        run(shell, listener, Host.holding(secret, log.author, shared, first.id if first else None))


def chosen_campaign(shell: Shell) -> Campaign | None:
    """Every campaign is served, so among several none need be chosen."""
    try:
        return shell.campaign()
    except Refused as refusal:
        if isinstance(refusal, Unknown) or "campaign" in shell.chosen:
            raise
        return None


def _listen_from(host: str, port: int | None) -> socket.socket:
    for each in range(PORT, PORT + _PORTS_TRIED) if port is None else ():
        with suppress(Refused):
            return listen(host, each)
    return listen(host, PORT if port is None else port)


def _on_the_network() -> str:
    """A phone seldom knows a laptop's name. To connect a UDP socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))  # An address that is kept for examples.
        return str(probe.getsockname()[0])
    return socket.gethostname()


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found, key=lambda each: each[0])
        bound = socket.create_server(address[:2], family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise Refused(f"--host must be an address of this machine, not '{host}'.") from None
    except OSError as error:
        why = str(error.strerror).partition(" (while")[0].lower()
        fault = f"{host} port {port} cannot be used: {why}"
        raise Refused(f"{fault}. Choose another with --port or --host.") from None
    # asyncio turns off Nagle's delay only for a socket that names its protocol.
    return socket.socket(family, kind, protocol, bound.detach())


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
