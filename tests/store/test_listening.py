from contextlib import closing
from queue import Queue

from combatlog.store.listening import Listener
from tests.program import Program
from tests.store.alley import ALLEY
from tests.web.proxies import pgbouncer
from tests.web.server import Server, Table, events


def test_postgres_tells_of_a_commit_by_another_program(cluster):
    gm, heard = Program(cluster.new_database()), Queue()
    gm.play(ALLEY)
    with closing(Listener(gm.db, lambda: heard.put("commit"))) as listener:
        assert heard.get(timeout=30)  # Its own test.
        assert listener.is_working
        for line in ("note Hello", "token new player"):
            gm(line)
            assert heard.get(timeout=30)


def test_through_a_pooler_that_passes_nothing_on_the_log_is_polled(cluster):
    gm = Program(cluster.new_database())
    gm("campaign new Other --system gurps")
    with (
        pgbouncer(cluster, gm.db) as pooled,
        closing(Listener(pooled, lambda: None)) as listener,
        Server(pooled, "--json") as server,
    ):
        table = Table(server.ready(), gm)
        with table.player.stream("GET", "fights/1/stream") as stream:
            table.cli("note Hello")
            assert next(events(stream))[0] == 4
        assert not listener.is_working
