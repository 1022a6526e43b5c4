"""Run the demo, the table and its API with whatever is installed beside this Python."""

import json
import os
import subprocess
import sys
import tempfile
from urllib.request import ProxyHandler, Request, build_opener

PROGRAM = [sys.executable, "-m", "combatlog"]
FIGHT = """
campaign new Smoke --system gurps
character add Ada
character add Brute
fight start Yard Ada Brute
attack Ada Brute --skill 12 --dice "1d cr" --roll 9 --defense none --damage 4
"""

with tempfile.TemporaryDirectory() as folder:
    os.environ.update(TMPDIR=folder, XDG_CONFIG_HOME=folder, COMBATLOG_DB=f"{folder}/log.db")
    quietly = {"check": True, "stdout": subprocess.DEVNULL, "text": True}
    subprocess.run([*PROGRAM, "demo"], **quietly)
    subprocess.run([*PROGRAM, "run", "-"], input=FIGHT, **quietly)
    command = [*PROGRAM, "table", "--json", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as table:
        try:
            opened = json.loads(table.stdout.readline())
            token = {"Authorization": f"Bearer {opened['link'].rpartition('=')[2]}"}

            def ask(path, body=None, kind="application/json"):
                request = Request(opened["url"] + path, body, token | {"Content-Type": kind})
                return build_opener(ProxyHandler({})).open(request, timeout=60).read()

            assert json.loads(ask("/openapi.json"))["paths"]
            assert b"<script" in ask("/table")
            api = "/api/v1/campaigns/Smoke"
            ask(f"{api}/fights/1/entries", b'{"command": "hurt", "who": "Brute", "amount": 1}')
            assert json.loads(ask(f"{api}/fights/1"))["combatants"]["Brute"]["hp"] == 5
            assert b"Cat: added" in ask(f"{api}/imports?only=Cat", b"Name,ST\nCat,3", "text/csv")
        finally:
            table.terminate()
print("The demo, the table and its API work.")
