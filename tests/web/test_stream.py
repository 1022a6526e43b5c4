import pytest

from tests.web.server import events, refused

STREAM = "fights/1/stream"


def test_a_stream_brings_what_the_api_and_the_command_line_record_from_then_on(table):
    with table.gm.stream("GET", STREAM) as answer:
        heard = events(answer)
        table.record("note", text="by the API")
        number, entry = next(heard)
        assert (number, entry) == (4, table.cli("replay")["entries"][-1])
        table.cli("undo")
        number, entry = next(heard)
        assert (number, entry["command"]) == (5, "undo")
    assert answer.headers["content-type"].startswith("text/event-stream")


def test_a_stream_resumes_after_the_last_event_id(table):
    with table.gm.stream("GET", f"{STREAM}?after=0", headers={"Last-Event-ID": "1"}) as answer:
        heard = events(answer)
        table.cli("note new")
        assert [next(heard)[0] for _ in range(3)] == [2, 3, 4]


def test_a_client_that_is_cut_off_before_any_entry_has_an_id_to_resume_from(table):
    with table.gm.stream("GET", STREAM) as answer:
        assert "id: 3\n" in next(answer.iter_text())


def test_a_players_stream_has_no_secret_and_no_npcs_numbers(table):
    table.cli("note the wyvern waits --secret")
    table.cli("note dawn")
    with table.player.stream("GET", f"{STREAM}?after=1") as answer:
        heard = events(answer)
        entries = dict(next(heard) for _ in range(3))
    assert list(entries) == [2, 3, 5]
    (dodge,) = (event for event in entries[2]["events"] if event["type"] == "defense")
    assert "target_number" not in dodge


def test_a_stream_ends_when_its_token_is_revoked(table):
    with table.player.stream("GET", STREAM) as answer:
        table.cli("token revoke Players")
        table.cli("note too late")
        assert list(events(answer)) == []
    refused(table.player.get(STREAM), 401)


@pytest.mark.parametrize("secret", ["hurt Ada 3", "amend --set Ada.hp=7 --reason hex"])
def test_a_players_stream_has_their_true_pools_when_a_secret_moves_them(table, secret):
    with table.player.stream("GET", STREAM) as answer:
        table.cli("note nothing changes --secret")
        table.cli(f"{secret} --secret")
        name, status = next(events(answer))
    assert (name, status["combatants"]["Ada"]["hp"], status["latest_entry"]) == ("state", 7, 3)
