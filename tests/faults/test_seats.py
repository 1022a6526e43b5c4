"""Players write through two servers at once, and one of those dies."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx
import pytest

from tests.faults.length import LONG
from tests.web.server import Server, Table, ok

NAMES = ["Ada", "Bo", "Cy", "Di"]
CAST = "\n".join(
    [
        *(f"character add {name} hp=900" for name in NAMES),
        "character add Brute npc=yes",
        f"fight start Gantry Brute {' '.join(NAMES)}",
    ]
)


def seats(table, servers, name):
    token = table.cli(f"token new player --as {name}")["token"]
    return [server.client(token, table.path) for server in servers]


@pytest.fixture
def servers(gm_anywhere):
    gm_anywhere("campaign new Other --system gurps")
    with Server(gm_anywhere.db, "--json") as first, Server(gm_anywhere.db, "--json") as second:
        yield first.ready(), second.ready()


def test_seats_lose_and_double_nothing_when_a_server_is_killed(gm_anywhere, servers):
    places = "".join(f"\nplace {name} 0,{row}" for row, name in enumerate(NAMES))
    table, steps, told = Table(servers[0], gm_anywhere, CAST + places), 150 if LONG else 8, []

    def walk(row, clients):
        turns = cycle(clients)
        for step in range(1, steps + 1):
            body = {"command": "move", "who": NAMES[row], "at": f"{step},{row}"}
            request = {"json": body, "headers": {"Idempotency-Key": f"{row}.{step}"}}
            try:
                reply = next(turns).post("entries", **request)
            except httpx.TransportError:  # It may have been stored, or not.
                reply = clients[1].post("entries", **request)
            assert reply.is_success, reply.text
            told.append(reply.json()["entry"])

    with ThreadPoolExecutor() as pool:
        everyone = [seats(table, servers, name) for name in NAMES]
        walking = [pool.submit(walk, *each) for each in enumerate(everyone)]
        while len(told) < 2 * steps and not any(each.done() for each in walking):
            time.sleep(0.001)
        servers[0].process.kill()
        for each in walking:
            each.result()
    assert sorted(told) == table.numbers()[1 + len(NAMES) :]
    standing = table.cli("status")["combatants"]
    assert [standing[name]["position"] for name in NAMES] == [[steps, row] for row in range(4)]
    assert table.cli("audit")["findings"] == []


def test_a_roll_that_is_answered_through_both_servers_counts_once(gm_anywhere, servers):
    table = Table(servers[0], gm_anywhere, CAST)
    clients, blows = seats(table, servers, "Ada"), 40 if LONG else 3
    blow = {"attacker": "Brute", "target": "Ada", "skill": 12, "dice": "1d cr", "roll": 9}
    answer = {"command": "roll", "who": "Ada", "kind": "defense", "roll": 7}
    with ThreadPoolExecutor() as pool:
        for _ in range(blows):
            table.record("attack", **blow)
            replies = pool.map(lambda client: client.post("entries", json=answer), clients)
            assert sorted(reply.is_success for reply in replies) == [False, True]
    assert len(table.numbers()) == 1 + 2 * blows
    assert ok(table.gm.get("audit"))["findings"] == []
