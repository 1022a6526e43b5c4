"""Who can write from a page, and what `combatlog table` lets them reach."""

import http.client
import http.server
import threading
from contextlib import closing

import httpx
import pytest

from combatlog.sheets.files import MAX_BYTES
from tests.web.screen.room import LAPTOP, shows
from tests.web.server import Server, ok, refused

NOTE = {"command": "note", "text": "hello"}
NEW = {"name": "Harbour", "system": "megs"}


@pytest.fixture
def hosted(gm):
    with Server(gm.db, "--json", "--no-open", verb="table") as server:
        server.key = server.ready().said["link"].partition("#key=")[2]
        yield server


@pytest.fixture
def other_site():
    class Blank(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_a_page_of_a_second_origin_in_the_gms_browser_cannot_write(duel, other_site):
    shows(duel.gm.locator("#live"), "Live")  # The browser now has the cookie.
    page = duel.gm.context.new_page()
    page.goto(other_site)
    page.evaluate(
        """async ([url, key, note]) => {
          const post = { method: "POST", body: JSON.stringify(note), credentials: "include" };
          await fetch(url, { ...post, mode: "no-cors" }).catch(() => null);
          const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
          await fetch(url, { ...post, headers }).catch(() => null);
        }""",
        [
            f"{duel.server.url}/api/v1/campaigns/Foundry/entries",
            duel.server.said["link"].partition("#key=")[2],
            NOTE,
        ],
    )
    assert len(duel.entries()) == 1


def test_a_write_from_another_origin_is_refused_even_with_the_key(table):
    for said in ({}, {"Sec-Fetch-Site": "same-site"}):
        headers = {"Origin": "http://127.0.0.1:9", **said}
        refused(table.gm.post("entries", json=NOTE, headers=headers), 403)
    ok(table.gm.post("entries", json=NOTE, headers={"Origin": table.server.url}), 201)


def test_the_page_shows_nothing_without_a_key(duel):
    stranger = duel.open(f"{duel.server.url}/table", **LAPTOP)
    shows(stranger.locator("body"), "You need a link")


def test_only_the_link_that_table_opened_creates_a_campaign(hosted, gm, table):
    refused(hosted.client().post("/api/v1/campaigns", json=NEW), 401)
    ok(hosted.client(hosted.key).post("/api/v1/campaigns", json=NEW), 201)
    token = gm("token new gm")["token"]
    refused(hosted.client(token).post("/api/v1/campaigns", json=NEW | {"name": "Two"}), 403)
    refused(table.gm.post(f"{table.server.url}/api/v1/campaigns", json=NEW), 403)
    assert [each["name"] for each in gm("campaign list")["campaigns"]] == ["Harbour"]


def test_table_keeps_to_this_machine_unless_it_is_shared_and_stores_no_key(hosted, gm):
    assert hosted.said["url"].startswith("http://127.0.0.1:")
    assert hosted.said["shared"] is None
    ok(hosted.client(hosted.key).post("/api/table"))
    assert hosted.interrupt() == (0, "")
    with Server(gm.db, "--json", "--no-open", verb="table") as again:
        refused(again.ready().client(hosted.key).post("/api/table"), 401)


def test_a_seats_code_leads_to_the_address_that_phones_can_reach(gm):
    gm.play("campaign new Harbour --system megs\ncharacter add Anvil")
    with Server(gm.db, "--json", "--no-open", "--url", "http://den:81", verb="table") as server:
        host = server.client(server.ready().said["link"].partition("#key=")[2])
        made = ok(
            host.post("/api/v1/campaigns/Harbour/tokens", json={"characters": ["Anvil"]}), 201
        )
    assert made["link"] == f"http://den:81/table#key={made['token']}"


def test_an_upload_has_the_importers_limit(table):
    sheet = b"Name,ST\nPike,13\n" + b"\n" * 300_000  # More than any other body may be.
    assert ok(table.gm.post("imports", content=sheet), 201)["characters"][0]["name"] == "Pike"
    too_much = {"Content-Length": str(MAX_BYTES + 1)}
    assert "32 MB" in refused(_head_only(table, too_much), 413)["detail"]


def _head_only(table, headers):
    """The server answers without waiting for the body."""
    connection = http.client.HTTPConnection(table.server.url.removeprefix("http://"))
    with closing(connection):
        connection.request("POST", f"{table.path}/imports", headers=headers)
        answer = connection.getresponse()
        return httpx.Response(answer.status, headers=answer.getheaders(), content=answer.read())


@pytest.mark.parametrize(
    "line",
    [
        "character import {file}",
        "char imp {file}",
        "run {file}",
        "export -o {file}",
        "replay -o {file}",
        "history Ada -o {file}",
        "backup {file}",
        "status --campaign Other",
        "status --db {file}",
        "campaign use Other",
        "token new gm",
    ],
)
def test_the_screens_line_reaches_no_file_and_no_other_campaign(table, tmp_path, line):
    (file := tmp_path / "sheet.csv").write_text("Name\nPike\n")
    path = f"{table.server.url}/api/table/{table.name}/line"
    answer = table.gm.post(path, json={"text": line.format(file=file)})
    assert "cannot use" in refused(answer, 422)["detail"]
    assert file.read_text() == "Name\nPike\n"


def test_the_screens_line_signs_what_it_records_and_is_the_gms_alone(table):
    path = f"{table.server.url}/api/table/{table.name}/line"
    for _ in range(2):
        ok(table.gm.post(path, json={"text": "hurt Ada 1"}, headers={"Idempotency-Key": "k"}), 201)
    assert [each["token"] for each in table.cli("replay")["entries"][3:]] == [
        table.tokens["gm"]["id"]
    ]
    refused(table.seat("Ada").post(path, json={"text": "status"}), 403)
