import re
import socket
import subprocess
from pathlib import Path

import pytest

from tests.program import COMMAND
from tests.web.server import GANTRY, Server, events, ok, refused


@pytest.fixture(autouse=True)
def foundry(gm):
    gm.play(f"campaign new Foundry --system gurps\n{GANTRY}")


def test_serve_prints_two_links_logs_no_token_and_stops_at_ctrl_c_with_a_stream_open(gm):
    with Server(gm.db) as server:
        first, *links = (server.process.stdout.readline() for _ in range(3))
        server.url = re.search(r"http://127\.0\.0\.1:\d+", first)[0]
        roles = []
        for line in links:
            browser = server.client()
            assert browser.get(line.split()[-1], follow_redirects=True).status_code == 200
            roles.append(ok(browser.get("/api/v1/campaigns/Foundry"))["role"])
        assert roles == ["gm", "player"]
        with browser.stream("GET", "/api/v1/campaigns/Foundry/fights/1/stream") as stream:
            status, written = server.interrupt()
            assert list(events(stream)) == []
        assert (status, server.errors()) == (0, "")
        assert "clog_" not in written


def test_a_database_that_goes_away_is_503_and_its_path_is_not_told_to_a_stranger(gm):
    token = gm("token new gm")["token"]
    with Server(gm.db, "--json") as server:
        assert server.ready().said["tokens"] == []
        moved = Path(gm.db).rename(gm.db + ".moved")
        assert "log.db" not in refused(server.client("x").get("/api/v1/campaigns"), 503)["detail"]
        moved.rename(gm.db)
        assert (
            ok(server.client(token).get("/api/v1/campaigns"))["campaigns"][0]["name"] == "Foundry"
        )


def test_a_port_that_is_taken_is_refused_in_one_line_and_no_token_is_made(gm):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = gm.refusal(f"serve --port {taken.getsockname()[1]}")
    assert "already in use. Choose another with --port" in said
    assert gm("token list") == {"tokens": []}


@pytest.mark.parametrize("line", ["serve", "table", "token new gm"])
def test_a_fight_file_can_neither_serve_nor_make_tokens(gm, tmp_path, line):
    (file := tmp_path / "sly.fight").write_text(line)
    assert "A fight file cannot use" in gm.refusal(["run", file])


@pytest.mark.parametrize("by", ["id", "name", "token"])
def test_a_token_is_revoked_by_its_id_its_name_or_itself(gm, by):
    gm("token new gm")
    made = gm("token new player --name Phones")
    gm(["token", "revoke", made[by]])
    revoked = {each["name"]: bool(each["revoked"]) for each in gm("token list")["tokens"]}
    assert revoked == {"GM": False, "Phones": True}


def test_a_name_that_two_tokens_share_revokes_neither(gm):
    ids = [gm("token new player")["id"] for _ in range(2)]
    assert all(each in gm.refusal("token revoke Players") for each in ids)


def test_a_token_cannot_be_revoked_from_another_campaign_and_is_not_echoed(gm):
    secret = gm("token new gm")["token"]
    gm("campaign new Harbour --system megs")
    assert secret not in gm.refusal(["token", "revoke", secret])


def test_a_link_is_to_the_address_that_is_given(gm):
    made = gm("token new player --url https://log.example.org/")
    assert made["link"] == f"https://log.example.org/?token={made['token']}"


def test_serve_makes_no_link_for_a_journal_to_keep(gm):
    gm("campaign new Harbour --system megs")
    journal, output = socket.socketpair()
    command = [*COMMAND, "--db", gm.db, "serve", "--port", "0"]
    with (
        journal,
        output,
        journal.makefile() as kept,
        subprocess.Popen(command, stdout=output) as it,
    ):
        said = kept.readline() + kept.readline()
        it.kill()
    assert "For a link, use `token new gm`" in said
    assert gm("token list")["tokens"] == []
