from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tests.web.server import Server, Table, events, ok

EACH = 8


def test_two_servers_and_the_command_line_lose_and_double_nothing(gm_anywhere):
    gm_anywhere("campaign new Other --system gurps")
    with Server(gm_anywhere.db, "--json") as one, Server(gm_anywhere.db, "--json") as two:
        table = Table(one.ready(), gm_anywhere)
        clients = [table.gm, two.ready().client(table.tokens["gm"]["token"], table.path)]
        assert sorted(len(server.said["tokens"]) for server in (one, two)) == [0, 2]

        def send(client, prefix):
            def note(text):
                body, key = {"command": "note", "text": text}, {"Idempotency-Key": text}
                return ok(client.post("entries", json=body, headers=key), 201)["entry"], text

            return [note(f"{prefix}{n}") for n in range(EACH)]

        def type_in():
            return [(table.cli(f"note typed{n}")["entry"], f"typed{n}") for n in range(EACH)]

        with clients[1].stream("GET", "fights/1/stream") as stream, ThreadPoolExecutor(5) as pool:
            # Both servers are sent the `shared` notes at once, under the same keys.
            writers = [pool.submit(send, client, "shared") for client in clients]
            writers += map(pool.submit, [send, send], clients, ["one", "two"])
            writers.append(pool.submit(type_in))
            shared, again, *others = (writer.result() for writer in writers)
            streamed = [number for number, _ in islice(events(stream), 4 * EACH)]
        assert one.errors() == two.errors() == ""

    assert shared == again
    acknowledged = sorted(note for notes in (shared, *others) for note in notes)
    stored = [(e["entry"], e["events"][0]["text"]) for e in table.cli("replay")["entries"][3:]]
    assert stored == acknowledged
    assert streamed == [number for number, _ in stored] == list(range(4, 4 + 4 * EACH))
    table.cli("roll 8 --for balance")
    assert table.cli("audit")["findings"] == []
