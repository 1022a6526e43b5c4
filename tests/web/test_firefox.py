"""A short trial in Debian's Firefox, driven by WebDriver BiDi, which needs no driver program."""

import json
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.web.proxies import free_port, installed, listening
from tests.web.server import GANTRY


@contextmanager
def firefox(folder):
    port, numbers = free_port(), count(1)
    (profile := folder / "profile").mkdir()
    # Nothing but loopback is reached: all else goes to a proxy that is not there.
    prefs = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1"}
    prefs |= dict.fromkeys(("http_port", "ssl_port"), free_port()) | {"failover_direct": False}
    lines = (f'user_pref("network.proxy.{name}", {json.dumps(v)});' for name, v in prefs.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [installed("firefox-esr"), "--headless", "--profile", profile]
    with (
        listening([*command, "--remote-debugging-port", str(port)], port, folder / "firefox.log"),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket,
    ):

        def call(method, **params):
            socket.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            answer = json.loads(socket.recv(timeout=60))
            assert answer["type"] == "success", answer
            return answer["result"]

        call("session.new", capabilities={})
        yield call, call("browsingContext.create", type="tab")["context"]


def test_firefox_draws_the_map_steps_and_follows_the_campaign(new_table, tmp_path):
    table = new_table(GANTRY.replace("attack", "place Ada 0,0\nplace Brute 6,0\nattack"))
    with firefox(tmp_path) as (call, tab):

        def comes_to(script, expected):
            deadline, found = time.monotonic() + 30, None
            while found != expected and time.monotonic() < deadline:
                done = call(
                    "script.evaluate",
                    expression=script,
                    target={"context": tab},
                    awaitPromise=False,
                )
                found = done.get("result", {}).get("value")
            assert found == expected

        def text_comes_to(selector, expected):
            comes_to(f"document.querySelector({selector!r})?.textContent", expected)

        for url in (table.link("player"), f"{table.server.url}/campaigns/{table.name}/fights/1"):
            call("browsingContext.navigate", context=tab, url=url, wait="complete")
        text_comes_to("#live", "Live")
        table.cli("attack Ada Brute --roll 9 --defense-roll 14 --damage 8 --force again")
        text_comes_to("#map .hurt", "−4 HP")  # 8 less DR 4.
        keys = [{"type": kind, "value": "\ue012"} for kind in ("keyDown", "keyUp")]
        call(
            "input.performActions",
            context=tab,
            actions=[{"type": "key", "id": "keys", "actions": keys}],
        )
        text_comes_to("#told .number", "#5")
        table.cli("fight start Stairs Ada")
        text_comes_to("#notice", "The latest fight is Stairs →")
