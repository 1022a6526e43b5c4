"""No client can hold up another, and each is sent only what it lacks."""

import json
import select
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.program import Program
from tests.web.server import GANTRY, Server, Table, events, ok

CROWD = 16


def half_sent(stack, table, role, request, rest="\r\n"):
    address, token = urlsplit(table.server.url), table.tokens[role]["token"]
    client = stack.enter_context(socket.create_connection((address.hostname, address.port), 60))
    method, path = request.split()
    head = f"{method} {table.path}/{path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
    client.sendall(f"{head}{rest}".encode())
    return client


def test_bodies_that_stall_hold_up_no_write_and_are_timed_out(table):
    with ExitStack() as stack:
        body = 'Content-Type: application/json\r\nContent-Length: 90\r\n\r\n{"command": "no'
        stalled = [half_sent(stack, table, "gm", "POST entries", body) for _ in range(CROWD)]
        assert table.record("note", text="through")["entry"] == 4
        assert select.select(stalled, [], [], 0)[0] == []  # They are all still waiting.
        assert stalled[-1].recv(12) == b"HTTP/1.1 408"
    assert table.numbers() == [1, 2, 3, 4]


def test_readers_who_are_stuck_hold_up_no_write_and_stop_once_they_are_abandoned(cluster):
    gm = Program(cluster.new_database())
    gm("campaign new Other --system gurps")
    with ExitStack() as stack:
        table = Table(stack.enter_context(Server(gm.db, "--json")).ready(), gm)
        table.cli("fight start Stairs Ada")
        first, second = (stack.enter_context(psycopg.connect(gm.db)) for _ in range(2))
        first.execute("LOCK TABLE appearances")  # A history needs this early, and tallies late.
        second.execute("LOCK TABLE tallies")
        with ExitStack() as readers:
            for _ in range(CROWD):
                half_sent(readers, table, "player", "GET characters/Ada/history?limit=1")
            while first.execute("SELECT count(*) < 4 FROM pg_locks WHERE NOT granted").fetchone()[
                0
            ]:
                time.sleep(0.05)
            assert table.record("note", text="through")["entry"] == 2
        assert len(ok(table.gm.get("characters"))["characters"]) == 2
        first.rollback()
        assert ok(table.player.get("fights/2"))["latest_entry"] == 2
        assert table.server.errors() == ""


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_page_is_sent_only_the_new_entry_and_resumes_where_it_was(new_table, role):
    table = new_table(GANTRY + "note more\n" * 300)
    client = table.server.client(table.tokens[role]["token"], f"/campaigns/{table.name}")

    def entries(news):
        return [frame["entry"] for frame in news["fight"]["frames"]]

    with client.stream("GET", "live?fight=1") as stream:
        heard = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data"))
        assert len(entries(next(heard))) == 303
        table.cli("attack Ada Brute --range 2 --auto --force again")
        news = next(heard)
        assert entries(news) == [304]
        assert len(json.dumps(news)) < 10_000
        table.cli("undo")
        news = next(heard)
        assert entries(news) == [304, 305]
    table.cli("note later")
    resumed = client.get("live", params={"fight": 1, "once": True, "at": news["at"]})
    assert entries(json.loads(resumed.text[6:])) == [306]


def test_a_secret_that_changes_nothing_for_the_players_sends_them_nothing(table):
    client = table.server.client(table.tokens["player"]["token"], f"/campaigns/{table.name}")
    at = json.loads(client.get("live?fight=1&once=1").text[6:])["at"]
    table.cli("heal Brute 2 --secret")
    assert client.get("live", params={"fight": 1, "once": True, "at": at}).text == ":\n\n"


def test_a_server_goes_on_after_postgres_has_dropped_its_connections(cluster):
    gm = Program(cluster.new_database())
    gm("campaign new Other --system gurps")
    with Server(gm.db, "--json") as server, psycopg.connect(gm.db, autocommit=True) as owner:
        table = Table(server.ready(), gm)
        table.record("note", text="before")
        with table.player.stream("GET", "fights/1/stream") as stream:
            owner.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            table.record("note", text="after")
        with table.player.stream("GET", "fights/1/stream?after=4") as stream:
            assert next(events(stream))[0] == 5
