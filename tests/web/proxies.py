"""Real proxies on loopback. Those for HTTP are set up from the manual's own snippets."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from tests.conftest import missing
from tests.program import ROOT


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def installed(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    return found or missing(f"{name} is not installed: `apt-get install {name}`.")


@contextmanager
def listening(command, port, output, **settings):
    """A program, from when it takes connections on that port."""
    with (
        output.open("w") as file,
        subprocess.Popen(command, stdout=file, stderr=file, **settings) as process,
    ):
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            assert process.poll() is None, output.read_text()
            yield
        finally:
            process.terminate()


def _snippet(kind, ports):
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    text = re.search(f"```{kind}\n(.*?)```", manual, re.DOTALL)[1]
    return re.sub(r":800([12])\b", lambda found: f":{ports[int(found[1]) - 1]}", text)


@contextmanager
def nginx(folder, upstream):
    port, kinds = free_port(), ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
        f"http {{ access_log off; {temporary}"
        f"server {{ listen 127.0.0.1:{port}; {_snippet('nginx', [upstream])} }} }}"
    )
    command = [installed("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with listening(command, port, folder / "nginx.log"):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def caddy(folder, upstreams):
    """Without TLS, which would need a public name."""
    port, text = free_port(), _snippet("caddyfile", upstreams)
    text = text.replace("{\n", "{\nadmin off\n", 1)
    text = text.replace("log.example.org {", f"http://127.0.0.1:{port} {{\nbind 127.0.0.1")
    (folder / "Caddyfile").write_text(text)
    command = [installed("caddy"), "run", "--config", folder / "Caddyfile"]
    with listening(command, port, folder / "caddy.log"):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def pgbouncer(cluster, db):
    """In transaction mode. It gives the URL of the same database through it."""
    port, name = free_port(), urlsplit(db).path.strip("/")
    (users := cluster.folder / "pgbouncer-users").write_text('"gm" ""\n')
    (settings := cluster.folder / f"pgbouncer-{port}.ini").write_text(
        f"[databases]\n{name} = host={cluster.folder} user=gm\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = trust\nauth_file = {users}\npool_mode = transaction\n"
        "default_pool_size = 2\nserver_round_robin = 1\n"
    )
    command = [installed("pgbouncer"), settings]
    with listening(command, port, settings.with_suffix(".log"), user=cluster.user):
        yield f"postgresql://gm@127.0.0.1:{port}/{name}"
