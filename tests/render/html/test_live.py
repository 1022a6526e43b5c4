"""The live page, on a site whose data and stream are in the test's hands."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

import pytest
from playwright.sync_api import expect

from combatlog import api
from combatlog.render.html import Live, replay_page
from combatlog.render.html.frames import replay_data

HANG_UP = None

# Two fights that have as many entries, and differ in how Ada stands after the last.
TWINS = """
campaign new Twins --system gurps
character add Ada hp=20
fight start Grazed Ada
place Ada 0,0
hurt Ada 1
fight start Wounded Ada --fresh
place Ada 0,0
hurt Ada 5
"""


class Site(ThreadingHTTPServer):
    def __init__(self, markup, data):
        super().__init__(("127.0.0.1", 0), Visit)
        self.markup, self.data, self.stream = markup, data, Queue()


class Visit(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/stream":
            self.answer("text/event-stream", "retry: 50\n\n")
            while (event := self.server.stream.get()) is not HANG_UP:
                self.wfile.write(event.encode())
        elif self.path == "/data":
            self.answer("application/json", json.dumps(self.server.data))
        else:
            self.answer("text/html", self.server.markup)

    def answer(self, kind, text):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())


@pytest.fixture
def views(gm):
    gm.play(TWINS)
    with api.open(gm.db) as log:
        campaign = log.campaign("Twins")
        yield {name: api.View(campaign.fight(name)) for name in ("Grazed", "Wounded")}


def data_of(view):
    return replay_data(view, view.steps())


@pytest.fixture
def site(views, page):
    """With the page open on the fight Grazed, and its first fetch over."""
    view = views["Grazed"]
    markup = replay_page(view, view.steps(), Live("/stream", "/data", "/"))
    with Site(markup, data_of(view)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}")
        expect(page.locator("#live")).to_have_text("Live", timeout=15_000)
        yield site
        page.goto("about:blank")
        site.stream.put(HANG_UP)
        site.shutdown()


STATE = "event: state\ndata: {}\n\n"


@pytest.mark.parametrize("news", [STATE, HANG_UP], ids=["state", "reconnect"])
def test_pools_that_change_with_no_new_entry_are_shown(site, views, page, news):
    expect(page.locator("#cast")).to_contain_text("HP 19/20")
    site.data = data_of(views["Wounded"])
    site.stream.put(news)
    expect(page.locator("#cast")).to_contain_text("HP 15/20", timeout=15_000)
    expect(page.locator("#chart")).to_contain_text("20 → 15 HP")
    expect(page.locator("#count")).to_have_text("3 of 3")


def test_whoever_is_reading_an_earlier_entry_stays_there(site, views, page):
    page.keyboard.press("ArrowLeft")
    site.data = data_of(views["Wounded"])
    site.stream.put(STATE)
    expect(page.locator("#chart")).to_contain_text("20 → 15 HP", timeout=15_000)
    expect(page.locator("#count")).to_have_text("2 of 3")


def test_the_maps_scale_is_in_the_unit_that_the_data_names(site, page):
    site.data = {**site.data, "unit": "ells"}
    site.stream.put("data: {}\n\n")
    expect(page.locator("#map .legend")).to_have_text("1 ells", timeout=15_000)
