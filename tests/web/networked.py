"""combatlog on a machine with several networks, for which Linux's spare loopback addresses stand.

It also binds as macOS does: 0.0.0.0 may be had while another program has a single address, so long
as that one's socket was made with `reuse_port`.
"""

import socket
import sys
from functools import partial

from combatlog.commands.main import main
from combatlog.web import network
from tests.program import ROOT

HOME, VPN = "127.0.0.2", "127.0.0.3"


def on_networks(*ips):
    """The command that runs it."""
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from {__name__} import run; run({ips})"
    return [sys.executable, "-c", start]


def run(ips):
    adapters = {HOME: "wlan0", VPN: "tun0"}
    network.interfaces = lambda version: [network.Interface(ip, 24, adapters[ip]) for ip in ips]
    socket.create_server = partial(socket.create_server, reuse_port=True)
    main()
